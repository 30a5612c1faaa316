//! Holds the crosshair on its point while the player aims, when collision moves the camera sideways.

use super::arm::{ideal::ArmMotion, ideal::IdealArm};
use crate::prelude::*;

/// In lengths of the arm, from the shoulder. A nearer point, such as the frame of the door that the
/// player walks through, would swing the view, so it isn't held.
const NEAREST: f32 = 2.0;
/// In lengths of the arm. A point that is further away needs no turn that could be seen.
const RANGE: f32 = 200.0;
/// Degrees of the player's own turn, over which half of the correction is dropped. The crosshair is
/// leaving its point then, so that goes unnoticed.
const HALF_DROPPED: f32 = 20.0;
/// Lengths of the arm a second that the crosshair's point moves by, as a turn that is no longer
/// needed is undone.
const RELEASE_SPEED: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CrosshairCorrection {
    /// The camera in the last tick, from the unobstructed shoulder and in the arm's axes.
    eye: Option<Vec3>,
    /// Metres that the crosshair's line moves across the view, for each metre of depth.
    slope: Vec2,
}

impl CrosshairCorrection {
    /// Returns the slope that holds the point, up to an angle of `most` degrees.
    pub fn advance(
        &mut self,
        probe: &Probe,
        ideal: &IdealArm,
        eye: Vec3,
        motion: &ArmMotion,
        most: f32,
        dt: f32,
    ) -> Vec2 {
        if motion.was_relocated {
            *self = Self::default();
        }
        let view = ideal.rotation();
        let shoulder = ideal.free_eye(0.0);
        let eye = view.inverse() * (eye - shoulder);
        let last = self.eye.replace(eye).unwrap_or(eye);
        if most > 0.0 && (last.xy() != eye.xy() || self.slope != Vec2::zeros()) {
            // A walk along the arm leaves a straight view on its point, so it must leave a turned
            // one too.
            let last = last + Vec3::z() * motion.velocity.dot(&ideal.back) * dt;
            // What stands between the camera and the player is not aimed at.
            let start = last - self.slope.push(1.0) * last.z;
            let line = self.slope.push(1.0).normalize();
            let hit = probe.ray(shoulder + view * start, view * line, ideal.length * RANGE);
            let nearest = ideal.length * NEAREST;
            let held = hit.map(|hit| hit.distance).filter(|distance| *distance > nearest);
            if let Some(distance) = held {
                let to_point = start + line * distance - eye;
                self.slope = to_point.xy() / to_point.z.max(1e-3);
            }
            let depth = (held.unwrap_or(nearest) - eye.z).max(1e-3);
            let widest = -eye.xy() / (nearest - eye.z).max(1e-3);
            self.release(widest, ideal.length * RELEASE_SPEED * dt / depth);
        }
        let keep = Damping::new(HALF_DROPPED, motion.turn_rate.norm() * dt).keep;
        self.slope = (self.slope * keep).cap_magnitude(most.to_radians().tan());
        self.slope
    }

    /// Moves the slope by up to `step` to between none and the `widest` that the camera's shift could
    /// need. So the view is straight again once the camera is back on its shoulder.
    fn release(&mut self, widest: Vec2, step: f32) {
        let needed = self.slope.zip_map(&widest, |it, most| it.clamp(most.min(0.0), most.max(0.0)));
        let excess = self.slope - needed;
        self.slope = needed + (excess - excess.cap_magnitude(step));
    }
}
