//! The lag behind the pivot.

use crate::motion::damp::{settle, Damp};
use crate::motion::{across, Vec3};
use crate::settings::orbit::FollowSettings;

/// While the half-life itself is easing there is no closed form, so the tick is cut into pieces
/// of at most this many seconds.
const LONGEST_PIECE: f32 = 1.0 / 50.0;
const MOST_PIECES: f32 = 64.0;
/// The share of the way to the edge of the picture, or to the camera, that lag may take the target.
const IN_PICTURE: f32 = 0.7;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Follow {
    lag: Vec3,
    /// From 0 at rest to 1 on the move.
    looseness: f32,
}

impl Follow {
    /// Takes the pivot's move in this tick, and gives how far the camera is behind it.
    pub fn advance(&mut self, settings: &FollowSettings, step: Vec3, up: Vec3, dt: f32) -> Vec3 {
        let goal = if step.norm() > settings.moving_speed() * dt { 1.0 } else { 0.0 };
        let is_easing = (self.looseness - goal).abs() > 1e-3;
        let pieces =
            if is_easing { (dt / LONGEST_PIECE).ceil().clamp(1.0, MOST_PIECES) } else { 1.0 };
        let (step, dt) = (step / pieces, dt / pieces);
        let half_piece =
            Damp::new(if is_easing { settings.change_half_life() } else { 0.0 }, dt / 2.0);
        for _ in 0..pieces as u32 {
            let midway = half_piece.chase(self.looseness, goal);
            self.looseness = half_piece.chase(midway, goal);
            let half_life = settings.resting_half_life() * (1.0 - midway)
                + settings.moving_half_life() * midway;
            let mut lag = Damp::new(half_life, dt).trail(self.lag, step);
            if *settings.separate_vertical {
                let height = Damp::new(settings.vertical_half_life(), dt)
                    .trail(self.lag.dot(&up), step.dot(&up));
                lag = across(lag, up) + up * height;
            }
            self.lag =
                if *settings.limit_lag { lag.cap_magnitude(settings.max_lag()) } else { lag };
        }
        self.lag = self.lag.map(settle);
        self.lag
    }
}

/// Cuts a lag down to what keeps the target in a picture whose half height is `slope` for each
/// metre of depth.
pub(crate) fn within_picture(lag: Vec3, forward: Vec3, distance: f32, slope: f32) -> Vec3 {
    let ahead = lag.dot(&forward).max(-distance * IN_PICTURE);
    let (aside, most) = (across(lag, forward), (distance + ahead) * slope * IN_PICTURE);
    if ahead == lag.dot(&forward) && aside.norm() <= most {
        return lag;
    }
    aside.cap_magnitude(most) + forward * ahead
}
