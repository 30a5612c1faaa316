//! The nodes of a scene that matter to its cameras, kept up without searching the scene.

use crate::seam::{hierarchy, loan::Loans, NodeHandle};
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::{event::GraphEvent, Graph};
use fyrox::scene::{collider::Collider, dim2, joint::Joint, node::Node, ragdoll::Ragdoll};
use std::sync::mpsc::{channel, Receiver};

/// The ticks that the engine takes to show a new collider to queries.
const UNSEEN_TICKS: u8 = 2;

#[derive(Debug, Default)]
pub(crate) struct Roster {
    /// None until the scene has been searched, once.
    events: Option<Receiver<GraphEvent>>,
    /// The nodes that hold our scripts, in the order of the scene's pool.
    pub cast: Vec<NodeHandle>,
    pub joints: Vec<NodeHandle>,
    pub ragdolls: Vec<NodeHandle>,
    unseen_ticks: u8,
}

impl Roster {
    /// Takes in the nodes that were added since the last call.
    pub fn catch_up(&mut self, graph: &mut Graph, loans: &mut Loans, is_cast: fn(&Node) -> bool) {
        let events = self.events.take().unwrap_or_else(|| {
            graph.pair_iter().for_each(|(handle, node)| self.meet(handle, node, loans, is_cast));
            let (sender, events) = channel();
            graph.event_broadcaster.subscribe(sender);
            events
        });
        for event in events.try_iter() {
            let GraphEvent::Added(handle) = event else { continue };
            if let Some(node) = hierarchy::node(graph, handle) {
                self.meet(handle, node, loans, is_cast);
            }
        }
        self.events = Some(events);
    }

    fn meet(&mut self, at: NodeHandle, node: &Node, loans: &mut Loans, is_cast: fn(&Node) -> bool) {
        loans.take_on(at, node);
        if is_cast(node) {
            self.enrol(at);
        }
        if node.cast::<Joint>().is_some() {
            insert(&mut self.joints, at);
        } else if node.cast::<Ragdoll>().is_some() {
            insert(&mut self.ragdolls, at);
        } else if node.cast::<Collider>().is_some()
            || node.cast::<dim2::collider::Collider>().is_some()
        {
            self.unseen_ticks = UNSEEN_TICKS;
        }
    }

    /// For a node that got its script after it was added.
    pub fn enrol(&mut self, node: NodeHandle) {
        insert(&mut self.cast, node);
    }

    /// Whether there are colliders that queries can't see yet. It says so once.
    pub fn take_unseen(&mut self) -> bool {
        std::mem::take(&mut self.unseen_ticks) > 0
    }

    pub fn end_tick(&mut self, graph: &Graph) {
        self.unseen_ticks = self.unseen_ticks.saturating_sub(1);
        for nodes in [&mut self.cast, &mut self.joints, &mut self.ragdolls] {
            nodes.retain(|node| graph.is_valid_handle(*node));
        }
    }
}

fn insert(nodes: &mut Vec<NodeHandle>, node: NodeHandle) {
    let key = |node: &NodeHandle| (node.index(), node.generation());
    if let Err(place) = nodes.binary_search_by_key(&key(&node), key) {
        nodes.insert(place, node);
    }
}
