//! The way back to the orbit, after a teleport or a change of target.

use crate::camera::arm::ideal::IdealArm;
use crate::math::damping::{settle, Damping};
use crate::math::Vec3;

/// It is kept as offsets to the arm, so that collision applies as at any other time.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Glide {
    pub shift: Vec3,
    pub length: f32,
}

impl Glide {
    /// The glide that puts the eye of a settled arm at `eye`.
    pub fn from_eye(eye: Vec3, settled: &IdealArm) -> Self {
        let from_shoulder = eye - settled.pivot - settled.offset;
        let length = from_shoulder.dot(&settled.back).max(0.0);
        Self { shift: from_shoulder - settled.back * length, length: length - settled.length }
    }

    pub fn advance(&mut self, half_life: f32, dt: f32) {
        if self.shift != Vec3::zeros() || self.length != 0.0 {
            let keep = Damping::new(half_life, dt).keep;
            *self =
                Self { shift: (self.shift * keep).map(settle), length: settle(self.length * keep) };
        }
    }
}
