//! What is open and selected in the editor.

use fyrox::core::{algebra::Isometry3, math::Rect, pool::Handle};
use fyrox::graph::SceneGraph;
use fyrox::scene::{camera::Camera, graph::Graph, node::Node};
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

/// A node's place and turn in the world.
pub fn pose(graph: &Graph, node: Handle<Node>) -> Isometry3<f32> {
    let (position, rotation) = fyrox_camera_rig::drawn_pose(graph, node).unwrap_or_default();
    Isometry3::from_parts(position.into(), rotation)
}

/// The pose of the editor's own camera.
pub fn view(editor: &Editor) -> Option<Isometry3<f32>> {
    Some(pose(graph(editor)?, game_scene(editor)?.camera_controller.camera.to_base()))
}

/// Where the scene is drawn, in the window.
pub fn viewport(editor: &Editor) -> Rect<f32> {
    editor.scene_viewer.frame_bounds(editor.engine.user_interfaces.first())
}

/// The editor gives a selected camera a target to draw into, and never takes it back. Targets are
/// not saved, so `work` sees the scene with none, as the game would.
pub fn without_targets(editor: &mut Editor, work: impl FnOnce(&mut Editor)) {
    let Some((scene, shown)) = game_scene(editor).map(|it| (it.scene, it.preview_camera)) else {
        return work(editor);
    };
    let mut target = None;
    for (handle, node) in editor.engine.scenes[scene].graph.pair_iter_mut() {
        let taken = node.cast_mut::<Camera>().and_then(|camera| camera.set_render_target(None));
        target = target.or(taken.filter(|_| handle == shown));
    }
    work(editor);
    if let Ok(camera) = editor.engine.scenes[scene].graph.try_get_mut_of_type::<Camera>(shown) {
        camera.set_render_target(target);
    }
}
