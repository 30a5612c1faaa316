//! Finds the joints and ragdolls that are attached to a node, without a search of the scene.
//!
//! The engine sends no event when a joint is linked to other bodies. So new attachments are indexed
//! at once, and a few of the old ones again in each tick. An entry may be out of date, so the caller
//! must check what it finds.

use super::{hierarchy, NodeHandle};
use fyrox::scene::ragdoll::{Limb, Ragdoll};
use fyrox::scene::{graph::Graph, joint::Joint, node::Node};
use std::collections::BTreeSet;

const INDEXED_EACH_TICK: usize = 8;

/// Nodes are kept by their index in the scene's pool.
#[derive(Debug, Default)]
pub(crate) struct Attachments {
    all: BTreeSet<u32>,
    /// Each node that is at or above an attached body, with the attachment.
    by_node: BTreeSet<(u32, u32)>,
    /// Where the next tick goes on indexing.
    next: u32,
}

impl Attachments {
    pub fn is_one(node: &Node) -> bool {
        node.cast::<Joint>().is_some() || node.cast::<Ragdoll>().is_some()
    }

    pub fn add(&mut self, graph: &Graph, attachment: NodeHandle) {
        self.all.insert(attachment.index());
        let Some(node) = hierarchy::node(graph, attachment) else { return };
        let mut index = |body: NodeHandle| {
            for (above, _) in
                hierarchy::upward(graph, body).filter(|(it, _)| *it != graph.get_root())
            {
                self.by_node.insert((above.index(), attachment.index()));
            }
        };
        if let Some(joint) = node.cast::<Joint>() {
            index(joint.body1().to_base());
            index(joint.body2().to_base());
        } else if let Some(ragdoll) = node.cast::<Ragdoll>() {
            index(ragdoll.character_rigid_body.to_base());
            each_limb(&ragdoll.root_limb, &mut index);
        }
    }

    pub fn remove(&mut self, node: NodeHandle) {
        self.all.remove(&node.index());
    }

    pub fn end_tick(&mut self, graph: &Graph) {
        for _ in 0..INDEXED_EACH_TICK {
            let Some(index) = self.all.range(self.next..).next().copied() else {
                self.by_node.retain(|(_, attachment)| self.all.contains(attachment));
                self.next = 0;
                return;
            };
            self.add(graph, graph.handle_from_index(index));
            self.next = index + 1;
        }
    }

    /// The joints and ragdolls that may be attached to a body at or below `node`.
    pub fn at_or_below<'a>(
        &'a self,
        graph: &'a Graph,
        node: NodeHandle,
    ) -> impl Iterator<Item = &'a Node> {
        let entries = self.by_node.range((node.index(), 0)..=(node.index(), u32::MAX));
        entries.filter_map(|(_, index)| hierarchy::node(graph, graph.handle_from_index(*index)))
    }
}

pub(crate) fn each_limb(limb: &Limb, visit: &mut dyn FnMut(NodeHandle)) {
    visit(limb.physical_bone.to_base());
    limb.children.iter().for_each(|child| each_limb(child, visit));
}
