//! Which cameras and nodes a script comes to use.

use crate::engine::{animation, lens};
use crate::extras::volume::CameraVolume;
use crate::extras::{director::CameraDirector, free_camera::FreeCamera, rail};
use crate::extras::{sequence::CameraSequence, shot::FixedShot};
use crate::view::viewers::{Viewer, Viewers};
use crate::view::{context::SharedState, player_views::DirectedView};
use crate::{gun::GunKickback, prelude::*, runtime::scene_cameras::SceneCameras};
use fyrox::graph::SceneGraph;

/// For a scene that doesn't run. Only cameras below `root` count, as the editor has one of its own.
pub(super) fn find_viewers(
    graph: &Graph,
    script_nodes: &[NodeHandle],
    root: NodeHandle,
) -> Viewers {
    let cameras = graph.pair_iter().filter(|(_, node)| node.is_camera()).map(|(handle, _)| handle);
    let cameras: Vec<NodeHandle> =
        cameras.filter(|it| hierarchy::is_within(graph, *it, root)).collect();
    let mut viewers = Viewers::default();
    viewers.resolve(graph, script_nodes, &cameras);
    viewers
}

/// Asks what the last tick left, or else what the first would find.
fn with_shared<T>(graph: &Graph, ask: impl FnOnce(&SharedState) -> T) -> T {
    match SceneCameras::find(graph) {
        Some(cameras) if cameras.shared().viewers.all().next().is_some() => ask(cameras.shared()),
        _ => {
            let viewers = find_viewers(graph, &super::script_nodes(graph), graph.get_root());
            ask(&SharedState { viewers, ..SharedState::default() })
        }
    }
}

/// The camera that shows a rig: its director's, or else its own.
pub(crate) fn camera_showing(graph: &Graph, viewers: &Viewers, viewer: NodeHandle) -> NodeHandle {
    let shown_by = wiring::rig_state(graph, viewer).map(RigState::director).unwrap_or_default();
    match hierarchy::script::<CameraSequence>(graph, shown_by) {
        Some(sequence) => sequence.state.view.camera,
        None => viewers.of(hierarchy::link_or(shown_by, || viewer)).camera,
    }
}

/// The camera that shows what a node's script does, after a tick.
pub fn camera_of(graph: &Graph, handle: NodeHandle) -> NodeHandle {
    with_shared(graph, |shared| {
        let viewer = viewer_in(graph, shared, handle);
        if viewer.is_some() {
            return camera_showing(graph, &shared.viewers, viewer);
        }
        let sequence = hierarchy::above(graph, handle, |it| it.has_script::<CameraSequence>());
        if let Some(sequence) = hierarchy::script::<CameraSequence>(graph, sequence) {
            return sequence.state.view.camera;
        }
        let seat = shared.viewers.shakes.iter().find(|seat| seat.node == handle);
        let camera = seat.map_or_else(|| lens::camera_below(graph, handle), |seat| seat.camera);
        hierarchy::link_or(camera, || hierarchy::above(graph, handle, Node::is_camera))
    })
}

/// The rig or the director that a node is, or that it goes with.
fn viewer_in(graph: &Graph, shared: &SharedState, handle: NodeHandle) -> NodeHandle {
    let viewers = &shared.viewers;
    if viewers.of(handle).node.is_some() {
        return handle;
    }
    if let Some(gun) = hierarchy::script::<GunKickback>(graph, handle) {
        return viewers.of(gun.viewer(graph, shared, handle)).node;
    }
    if let Some(seat) = viewers.shakes.iter().find(|seat| seat.node == handle) {
        return seat.viewer;
    }
    // A part of a character is not a part of their view.
    let holder = viewers.of(viewers.holding(graph, handle));
    let is_in_view = [holder.camera, viewers.own_nodes(holder.node)]
        .into_iter()
        .any(|top| hierarchy::is_within(graph, handle, top));
    if is_in_view {
        holder.node
    } else {
        NodeHandle::NONE
    }
}

/// What a node's script finds for a link that is left empty, after a tick.
pub fn default_links(graph: &Graph, handle: NodeHandle, link: &str) -> Vec<NodeHandle> {
    let Some(node) = hierarchy::node(graph, handle) else { return Vec::new() };
    let gun = node.try_get_script::<GunKickback>();
    let director = node.try_get_script::<CameraDirector>();
    let mut found = match (link, gun, director) {
        ("target", ..) if node.has_script::<FixedShot>() => Vec::new(),
        ("target" | "body", ..) => vec![wiring::subject_of(graph, handle)],
        ("camera", ..) if node.has_script::<FreeCamera>() => {
            vec![with_shared(graph, |shared| shared.views.of(0).camera)]
        }
        ("camera", ..) => vec![camera_of(graph, handle)],
        ("rig", Some(gun), _) => vec![with_shared(graph, |it| gun.viewer(graph, it, handle))],
        ("model", Some(gun), _) => {
            vec![with_shared(graph, |it| gun.model(graph, &it.viewers, handle))]
        }
        ("shake", Some(gun), _) => vec![with_shared(graph, |it| gun.shake(graph, it, handle))],
        ("rigs", _, Some(director)) => {
            let rigs = graph.pair_iter().filter(|(_, node)| wiring::has_rig(node));
            rigs.map(|(rig, _)| rig).filter(|rig| director.lists(graph, *rig)).collect()
        }
        ("state_machine", ..) => {
            let nodes = super::script_nodes(graph);
            let volume = node.try_get_script::<CameraVolume>();
            let volume = volume.filter(|it| animation::names_any(&it.animation_states));
            let of_director = director.map(|it| it.find_state_machine(graph, &nodes));
            Vec::from_iter(volume.map(|it| it.find_state_machine(graph, &nodes)).or(of_director))
        }
        _ => Vec::new(),
    };
    found.retain(|it| hierarchy::node(graph, *it).is_some());
    found
}

/// The node of the shake script that moves a camera, after a tick.
pub fn shake_of(graph: &Graph, camera: NodeHandle) -> NodeHandle {
    with_shared(graph, |shared| shared.viewers.shake_of(camera, rig_of(graph, camera)))
}

/// The rig that a node goes with, or whose view its director shows.
pub fn rig_of(graph: &Graph, node: NodeHandle) -> NodeHandle {
    let viewer = viewer_of(graph, node);
    directed_view(graph, viewer).map_or(viewer, |it| it.rig)
}

/// It needs no tick.
fn directed_view(graph: &Graph, node: NodeHandle) -> Option<DirectedView> {
    Some(hierarchy::script::<CameraDirector>(graph, node)?.directed_view(graph, node))
}

/// The rig or the director that a node is, or that it goes with.
pub fn viewer_of(graph: &Graph, node: NodeHandle) -> NodeHandle {
    with_shared(graph, |shared| viewer_in(graph, shared, node))
}

/// A rail's points, in their order.
pub fn rail_points(graph: &Graph, rail: NodeHandle) -> Vec<NodeHandle> {
    rail::point_nodes(graph, rail).collect()
}

/// The game's own cameras below `root` that draw the whole window, and that no rig or director drives.
pub fn games_cameras(graph: &Graph, root: NodeHandle) -> Vec<NodeHandle> {
    let mut cameras = find_viewers(graph, &super::script_nodes(graph), root).games_cameras;
    cameras.retain(|it| lens::fills_window(&graph[*it]));
    cameras
}

/// The rigs and directors that would draw over each other, as one player's, once the game plays.
pub fn rival_viewers(graph: &Graph, root: NodeHandle) -> Vec<NodeHandle> {
    let script_nodes = super::script_nodes(graph);
    let viewers = find_viewers(graph, &script_nodes, root);
    let is_bound = |rig: Viewer| {
        let binds = |node: &NodeHandle| {
            let director = hierarchy::script::<CameraDirector>(graph, *node);
            let sequence = hierarchy::script::<CameraSequence>(graph, *node);
            hierarchy::is_enabled(graph, *node)
                && (director.is_some_and(|it| it.lists(graph, rig.node))
                    || !rig.is_players_rig() && sequence.is_some_and(|it| it.lists(rig.node)))
        };
        !rig.is_director() && (rig.has_zone || script_nodes.iter().any(binds))
    };
    let is_shown = |it: &Viewer| {
        lens::is_on_screen(graph, it.camera)
            && lens::fills_window(&graph[it.camera])
            && !is_bound(*it)
    };
    let is_split = |node: &NodeHandle| {
        graph[*node].has_script::<crate::SplitScreen>() && hierarchy::is_enabled(graph, *node)
    };
    if script_nodes.iter().any(is_split) {
        return Vec::new();
    }
    let shown: Vec<Viewer> = viewers.enabled().filter(is_shown).collect();
    let player = |it: &Viewer| player_of_viewer(graph, *it);
    let has_rival = |it: &&Viewer| {
        shown.iter().any(|other| other.node != it.node && player(other) == player(it))
    };
    shown.iter().filter(has_rival).map(|it| it.node).collect()
}

/// A director's player is that of the rig that it shows.
pub(crate) fn player_of_viewer(graph: &Graph, viewer: Viewer) -> u32 {
    directed_view(graph, viewer.node).map_or(viewer.player, |it| it.player)
}

/// The player whose view a node is in.
pub fn player_of(graph: &Graph, node: NodeHandle) -> u32 {
    with_shared(graph, |shared| {
        player_of_viewer(graph, shared.viewers.of(viewer_in(graph, shared, node)))
    })
}

/// Whether a node is a part of a character whom a player's rig follows.
pub fn is_on_player(graph: &Graph, node: NodeHandle) -> bool {
    with_shared(graph, |shared| {
        let mut rigs = shared.viewers.all().filter(Viewer::is_players_rig);
        rigs.any(|rig| hierarchy::is_within(graph, node, rig.subject))
    })
}

/// The camera that a player looks through, and their character, after a tick.
pub fn camera_and_body(graph: &Graph, player: u32) -> (NodeHandle, NodeHandle) {
    let view = SceneCameras::find(graph).map(|it| it.shared().views.of(player)).unwrap_or_default();
    (view.camera, hierarchy::link_or(view.body, || hierarchy::body_above(graph, view.camera)))
}

/// The nearest 3D or 2D rigid body at or above a node.
pub fn body_above(graph: &Graph, node: NodeHandle) -> Option<NodeHandle> {
    Some(hierarchy::body_above(graph, node)).filter(|body| body.is_some())
}
