//! An up direction other than +Y.

use crate::math::angles::{align_up, rotation_vector};
use crate::runtime::prelude::*;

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
        let (up, flip) = (carrier * Vec3::y(), look.flip_axis(carrier));
        if snap {
            *self = Self { goal: align_up(look.up_frame, up, flip), lag: Vec3::zeros() };
        }
        let goal = align_up(self.goal, up, flip);
        if goal == self.goal && self.lag == Vec3::zeros() {
            return goal;
        }
        let step = rotation_vector(goal * self.goal.inverse());
        *self =
            Self { goal, lag: Damping::new(half_life, dt).lag_after(self.lag, step).map(settle) };
        Quat::from_scaled_axis(-self.lag) * goal
    }
}
