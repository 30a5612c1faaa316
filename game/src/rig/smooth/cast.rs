//! Which nodes must move between ticks, so that none judders against a camera.

use crate::motion::Vec3;
use crate::rig::own::{Own, DEEPEST_FLOOR};
use crate::rig::roles::{Rig, Steered};
use crate::rig::roster::Roster;
use crate::seam::{hierarchy, overlay, role, NodeHandle};
use fyrox::scene::graph::Graph;

/// Adds a rig's subject, with its ragdoll, what it holds and what it rides or stands on, and
/// whom else it frames. `own` is only room to work in.
pub(super) fn add_subject(
    graph: &Graph,
    roster: &Roster,
    node: NodeHandle,
    own: &mut Own,
    roots: &mut Vec<NodeHandle>,
) {
    let Some(rig) = role::get::<dyn Rig>(graph, node) else { return };
    let subject = rig.subject(graph, node);
    own.clear();
    own.add_character(graph, roster, subject);
    own.add(hierarchy::whole_of(graph, rig.rival()));
    rig.others().iter().for_each(|other| own.add(hierarchy::whole_of(graph, other.node)));
    roots.extend(own.probe(graph).ignored);

    let floor = || {
        let up = role::get::<dyn Steered>(graph, node)?.look().frame * Vec3::y();
        let probe = rig.shot().own.probe(graph);
        Some(probe.ray(rig.shot().view?.anchor, -up, DEEPEST_FLOOR)?.collider)
    };
    let carriers = [Some(subject), floor()].into_iter().flatten();
    roots.extend(carriers.filter_map(|part| highest_mover(graph, part)));
}

/// The highest node, at or above one, that has moved in this tick.
fn highest_mover(graph: &Graph, from: NodeHandle) -> Option<NodeHandle> {
    let movers = hierarchy::upward(graph, from).filter(|(_, node)| {
        let now = overlay::global(graph, node.parent()) * node.local_transform().matrix();
        now != node.global_transform()
    });
    movers.last().map(|(handle, _)| handle)
}
