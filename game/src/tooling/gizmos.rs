//! What the editor draws over a scene and its preview.

use super::links::camera_of;
use crate::camera::prelude::*;
use crate::diagnostics::{gizmo, gizmo_handle::GizmoHandle};
use crate::engine::{lens, region::LocalBox};
use crate::files::kinds::PresetTuning;
use crate::runtime::script::CameraScript;
use crate::{CameraRail, CameraVolume, FixedShot};
use fyrox::scene::debug::SceneDrawingContext;
use fyrox::{core::color::Color, graph::SceneGraph};

/// The colour of a rail's gizmo.
pub const RAIL_COLOR: Color = gizmo::MAGENTA;

/// Draws the gizmos of a node, after a tick.
pub fn draw_gizmos(
    graph: &Graph,
    node: NodeHandle,
    screen: Option<Vec2>,
    lines: &mut SceneDrawingContext,
) {
    let scripts = hierarchy::node(graph, node).into_iter().flat_map(|node| node.scripts());
    scripts
        .filter_map(role::of_script::<dyn CameraScript>)
        .for_each(|script| script.draw_gizmo(graph, node, lines));
    let eye_bounds = wiring::rig_info(graph, node)
        .and_then(|info| LocalBox::of(graph, info.eye_bounds)?.region(graph));
    eye_bounds.into_iter().for_each(|region| gizmo::cuboid(lines, region, gizmo::VIOLET));
    let view = wiring::rig_state(graph, node).and_then(|state| state.view);
    if let Some((view, lens)) = view.zip(lens::Lens::of(graph, camera_of(graph, node), screen)) {
        gizmo::frustum(lines, view.pose, lens.frustum(view.factor(Some(lens))));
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
    for (handle, mut script) in
        markers.flat_map(|(it, node)| node.scripts().map(move |script| (it, script.clone())))
    {
        let Some(ours) = role::of_script_mut::<dyn CameraScript>(&mut script) else { continue };
        ours.read_preset();
        ours.draw_gizmo(graph, handle, lines);
        let shot = script.cast::<FixedShot>().filter(|shot| shot.rail.is_none());
        if let Some((shot, view)) = shot.zip(pose::drawn(graph, handle)) {
            gizmo::frustum(lines, view, Lens::USUAL.with(shot.info().lens).frustum(1.0));
        }
    }
}

/// The handles of a node's first script of ours, after a tick. A preset leaves nothing to drag.
pub fn gizmo_handles(graph: &Graph, node: NodeHandle) -> Vec<GizmoHandle> {
    let script =
        role::get::<dyn CameraScript>(graph, node).filter(|script| script.preset().is_none());
    script.and_then(|script| script.gizmo_handles(graph, node)).unwrap_or_default()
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
