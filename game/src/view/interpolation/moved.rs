//! Finds the nodes that have moved in a tick, at a cost that goes by what moves.
//!
//! The engine tells nobody of a move. So bodies, scripted nodes and whatever has moved lately are looked
//! at in each tick, and all other nodes take turns.

use crate::{physics::registry::NodeRegistry, prelude::*, render::frame_poses};
use fyrox::graph::SceneGraph;
use std::collections::BTreeMap;

/// In a scene of no more nodes than this, any move is noticed in its first tick.
const SEARCHED_EACH_TICK: u32 = 256;
/// Ticks for which a node that has stopped is still looked at.
const WATCHED_FOR: u32 = 600;

#[derive(Debug, Default)]
pub(super) struct MovedNodes {
    /// What the search has found, by its index in the pool, with the ticks since it last moved.
    found: BTreeMap<u32, (NodeHandle, u32)>,
    /// The index at which the search goes on.
    next: u32,
}

impl MovedNodes {
    /// Adds them to `moved`. Call it after all of a tick's scripts.
    pub fn find(&mut self, graph: &Graph, registry: &NodeRegistry, moved: &mut Vec<NodeHandle>) {
        moved.extend(registry.likely_movers.values().filter(|node| has_moved(graph, **node)));
        self.found.retain(|_, (node, still_ticks)| {
            *still_ticks += 1;
            if has_moved(graph, *node) {
                moved.push(*node);
                *still_ticks = 0;
            }
            *still_ticks < WATCHED_FOR && graph.is_valid_handle(*node)
        });
        for _ in 0..SEARCHED_EACH_TICK.min(graph.capacity()) {
            self.next = (self.next + 1) % graph.capacity();
            let node = graph.handle_from_index(self.next);
            if has_moved(graph, node)
                && !registry.likely_movers.contains_key(&self.next)
                && self.found.insert(self.next, (node, 0)).is_none()
            {
                moved.push(node);
            }
        }
    }
}

/// Whether a node has moved against its parent. During scripts, global transforms are the last tick's.
pub(super) fn has_moved(graph: &Graph, handle: NodeHandle) -> bool {
    hierarchy::node(graph, handle).is_some_and(|node| {
        let now = frame_poses::global(graph, node.parent()) * node.local_transform().matrix();
        now != node.global_transform()
    })
}
