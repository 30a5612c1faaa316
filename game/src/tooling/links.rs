//! Which cameras and nodes a script comes to use.

use crate::camera::prelude::*;
use crate::engine::lens;
use crate::scripts::{control::free_camera::FreeCamera, control::split_screen::SplitScreen};
use crate::scripts::{effects::gun::GunKickback, rigs::fixed_shot::FixedShot};
use fyrox::graph::SceneGraph;

/// The camera that shows what a node's script does, after a tick.
pub fn camera_of(graph: &Graph, handle: NodeHandle) -> NodeHandle {
    let of_rig = |(handle, node): (NodeHandle, &Node)| {
        if let Some(sequence) = role::of_node::<dyn Sequence>(node) {
            return Some(sequence.camera());
        }
        let rig = role::of_node::<dyn Rig>(node);
        if let Some(director) = rig.map(|rig| rig.rig_state().director()).filter(|it| it.is_some())
        {
            return Some(camera_of(graph, director));
        }
        if let Some(rig) =
            node.try_get_script::<GunKickback>().map(|gun| *gun.rig).filter(|rig| rig.is_some())
        {
            return hierarchy::node(graph, rig)
                .filter(|rig| wiring::aims(rig) && !rig.has_script::<GunKickback>())
                .map(|_| camera_of(graph, rig));
        }
        let link = role::of_node::<dyn Director>(node).map(Director::camera_link);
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
    let (gun, director) =
        (node.try_get_script::<GunKickback>(), role::of_node::<dyn Director>(node));
    let mut found = match (link, gun, director) {
        ("target", ..) if node.has_script::<FixedShot>() => Vec::new(),
        ("target" | "body", ..) => vec![wiring::subject_of(graph, handle)],
        ("camera", ..) if node.has_script::<FreeCamera>() => {
            full_window_cameras(graph, graph.get_root())
        }
        ("camera", ..) => vec![camera_of(graph, handle)],
        ("rig", Some(_), _) => vec![hierarchy::above(graph, handle, wiring::aims)],
        ("shake", Some(gun), _) => vec![gun.shake(graph, handle)],
        ("rigs", _, Some(director)) => {
            let rigs = graph.pair_iter().filter(|(_, node)| role::has::<dyn Rig>(node));
            rigs.map(|(rig, _)| rig).filter(|rig| director.lists(graph, *rig)).collect()
        }
        _ => Vec::new(),
    };
    found.retain(|it| hierarchy::node(graph, *it).is_some());
    found
}

/// The rig that a node is in, or whose view the director above it shows.
pub fn rig_of(graph: &Graph, node: NodeHandle) -> NodeHandle {
    wiring::rig_of(graph, wiring::viewer_above(graph, node))
}

/// The rig or the director that a node is, or hangs below.
pub fn viewer_of(graph: &Graph, node: NodeHandle) -> NodeHandle {
    wiring::viewer_above(graph, node)
}

/// The cameras below `root` that would draw the whole window, once the game plays.
pub fn full_window_cameras(graph: &Graph, root: NodeHandle) -> Vec<NodeHandle> {
    let ours = graph
        .traverse_iter(root)
        .filter(|(it, node)| super::has_script(node) && hierarchy::is_enabled(graph, *it));
    let script_nodes: Vec<(NodeHandle, &Node)> = ours.collect();
    if script_nodes.iter().any(|(_, node)| node.has_script::<SplitScreen>()) {
        return Vec::new();
    }
    let is_bound = |handle: NodeHandle| {
        let Some(info) = wiring::rig_info(graph, handle) else { return false };
        script_nodes.iter().any(|(_, node)| {
            role::of_node::<dyn Director>(node).is_some_and(|it| it.lists(graph, handle))
                || info.kind == RigKind::Shot
                    && role::of_node::<dyn Sequence>(node).is_some_and(|it| it.lists(handle))
        })
    };
    let draws = |(handle, node): &(NodeHandle, &Node)| {
        lens::draws_to_screen(node)
            && !lens::is_switched_off(node)
            && node.as_camera().viewport().size.min() >= 1.0
            && hierarchy::is_enabled(graph, *handle)
            && !is_bound(wiring::viewer_above(graph, *handle))
    };
    graph.traverse_iter(root).filter(draws).map(|(handle, _)| handle).collect()
}
