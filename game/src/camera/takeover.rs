//! Lets a sequence or a free camera move a rig's camera for one tick, without disturbing the rig.

use super::prelude::*;
use crate::engine::{lens, overrides, overrides::NodeProperty};
use fyrox::scene::sound::listener::Listener;

/// Moves a camera to a world pose. Its children, such as a gun, stay with the player, but the audio
/// listener moves with it.
pub(crate) fn move_camera(
    TickContext { graph, shared, .. }: &mut TickContext,
    camera: NodeHandle,
    world: Pose,
) {
    let Some(local) = pose::to_local(graph, camera, world) else { return };
    let undo = local.inverse().then(pose::local(graph, camera));
    shared.overrides.set_pose(graph, camera, local);
    for index in 0..graph[camera].children().len() {
        let child = graph[camera].children()[index];
        if graph[child].cast::<Listener>().is_none() {
            shared.overrides.set_pose(graph, child, undo.then(pose::local(graph, child)));
        }
    }
}

/// Puts each moved camera and its children back, so that the rigs find them as they left them.
pub(crate) fn restore_cameras(graph: &mut Graph, overrides: &Overrides) {
    for camera in overrides.of(NodeProperty::Position) {
        let found = lens::camera(graph, camera);
        for index in 0..found.map_or(0, |it| it.children().len() + 1) {
            let node = graph[camera].children().get(index).copied().unwrap_or(camera);
            overrides::restore_pose(&mut graph[node]);
        }
    }
}
