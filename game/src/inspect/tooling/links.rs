//! Which cameras and nodes a script comes to use.

use crate::engine::{animation, lens};
use crate::extras::volume::CameraVolume;
use crate::extras::{director::CameraDirector, free_camera::FreeCamera, rail};
use crate::extras::{sequence::CameraSequence, shot::FixedShot, split_screen::SplitScreen};
use crate::{gun::GunKickback, prelude::*, view::player_views::DirectedView};
use fyrox::{graph::SceneGraph, scene::sound::listener::Listener};

/// The camera that shows what a node's script does, after a tick.
pub fn camera_of(graph: &Graph, handle: NodeHandle) -> NodeHandle {
    let of_rig = |(handle, node): (NodeHandle, &Node)| {
        if let Some(sequence) = node.try_get_script::<CameraSequence>() {
            return Some(sequence.state.view.camera);
        }
        let rig = wiring::rig_on(node);
        if let Some(director) = rig.map(|rig| rig.rig_state().director()).filter(|it| it.is_some())
        {
            return Some(camera_of(graph, director));
        }
        if let Some(rig) =
            node.try_get_script::<GunKickback>().map(|gun| *gun.rig).filter(|rig| rig.is_some())
        {
            return hierarchy::node(graph, rig)
                .filter(|rig| wiring::takes_look_input(rig) && !rig.has_script::<GunKickback>())
                .map(|_| camera_of(graph, rig));
        }
        let link = node.try_get_script::<CameraDirector>().map(|director| *director.camera);
        Some(wiring::camera(graph, handle, link.or(rig.map(|rig| rig.info().camera))?))
    };
    hierarchy::upward(graph, handle).find_map(of_rig).unwrap_or_else(|| {
        hierarchy::link_or(lens::camera_below(graph, handle), || {
            hierarchy::above(graph, handle, Node::is_camera)
        })
    })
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
            full_window_cameras(graph, graph.get_root())
        }
        ("camera", ..) => vec![camera_of(graph, handle)],
        ("rig", Some(_), _) => vec![hierarchy::above(graph, handle, wiring::takes_look_input)],
        ("model", Some(_), _) => vec![handle],
        ("shake", Some(gun), _) => vec![gun.shake(graph, handle)],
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

/// The rig that a node is in, or whose view the director above it shows.
pub fn rig_of(graph: &Graph, node: NodeHandle) -> NodeHandle {
    let viewer = wiring::viewer_above(graph, node);
    directed_view(graph, viewer).map_or(viewer, |it| it.rig)
}

/// It needs no tick.
fn directed_view(graph: &Graph, node: NodeHandle) -> Option<DirectedView> {
    Some(hierarchy::script::<CameraDirector>(graph, node)?.directed_view(graph, node))
}

/// The rig or the director that a node is, or hangs below.
pub fn viewer_of(graph: &Graph, node: NodeHandle) -> NodeHandle {
    wiring::viewer_above(graph, node)
}

/// A rail's points, in their order.
pub fn rail_points(graph: &Graph, rail: NodeHandle) -> Vec<NodeHandle> {
    rail::point_nodes(graph, rail).collect()
}

/// Whether a camera will draw, once the game plays. A director or a sequence switches off the cameras
/// of the rigs that it shows.
fn will_be_on(graph: &Graph, camera: NodeHandle, script_nodes: &[NodeHandle]) -> bool {
    let rig = wiring::viewer_above(graph, camera);
    let binds = |viewer: &NodeHandle| {
        hierarchy::is_enabled(graph, *viewer)
            && (hierarchy::script::<CameraDirector>(graph, *viewer)
                .is_some_and(|it| it.lists(graph, rig))
                || wiring::is_shot(graph, rig)
                    && hierarchy::script::<CameraSequence>(graph, *viewer)
                        .is_some_and(|it| it.lists(rig)))
    };
    let is_bound = wiring::rig_info(graph, rig).is_some() && script_nodes.iter().any(binds);
    hierarchy::is_enabled(graph, camera) && !lens::is_switched_off(&graph[camera]) && !is_bound
}

/// The audio listeners that hang below a camera that won't draw, while another will.
pub(super) fn listeners_left_behind(graph: &Graph, script_nodes: &[NodeHandle]) -> Vec<NodeHandle> {
    let is_on = |camera: NodeHandle| will_be_on(graph, camera, script_nodes);
    let is_left_behind = |(handle, node): &(NodeHandle, &Node)| {
        node.cast::<Listener>().is_some() && hierarchy::is_enabled(graph, *handle) && {
            let camera = hierarchy::above(graph, *handle, Node::is_camera);
            camera.is_some() && !is_on(camera)
        }
    };
    let has_view = script_nodes.iter().any(|it| is_on(lens::screen_camera_below(graph, *it)));
    graph.pair_iter().filter(|it| has_view && is_left_behind(it)).map(|(it, _)| it).collect()
}

/// The cameras below `root` that would draw the whole window, once the game plays.
pub fn full_window_cameras(graph: &Graph, root: NodeHandle) -> Vec<NodeHandle> {
    let script_nodes = super::script_nodes(graph);
    let splits = |it: &NodeHandle| {
        graph[*it].has_script::<SplitScreen>() && hierarchy::is_enabled(graph, *it)
    };
    if script_nodes.iter().any(splits) {
        return Vec::new();
    }
    let draws = |(handle, node): &(NodeHandle, &Node)| {
        lens::draws_to_screen(node)
            && node.as_camera().viewport().size.min() >= 1.0
            && will_be_on(graph, *handle, &script_nodes)
    };
    graph.traverse_iter(root).filter(draws).map(|(handle, _)| handle).collect()
}

/// The player whose view a node is in.
pub fn player_of(graph: &Graph, node: NodeHandle) -> u32 {
    let viewer = wiring::viewer_above(graph, node);
    let of_rig = || wiring::rig_info(graph, viewer)?.owner();
    directed_view(graph, viewer).map(|it| it.player).or_else(of_rig).unwrap_or(0)
}

/// The nearest 3D or 2D rigid body at or above a node.
pub fn body_above(graph: &Graph, node: NodeHandle) -> Option<NodeHandle> {
    Some(hierarchy::body_above(graph, node)).filter(|body| body.is_some())
}
