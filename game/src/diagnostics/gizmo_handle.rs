//! A setting that can be dragged in the editor's viewport.

use super::gizmo;
use crate::math::Vec3;
use fyrox::core::color::Color;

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
            color: gizmo::MAGENTA,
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
