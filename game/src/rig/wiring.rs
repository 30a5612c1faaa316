//! How the scripts of one rig find each other.

use super::frame::Frame;
use super::own::Own;
use super::roles::{Director, Rig, Shaker, Steered};
use super::view::View;
use crate::motion::{Pose, Vec3};
use crate::seam::hierarchy::{self, above, link_or, upward};
use crate::seam::lens::{self, Optics};
use crate::seam::{loan, pose, role, NodeHandle};
use fyrox::core::algebra::Matrix4;
use fyrox::scene::{graph::Graph, node::Node};

pub(crate) fn camera(graph: &Graph, node: NodeHandle, link: NodeHandle) -> NodeHandle {
    link_or(link, || lens::camera_below(graph, node))
}

/// As [`camera`], but never one that draws to a scope or a mirror.
pub(crate) fn screen_camera(graph: &Graph, node: NodeHandle, link: NodeHandle) -> NodeHandle {
    let found = link_or(link, || lens::screen_camera_below(graph, node));
    let is_ours = hierarchy::node(graph, found).is_some_and(lens::draws_to_screen);
    if is_ours {
        found
    } else {
        NodeHandle::NONE
    }
}

/// The optics of a camera, as the shakes between it and the running script can widen them.
pub(crate) fn optics(frame: &Frame, camera: NodeHandle, player: u32) -> Option<Optics> {
    let optics = Optics::of(frame.graph, camera, frame.now.screen)?;
    let preferences = frame.now.preferences(player);
    let between = upward(frame.graph, camera).take_while(|(handle, _)| *handle != frame.node);
    let shakes = between.filter_map(|(_, node)| role::of_node::<dyn Shaker>(node));
    Some(Optics { widening: shakes.map(|shake| shake.widening(&preferences)).product(), ..optics })
}

/// Where a camera below `node` is without our offsets, in metres along that node's axes.
pub(crate) fn resting(graph: &Graph, node: NodeHandle, camera: NodeHandle) -> Pose {
    let mut below = Matrix4::identity();
    for (handle, found) in upward(graph, camera) {
        if handle == node && below != Matrix4::identity() {
            let Pose { position, rotation } = pose::without_scale(&below);
            let scale: Vec3 = **found.local_transform().scale() * pose::unit_length(graph, node);
            let pose = Pose { position: position.component_mul(&scale), rotation };
            return Some(pose).filter(Pose::is_usable).unwrap_or_default();
        }
        // What a director moves is no part of a rig that it happens to hang under.
        if handle == node || role::has::<dyn Director>(found) {
            break;
        }
        below = loan::own_matrix(found) * below;
    }
    Pose::default()
}

/// Whether look input can be given to a node.
pub(crate) fn aims(node: &Node) -> bool {
    role::has::<dyn Steered>(node) || role::has::<dyn Director>(node)
}

/// The nearest rig or director at or above a node.
pub(crate) fn viewer_above(graph: &Graph, from: NodeHandle) -> NodeHandle {
    above(graph, from, |node| role::has::<dyn Rig>(node) || role::has::<dyn Director>(node))
}

/// A rig itself, or the one that a director's player steers.
pub(crate) fn rig_of(graph: &Graph, viewer: NodeHandle) -> NodeHandle {
    role::get::<dyn Director>(graph, viewer)
        .map_or(viewer, |director| link_or(director.looking(), || director.live()))
}

pub(crate) fn player_of(graph: &Graph, viewer: NodeHandle) -> u32 {
    let owner = role::get::<dyn Rig>(graph, rig_of(graph, viewer)).and_then(Rig::owner);
    owner.or_else(|| Some(role::get::<dyn Director>(graph, viewer)?.player())).unwrap_or(0)
}

/// What a rig or a director shows.
pub(crate) fn shown(graph: &Graph, viewer: NodeHandle) -> Option<View> {
    match role::get::<dyn Director>(graph, viewer) {
        Some(director) => director.aim(),
        None => role::get::<dyn Rig>(graph, viewer)?.shot().aim,
    }
}

pub(crate) fn subject_of(graph: &Graph, rig: NodeHandle) -> NodeHandle {
    role::get::<dyn Rig>(graph, rig).map_or(NodeHandle::NONE, |found| found.subject(graph, rig))
}

/// Fills `own` with the running script's node, and with all that is its viewer's player's.
pub(crate) fn gather_own(frame: &Frame, viewer: NodeHandle, own: &mut Own) {
    let graph = &*frame.graph;
    own.clear();
    let rig = role::get::<dyn Rig>(graph, rig_of(graph, viewer));
    if let Some(rig) = rig {
        own.add_all(&rig.shot().own);
    }
    own.add_character(graph, &frame.commons.roster, hierarchy::body_above(graph, frame.node));
    own.add(frame.node);
}

/// Has the aim of a viewer follow a lean that was given to its camera. `lean` is in world space.
pub(crate) fn lean_aim(graph: &mut Graph, viewer: NodeHandle, lean: Pose) {
    let mut rig = viewer;
    if let Some(director) = role::get_mut::<dyn Director>(graph, viewer) {
        rig = director.live();
        director.aim_mut().iter_mut().for_each(|aim| aim.pose = lean.then(aim.pose));
    }
    if let Some(rig) = role::get_mut::<dyn Rig>(graph, rig) {
        rig.shot_mut().aim.iter_mut().for_each(|aim| aim.pose = lean.then(aim.pose));
    }
}
