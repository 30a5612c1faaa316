//! Searches up and down the scene tree that neither allocate nor panic on a dead handle.

use super::prelude::*;
use fyrox::scene::{dim2, pivot::Pivot, rigidbody::RigidBody, terrain::Terrain};
use fyrox::{graph::SceneGraph, script::ScriptTrait};

pub(crate) fn node(graph: &Graph, handle: NodeHandle) -> Option<&Node> {
    graph.try_get_node(handle).ok()
}

pub(crate) fn node_mut(graph: &mut Graph, handle: NodeHandle) -> Option<&mut Node> {
    graph.try_get_node_mut(handle).ok()
}

pub(crate) fn parent(graph: &Graph, handle: NodeHandle) -> NodeHandle {
    node(graph, handle).map_or(NodeHandle::NONE, |node| node.parent())
}

/// Whether a node and all its ancestors are enabled now. The engine's global flag follows only at
/// the end of the tick.
pub(crate) fn is_enabled(graph: &Graph, handle: NodeHandle) -> bool {
    enabled_depth(graph, handle).is_some()
}

/// How many nodes lead down to this one, if all are enabled.
pub(crate) fn enabled_depth(graph: &Graph, handle: NodeHandle) -> Option<usize> {
    let count = |depth: usize, (_, node): (_, &Node)| node.is_enabled().then_some(depth + 1);
    upward(graph, handle).try_fold(0, count).filter(|depth| *depth > 0)
}

/// The node itself, then each of its ancestors.
pub(crate) fn upward(graph: &Graph, from: NodeHandle) -> impl Iterator<Item = (NodeHandle, &Node)> {
    let entry = move |handle| Some((handle, node(graph, handle)?));
    std::iter::successors(entry(from), move |(_, node)| entry(node.parent()))
}

pub(crate) fn is_within(graph: &Graph, handle: NodeHandle, root: NodeHandle) -> bool {
    upward(graph, handle).any(|(ancestor, _)| ancestor == root)
}

/// The nearest match at or above `from`, or no node.
pub(crate) fn above(graph: &Graph, from: NodeHandle, is: impl Fn(&Node) -> bool) -> NodeHandle {
    upward(graph, from).find(|(_, node)| is(node)).map_or(NodeHandle::NONE, |(handle, _)| handle)
}

/// The nearest match at or below `from`, or no node.
pub(crate) fn below(graph: &Graph, from: NodeHandle, is: impl Fn(&Node) -> bool) -> NodeHandle {
    below_short_of(graph, from, is, |_| false)
}

/// As [`below`], but it leaves out each barrier below `from`, with all that is below that.
pub(crate) fn below_short_of(
    graph: &Graph,
    from: NodeHandle,
    is: impl Fn(&Node) -> bool,
    is_barrier: impl Fn(&Node) -> bool,
) -> NodeHandle {
    fn search(
        graph: &Graph,
        handle: NodeHandle,
        depth: usize,
        is: &impl Fn(&Node) -> bool,
        is_barrier: &impl Fn(&Node) -> bool,
        best: &mut (usize, NodeHandle),
    ) {
        let Some(node) = node(graph, handle) else { return };
        if depth >= best.0 || depth > 0 && is_barrier(node) {
            return;
        }
        if is(node) {
            *best = (depth, handle);
        } else {
            for child in node.children() {
                search(graph, *child, depth + 1, is, is_barrier, best);
            }
        }
    }
    let mut best = (usize::MAX, NodeHandle::NONE);
    search(graph, from, 0, &is, &is_barrier, &mut best);
    best.1
}

pub(crate) fn body_above(graph: &Graph, from: NodeHandle) -> NodeHandle {
    above(graph, from, is_body)
}

/// Whether a node is a 3D or a 2D rigid body.
pub(crate) fn is_body(node: &Node) -> bool {
    node.cast::<RigidBody>().is_some() || node.cast::<dim2::rigidbody::RigidBody>().is_some()
}

/// Whether a node is a rigid body that is not static.
pub(crate) fn is_movable_body(node: &Node) -> bool {
    is_body(node) && !is_static_body(node)
}

pub(crate) fn is_static_body(node: &Node) -> bool {
    let in_2d = || node.cast().map(dim2::rigidbody::RigidBody::body_type);
    node.cast().map(RigidBody::body_type).or_else(in_2d)
        == Some(fyrox::scene::rigidbody::RigidBodyType::Static)
}

/// The rigid body that `part` belongs to, or else `part` itself.
pub(crate) fn whole_of(graph: &Graph, part: NodeHandle) -> NodeHandle {
    link_or(body_above(graph, part), || part)
}

/// A link, or its default if it is empty.
pub(crate) fn link_or(link: NodeHandle, convention: impl FnOnce() -> NodeHandle) -> NodeHandle {
    if link.is_some() {
        link
    } else {
        convention()
    }
}

/// Visits the enabled meshes at and below a node.
pub(crate) fn each_mesh(
    graph: &Graph,
    handle: NodeHandle,
    visit: &mut dyn FnMut(NodeHandle, &Node),
) {
    if let Some(node) = node(graph, handle).filter(|node| node.is_enabled()) {
        if node.is_mesh() {
            visit(handle, node);
        }
        for child in node.children() {
            each_mesh(graph, *child, visit);
        }
    }
}

pub(crate) fn is_pivot(node: &Node) -> bool {
    node.cast::<Pivot>().is_some()
}

pub(crate) fn is_drawn_solid(node: &Node) -> bool {
    node.is_mesh() || node.cast::<Terrain>().is_some()
}

/// The first script of a type on a node.
pub(crate) fn script<T: ScriptTrait>(graph: &Graph, handle: NodeHandle) -> Option<&T> {
    node(graph, handle)?.try_get_script()
}

pub(crate) fn script_mut<T: ScriptTrait>(graph: &mut Graph, handle: NodeHandle) -> Option<&mut T> {
    node_mut(graph, handle)?.try_get_script_mut()
}
