//! What `fyrox-camera-rig-editor` and the benchmark need, so that they run the game's own code.
//!
//! This is not public API: that crate depends on one exact version of this one.

pub(crate) mod gizmos;
pub(crate) mod level;
pub(crate) mod links;
pub(crate) mod responses;

use crate::extras::sequence::{timeline, CameraSequence};
use crate::inspect::{check, check::WiringCheck, problem::Problem, status::ViewStatus};
use crate::physics::physics_lag;
use crate::runtime::{frames::EventContext, scene_cameras::SceneCameras, script};
use crate::scripts;
use crate::{orbit::target::OrbitTarget, prelude::*, scripts::PresetTuning};
use fyrox::script::{constructor::ScriptConstructorContainer, Script};
use fyrox::{core::color::Color, event::Event, graph::SceneGraph};

pub use self::{gizmos::*, level::*, links::*, responses::*};
pub use crate::gun::settings::MODEL_SETTINGS;
pub use crate::inspect::overlay::{chart::StripChart, history::ViewSample};
pub use crate::inspect::problem::unique_name;
pub use crate::{files::settings::copy_settings, inspect::gizmo::GizmoHandle};

/// A number's reflection tag is its unit. This is that of a vector of angles.
pub const ANGLES_TAG: &str = "° (pitch, yaw, roll)";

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
    let by_hand = graph.pair_iter().filter(|(_, node)| {
        node.has_script::<SceneCameras>() && !crate::engine::singleton::has_our_id(node)
    });
    let mut found: Vec<_> = by_hand
        .map(|(node, _)| (node, Problem::NotByHand.describe("SceneCameras", graph, node)))
        .collect();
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

/// The last tick of a player's view, for a [`StripChart`].
pub fn sample(graph: &Graph, player: u32) -> ViewSample {
    let status = SceneCameras::find(graph).map(|it| ViewStatus::of(graph, it.shared(), player));
    ViewSample::of(&status.unwrap_or_default())
}

/// The colour that a player's view is faded to, and the height of each bar as a fraction of the view's.
pub fn screen_cover(graph: &Graph, player: u32) -> Option<(Color, f32)> {
    let mut covers = SceneCameras::find(graph)?.shared().screen_effects.covers();
    covers.find(|(it, _)| *it == player).map(|(_, cover)| (cover.color(), cover.letterbox))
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
