//! The nodes of a scene that matter to its cameras. The scene is searched once, and then followed
//! by its events.

use super::{physics_lag, shape};
use crate::engine::{prelude::*, private_links};
use fyrox::graph::SceneGraph;
use fyrox::scene::sound::listener::Listener;
use fyrox::scene::{graph::event::GraphEvent, joint::Joint, ragdoll::Limb, ragdoll::Ragdoll};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{mpsc::channel, mpsc::Receiver};

#[derive(Debug, Default)]
pub(crate) struct NodeRegistry {
    /// None until the scene has been searched, once.
    events: Option<Receiver<GraphEvent>>,
    /// The nodes that hold our scripts, in the order of the scene's pool.
    pub script_nodes: Vec<NodeHandle>,
    /// It goes up whenever a script is registered.
    pub revision: u64,
    pub cameras: Vec<NodeHandle>,
    pub listeners: Vec<NodeHandle>,
    pub attachments: Attachments,
    /// The bodies that are not static and the nodes that have any script, by their index in the pool.
    pub likely_movers: BTreeMap<u32, NodeHandle>,
    /// By their index in the pool.
    pub static_bodies: BTreeMap<u32, NodeHandle>,
    /// The colliders that were added in this tick and in the last, which queries may not see yet.
    pub new_colliders: [Vec<NodeHandle>; 2],
    /// The meshes and terrains that were added in this tick.
    pub new_meshes: Vec<NodeHandle>,
    /// Script nodes and cameras that the game has taken out of the graph, as into a pool. No event
    /// tells of that, or of their return.
    absent: Vec<NodeHandle>,
}

impl NodeRegistry {
    /// Registers the nodes that were added or put back since the last call.
    pub fn catch_up(
        &mut self,
        graph: &mut Graph,
        overrides: &mut Overrides,
        has_script: fn(&Node) -> bool,
    ) {
        let events = self.events.take().unwrap_or_else(|| {
            for (node, _) in graph.pair_iter() {
                self.track(graph, node, overrides, has_script);
            }
            let seen = physics_lag::seen_colliders(graph);
            self.new_colliders[0].retain(|collider| !seen.contains(collider));
            let (sender, events) = channel();
            graph.event_broadcaster.subscribe(sender);
            events
        });
        for event in events.try_iter() {
            match event {
                GraphEvent::Added(node) => self.track(graph, node, overrides, has_script),
                GraphEvent::Removed(node) => self.forget(node, overrides),
            }
        }
        self.events = Some(events);
        while let Some(index) = self.absent.iter().position(|node| graph.is_valid_handle(*node)) {
            let node = self.absent.swap_remove(index);
            self.track(graph, node, overrides, has_script);
        }
    }

    fn track(
        &mut self,
        graph: &Graph,
        at: NodeHandle,
        overrides: &mut Overrides,
        has_script: fn(&Node) -> bool,
    ) {
        let Some(node) = hierarchy::node(graph, at) else { return self.absent.push(at) };
        overrides.adopt(at, node);
        // A record whose script is gone is cleared with the next update of all records.
        if has_script(node) || private_links::is_recorded(node) {
            self.register(at);
        }
        if hierarchy::is_movable_body(node) || node.has_scripts_assigned() {
            self.likely_movers.insert(at.index(), at);
        }
        if Attachments::is_one(node) {
            self.attachments.add(graph, at);
        } else if node.is_camera() {
            insert(&mut self.cameras, at);
        } else if node.cast::<Listener>().is_some() {
            insert(&mut self.listeners, at);
        } else if shape::is_collider(node) {
            self.new_colliders[0].push(at);
        } else if hierarchy::is_drawn_solid(node) {
            self.new_meshes.push(at);
        } else if hierarchy::is_static_body(node) {
            self.static_bodies.insert(at.index(), at);
        }
    }

    fn forget(&mut self, node: NodeHandle, overrides: &mut Overrides) {
        for nodes in [&mut self.script_nodes, &mut self.cameras, &mut self.listeners] {
            if let Ok(place) = search(nodes, node) {
                nodes.remove(place);
            }
        }
        self.absent.retain(|absent| *absent != node);
        self.attachments.remove(node);
        self.static_bodies.remove(&node.index());
        self.likely_movers.remove(&node.index());
        overrides.forget(node);
    }

    /// Registers a node that got its script after it was added.
    pub fn register(&mut self, node: NodeHandle) {
        insert(&mut self.script_nodes, node);
        self.revision += 1;
    }

    /// Sets aside the nodes that are out of the graph for now.
    pub fn drop_absent(&mut self, graph: &Graph) {
        for nodes in [&mut self.script_nodes, &mut self.cameras] {
            self.absent.extend(nodes.extract_if(.., |node| !graph.is_valid_handle(*node)));
        }
    }

    pub fn end_tick(&mut self, graph: &Graph) {
        self.new_colliders.swap(0, 1);
        self.new_colliders[0].clear();
        self.new_meshes.clear();
        self.attachments.end_tick(graph);
    }
}

fn search(nodes: &[NodeHandle], node: NodeHandle) -> Result<usize, usize> {
    let key = |node: &NodeHandle| (node.index(), node.generation());
    nodes.binary_search_by_key(&key(&node), key)
}

fn insert(nodes: &mut Vec<NodeHandle>, node: NodeHandle) {
    if let Err(place) = search(nodes, node) {
        nodes.insert(place, node);
    }
}

const INDEXED_EACH_TICK: usize = 8;

/// The joints and ragdolls that are attached to each node.
///
/// The engine sends no event when a joint is linked to other bodies. So new attachments are indexed
/// at once, and a few of the old ones again in each tick. An entry may be out of date, so the caller
/// must check what it finds.
///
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
    for child in &limb.children {
        each_limb(child, visit);
    }
}
