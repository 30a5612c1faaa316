//! An up direction other than +Y.

use crate::motion::angles::{rotation_vector, stand_up};
use crate::motion::damp::{settle, Damp};
use crate::motion::{Quat, Vec3};
use crate::rig::look::Look;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Up {
    goal: Quat,
    /// A rotation vector.
    lag: Vec3,
}

impl Up {
    /// Gives the frame that yaw and pitch are measured in. Up is the +Y of `carrier`.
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
            *self = Self { goal: stand_up(look.frame, up, flip), lag: Vec3::zeros() };
        }
        let goal = stand_up(self.goal, up, flip);
        if goal == self.goal && self.lag == Vec3::zeros() {
            return goal;
        }
        let step = rotation_vector(goal * self.goal.inverse());
        *self = Self { goal, lag: Damp::new(half_life, dt).trail(self.lag, step).map(settle) };
        Quat::from_scaled_axis(-self.lag) * goal
    }
}
