//! Readies a copy of the scene, and keeps it up with edits.

use super::PreviewNodes;
use fyrox::core::{algebra::Vector2, log::Log, pool::Handle};
use fyrox::graph::SceneGraph;
use fyrox::scene::{graph::Graph, node::Node, sound::Sound, Scene};
use fyrox_camera_rig::{tooling, CameraDirector, CameraRail, CameraSequence, GunKickback};

/// Brings a fresh copy to the pose that the game would start with, with the previewed node as the
/// live rig.
pub fn begin(
    copy: &mut Scene,
    script_node: Handle<Node>,
    screen: Option<Vector2<f32>>,
) -> PreviewNodes {
    // The editor's boxes and frustums are copied with the scene.
    copy.drawing_context.clear_lines();
    let graph = &mut copy.graph;
    graph.linear_iter_mut().filter_map(|node| node.cast_mut::<Sound>()).for_each(Sound::stop);
    hold(graph, script_node);
    graph.update_hierarchical_data();
    // The engine logs a line for each collider that it makes.
    let logs_info = Log::is_logging_info();
    Log::set_log_info(false);
    *graph.physics.enabled = true;
    tooling::start(graph);
    Log::set_log_info(logs_info);
    // Queries go on working, and bodies stay where they were put.
    (*graph.physics.enabled, *graph.physics2d.enabled) = (false, false);
    let nodes = PreviewNodes::of(graph, script_node);
    for node in graph.linear_iter_mut() {
        if let Some(sequence) = node.try_get_script_mut::<CameraSequence>() {
            // Once it has played, it no longer starts by itself.
            *sequence.zone = Handle::NONE;
            sequence.play();
            sequence.skip();
        }
    }
    // The second tick gives the poses that depend on what the first one found.
    for _ in 0..2 {
        if nodes.sequence.is_none() {
            cut_to(graph, nodes.previewed_node);
        }
        tooling::tick(graph, 0.0, screen);
    }
    graph.update(screen.unwrap_or(Vector2::repeat(1.0)), 0.0, Default::default());
    nodes
}

/// The first tick may add a director, for a scene that has zones and none.
fn cut_to(graph: &mut Graph, rig: Handle<Node>) {
    for director in
        graph.linear_iter_mut().filter_map(|it| it.try_get_script_mut::<CameraDirector>())
    {
        director.cut_to(rig);
    }
}

/// A game keeps all guns but one hidden, so the selected gun is shown in place of its siblings.
fn hold(graph: &mut Graph, script_node: Handle<Node>) {
    if graph[script_node].has_script::<GunKickback>() && !graph[script_node].visibility() {
        let beside =
            graph.try_get_node(graph[script_node].parent()).map(|it| it.children().to_vec());
        for gun in beside.unwrap_or_default() {
            if graph[gun].has_script::<GunKickback>() {
                graph[gun].set_visibility(gun == script_node);
            }
        }
    }
}

/// Copies our scripts, their nodes, rails' points and the selected node into the preview again. It is far cheaper
/// than a new copy of a large level.
pub fn sync_edits(copy: &mut Graph, original: &Graph, selected: Handle<Node>) {
    let is_taken = |(handle, node): &(Handle<Node>, &Node)| {
        let is_on_rail = original.try_get_script_of::<CameraRail>(node.parent()).is_ok();
        *handle == selected || tooling::has_script(node) || node.is_camera() || is_on_rail
    };
    for (handle, node) in original.pair_iter().filter(is_taken) {
        let Ok(twin) = copy.try_get_node_mut(handle) else { continue };
        twin.set_local_transform(node.local_transform().clone());
        for (place, script) in twin.scripts_mut().zip(node.scripts()) {
            *place = script.clone();
        }
        if node.is_camera() {
            twin.as_camera_mut().set_projection(node.as_camera().projection_value());
        }
    }
}

/// Whether [`sync_edits`] is enough after an edit of the selected node.
pub fn has_same_shape(copy: &Graph, original: &Graph, selected: Handle<Node>) -> bool {
    let outline = |graph: &Graph| {
        let node = graph.try_get_node(selected).ok()?;
        Some((node.parent(), node.children().to_vec(), node.script_count(), node.is_enabled()))
    };
    outline(copy) == outline(original)
}
