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
        let (axis, switches_off, arc) = Default::default();
        Self {
            name,
            field,
            axis,
            switches_off,
            value,
            color: gizmo::MAGENTA,
            origin,
            direction,
            arc,
        }
    }

    /// Its position in the world, for a value of the setting.
    pub fn point(&self, value: f32) -> Vec3 {
        let (sine, cosine) = value.to_radians().sin_cos();
        self.origin
            + self.arc.map_or(self.direction * value, |arc| self.direction * cosine + arc * sine)
    }
}
