//! Follow damping: the camera's lag behind the pivot.

use crate::math::damping::{settle, Damping};
use crate::math::{project_on_plane, Vec3};
use crate::settings::orbit::FollowSettings;

/// While the half-life itself is easing there is no closed form, so the tick is cut into pieces
/// of at most this many seconds.
const LONGEST_PIECE: f32 = 1.0 / 50.0;
const MOST_PIECES: f32 = 64.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct OrbitFollow {
    lag: Vec3,
    /// From 0 at rest to 1 on the move.
    looseness: f32,
}

impl OrbitFollow {
    /// Takes the pivot's move in this tick, and returns how far the camera is behind it.
    pub fn advance(&mut self, settings: &FollowSettings, step: Vec3, up: Vec3, dt: f32) -> Vec3 {
        let goal = if step.norm() > settings.moving_speed() * dt { 1.0 } else { 0.0 };
        let is_easing = (self.looseness - goal).abs() > 1e-3;
        let pieces =
            if is_easing { (dt / LONGEST_PIECE).ceil().clamp(1.0, MOST_PIECES) } else { 1.0 };
        let (step, dt) = (step / pieces, dt / pieces);
        let half_piece =
            Damping::new(if is_easing { settings.change_half_life() } else { 0.0 }, dt / 2.0);
        for _ in 0..pieces as u32 {
            let midway = half_piece.approach(self.looseness, goal);
            self.looseness = half_piece.approach(midway, goal);
            let half_life = settings.resting_half_life() * (1.0 - midway)
                + settings.moving_half_life() * midway;
            let mut lag = Damping::new(half_life, dt).lag_after(self.lag, step);
            if *settings.separate_vertical {
                let height = Damping::new(settings.vertical_half_life(), dt)
                    .lag_after(self.lag.dot(&up), step.dot(&up));
                lag = project_on_plane(lag, up) + up * height;
            }
            self.lag =
                if *settings.limit_lag { lag.cap_magnitude(settings.max_lag()) } else { lag };
        }
        self.lag = self.lag.map(settle);
        self.lag
    }
}
