//! What the editor draws over a scene and its preview.

use super::{camera_of, Knob};
use crate::motion::{picture::CORNERS, Vec2};
use crate::rig::{part::Part, roles::Rig, sketch};
use crate::seam::{hierarchy, lens, role, NodeHandle};
use crate::PresetTuning;
use fyrox::core::color::Color;
use fyrox::scene::{debug::SceneDrawingContext, graph::Graph};

/// Draws the gizmos of a node, after a tick.
pub fn sketch(
    graph: &Graph,
    node: NodeHandle,
    screen: Option<Vec2>,
    lines: &mut SceneDrawingContext,
) {
    /// Metres.
    const FRUSTUM_DEPTH: f32 = 1.2;
    let scripts = hierarchy::node(graph, node).into_iter().flat_map(|node| node.scripts());
    scripts
        .filter_map(role::of_script::<dyn Part>)
        .for_each(|part| part.sketch(graph, node, lines));
    let view = role::get::<dyn Rig>(graph, node).and_then(|rig| rig.shot().view);
    if let Some((view, optics)) = view.zip(lens::Optics::of(graph, camera_of(graph, node), screen))
    {
        let frustum = optics.frustum(view.factor(Some(optics)));
        let place = |place: Vec2, depth: f32| view.pose.apply(frustum.point(place, depth));
        sketch::rectangle(
            lines,
            (CORNERS[0], CORNERS[2]),
            |it| place(it, FRUSTUM_DEPTH),
            sketch::TEAL,
        );
        for corner in CORNERS {
            sketch::polyline(
                lines,
                [0.0, FRUSTUM_DEPTH].map(|depth| place(corner, depth)),
                sketch::TEAL,
            );
        }
    }
}

/// The handles of a node's first script of ours, after a tick. A preset leaves nothing to drag.
pub fn knobs(graph: &Graph, node: NodeHandle) -> Vec<Knob> {
    let part = role::get::<dyn Part>(graph, node).filter(|part| part.preset().is_none());
    part.and_then(|part| part.knobs(graph, node)).unwrap_or_default()
}

/// The corners of the dead zone and of the hard edge, from −1 to 1, right and up.
pub fn zones(tuning: &PresetTuning) -> Option<[(Vec2, Vec2, Color); 2]> {
    let zones = match tuning {
        PresetTuning::Framing(it) => it.compose.zones(),
        PresetTuning::FixedShot(it) if *it.composes => it.compose.zones(),
        _ => return None,
    };
    let dead = (zones.anchor - zones.dead, zones.anchor + zones.dead, sketch::CYAN);
    Some([dead, (zones.low, zones.high, sketch::MAGENTA)])
}
