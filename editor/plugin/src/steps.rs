//! Changes to the scene that one undo takes back.

use fyrox::core::algebra::{Isometry3, Vector3};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::{graph::Graph, node::Node, transform::Transform};
use fyroxed_base::command::{Command, CommandContext, CommandGroup, CommandTrait};
use fyroxed_base::{scene::commands::GameSceneContext, Editor};

/// Does some commands as one step, which the editor's list of commands shows by `name`.
pub fn perform(name: String, commands: Vec<Command>, editor: &Editor) {
    editor.message_sender.do_command(CommandGroup::from(commands).with_custom_name(name));
}

/// An undoable change to an existing node. Applying it a second time undoes it.
pub struct Toggle(pub Box<dyn FnMut(&mut Graph)>);

impl Toggle {
    pub fn transform(node: Handle<Node>, mut other: Transform) -> Self {
        Self(Box::new(move |graph| std::mem::swap(graph[node].local_transform_mut(), &mut other)))
    }

    /// Moves a node to a point in the world.
    pub fn position(graph: &Graph, node: Handle<Node>, point: Vector3<f32>) -> Self {
        let mut transform = graph[node].local_transform().clone();
        transform.set_position(to_local(graph, graph[node].parent(), point));
        Self::transform(node, transform)
    }

    /// Moves and turns a node to a pose in the world.
    pub fn pose(graph: &Graph, node: Handle<Node>, pose: Isometry3<f32>) -> Self {
        let (parent, mut transform) = (graph[node].parent(), graph[node].local_transform().clone());
        transform.set_position(to_local(graph, parent, pose.translation.vector));
        transform.set_rotation(graph.global_rotation(parent).inverse() * pose.rotation);
        Self::transform(node, transform)
    }

    /// Makes a node the child of `parent` at an index, or the last if there are fewer.
    pub fn relink(node: Handle<Node>, parent: Handle<Node>, index: usize) -> Self {
        let mut other = (parent, index);
        Self(Box::new(move |graph| {
            let siblings = graph[graph[node].parent()].children();
            let here =
                (graph[node].parent(), siblings.iter().take_while(|it| **it != node).count());
            let (parent, index) = std::mem::replace(&mut other, here);
            // The engine can only append a child.
            let others = graph[parent].children().iter().copied().filter(|it| *it != node);
            let later: Vec<Handle<Node>> = others.skip(index).collect();
            [node].into_iter().chain(later).for_each(|child| graph.link_nodes(child, parent));
        }))
    }
}

/// A point in the world, as the position of a child of `parent`.
pub fn to_local(graph: &Graph, parent: Handle<Node>, point: Vector3<f32>) -> Vector3<f32> {
    let inverse = graph[parent].global_transform().try_inverse().unwrap_or_default();
    inverse.transform_point(&point.into()).coords
}

impl std::fmt::Debug for Toggle {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Toggle")
    }
}

impl CommandTrait for Toggle {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        "Change a node".to_owned()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        (self.0)(&mut context.get_mut::<GameSceneContext>().scene.graph);
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.execute(context);
    }
}
