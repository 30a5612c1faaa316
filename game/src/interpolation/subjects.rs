//! Which nodes must move between ticks, so that none judders against a camera.

use crate::camera::prelude::*;
use crate::collision::{ground, ground::MAX_GROUND_DEPTH};
use crate::engine::{frame_poses, registry::NodeRegistry};

/// Adds a rig's subject, with its ragdoll, what it holds and what it rides or stands on, and whom
/// else it frames. `ignore_set` is scratch space.
pub(super) fn add_subject(
    graph: &Graph,
    registry: &NodeRegistry,
    node: NodeHandle,
    ignore_set: &mut IgnoreSet,
    roots: &mut Vec<NodeHandle>,
) {
    let Some(rig) = role::get::<dyn Rig>(graph, node) else { return };
    let info = rig.info();
    let subject = info.subject(graph, node);
    ignore_set.clear();
    ignore_set.add_character(graph, registry, subject);
    ignore_set.add(hierarchy::whole_of(graph, info.locked_target));
    info.others.iter().for_each(|other| ignore_set.add(hierarchy::whole_of(graph, other.node)));
    roots.extend(ignore_set.probe(graph).ignored);

    let floor = || {
        let up = role::get::<dyn Steerable>(graph, node)?.look().up_frame * Vec3::y();
        let probe = rig.rig_state().ignore_set.probe(graph);
        Some(ground::below(&probe, rig.rig_state().view?.anchor, up, MAX_GROUND_DEPTH)?.collider)
    };
    let carriers = [Some(subject), floor()].into_iter().flatten();
    roots.extend(carriers.filter_map(|part| highest_mover(graph, part)));
}

/// The highest node, at or above one, that has moved in this tick.
fn highest_mover(graph: &Graph, from: NodeHandle) -> Option<NodeHandle> {
    let movers = hierarchy::upward(graph, from).filter(|(_, node)| {
        let now = frame_poses::global(graph, node.parent()) * node.local_transform().matrix();
        now != node.global_transform()
    });
    movers.last().map(|(handle, _)| handle)
}
