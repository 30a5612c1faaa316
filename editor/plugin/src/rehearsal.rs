//! A copy of the scene in which the scripts run. Nothing in it can dirty the scene or be saved.

use fyrox::core::{algebra::Vector2, log::Log, pool::Handle};
use fyrox::graph::SceneGraph;
use fyrox::scene::{camera::Camera, graph::Graph, node::Node, sound::Sound, Scene};
use fyrox::script::ScriptTrait;
use fyrox_camera_rig::{tooling, CameraDirector, FirstPersonLook, GunKickback};

/// Brings a fresh copy to the pose that the game would start with. `subject` is made the live rig,
/// and a gun on the camera is shown in first person.
pub fn begin(copy: &mut Scene, subject: Handle<Node>, screen: Option<Vector2<f32>>) {
    let graph = &mut copy.graph;
    graph.linear_iter_mut().filter_map(|node| node.cast_mut::<Sound>()).for_each(Sound::stop);
    // The editor's own camera preview lends the selected camera a target to draw into.
    if let Some(camera) = graph[subject].cast_mut::<Camera>() {
        camera.set_render_target(None);
    }
    // A game may keep the gun hidden until it is drawn.
    graph[subject].set_visibility(true);
    graph.update_hierarchical_data();
    // The engine logs a line for each collider that it makes.
    let logs_info = Log::is_logging_info();
    Log::set_log_info(false);
    *graph.physics.enabled = true;
    tooling::start(graph);
    Log::set_log_info(logs_info);
    // Queries go on working, and bodies stay where they were put.
    (*graph.physics.enabled, *graph.physics2d.enabled) = (false, false);
    let is_in_view = graph[subject].has_script::<GunKickback>()
        && graph.find_up(subject, &mut Node::is_camera).is_some();
    let head =
        graph.pair_iter().find(|(_, node)| is_in_view && node.has_script::<FirstPersonLook>());
    let live = head.map_or(subject, |(head, _)| head);
    for director in
        graph.linear_iter_mut().filter_map(|node| node.try_get_script_mut::<CameraDirector>())
    {
        director.cut_to(live);
    }
    tooling::tick(graph, 0.0, screen);
}

/// Takes over our scripts and their nodes anew. It is far cheaper than another copy of a large level.
pub fn retake(copy: &mut Graph, original: &Graph) {
    for (handle, node) in
        original.pair_iter().filter(|(_, node)| tooling::has_script(node) || node.is_camera())
    {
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

/// Whether [`retake`] is enough after an edit of `subject`.
pub fn has_same_shape(copy: &Graph, original: &Graph, subject: Handle<Node>) -> bool {
    let outline = |graph: &Graph| {
        let node = graph.try_get_node(subject).ok()?;
        Some((node.parent(), node.children().to_vec(), node.script_count(), node.is_enabled()))
    };
    outline(copy) == outline(original)
}

/// The script to poke in a preview of `subject`: the nearest to it or to its camera, else any.
pub fn nearest<T: ScriptTrait>(graph: &mut Graph, subject: Handle<Node>) -> Option<&mut T> {
    let above = |from| {
        std::iter::successors(Some(from), |handle| Some(graph.try_get_node(*handle).ok()?.parent()))
    };
    let camera = tooling::camera_of(graph, subject);
    let below = [subject, camera]
        .into_iter()
        .filter(|root| graph.is_valid_handle(*root))
        .flat_map(|root| graph.traverse_handle_iter(root));
    let mut places = below
        .chain(above(subject))
        .chain(above(camera))
        .chain(graph.pair_iter().map(|(handle, _)| handle));
    let found =
        places.find(|handle| graph.try_get_node(*handle).is_ok_and(|node| node.has_script::<T>()));
    drop(places);
    graph[found?].try_get_script_mut()
}
