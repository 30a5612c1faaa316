//! Interpolation and easing.

use super::{angles::rotation_vector, Quat};
use fyrox::core::visitor::prelude::*;

pub(crate) fn lerp(from: f32, to: f32, fraction: f32) -> f32 {
    from + (to - from) * fraction
}

/// Interpolates along the shorter arc.
pub(crate) fn slerp(from: Quat, to: Quat, fraction: f32) -> Quat {
    Quat::from_scaled_axis(rotation_vector(to * from.inverse()) * fraction) * from
}

pub(crate) fn smoothstep(fraction: f32) -> f32 {
    fraction * fraction * (3.0 - 2.0 * fraction)
}

/// The fraction that `smoothstep` makes `eased` of.
pub(crate) fn inverse_smoothstep(eased: f32) -> f32 {
    match eased {
        ..=0.0 => 0.0,
        1.0.. => 1.0,
        _ => 0.5 - ((1.0 - 2.0 * eased).asin() / 3.0).sin(),
    }
}

/// How far `value` is from `from` to `to`, between 0 and 1.
pub(crate) fn inverse_lerp(from: f32, to: f32, value: f32) -> f32 {
    ((value - from) / (to - from).max(1e-6)).clamp(0.0, 1.0)
}

/// A weight that goes to 1 while it is switched on and to 0 while it is off, easing at both ends.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct EasedWeight {
    progress: f32,
}

impl EasedWeight {
    pub const FULL: Self = Self { progress: 1.0 };

    pub fn advance(&mut self, on: bool, duration: f32, dt: f32) -> f32 {
        let step = if duration > 0.0 { dt / duration } else { 1.0 };
        self.progress = (self.progress + if on { step } else { -step }).clamp(0.0, 1.0);
        self.weight()
    }

    pub fn weight(self) -> f32 {
        smoothstep(self.progress)
    }
}
