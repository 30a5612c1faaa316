//! A node of our own in a scene, found without a search.
//!
//! A graph has no place for a library's state, but it does look nodes up by their instance id.

use super::prelude::*;
use fyrox::core::{reflect::Reflect, uuid::uuid, uuid::Uuid};
use fyrox::graph::SceneGraph;
use fyrox::scene::base::{BaseBuilder, SceneNodeId};
use fyrox::scene::pivot::PivotBuilder;
use fyrox::script::{Script, ScriptTrait};

const ID: SceneNodeId = SceneNodeId(uuid!("ca3e7a00-0301-4c6e-9d1b-5f0a1c2e3d01"));

/// The type id of `SceneCameras`. Its helper scripts have it too, so a saved game loads them as
/// spare `SceneCameras`, and they need no entry in the editor's list of scripts.
pub(crate) const SCRIPT_ID: Uuid = uuid!("ca3e7a00-0009-4c6e-9d1b-5f0a1c2e3a09");

/// Whether this is the singleton node, or a copy of it.
pub(crate) fn has_our_id(node: &Node) -> bool {
    node.instance_id() == ID
}

pub(crate) fn find(graph: &Graph) -> Option<NodeHandle> {
    let known = graph.id_to_node_handle(ID).copied();
    known.filter(|handle| hierarchy::node(graph, *handle).is_some_and(has_our_id))
}

/// It is kept enabled and under the root, so that it outlives whatever the game groups it with.
///
/// Nodes from another scene may bring a copy, which takes the id over. So one that `is_in_use` wins.
pub(crate) fn find_or_add(graph: &mut Graph, is_in_use: fn(&Node) -> bool) -> NodeHandle {
    let known = find(graph).filter(|node| is_in_use(&graph[*node]));
    let handle = known.or_else(|| rediscover(graph, is_in_use)).unwrap_or_else(|| add(graph));
    let root = graph.get_root();
    let node = &mut graph[handle];
    if !node.is_enabled() {
        node.set_enabled(true);
    }
    if node.parent() != root {
        graph.link_nodes(handle, root);
    }
    handle
}

/// The builder's `with_instance_id` does nothing, so the id is set by reflection.
fn add(graph: &mut Graph) -> NodeHandle {
    let mut base = BaseBuilder::new().with_name("SceneCameras").build_base();
    base.field_mut("instance_id", &mut |field| _ = field.map(|field| field.set(Box::new(ID))));
    assert!(base.instance_id() == ID, "this version of Fyrox has no `instance_id` field to set");
    let mut node = PivotBuilder::new(BaseBuilder::new()).build_node();
    **node = base;
    graph.add_node(node)
}

/// A loaded graph knows no ids, until a node is taken out and put back.
fn rediscover(graph: &mut Graph, is_in_use: fn(&Node) -> bool) -> Option<NodeHandle> {
    let all = graph.pair_iter().filter(|(_, node)| has_our_id(node));
    let (handle, _) = all.min_by_key(|(_, node)| !is_in_use(node))?;
    let (ticket, node) = graph.take_reserve(handle);
    Some(graph.put_back(ticket, node))
}

/// Sets one of the helper scripts of `SceneCameras`, which must be running and so out of its slot.
pub(crate) fn set_helper(node: &mut Node, helper_index: usize, helper: impl ScriptTrait) {
    let slot = node.scripts_mut().filter(|script| script.id() == SCRIPT_ID).nth(helper_index);
    match slot {
        Some(slot) => *slot = Script::new(helper),
        None => node.add_script(helper),
    }
}
