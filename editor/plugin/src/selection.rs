//! What is open and selected in the editor.

use fyrox::core::{math::Rect, pool::Handle};
use fyrox::graph::SceneGraph;
use fyrox::scene::{graph::Graph, node::Node};
use fyroxed_base::scene::{commands::ChangeSelectionCommand, GameScene, Selection};
use fyroxed_base::{world::selection::GraphSelection, Editor};

pub fn game_scene(editor: &Editor) -> Option<&GameScene> {
    editor.scenes.current_scene_entry_ref().controller.downcast_ref()
}

pub fn graph(editor: &Editor) -> Option<&Graph> {
    Some(&editor.engine.scenes.try_get(game_scene(editor)?.scene).ok()?.graph)
}

pub fn node(editor: &Editor) -> Option<(Handle<Node>, &Node)> {
    let handle = *editor.scenes.current_scene_entry_ref().selection.as_graph()?.nodes().first()?;
    Some((handle, graph(editor)?.try_get_node(handle).ok()?))
}

pub fn select(node: Handle<Node>) -> ChangeSelectionCommand {
    ChangeSelectionCommand::new(Selection::new(GraphSelection::single_or_empty(node)))
}

/// Where the scene is drawn, in the window.
pub fn viewport(editor: &Editor) -> Rect<f32> {
    editor.scene_viewer.frame_bounds(editor.engine.user_interfaces.first())
}
