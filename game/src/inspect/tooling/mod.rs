//! What `fyrox-camera-rig-editor` and the benchmark need, so that they run the game's own code.
//!
//! This is not public API: that crate depends on one exact version of this one.

pub(crate) mod gizmos;
pub(crate) mod links;
pub(crate) mod responses;

use crate::extras::sequence::{timeline, CameraSequence};
use crate::inspect::{check, check::WiringCheck, problem::Problem};
use crate::physics::{ground, physics_lag};
use crate::runtime::{frames::EventContext, scene_cameras::SceneCameras, script};
use crate::scripts;
use crate::{orbit::target::OrbitTarget, prelude::*, scripts::PresetTuning};
use fyrox::script::{constructor::ScriptConstructorContainer, Script};
use fyrox::{event::Event, graph::SceneGraph};

pub use self::{gizmos::*, links::*, responses::*};
pub use crate::gun::settings::MODEL_SETTINGS;
pub use crate::{files::settings::copy_settings, inspect::gizmo::GizmoHandle};

/// The reflection tag of a vector that holds degrees of pitch, yaw and roll.
pub const ANGLES_TAG: &str = "pitch_yaw_roll";

fn script_nodes(graph: &Graph) -> Vec<NodeHandle> {
    graph.pair_iter().filter(|(_, node)| has_script(node)).map(|(handle, _)| handle).collect()
}

/// Every wiring problem in a scene, with its node.
pub fn problems(graph: &Graph) -> Vec<(NodeHandle, String)> {
    problems_below(graph, graph.get_root())
}

/// As [`problems`], where only the cameras below `root` are the game's.
pub fn problems_below(graph: &Graph, root: NodeHandle) -> Vec<(NodeHandle, String)> {
    let script_nodes = script_nodes(graph);
    let viewers = &links::find_viewers(graph, &script_nodes, root);
    let mut found = Vec::new();
    for node in script_nodes.iter().copied() {
        for script_index in 0..graph[node].script_count() {
            let name = script::at(&graph[node], script_index).map_or("", |script| script.name());
            let report =
                &mut |problem: Problem| found.push((node, problem.describe(name, graph, node)));
            check::check_script(
                script_index,
                &mut WiringCheck { graph, node, script_nodes: &script_nodes, viewers, report },
            );
        }
    }
    found
}

/// Registers our scripts for a game that hasn't. Returns whether it had to.
pub fn register_missing_scripts(constructors: &ScriptConstructorContainer) -> bool {
    let is_missing = !constructors.map().contains_key(&SceneCameras::type_uuid());
    is_missing
        && crate::registration::add_scripts(constructors, env!("CARGO_PKG_NAME"), None).is_ok()
}

/// Whether a node holds one of our scripts.
pub fn has_script(node: &Node) -> bool {
    script::is_on(node)
}

/// Readies a graph that the engine runs no scripts in.
pub fn start(graph: &mut Graph) {
    physics_lag::reveal_colliders(graph);
}

/// Runs one tick of our scripts, in the game's order.
pub fn tick(graph: &mut Graph, dt: f32, screen: Option<Vec2>) {
    SceneCameras::with(graph, |cameras, graph| cameras.tick_without_engine(graph, dt, screen));
}

/// Passes a scene's cameras an event at a made-up time, as a headless engine can't. A tick is
/// `step` seconds long.
pub fn hear(graph: &mut Graph, event: &Event<()>, seconds: f64, step: f32) {
    let time = Some(seconds);
    let is_on_ui = &|_| false;
    let outside = EventContext { step, time, waits_to_draw: true, screen: None, is_on_ui };
    SceneCameras::with(graph, |cameras, graph| cameras.handle_event(event, graph, &outside));
}

/// Has a scene's fades and view models drawn, until its next tick.
pub fn show_mesh_effects(graph: &mut Graph) {
    SceneCameras::with(graph, |cameras, graph| {
        cameras.scheduler(graph).shared.mesh_effects.show(graph)
    });
}

/// Passes a scene's cameras an event of a made-up gamepad.
#[cfg(feature = "gamepad")]
pub fn hear_pad(graph: &mut Graph, device: usize, event: gilrs::EventType) {
    SceneCameras::of(graph).devices().gamepads.handle_event(device, event);
}

/// Where an orbit with the default tuning would pivot on a node.
pub fn head_of(graph: &Graph, node: NodeHandle) -> Option<Vec3> {
    OrbitTarget::find(graph, node, &Default::default(), Vec3::y()).map(|subject| subject.pivot)
}

/// The middle of a node's collider, or else where it is.
pub fn middle_of(graph: &Graph, node: NodeHandle) -> Option<Vec3> {
    extent::centre(graph, node, Vec3::y())
}

/// The floor at or below the first collider along a view's middle, or with none, below the view.
pub fn floor_in_view(graph: &Graph, eye: Vec3, forward: Vec3) -> Option<Vec3> {
    /// Metres.
    const REACH: f32 = 200.0;
    const OFF_THE_WALL: f32 = 0.05;
    const AHEAD: f32 = 5.0;
    let nothing = IgnoreSet::default();
    let probe = Probe { groups: u32::MAX, ..nothing.probe(graph) };
    let hit = probe.ray(eye, forward, REACH);
    let above = eye + forward * hit.map_or(AHEAD, |hit| hit.distance - OFF_THE_WALL);
    Some(above - Vec3::y() * ground::below(&probe, above, Vec3::y(), REACH)?.distance)
}

/// For each shot of a sequence, the seconds at which its blend starts and ends.
pub fn shot_times(sequence: &CameraSequence) -> Vec<(f32, f32)> {
    let shots = timeline::spans(&sequence.shots, 0.0).filter(|span| span.to.is_some());
    shots.map(|span| (span.start, span.start + span.blend)).collect()
}

/// Turns whichever rig looks through the camera of a node, with no smoothing.
pub fn add_look(graph: &mut Graph, node: NodeHandle, yaw: f32, pitch: f32) {
    let own = rig_of(graph, node);
    let rig = if wiring::look(graph, own).is_some() {
        own
    } else {
        rig_of(graph, camera_of(graph, node))
    };
    if let Some(look) = wiring::look_mut(graph, rig) {
        look.add_look(yaw, pitch);
        look.snap();
    }
}

/// The tuning in force of a node's first script of ours.
pub fn active_tuning(node: &Node) -> Option<PresetTuning> {
    script::all_on(node).next().map(|script| script.to_preset())
}

/// The name of a script of ours, and its tuning in force.
pub fn describe(script: &Script) -> Option<(&'static str, PresetTuning)> {
    scripts::ours(script).map(|script| (script.name(), script.to_preset()))
}

/// Whether a script of ours has a preset.
pub fn has_preset(script: &Script) -> bool {
    scripts::ours(script).is_some_and(|script| script.preset().is_some())
}

/// Whether an edit to the field at a path in a script does nothing, because of a preset.
pub fn is_set_by_preset(script: &Script, path: &str) -> bool {
    let setting = path.strip_prefix("tuning.");
    has_preset(script) && setting.is_some_and(|it| !MODEL_SETTINGS.contains(&it))
}
