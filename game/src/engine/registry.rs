//! The nodes of a scene that matter to its cameras. The scene is searched once, and then followed
//! by its events.

use super::{hierarchy, overrides::Overrides, shape, NodeHandle};
use fyrox::graph::SceneGraph;
use fyrox::scene::ragdoll::Ragdoll;
use fyrox::scene::{graph::event::GraphEvent, graph::Graph, joint::Joint, node::Node};
use std::sync::mpsc::{channel, Receiver};

/// The ticks that the engine takes to show a new collider to queries.
const UNSEEN_TICKS: u8 = 2;

#[derive(Debug, Default)]
pub(crate) struct NodeRegistry {
    /// None until the scene has been searched, once.
    events: Option<Receiver<GraphEvent>>,
    /// The nodes that hold our scripts, in the order of the scene's pool.
    pub script_nodes: Vec<NodeHandle>,
    pub joints: Vec<NodeHandle>,
    pub ragdolls: Vec<NodeHandle>,
    pub cameras: Vec<NodeHandle>,
    unseen_ticks: u8,
}

impl NodeRegistry {
    /// Registers the nodes that were added since the last call.
    pub fn catch_up(
        &mut self,
        graph: &mut Graph,
        overrides: &mut Overrides,
        has_script: fn(&Node) -> bool,
    ) {
        let events = self.events.take().unwrap_or_else(|| {
            graph
                .pair_iter()
                .for_each(|(handle, node)| self.track(handle, node, overrides, has_script));
            let (sender, events) = channel();
            graph.event_broadcaster.subscribe(sender);
            events
        });
        for event in events.try_iter() {
            let GraphEvent::Added(handle) = event else { continue };
            if let Some(node) = hierarchy::node(graph, handle) {
                self.track(handle, node, overrides, has_script);
            }
        }
        self.events = Some(events);
    }

    fn track(
        &mut self,
        at: NodeHandle,
        node: &Node,
        overrides: &mut Overrides,
        has_script: fn(&Node) -> bool,
    ) {
        overrides.adopt(at, node);
        if has_script(node) {
            self.register(at);
        }
        if node.cast::<Joint>().is_some() {
            insert(&mut self.joints, at);
        } else if node.cast::<Ragdoll>().is_some() {
            insert(&mut self.ragdolls, at);
        } else if node.is_camera() {
            insert(&mut self.cameras, at);
        } else if shape::is_collider(node) {
            self.unseen_ticks = UNSEEN_TICKS;
        }
    }

    /// Registers a node that got its script after it was added.
    pub fn register(&mut self, node: NodeHandle) {
        insert(&mut self.script_nodes, node);
    }

    /// Whether there are colliders that queries can't see yet. It returns true once for them.
    pub fn take_unseen(&mut self) -> bool {
        std::mem::take(&mut self.unseen_ticks) > 0
    }

    pub fn end_tick(&mut self, graph: &Graph) {
        self.unseen_ticks = self.unseen_ticks.saturating_sub(1);
        for nodes in
            [&mut self.script_nodes, &mut self.joints, &mut self.ragdolls, &mut self.cameras]
        {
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
