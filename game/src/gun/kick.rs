//! A shot's push, turn and rumble.

use super::settings::GunTuning;
use crate::math::{angles::offset_rotation, kick_response::KickResponse, random::SeededRng};
use crate::prelude::*;
use crate::shake::settings::{kick_shape, Stacking};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GunKick {
    pub push: KickResponse,
    pub turn: KickResponse,
    rumble: f32,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct GunShot {
    /// How far the sights are up.
    pub aimed: f32,
    pub starts_burst: bool,
}

/// A turn about a pivot, as a pose.
pub(crate) fn about(pivot: Vec3, degrees: Vec3) -> Pose {
    let rotation = offset_rotation(degrees);
    Pose { position: pivot - rotation * pivot, rotation }
}

impl GunKick {
    /// Returns the shot's turn, in degrees.
    pub fn fire(
        &mut self,
        tuning: &GunTuning,
        shot: GunShot,
        rng: &mut SeededRng,
        seed: u32,
    ) -> Vec3 {
        let GunTuning { kick, sights, .. } = tuning;
        let size = if shot.starts_burst { kick.first_shot() } else { 1.0 };
        let push = -Vec3::z() * kick.push() * lerp(1.0, sights.push_factor(), shot.aimed) * size;
        let turn =
            Vec3::new(-kick.rise(), rng.within(seed, kick.yaw()), rng.within(seed, kick.roll()));
        let turn = turn * lerp(1.0, sights.turn_factor(), shot.aimed) * size;
        let stack = match *kick.stacking {
            Stacking::Add => KickResponse::add,
            Stacking::Replace => KickResponse::replace,
        };
        stack(&mut self.push, push, kick.max_push());
        stack(&mut self.turn, turn, kick.max_angle());
        self.rumble = self.rumble.max(kick.rumble() * size).min(1.0);
        turn
    }

    /// `overshoot` scales the swing past the rest, from 0 to 1.
    pub fn advance(&mut self, GunTuning { kick, .. }: &GunTuning, overshoot: f32, dt: f32) {
        self.push.advance(kick_shape!(kick, overshoot: overshoot), dt);
        self.turn.advance(kick_shape!(kick, overshoot: overshoot), dt);
        self.rumble = Damping::new(kick.return_half_life(), dt).approach(self.rumble, 0.0);
    }

    /// In metres, from where the gun is held.
    pub fn pose(&self, pivot: Vec3) -> Pose {
        let turned = about(pivot, self.turn.shown);
        Pose { position: turned.position + self.push.shown, ..turned }
    }

    /// The strengths of a gamepad's large motor and of its small one. Only a heavy shot thuds.
    pub fn motors(&self) -> Vec2 {
        Vec2::new(self.rumble * self.rumble, self.rumble)
    }
}
