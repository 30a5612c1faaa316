//! How the orbit trails its target: the follow lag, the glide after a jump, and the turn to a new up.

use super::{arm::ideal::IdealArm, settings::FollowSettings};
use crate::{math::angles::rotation_vector, prelude::*};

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
        let step = step / pieces;
        let dt = dt / pieces;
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

/// It is kept as offsets to the arm, so that collision applies as at any other time.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Glide {
    pub shift: Vec3,
    pub length: f32,
}

impl Glide {
    /// The glide that puts the eye of a settled arm at `eye`.
    pub fn from_eye(eye: Vec3, settled: &IdealArm) -> Self {
        let from_shoulder = eye - settled.pivot - settled.offset;
        let length = from_shoulder.dot(&settled.back).max(0.0);
        Self { shift: from_shoulder - settled.back * length, length: length - settled.length }
    }

    pub fn advance(&mut self, half_life: f32, dt: f32) {
        if self.shift != Vec3::zeros() || self.length != 0.0 {
            let keep = Damping::new(half_life, dt).keep;
            *self =
                Self { shift: (self.shift * keep).map(settle), length: settle(self.length * keep) };
        }
    }
}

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
