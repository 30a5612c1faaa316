//! Widens the view with speed.

use crate::math::{damping::Damping, easing::inverse_lerp, ordered};
use crate::settings::orbit::SpeedFovSettings;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SpeedFov {
    fraction: f32,
}

impl SpeedFov {
    /// Returns the factor for the field of view, now and at its widest. `scale` is the player's.
    pub fn advance(
        &mut self,
        settings: &SpeedFovSettings,
        speed: f32,
        scale: f32,
        dt: f32,
    ) -> (f32, f32) {
        if !*settings.enabled && self.fraction == 0.0 {
            return (1.0, 1.0);
        }
        let (slow, fast) = ordered(settings.start_speed(), settings.full_speed());
        let goal = if *settings.enabled { inverse_lerp(slow, fast, speed) } else { 0.0 };
        self.fraction = Damping::new(settings.half_life(), dt).approach(self.fraction, goal);
        let widening = (settings.fov_factor() - 1.0) * scale;
        (1.0 + widening * self.fraction, 1.0 + widening)
    }
}
