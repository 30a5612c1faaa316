//! Where new nodes go, and what else changes in the same step.

use crate::{selection, steps, steps::Toggle};
use fyrox::core::algebra::{Isometry3, Vector3};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::{base::BaseBuilder, graph::Graph, node::Node, pivot::PivotBuilder};
use fyrox::script::ScriptTrait;

pub struct CreateContext<'a> {
    pub graph: &'a mut Graph,
    /// The top of the user's own nodes.
    pub root: Handle<Node>,
    pub selected: Option<Handle<Node>>,
    /// The pose of the editor's own camera.
    pub view: Isometry3<f32>,
    /// They are applied in order, once the new nodes are in the scene.
    pub toggles: Vec<Toggle>,
    /// What the user should know of what was done.
    pub notes: Vec<String>,
}

pub fn scripted(name: &str, script: impl ScriptTrait) -> Node {
    PivotBuilder::new(BaseBuilder::new().with_name(name).with_script(script)).build_node()
}

/// Whether a node, or one below it, is of some kind.
pub fn holds(graph: &Graph, node: Handle<Node>, is_wanted: impl Fn(&Node) -> bool) -> bool {
    graph.traverse_iter(node).any(|(_, it)| is_wanted(it))
}

/// The nearest node of some kind at or above a node.
pub fn above(
    graph: &Graph,
    node: Handle<Node>,
    mut is_wanted: impl FnMut(&Node) -> bool,
) -> Option<Handle<Node>> {
    graph.find_up(node, &mut is_wanted).map(|(handle, _)| handle)
}

pub fn is_within(graph: &Graph, node: Handle<Node>, top: Handle<Node>) -> bool {
    above(graph, node, |it| it.handle() == top).is_some()
}

impl CreateContext<'_> {
    pub fn has(&self, is_wanted: impl Fn(&Node) -> bool) -> bool {
        holds(self.graph, self.root, is_wanted)
    }

    pub fn pose(&self, node: Handle<Node>) -> Isometry3<f32> {
        selection::pose(self.graph, node)
    }

    /// Adds a node at its parent's place.
    pub fn add(&mut self, parent: Handle<Node>, node: Node) -> Handle<Node> {
        let node = self.graph.add_node(node);
        self.graph.link_nodes(node, parent);
        self.graph.update_hierarchical_data_for_descendants(node);
        node
    }

    /// Adds a node at a point in the world.
    pub fn add_at(
        &mut self,
        parent: Handle<Node>,
        mut node: Node,
        point: Vector3<f32>,
    ) -> Handle<Node> {
        node.set_position(steps::to_local(self.graph, parent, point));
        self.add(parent, node)
    }

    /// Adds a node with a place and a turn in the world.
    pub fn add_posed(
        &mut self,
        parent: Handle<Node>,
        mut node: Node,
        pose: Isometry3<f32>,
    ) -> Handle<Node> {
        node.set_rotation(self.pose(parent).rotation.inverse() * pose.rotation);
        self.add_at(parent, node, pose.translation.vector)
    }

    /// Where the selected node is, or else a little way into the view.
    pub fn spot(&self) -> Vector3<f32> {
        let ahead = self.view.translation.vector + self.view * Vector3::z() * 5.0;
        self.selected.map_or(ahead, |node| self.graph[node].global_position())
    }
}
