//! What `fyrox-camera-rig-editor` and the benchmark need, so that they run the game's own code.
//!
//! This is not public API: that crate depends on one exact version of this one.

mod gizmos;
mod links;
mod responses;

pub use self::{gizmos::*, links::*, responses::*};
pub use crate::rig::knob::Knob;

use crate::motion::{Vec2, Vec3};
use crate::rig::keeper::events::Outside;
use crate::rig::part::{self, Part};
use crate::rig::{check::Check, problem::Problem, roles::Steered, wiring};
use crate::scripts::orbit::subject::Subject;
use crate::seam::{extent, hierarchy, probe, role, NodeHandle};
use crate::{PresetTuning, SceneCameras};
use fyrox::event::Event;
use fyrox::graph::SceneGraph;
use fyrox::scene::{graph::Graph, node::Node};
use fyrox::script::Script;

/// Every wiring problem in a scene, with its node.
pub fn problems(graph: &Graph) -> Vec<(NodeHandle, String)> {
    let scripted = graph.pair_iter().filter(|(_, node)| has_script(node));
    let cast: Vec<NodeHandle> = scripted.map(|(handle, _)| handle).collect();
    let mut found = Vec::new();
    for node in cast.iter().copied() {
        for slot in 0..graph[node].script_count() {
            let name = part::at(&graph[node], slot).map_or("", |part| part.name());
            let report =
                &mut |problem: Problem| found.push((node, problem.describe(name, graph, node)));
            part::check(slot, &mut Check { graph, node, cast: &cast, report });
        }
    }
    found
}

/// Whether a node holds one of our scripts.
pub fn has_script(node: &Node) -> bool {
    part::is_on(node)
}

/// Readies a graph that the engine runs no scripts in.
pub fn start(graph: &mut Graph) {
    probe::reveal_colliders(graph);
}

/// Runs one tick of our scripts, in the game's order.
pub fn tick(graph: &mut Graph, dt: f32, screen: Option<Vec2>) {
    SceneCameras::with(graph, |keeper, graph| keeper.tick(graph, dt, screen));
}

/// Gives a scene's cameras an event at a made-up time, as a headless engine can't. A tick is `step`
/// seconds long.
pub fn hear(graph: &mut Graph, event: &Event<()>, seconds: f64, step: f32) {
    let outside = Outside { step, time: Some(seconds), screen: None, is_on_ui: &|_| false };
    SceneCameras::with(graph, |keeper, graph| keeper.hear(event, graph, &outside));
}

/// Gives a scene's cameras an event of a made-up gamepad.
#[cfg(feature = "gamepad")]
pub fn hear_pad(graph: &mut Graph, device: usize, event: gilrs::EventType) {
    SceneCameras::of(graph).pads().hear(device, event);
}

/// Where an orbit with the default tuning would pivot on a node.
pub fn head_of(graph: &Graph, node: NodeHandle) -> Option<Vec3> {
    Subject::find(graph, node, &Default::default(), Vec3::y()).map(|subject| subject.pivot)
}

/// The middle of a node's collider, or else where it is.
pub fn middle_of(graph: &Graph, node: NodeHandle) -> Option<Vec3> {
    extent::centre(graph, node, Vec3::y())
}

/// Turns whichever rig looks through the camera of a node, with no smoothing.
pub fn add_look(graph: &mut Graph, node: NodeHandle, yaw: f32, pitch: f32) {
    let rig = hierarchy::link_or(hierarchy::above(graph, node, wiring::aims), || {
        hierarchy::above(graph, camera_of(graph, node), wiring::aims)
    });
    let rig = wiring::rig_of(graph, rig);
    if let Some(look) = role::get_mut::<dyn Steered>(graph, rig).map(Steered::look_mut) {
        look.add_look(yaw, pitch);
        look.snap();
    }
}

/// The tuning in force of a node's first script of ours.
pub fn active_tuning(node: &Node) -> Option<PresetTuning> {
    role::of_node::<dyn Part>(node).map(|part| part.to_preset())
}

/// The name of a script of ours, and its tuning in force.
pub fn describe(script: &Script) -> Option<(&'static str, PresetTuning)> {
    role::of_script::<dyn Part>(script).map(|part| (part.name(), part.to_preset()))
}

/// Whether a script of ours has a preset.
pub fn has_preset(script: &Script) -> bool {
    role::of_script::<dyn Part>(script).is_some_and(|part| part.preset().is_some())
}
