//! Widens the view with speed.

use crate::motion::{blend::share_between, damp::Damp, ordered};
use crate::settings::orbit::SpeedFovSettings;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SpeedFov {
    share: f32,
}

impl SpeedFov {
    /// Gives the factor for the field of view, now and at its widest. `scale` is the player's.
    pub fn advance(
        &mut self,
        settings: &SpeedFovSettings,
        speed: f32,
        scale: f32,
        dt: f32,
    ) -> (f32, f32) {
        if !*settings.enabled && self.share == 0.0 {
            return (1.0, 1.0);
        }
        let (slow, fast) = ordered(settings.start_speed(), settings.full_speed());
        let goal = if *settings.enabled { share_between(slow, fast, speed) } else { 0.0 };
        self.share = Damp::new(settings.half_life(), dt).chase(self.share, goal);
        let widening = (settings.fov_factor() - 1.0) * scale;
        (1.0 + widening * self.share, 1.0 + widening)
    }
}
