//! What is wrong in the open scene.

use fyrox::core::pool::Handle;
use fyrox::scene::{graph::Graph, node::Node};
use fyrox_camera_rig::tooling;

/// `root` is the top of the user's own nodes.
pub fn all(graph: &Graph, root: Handle<Node>) -> Vec<(Handle<Node>, String)> {
    let mut problems = tooling::problems(graph);
    let mut cameras = tooling::full_window_cameras(graph, root);
    cameras.sort_by_key(|camera| camera.index());
    if cameras.len() > 1
        && cameras.iter().any(|camera| tooling::viewer_of(graph, *camera).is_some())
    {
        let name = |camera: &Handle<Node>| {
            let owner = Some(tooling::viewer_of(graph, *camera)).filter(|it| it.is_some());
            format!("\"{}\"", graph[owner.unwrap_or(*camera)].name())
        };
        let names: Vec<String> = cameras.iter().map(name).collect();
        let words = "each draw the whole window. Add a Camera Director or a Split Screen, list a shot in a Cutscene, or disable all but one.";
        problems.push((cameras[0], format!("{} {words}", names.join(" and "))));
    }
    problems
}

pub const NOT_REGISTERED: &str = "Your game doesn't register the camera scripts, so it would drop them from its \
    scenes, with every later script on their nodes. Call fyrox_camera_rig::register in its Plugin::register.";
