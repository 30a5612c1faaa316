//! Moves a camera away from its rig for one tick, so that the rig never knows of it.

use super::frame::{Frame, Showing};
use crate::motion::Pose;
use crate::seam::loan::{self, Asset, Loans};
use crate::seam::{hierarchy, lens, pose, NodeHandle};
use fyrox::scene::{graph::Graph, sound::listener::Listener};

/// The camera and the rig of a player. A link comes before the camera that they look through.
pub(crate) fn view_of(frame: &Frame, link: NodeHandle, player: u32) -> Showing {
    let mut all = frame.commons.showing.iter().copied();
    let none = Showing { camera: NodeHandle::NONE, player, rig: NodeHandle::NONE };
    let showing = all.find(|it| it.player == player).unwrap_or(none);
    Showing { camera: hierarchy::link_or(link, || showing.camera), ..showing }
}

/// A gun that hangs from the camera stays with the player. The ears go along.
pub(crate) fn move_camera(
    Frame { graph, commons, .. }: &mut Frame,
    camera: NodeHandle,
    world: Pose,
) {
    let Some(local) = pose::to_local(graph, camera, world) else { return };
    let undo = local.inverse().then(pose::local(graph, camera));
    commons.loans.borrow_pose(graph, camera, local);
    for index in 0..graph[camera].children().len() {
        let child = graph[camera].children()[index];
        if graph[child].cast::<Listener>().is_none() {
            commons.loans.borrow_pose(graph, child, undo.then(pose::local(graph, child)));
        }
    }
}

/// The rigs must find each camera, and what hangs from it, as they left them.
pub(crate) fn hand_back(graph: &mut Graph, loans: &Loans) {
    for camera in loans.of(Asset::Position) {
        let found = lens::camera(graph, camera);
        for index in 0..found.map_or(0, |it| it.children().len() + 1) {
            let node = graph[camera].children().get(index).copied().unwrap_or(camera);
            loan::hand_back_pose(&mut graph[node]);
        }
    }
}
