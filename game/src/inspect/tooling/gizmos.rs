//! What the editor draws over a scene and its preview.

use super::links;
use crate::extras::{rail::CameraRail, shot::FixedShot, volume::CameraVolume};
use crate::inspect::{gizmo, gizmo::GizmoHandle, script_gizmos};
use crate::scripts;
use crate::{physics::region::LocalBox, prelude::*, scripts::PresetTuning};
use fyrox::{core::color::Color, graph::SceneGraph, scene::debug::SceneDrawingContext};

/// The colour of a rail's gizmo.
pub const RAIL_COLOR: Color = gizmo::MAGENTA;

/// Draws the gizmos of a node, after a tick.
pub fn draw_gizmos(
    graph: &Graph,
    node: NodeHandle,
    screen: Option<Vec2>,
    lines: &mut SceneDrawingContext,
) {
    script_gizmos::draw(graph, node, lines);
    let eye_bounds = wiring::rig_info(graph, node)
        .and_then(|info| LocalBox::of(graph, info.eye_bounds)?.region(graph));
    if let Some(region) = eye_bounds {
        gizmo::cuboid(lines, region, gizmo::VIOLET);
    }
    let view = wiring::rig_state(graph, node).and_then(|state| state.view);
    if let Some((view, lens)) = view.zip(Lens::of(graph, links::camera_of(graph, node), screen)) {
        gizmo::frustum(
            lines,
            view.pose,
            lens.with_fov_or_size(view.shown_through(lens).fov_or_size).frustum(1.0),
        );
    }
}

/// Whether a node holds a volume, a rail or a shot, none of which can be seen until it is selected.
pub fn is_marker(node: &Node) -> bool {
    node.has_script::<CameraVolume>()
        || node.has_script::<CameraRail>()
        || node.has_script::<FixedShot>()
}

/// Draws every volume, rail and shot. It needs no tick.
pub fn draw_markers(graph: &Graph, lines: &mut SceneDrawingContext) {
    let markers =
        graph.pair_iter().filter(|(it, node)| is_marker(node) && hierarchy::is_enabled(graph, *it));
    for (handle, node) in markers {
        script_gizmos::draw(graph, handle, lines);
        let shot = node.try_get_script::<FixedShot>().filter(|shot| shot.rail.is_none());
        if let Some((shot, view)) = shot.zip(pose::drawn(graph, handle)) {
            gizmo::frustum(lines, view, Lens::USUAL.with(shot.info().lens).frustum(1.0));
        }
    }
}

/// The handles of a node's first script of ours, after a tick. A preset leaves nothing to drag.
pub fn gizmo_handles(graph: &Graph, node: NodeHandle) -> Vec<GizmoHandle> {
    let script = hierarchy::node(graph, node)
        .and_then(|it| it.scripts().find(|it| scripts::ours(it).is_some()));
    let script = script.filter(|script| !super::has_preset(script));
    script
        .and_then(|script| script_gizmos::of_script(script)?.gizmo_handles(graph, node))
        .unwrap_or_default()
}

/// The corners of the dead zone and of the soft zone, from −1 to 1, right and up.
pub fn screen_zones(tuning: &PresetTuning) -> Option<[(Vec2, Vec2, Color); 2]> {
    let zones = match tuning {
        PresetTuning::Framing(it) => it.compose.screen_zones(),
        PresetTuning::FixedShot(it) if *it.composes => it.compose.screen_zones(),
        _ => return None,
    };
    let dead = (zones.anchor - zones.dead, zones.anchor + zones.dead, gizmo::CYAN);
    Some([dead, (zones.low, zones.high, gizmo::MAGENTA)])
}
