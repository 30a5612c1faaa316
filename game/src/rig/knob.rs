//! A setting that can be dragged in the editor's viewport.

use super::sketch;
use crate::motion::Vec3;
use fyrox::core::color::Color;

/// A point that moves along a line or an arc as one number changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Knob {
    /// Its label.
    pub name: &'static str,
    /// The setting's path in the script.
    pub field: &'static str,
    /// Which of a vector's numbers it is.
    pub axis: Option<usize>,
    /// The path of a switch that would override it.
    pub switches_off: Option<&'static str>,
    /// The number now.
    pub value: f32,
    /// That of its part of the gizmo.
    pub color: Color,
    pub(crate) origin: Vec3,
    /// From the origin to the point at 1, or on an arc at 0°.
    pub(crate) way: Vec3,
    /// From the origin to the point at 90°.
    pub(crate) arc: Option<Vec3>,
}

impl Knob {
    pub(crate) fn new(
        name: &'static str,
        field: &'static str,
        value: f32,
        origin: Vec3,
        way: Vec3,
    ) -> Self {
        let (axis, switches_off, arc) = Default::default();
        Self { name, field, axis, switches_off, value, color: sketch::MAGENTA, origin, way, arc }
    }

    /// Where it is at a value.
    pub fn point(&self, value: f32) -> Vec3 {
        let (sine, cosine) = value.to_radians().sin_cos();
        self.origin + self.arc.map_or(self.way * value, |arc| self.way * cosine + arc * sine)
    }
}
