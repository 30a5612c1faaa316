//! The arm's length: it shortens quickly, and extends softly after a wait.

use super::{forecast::Forecast, ArmInput};
use crate::math::kick_response::TwoStageDamping;

/// Shortening by less than this fraction of the full length doesn't restart the dwell time.
const SLIGHT: f32 = 0.045;
/// Up to this fraction of the full length it extends without dwelling, so that the player doesn't
/// fill the screen.
const TOO_NEAR: f32 = 0.38;
/// The fraction of the top speed for a return on the move, where it adds to other motion.
const MOVING_SPEED: f32 = 0.6;
/// A return aims this fraction of the full length beyond its goal, so that it arrives in finite
/// time.
const OVERREACH: f32 = 0.012;
/// The fractions of a half-life for a return's two stages, which together halve it in about that
/// time.
const STAGES: (f32, f32) = (0.6, 0.3);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ArmLength {
    pub now: f32,
    /// A return has two stages, so that it starts softly. This is the first.
    lead: f32,
    /// The zoomed length in the last tick.
    full: f32,
    /// Seconds since it last had to come in.
    rested: f32,
}

impl ArmLength {
    pub fn at(now: f32, full: f32) -> Self {
        Self { now, lead: now, full, rested: 0.0 }
    }

    /// Zoom has its own damping, so an unobstructed arm follows it at once.
    pub fn zoom(&mut self, full: f32) {
        self.now = if self.now >= self.full { full } else { self.now.min(full) };
        self.full = full;
    }

    pub fn advance(&mut self, input: &ArmInput, forecast: Forecast, dt: f32) {
        let (settings, is_moving) = (input.settings, input.is_player_moving());
        let stride = settings.max_speed() * dt;
        let has_dipped = self.now - forecast.in_time > SLIGHT * self.full;
        self.rested = if has_dipped { 0.0 } else { self.rested + dt };
        let dwells = is_moving && self.rested < settings.dwell();
        let goal = if dwells { forecast.least.min(self.full * TOO_NEAR) } else { forecast.least };
        if goal <= self.now {
            self.now = forecast.in_time.clamp(self.now - stride, self.now);
            self.lead = self.now;
            return;
        }
        let (slowing, speed_factor) =
            if is_moving { (settings.slowing(), MOVING_SPEED) } else { (1.0, 1.0) };
        let half_life = settings.return_half_life() * slowing;
        let step = TwoStageDamping::new(half_life * STAGES.0, half_life * STAGES.1, dt);
        let aim = goal + OVERREACH * self.full;
        let lead = self.lead.clamp(self.now, aim) - aim;
        let eased = aim + (self.now - aim) * step.shown_keep + lead * step.transferred;
        self.now = eased.clamp(self.now, goal).min(self.now + stride * speed_factor);
        self.lead = aim + lead * step.goal_keep;
    }
}
