//! How scripts find their cameras, rigs and players. A viewer is a rig or a director.

use super::prelude::*;
use crate::engine::hierarchy::{above, link_or, upward};
use crate::engine::{animation, lens, overrides};
use fyrox::core::algebra::Matrix4;

pub(crate) fn camera(graph: &Graph, node: NodeHandle, link: NodeHandle) -> NodeHandle {
    link_or(link, || lens::camera_below(graph, node))
}

/// As [`camera`], but never one that renders to a texture.
pub(crate) fn screen_camera(graph: &Graph, node: NodeHandle, link: NodeHandle) -> NodeHandle {
    let found = link_or(link, || lens::screen_camera_below(graph, node));
    let is_ours = hierarchy::node(graph, found).is_some_and(lens::draws_to_screen);
    if is_ours {
        found
    } else {
        NodeHandle::NONE
    }
}

/// The camera that shows a rig, which may be a director's.
pub(crate) fn showing_camera(graph: &Graph, node: NodeHandle, rig: &dyn Rig) -> NodeHandle {
    let director = rig.rig_state().director();
    match role::get::<dyn Director>(graph, director) {
        Some(found) => camera(graph, director, found.camera_link()),
        None => camera(graph, node, rig.info().camera),
    }
}

/// The `camera` link of a director, or of a rig that nothing has bound and so drives its own camera.
pub(crate) fn driven_camera_link(graph: &Graph, viewer: NodeHandle) -> Option<NodeHandle> {
    match role::get::<dyn Director>(graph, viewer) {
        Some(director) => Some(director.camera_link()),
        None => role::get::<dyn Rig>(graph, viewer)
            .filter(|rig| rig.rig_state().bindings.is_empty())
            .map(|rig| rig.info().camera),
    }
}

/// Whether a camera draws to the window and belongs to no rig or director.
pub(crate) fn is_games_camera(graph: &Graph, camera: NodeHandle) -> bool {
    hierarchy::is_enabled(graph, camera)
        && lens::draws_to_screen(&graph[camera])
        && !lens::is_switched_off(&graph[camera])
        && viewer_above(graph, camera).is_none()
}

pub(crate) fn rig_info(graph: &Graph, rig: NodeHandle) -> Option<RigInfo<'_>> {
    role::get::<dyn Rig>(graph, rig).map(Rig::info)
}

pub(crate) fn rig_state(graph: &Graph, rig: NodeHandle) -> Option<&RigState> {
    role::get::<dyn Rig>(graph, rig).map(|rig| rig.rig_state())
}

pub(crate) fn is_shot(graph: &Graph, rig: NodeHandle) -> bool {
    rig_info(graph, rig).is_some_and(|info| info.kind == RigKind::Shot)
}

pub(crate) fn is_first_person(node: &Node) -> bool {
    role::of_node::<dyn Rig>(node).is_some_and(|rig| rig.info().kind == RigKind::FirstPerson)
}

/// The rotation from world up to a steerable rig's up. For any other node it is the identity.
pub(crate) fn up_frame(graph: &Graph, rig: NodeHandle) -> Quat {
    role::get::<dyn Steerable>(graph, rig).map(|rig| rig.look().up_frame).unwrap_or_default()
}

/// Fills `set` with all that these rigs ignore.
pub(crate) fn ignored_by_rigs(graph: &Graph, rigs: &[NodeHandle], set: &mut IgnoreSet) {
    set.clear();
    rigs.iter()
        .filter_map(|rig| rig_state(graph, *rig))
        .for_each(|state| set.add_all(&state.ignore_set));
}

/// A camera's lens, with the most that the shakes between it and the running script can widen it.
pub(crate) fn shaken_lens(tick: &TickContext, camera: NodeHandle, player: u32) -> Option<Lens> {
    let lens = Lens::of(tick.graph, camera, tick.input.screen)?;
    let preferences = tick.input.preferences(player);
    let between = upward(tick.graph, camera).take_while(|(handle, _)| *handle != tick.node);
    let shakes = between.filter_map(|(_, node)| role::of_node::<dyn ShakeReceiver>(node));
    Some(Lens { widening: shakes.map(|shake| shake.widening(&preferences)).product(), ..lens })
}

/// The pose of a camera below `node`, without our offsets, in metres along that node's axes.
pub(crate) fn camera_offset(graph: &Graph, node: NodeHandle, camera: NodeHandle) -> Pose {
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
        below = overrides::original_matrix(found) * below;
    }
    Pose::default()
}

/// Whether moving a director would move one of its rigs, as that or what it follows hangs below it.
pub(crate) fn is_carried_by(graph: &Graph, rig: NodeHandle, director: NodeHandle) -> bool {
    rig != director
        && rig_info(graph, rig).is_some_and(|info| {
            let places_itself = matches!(info.kind, RigKind::Follow | RigKind::ThirdPerson);
            !places_itself && hierarchy::is_within(graph, rig, director)
                || hierarchy::is_within(graph, info.find_target(graph, rig), director)
        })
}

/// A link, or none if it is to a node that the script on `node` moves. Following that would feed
/// the script its own motion.
pub(crate) fn outside_link(graph: &Graph, node: NodeHandle, link: NodeHandle) -> NodeHandle {
    if hierarchy::is_within(graph, link, node) {
        NodeHandle::NONE
    } else {
        link
    }
}

/// Whether look input can be given to a node.
pub(crate) fn aims(node: &Node) -> bool {
    role::has::<dyn Steerable>(node) || role::has::<dyn Director>(node)
}

/// The nearest rig or director at or above a node.
pub(crate) fn viewer_above(graph: &Graph, from: NodeHandle) -> NodeHandle {
    above(graph, from, |node| role::has::<dyn Rig>(node) || role::has::<dyn Director>(node))
}

/// A rig itself. For a director, it is its player's own rig, and a shot only if they have none.
pub(crate) fn rig_of(graph: &Graph, viewer: NodeHandle) -> NodeHandle {
    let Some(director) = role::get::<dyn Director>(graph, viewer) else { return viewer };
    link_or(director.steered_rig(), || link_or(director.input_rig(), || director.live()))
}

pub(crate) fn player_of(graph: &Graph, viewer: NodeHandle) -> u32 {
    let owner = rig_info(graph, rig_of(graph, viewer)).and_then(|info| info.owner());
    owner.or_else(|| Some(role::get::<dyn Director>(graph, viewer)?.player())).unwrap_or(0)
}

/// What a rig or a director shows.
pub(crate) fn shown(graph: &Graph, viewer: NodeHandle) -> Option<CameraState> {
    match role::get::<dyn Director>(graph, viewer) {
        Some(director) => director.aim(),
        None => rig_state(graph, viewer)?.aim,
    }
}

pub(crate) fn subject_of(graph: &Graph, rig: NodeHandle) -> NodeHandle {
    rig_info(graph, rig).map_or(NodeHandle::NONE, |info| info.subject(graph, rig))
}

/// The animation state machine at or below a link. Left empty, it is the first that the player of
/// one of these rigs has.
pub(crate) fn state_machine(
    graph: &Graph,
    link: NodeHandle,
    rigs: impl Iterator<Item = NodeHandle>,
) -> NodeHandle {
    let machine_below = |node| hierarchy::below(graph, node, animation::is_state_machine);
    if link.is_some() {
        return machine_below(link);
    }
    let players = rigs.filter(|rig| !is_shot(graph, *rig)).map(|rig| subject_of(graph, rig));
    players.map(machine_below).find(|machine| machine.is_some()).unwrap_or_default()
}

/// Fills `ignore_set` with the running script's node and body, and all that its viewer's rig
/// ignores.
pub(crate) fn collect_ignored(tick: &TickContext, viewer: NodeHandle, ignore_set: &mut IgnoreSet) {
    let graph = &*tick.graph;
    ignored_by_rigs(graph, &[rig_of(graph, viewer)], ignore_set);
    ignore_set.add_character(graph, &tick.shared.registry, hierarchy::body_above(graph, tick.node));
    ignore_set.add(tick.node);
}

/// Applies a camera's lean to the aim of its viewer. `lean` is in world space.
pub(crate) fn lean_aim(graph: &mut Graph, viewer: NodeHandle, lean: Pose) {
    let mut rig = viewer;
    if let Some(director) = role::get_mut::<dyn Director>(graph, viewer) {
        rig = director.live();
        director.aim_mut().iter_mut().for_each(|aim| aim.pose = lean.then(aim.pose));
    }
    if let Some(rig) = role::get_mut::<dyn Rig>(graph, rig) {
        rig.rig_state_mut().aim.iter_mut().for_each(|aim| aim.pose = lean.then(aim.pose));
    }
}
