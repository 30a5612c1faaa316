//! How scripts find their cameras and rigs, by links and by the tree. What a director shows is not
//! in the tree: ask `player_views`.

use crate::engine::hierarchy::{above, link_or, upward};
use crate::engine::{animation, lens, overrides};
use crate::scripts;
use crate::{prelude::*, runtime::script, shake::CameraShake};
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

/// Whether a camera draws to the window and belongs to no rig or director.
pub(crate) fn is_games_camera(graph: &Graph, camera: NodeHandle) -> bool {
    hierarchy::is_enabled(graph, camera)
        && lens::draws_to_screen(&graph[camera])
        && !lens::is_switched_off(&graph[camera])
        && viewer_above(graph, camera).is_none()
}

pub(crate) fn rig_on(node: &Node) -> Option<&dyn Rig> {
    script::all_on(node).find_map(|script| script.as_rig())
}

pub(crate) fn has_rig(node: &Node) -> bool {
    rig_on(node).is_some()
}

pub(crate) fn has_shake(node: &Node) -> bool {
    node.has_script::<CameraShake>()
}

pub(crate) fn rig(graph: &Graph, node: NodeHandle) -> Option<&dyn Rig> {
    rig_on(hierarchy::node(graph, node)?)
}

pub(crate) fn rig_mut(graph: &mut Graph, node: NodeHandle) -> Option<&mut dyn Rig> {
    let mut all = hierarchy::node_mut(graph, node)?.scripts_mut();
    all.find_map(|script| scripts::ours_mut(script)?.as_rig_mut())
}

/// As [`rig`], if the player turns it.
pub(crate) fn steered_rig(graph: &Graph, node: NodeHandle) -> Option<&dyn Rig> {
    rig(graph, node).filter(|rig| rig.look().is_some())
}

pub(crate) fn rig_info(graph: &Graph, node: NodeHandle) -> Option<RigInfo<'_>> {
    Some(rig(graph, node)?.info())
}

pub(crate) fn rig_state(graph: &Graph, node: NodeHandle) -> Option<&RigState> {
    Some(rig(graph, node)?.rig_state())
}

pub(crate) fn look(graph: &Graph, node: NodeHandle) -> Option<&Look> {
    rig(graph, node)?.look()
}

pub(crate) fn look_mut(graph: &mut Graph, node: NodeHandle) -> Option<&mut Look> {
    rig_mut(graph, node)?.look_mut()
}

pub(crate) fn is_shot(graph: &Graph, rig: NodeHandle) -> bool {
    rig_info(graph, rig).is_some_and(|info| info.kind == RigKind::Shot)
}

pub(crate) fn is_first_person(node: &Node) -> bool {
    rig_on(node).is_some_and(|rig| rig.info().kind == RigKind::FirstPerson)
}

/// The rotation from world up to a steerable rig's up. For any other node it is the identity.
pub(crate) fn up_frame(graph: &Graph, rig: NodeHandle) -> Quat {
    look(graph, rig).map(|look| look.up_frame).unwrap_or_default()
}

/// Fills `set` with all that these rigs ignore.
pub(crate) fn ignored_by_rigs(graph: &Graph, rigs: &[NodeHandle], set: &mut IgnoreSet) {
    set.clear();
    for state in rigs.iter().filter_map(|rig| rig_state(graph, *rig)) {
        set.add_all(&state.ignore_set);
    }
}

/// A camera's lens, with the most that the shakes between it and the running script can widen it.
pub(crate) fn shaken_lens(tick: &TickContext, camera: NodeHandle, player: u32) -> Option<Lens> {
    let lens = Lens::of(tick.graph, camera, tick.screen)?;
    let preferences = tick.preferences(player);
    let between = upward(tick.graph, camera).take_while(|(handle, _)| *handle != tick.node);
    let shakes = between.filter_map(|(_, node)| node.try_get_script::<CameraShake>());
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
        if handle == node || scripts::has_director(found) {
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
pub(crate) fn takes_look_input(node: &Node) -> bool {
    rig_on(node).is_some_and(|rig| rig.look().is_some()) || scripts::has_director(node)
}

/// The nearest rig or director at or above a node.
pub(crate) fn viewer_above(graph: &Graph, from: NodeHandle) -> NodeHandle {
    above(graph, from, |node| has_rig(node) || scripts::has_director(node))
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
    ignored_by_rigs(graph, &[tick.shared.views.rig_of(viewer)], ignore_set);
    ignore_set.add_character(graph, &tick.shared.registry, hierarchy::body_above(graph, tick.node));
    ignore_set.add(tick.node);
}
