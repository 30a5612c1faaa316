//! Lets a sequence or a free camera move a rig's camera for one tick, without disturbing the rig.

use super::prelude::*;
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
