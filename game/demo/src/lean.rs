//! A first-person lean, with one call to the shake.

use fyrox::core::algebra::{UnitQuaternion, Vector3};
use fyrox_camera_rig::CameraShake;

/// Metres, degrees and seconds.
const REACH: f32 = 0.45;
const ROLL: f32 = 12.0;
const HALF_LIFE: f32 = 0.06;

#[derive(Clone, Debug, Default)]
pub struct Lean {
    /// From −1 on the left to 1 on the right.
    side: f32,
}

impl Lean {
    pub fn advance(&mut self, goal: f32, shake: &mut CameraShake, dt: f32) {
        self.side = goal + (self.side - goal) * (-dt / HALF_LIFE).exp2();
        if self.side.abs() > 1e-3 {
            let roll = UnitQuaternion::from_axis_angle(
                &Vector3::z_axis(),
                (self.side * ROLL).to_radians(),
            );
            shake.add_offset(-Vector3::x() * self.side * REACH, roll);
        }
    }
}
