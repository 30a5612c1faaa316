//! What is wrong in the open scene.

use fyrox::core::pool::Handle;
use fyrox::scene::{graph::Graph, node::Node};
use fyrox_camera_rig::tooling;

/// `root` is the top of the user's own nodes.
pub fn all(graph: &Graph, root: Handle<Node>) -> Vec<(Handle<Node>, String)> {
    let mut problems = tooling::problems_below(graph, root);
    let rivals = tooling::rival_viewers(graph, root);
    if let Some(first) = rivals.first() {
        let names: Vec<String> = rivals.iter().map(|it| tooling::unique_name(graph, *it)).collect();
        let words = "each draw the whole window. Add a Camera Director, give each a Player of its own, list a shot in a Cutscene, or disable all but one.";
        problems.push((*first, format!("{} {words}", names.join(" and "))));
    }
    problems
}

pub const NOT_REGISTERED: &str = "Your game doesn't register the camera scripts, so it would drop them from its \
    scenes, with every later script on their nodes. Call fyrox_camera_rig::register in its Plugin::register.";
