//! What the editor draws over a scene and its preview.

use super::links::camera_of;
use crate::camera::prelude::*;
use crate::diagnostics::{gizmo, gizmo_handle::GizmoHandle};
use crate::engine::lens;
use crate::files::kinds::PresetTuning;
use crate::math::frustum::CORNERS;
use crate::runtime::script::CameraScript;
use fyrox::core::color::Color;
use fyrox::scene::debug::SceneDrawingContext;

/// Draws the gizmos of a node, after a tick.
pub fn draw_gizmos(
    graph: &Graph,
    node: NodeHandle,
    screen: Option<Vec2>,
    lines: &mut SceneDrawingContext,
) {
    /// Metres.
    const FRUSTUM_DEPTH: f32 = 1.2;
    let scripts = hierarchy::node(graph, node).into_iter().flat_map(|node| node.scripts());
    scripts
        .filter_map(role::of_script::<dyn CameraScript>)
        .for_each(|script| script.draw_gizmo(graph, node, lines));
    let view = wiring::rig_state(graph, node).and_then(|state| state.view);
    if let Some((view, lens)) = view.zip(lens::Lens::of(graph, camera_of(graph, node), screen)) {
        let frustum = lens.frustum(view.factor(Some(lens)));
        let place = |place: Vec2, depth: f32| view.pose.apply(frustum.point(place, depth));
        gizmo::rectangle(
            lines,
            (CORNERS[0], CORNERS[2]),
            |it| place(it, FRUSTUM_DEPTH),
            gizmo::TEAL,
        );
        for corner in CORNERS {
            gizmo::polyline(
                lines,
                [0.0, FRUSTUM_DEPTH].map(|depth| place(corner, depth)),
                gizmo::TEAL,
            );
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
