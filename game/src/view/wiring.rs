//! Finds our scripts on nodes, and what their rigs follow. `viewers` knows their cameras, and
//! `player_views` what a director shows.

use crate::engine::animation;
use crate::scripts;
use crate::{prelude::*, runtime::script, shake::CameraShake};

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

/// A camera's lens, with the most that the shakes of its view can widen it.
pub(crate) fn shaken_lens(tick: &TickContext, camera: NodeHandle, player: u32) -> Option<Lens> {
    let lens = Lens::of(tick.graph, camera, tick.screen)?;
    let preferences = tick.preferences(player);
    let seats = tick.shared.viewers.shakes.iter().filter(|seat| seat.camera == camera);
    let shakes = seats.filter_map(|seat| hierarchy::script::<CameraShake>(tick.graph, seat.node));
    let widening = shakes.map(|shake| shake.widening(&preferences)).reduce(|a, b| a * b);
    let widening = widening.unwrap_or_else(|| CameraShake::usual_widening(&preferences));
    Some(Lens { widening, ..lens })
}

pub(crate) fn is_viewer(node: &Node) -> bool {
    has_rig(node) || scripts::has_director(node)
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

/// Fills `ignore_set` with a node and its body, and all that a viewer's rig ignores.
pub(crate) fn collect_ignored(
    tick: &TickContext,
    viewer: NodeHandle,
    node: NodeHandle,
    ignore_set: &mut IgnoreSet,
) {
    let graph = &*tick.graph;
    ignored_by_rigs(graph, &[tick.shared.views.rig_of(viewer)], ignore_set);
    ignore_set.add_character(graph, &tick.shared.registry, hierarchy::body_above(graph, node));
    ignore_set.add(node);
}
