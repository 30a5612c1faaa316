//! Shapes that gizmos share.

use crate::math::frustum::{Frustum, ScreenZones, CORNERS};
use crate::{physics::region::WorldBox, prelude::*};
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

/// A point that moves along a line or an arc as one number changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GizmoHandle {
    /// Its label.
    pub name: &'static str,
    /// The setting's path in the script.
    pub field: &'static str,
    /// For a vector, the index of the component that it sets.
    pub axis: Option<usize>,
    /// The path of a flag that must be turned off for the setting to apply.
    pub switches_off: Option<&'static str>,
    /// The setting's present value.
    pub value: f32,
    /// The colour of its part of the gizmo.
    pub color: Color,
    /// Metres in the world that the node moves by, for each 1 that the value grows.
    pub node_shift: Vec3,
    pub(crate) origin: Vec3,
    /// From the origin to the point at 1, or on an arc at 0°.
    pub(crate) direction: Vec3,
    /// From the origin to the point at 90°.
    pub(crate) arc: Option<Vec3>,
}

impl GizmoHandle {
    pub(crate) fn new(
        name: &'static str,
        field: &'static str,
        value: f32,
        origin: Vec3,
        direction: Vec3,
    ) -> Self {
        let (axis, switches_off, arc, node_shift) = Default::default();
        Self {
            name,
            field,
            axis,
            switches_off,
            value,
            color: MAGENTA,
            node_shift,
            origin,
            direction,
            arc,
        }
    }

    /// For a box about its node: a drag moves only this face, as the node follows by half.
    pub(crate) fn with_opposite_face_fixed(self) -> Self {
        let origin = self.origin - self.direction * self.value;
        Self { origin, direction: self.direction * 2.0, node_shift: self.direction, ..self }
    }

    /// For a rig's distance. Its node is at the far end, where the editor's move gizmo is.
    pub(crate) fn part_way(self) -> Self {
        Self { direction: self.direction * 0.6, ..self }
    }

    /// Its position in the world, for a value of the setting.
    pub fn point(&self, value: f32) -> Vec3 {
        let (sine, cosine) = value.to_radians().sin_cos();
        self.origin
            + self.arc.map_or(self.direction * value, |arc| self.direction * cosine + arc * sine)
    }
}
