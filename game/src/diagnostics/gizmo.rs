//! Shapes that gizmos share.

use crate::engine::region::WorldBox;
use crate::math::frustum::{Frustum, ScreenZones, CORNERS};
use crate::math::{Pose, Vec2, Vec3};
use fyrox::core::{color::Color, math::aabb::AxisAlignedBoundingBox};
use fyrox::scene::debug::{Line, SceneDrawingContext};

// The editor has red, green and blue for axes, and orange and yellow for bounds and selections.
pub(crate) const MAGENTA: Color = Color::opaque(255, 0, 200);
pub(crate) const CYAN: Color = Color::opaque(0, 200, 220);
pub(crate) const TEAL: Color = Color::opaque(0, 120, 130);
pub(crate) const VIOLET: Color = Color::opaque(150, 90, 255);
pub(crate) const PINK: Color = Color::opaque(255, 110, 140);

pub(crate) fn polyline(
    lines: &mut SceneDrawingContext,
    points: impl IntoIterator<Item = Vec3>,
    color: Color,
) {
    points.into_iter().reduce(|begin, end| {
        lines.add_line(Line { begin, end, color });
        end
    });
}

pub(crate) fn cuboid(lines: &mut SceneDrawingContext, region: WorldBox, color: Color) {
    lines.draw_oob(&AxisAlignedBoundingBox::unit(), region.matrix(), color);
}

/// The first metre or so of a view.
pub(crate) fn frustum(lines: &mut SceneDrawingContext, view: Pose, frustum: Frustum) {
    /// Metres.
    const DEPTH: f32 = 1.2;
    let place = |place: Vec2, depth: f32| view.apply(frustum.point(place, depth));
    rectangle(lines, (CORNERS[0], CORNERS[2]), |it| place(it, DEPTH), TEAL);
    for corner in CORNERS {
        polyline(lines, [0.0, DEPTH].map(|depth| place(corner, depth)), TEAL);
    }
}

/// `place` maps a point in the rectangle to the world.
pub(crate) fn rectangle(
    lines: &mut SceneDrawingContext,
    (low, high): (Vec2, Vec2),
    place: impl Fn(Vec2) -> Vec3,
    color: Color,
) {
    let corner =
        |index: usize| place((low + high + (high - low).component_mul(&CORNERS[index % 4])) / 2.0);
    polyline(lines, (0..=4).map(corner), color);
}

/// Draws the screen's outline, the soft zone and the dead zone, at a depth.
pub(crate) fn zones(
    lines: &mut SceneDrawingContext,
    zones: ScreenZones,
    view: Pose,
    frustum: Frustum,
    depth: f32,
) {
    let place = |place: Vec2| view.apply(frustum.point(place, depth));
    rectangle(lines, (CORNERS[0], CORNERS[2]), place, TEAL);
    rectangle(lines, (zones.low, zones.high), place, MAGENTA);
    rectangle(lines, (zones.anchor - zones.dead, zones.anchor + zones.dead), place, CYAN);
}
