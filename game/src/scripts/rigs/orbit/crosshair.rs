//! Holds the crosshair on its point while the player aims, when collision moves the camera sideways.

use super::arm::ideal::IdealArm;
use crate::runtime::prelude::*;

/// In lengths of the arm. A point that is further away needs no turn that could be seen.
const RANGE: f32 = 200.0;
/// Degrees of the player's own turn, over which half of the correction is dropped. The crosshair is
/// leaving its point then, so that goes unnoticed.
const HALF_DROPPED: f32 = 20.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CrosshairCorrection {
    /// The camera in the last tick, from the unobstructed shoulder and in the arm's axes.
    eye: Option<Vec3>,
    /// Metres that the crosshair's line moves across the view, for each metre of depth.
    slope: Vec2,
}

impl CrosshairCorrection {
    /// Returns the slope that holds the point, up to an angle of `most`. Both that and the player's
    /// turn are in degrees. `step` is their move in this tick.
    pub fn advance(
        &mut self,
        probe: &Probe,
        ideal: &IdealArm,
        eye: Vec3,
        step: Vec3,
        turned: f32,
        most: f32,
    ) -> Vec2 {
        let (view, shoulder) = (ideal.rotation(), ideal.free_eye(0.0));
        let eye = view.inverse() * (eye - shoulder);
        let last = self.eye.replace(eye).unwrap_or(eye);
        // A walk along the arm leaves a straight view on its point, so it must leave a turned one too.
        let last = last + Vec3::z() * step.dot(&ideal.back);
        if most > 0.0 && (last.xy() != eye.xy() || self.slope != Vec2::zeros()) {
            // What stands between the camera and the player is not aimed at.
            let (line, range) = (self.slope.push(1.0), ideal.length * RANGE);
            let start = last - line * last.z;
            let hit = probe.ray(shoulder + view * start, view * line.normalize(), range);
            let to_point = start + line.normalize() * hit.map_or(range, |hit| hit.distance) - eye;
            self.slope = to_point.xy() / to_point.z.max(1e-3);
        }
        let keep = Damping::new(HALF_DROPPED, turned).keep;
        self.slope = (self.slope * keep).cap_magnitude(most.to_radians().tan());
        self.slope
    }
}
