//! Readies a copy of the scene, and keeps it up with edits.

use super::{staging, PreviewNodes};
use crate::walk::frame::{Player, WalkFrame};
use fyrox::core::{algebra::Vector2, log::Log, pool::Handle, reflect::Reflect};
use fyrox::graph::SceneGraph;
use fyrox::scene::{graph::Graph, node::Node, sound::Sound, Scene};
use fyrox::script::Script;
use fyrox_camera_rig::{tooling, CameraDirector, CameraRail, CameraSequence, GunKickback};
use fyrox_camera_rig::{FirstPersonLook, FramingCamera, OrbitCamera};

/// Seconds in which any blend, fade or move to the sights is over.
pub const SETTLING_TIME: f32 = 10.0;

/// Readies a fresh copy for our scripts.
pub fn prepare(copy: &mut Scene, script_node: Handle<Node>) {
    // The editor's boxes and frustums are copied with the scene.
    copy.drawing_context.clear_lines();
    let graph = &mut copy.graph;
    graph.linear_iter_mut().filter_map(|node| node.cast_mut::<Sound>()).for_each(Sound::stop);
    hold(graph, script_node);
    update_colliders(graph);
}

fn update_colliders(graph: &mut Graph) {
    graph.update_hierarchical_data();
    // The engine logs a line for each collider that it makes.
    let logs_info = Log::is_logging_info();
    Log::set_log_info(false);
    *graph.physics.enabled = true;
    *graph.physics2d.enabled = true;
    tooling::start(graph);
    Log::set_log_info(logs_info);
    // Queries go on working, and bodies stay where they were put.
    *graph.physics.enabled = false;
    *graph.physics2d.enabled = false;
}

fn sequences(graph: &mut Graph) -> impl Iterator<Item = &mut CameraSequence> {
    graph.linear_iter_mut().filter_map(|node| node.try_get_script_mut())
}

/// Once it has played, it no longer starts with the scene.
fn spend(sequence: &mut CameraSequence) {
    sequence.play();
    sequence.skip();
}

/// Brings fresh scripts to the pose that the game would start with, with the previewed node as the
/// live rig.
pub fn begin(graph: &mut Graph, nodes: PreviewNodes, screen: Option<Vector2<f32>>) {
    for sequence in sequences(graph) {
        *sequence.zone = Handle::NONE;
        spend(sequence);
    }
    // The second tick gives the poses that depend on what the first one found.
    for _ in 0..2 {
        if nodes.sequence.is_none() {
            cut_to(graph, nodes.previewed_node);
        }
        tooling::tick(graph, 0.0, screen);
        staging::bring_player_to_speaker(graph, nodes);
    }
}

/// Brings fresh scripts to a frame of a walk. Zones work, and cutscenes wait for theirs.
pub fn begin_walk(
    graph: &mut Graph,
    nodes: PreviewNodes,
    (frame, player): (WalkFrame, Player),
    screen: Vector2<f32>,
) {
    sequences(graph).filter(|it| *it.active_tuning().autoplay).for_each(spend);
    frame.place_body(graph, player);
    let previewed = &graph[nodes.previewed_node];
    let is_players_rig = previewed.has_script::<OrbitCamera>()
        || previewed.has_script::<FirstPersonLook>()
        || previewed.try_get_script::<FramingCamera>().is_some_and(|it| it.zone.is_none());
    if is_players_rig {
        cut_to(graph, nodes.previewed_node);
    }
    for dt in [0.0, 0.0, SETTLING_TIME, 0.0] {
        frame.restore_angles(graph, player);
        tooling::tick(graph, dt, Some(screen));
        sequences(graph).for_each(CameraSequence::skip);
    }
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

/// Puts our scripts, their nodes, rails' points and cameras back as the scene has them. It is far cheaper
/// than a new copy of a large level.
pub fn reset(copy: &mut Graph, original: &Graph, selected: Handle<Node>) {
    sync_pose(copy, original, selected);
    let is_taken =
        |(_, node): &(Handle<Node>, &Node)| tooling::has_script(node) || node.is_camera();
    for (handle, node) in original.pair_iter().filter(is_taken) {
        let Ok(twin) = copy.try_get_node_mut(handle) else { continue };
        twin.set_local_transform(node.local_transform().clone());
        for (place, script) in twin.scripts_mut().zip(node.scripts()) {
            *place = script.clone();
        }
        if node.is_camera() {
            twin.as_camera_mut().set_projection(node.as_camera().projection_value());
        }
        if node.has_script::<CameraRail>() {
            node.children().iter().for_each(|point| sync_pose(copy, original, *point));
        }
    }
}

/// Gives our scripts their edited fields, and leaves their state, so that the camera goes on as it was.
pub fn sync_fields(copy: &mut Graph, original: &Graph) {
    for (handle, node) in original.pair_iter().filter(|(_, node)| tooling::has_script(node)) {
        let Ok(twin) = copy.try_get_node_mut(handle) else { continue };
        for (to, from) in twin.scripts_mut().zip(node.scripts()) {
            if tooling::describe(from).is_some() {
                copy_fields(from, to);
            }
        }
    }
}

fn copy_fields(from: &Script, to: &mut Script) {
    let mut names = Vec::new();
    from.fields_ref(&mut |fields| names.extend(fields.iter().map(|it| it.name.to_owned())));
    tooling::copy_settings(from, to, &Vec::from_iter(names.iter().map(String::as_str)));
}

/// Puts one node where the scene has it, with any colliders below it.
pub fn sync_pose(copy: &mut Graph, original: &Graph, handle: Handle<Node>) {
    let (Ok(twin), Ok(node)) = (copy.try_get_node_mut(handle), original.try_get_node(handle))
    else {
        return;
    };
    if twin.local_transform().matrix() == node.local_transform().matrix() {
        return;
    }
    twin.set_local_transform(node.local_transform().clone());
    if copy.traverse_iter(handle).any(|(_, it)| it.is_collider() || it.is_collider2d()) {
        update_colliders(copy);
    }
}

/// Whether [`reset`] is enough after an edit of the selected node.
pub fn has_same_shape(copy: &Graph, original: &Graph, selected: Handle<Node>) -> bool {
    let outline = |graph: &Graph| {
        let node = graph.try_get_node(selected).ok()?;
        Some((node.parent(), node.children().to_vec(), node.script_count(), node.is_enabled()))
    };
    outline(copy) == outline(original)
}
