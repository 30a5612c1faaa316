//! An up direction other than +Y.

use crate::math::angles::rotation_vector;
use crate::runtime::prelude::*;

/// Radians in one tick.
const SUDDEN: f32 = 1.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct UpAlignment {
    goal: Quat,
    /// A rotation vector.
    lag: Vec3,
}

impl UpAlignment {
    /// Returns the frame that yaw and pitch are measured in. Up is the +Y of `carrier`.
    pub fn advance(
        &mut self,
        look: &mut Look,
        carrier: Quat,
        half_life: f32,
        snap: bool,
        dt: f32,
    ) -> Quat {
        let goal = look.align_up(if snap { look.up_frame } else { self.goal }, carrier);
        if snap {
            *self = Self { goal, lag: Vec3::zeros() };
        }
        if goal == self.goal && self.lag == Vec3::zeros() {
            return goal;
        }
        let mut step = rotation_vector(goal * self.goal.inverse());
        // Only small rotations add up as vectors.
        if step.norm() > SUDDEN {
            step = rotation_vector(goal * self.goal.inverse() * Quat::from_scaled_axis(self.lag))
                - self.lag;
        }
        *self =
            Self { goal, lag: Damping::new(half_life, dt).lag_after(self.lag, step).map(settle) };
        Quat::from_scaled_axis(-self.lag) * goal
    }
}
