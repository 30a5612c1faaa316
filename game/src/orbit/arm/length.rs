//! The arm's length: it shortens quickly, and extends softly after a wait. A short arm also has
//! less room for follow lag.

use super::{forecast::Forecast, ideal::IdealArm, ArmInput, ArmSurroundings};
use crate::{math::kick_response::TwoStageDamping, prelude::*};

/// Shortening by less than this fraction of the full length doesn't restart the dwell time.
const SLIGHT: f32 = 0.045;
/// Up to this fraction of the full length it extends without dwelling, so that the player doesn't
/// fill the screen.
const TOO_NEAR: f32 = 0.38;
/// The same in radii of the probe, for a short arm such as an aiming one.
const TOO_NEAR_RADII: f32 = 7.0;
/// Degrees to each side of the boom, at which a dwelling arm looks for the next obstacle.
const FAN: [f32; 4] = [-90.0, -45.0, 45.0, 90.0];
/// A faster player leaves obstacles behind sooner. These are the slowest and the fastest that the
/// dwell time passes. It is real time for a player who moves at the speed of a return.
const DWELL_RATES: (f32, f32) = (0.7, 1.2);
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
    pub fn zoomed(&self, full: f32) -> f32 {
        if self.now >= self.full {
            full
        } else {
            self.now.min(full)
        }
    }

    pub fn zoom(&mut self, full: f32) {
        self.now = self.zoomed(full);
        self.full = full;
    }

    pub fn advance(&mut self, here: &ArmSurroundings, forecast: Forecast, dt: f32) {
        let input = &here.input;
        let settings = here.input.settings;
        let stride = settings.max_speed() * dt;
        let is_moving = input.is_player_moving();
        let has_dipped = self.now - forecast.in_time > SLIGHT * self.full;
        let rate = input.motion.velocity.norm() / (settings.max_speed() * MOVING_SPEED);
        self.rested = if has_dipped {
            0.0
        } else {
            self.rested + dt * rate.clamp(DWELL_RATES.0, DWELL_RATES.1)
        };
        let near = (self.full * TOO_NEAR).max(settings.radius() * TOO_NEAR_RADII);
        let mut goal = forecast.least;
        if is_moving && self.rested < settings.dwell() && goal > self.now {
            goal = room_beside(here, self.now.max(near).min(goal), goal);
        }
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

/// The length from `least` to `most` that would still be free if the player turned either way.
/// There is no need to wait before extending to that.
fn room_beside(here: &ArmSurroundings, least: f32, most: f32) -> f32 {
    let ArmSurroundings { input, ideal, root, .. } = here;
    FAN.into_iter().fold(most, |room, yaw| {
        if room <= least {
            return least;
        }
        let back = ideal.turned_to(ideal.angles + Vec2::x() * yaw).back;
        input.probe.ray(root.anchor, back, room).map_or(room, |hit| hit.distance.max(least))
    })
}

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
