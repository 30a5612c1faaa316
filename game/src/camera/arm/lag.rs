//! Takes away the follow lag that a shortened arm has no room for.

use super::{ideal::IdealArm, ArmInput};
use crate::math::Vec3;

/// The fraction of the lag that is dropped in a fall past obstacles. Metres of lag would put each
/// beam between the camera and the player.
const DROPPED_IN_A_FALL: f32 = 0.8;
/// Fractions of the lag a second, as it is dropped and as it comes back.
const DROP_RATE: f32 = 2.0;
const RETURN_RATE: f32 = 1.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LagLimit {
    /// In the view's axes.
    pub dropped: Vec3,
    fraction_for_fall: f32,
}

impl LagLimit {
    /// The ideal arm with the lag that suits its real `length`.
    pub fn advance(
        &mut self,
        input: &ArmInput,
        ideal: &IdealArm,
        length: f32,
        dt: f32,
    ) -> IdealArm {
        let is_crowded = input.is_player_falling() && length < ideal.length;
        let change = dt * if is_crowded { DROP_RATE } else { -RETURN_RATE };
        self.fraction_for_fall = (self.fraction_for_fall + change).clamp(0.0, DROPPED_IN_A_FALL);
        let lag = ideal.lag * (1.0 - self.fraction_for_fall);
        let limited = ideal.with_lag(lag).with_lag_on_screen(length, input.tan_half_fov);
        self.dropped = ideal.rotation().inverse() * (ideal.lag - limited.lag);
        limited
    }
}
