//! Everything that shakes a view, summed into one offset.

use super::settings::{kick_shape, ShakeTuning, Stacking};
use crate::math::{kick_response::KickResponse, random::Noise};
use crate::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ShakeOffset {
    /// Degrees of pitch, yaw and roll.
    pub turn: Vec3,
    /// Metres along the node's own axes.
    pub shift: Vec3,
    /// Metres along the world's axes.
    pub push: Vec3,
    /// The fraction by which the field of view widens.
    pub fov: f32,
    /// A further fraction, from punches.
    pub punch: f32,
    /// Degrees that hits tip the view by, towards a direction in the world.
    pub tip: Vec3,
    /// Metres of bob and dip, along the node's own axes.
    pub steps: Vec3,
}

impl ShakeOffset {
    /// What punches and trauma multiply a player's field of view by.
    pub fn fov_factors(&self, player: &Preferences) -> (f32, f32) {
        let punch = (self.punch * player.fov_effects).max(-0.9);
        (1.0 + punch, 1.0 + self.fov * player.shake * player.fov_effects)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ShakeSources {
    pub kick: KickResponse,
    push: KickResponse,
    punch: KickResponse,
    tip: KickResponse,
    pub trauma: f32,
    trauma_noise: Noise,
    sway: Noise,
    pub sustain: EasedWeight,
}

impl ShakeSources {
    /// Leaves only the sustained shake.
    pub fn stop(&mut self) {
        *self = Self { sway: self.sway, sustain: self.sustain, ..Self::default() };
    }

    pub fn kick(&mut self, tuning: &ShakeTuning, degrees: Vec3) {
        match *tuning.kick.stacking {
            Stacking::Add => self.kick.add(degrees, tuning.limits.max_angle()),
            Stacking::Replace => self.kick.replace(degrees, tuning.limits.max_angle()),
        }
    }

    pub fn push(&mut self, tuning: &ShakeTuning, strength: Vec3) {
        self.push.add(strength * tuning.trauma.impulse_push(), tuning.limits.max_distance());
    }

    pub fn punch(&mut self, tuning: &ShakeTuning, fraction: f32) {
        // Even a punch of nothing would restart the swing of one that is under way.
        if fraction != 0.0 {
            self.punch.add(Vec3::x() * fraction, tuning.limits.max_punch());
        }
    }

    /// The length of `away` is the hit's strength.
    pub fn hit(&mut self, tuning: &ShakeTuning, away: Vec3) {
        self.tip.add(away * tuning.kick.hit(), tuning.limits.max_angle());
    }

    /// The strengths of a gamepad's large motor and of its small one.
    pub fn motors(&self, ShakeTuning { rumble, .. }: &ShakeTuning) -> Vec2 {
        let degrees = self.kick.shown.norm() + self.tip.shown.norm();
        Vec2::new(self.trauma * rumble.trauma(), (degrees * rumble.kick()).min(1.0))
    }

    pub fn advance(
        &mut self,
        tuning: &ShakeTuning,
        is_sustained: bool,
        seed: u32,
        dt: f32,
    ) -> ShakeOffset {
        let ShakeTuning { kick, trauma, sustained, .. } = tuning;
        for jolt in [&mut self.kick, &mut self.push, &mut self.punch, &mut self.tip] {
            jolt.advance(kick_shape!(kick, overshoot: 1.0), dt);
        }
        self.trauma = (self.trauma - dt / trauma.duration()).max(0.0);
        self.trauma_noise.advance(trauma.frequency(), dt);
        self.sway.advance(sustained.frequency(), dt);

        let mut offset = ShakeOffset {
            turn: self.kick.shown,
            push: self.push.shown,
            punch: self.punch.shown.x,
            tip: self.tip.shown,
            ..Default::default()
        };
        if self.trauma > 0.0 {
            let size = self.trauma * self.trauma;
            offset.turn +=
                self.trauma_noise.lanes(seed, 0).component_mul(&trauma.rotation()) * size;
            offset.shift +=
                self.trauma_noise.lanes(seed, 3).component_mul(&trauma.position()) * size;
            offset.fov += self.trauma_noise.lane(seed, 6) * trauma.fov() * size;
        }
        let size = self.sustain.advance(is_sustained, sustained.fade_time(), dt);
        if size > 0.0 {
            offset.turn += self.sway.lanes(seed, 7).component_mul(&sustained.rotation()) * size;
            offset.shift += self.sway.lanes(seed, 10).component_mul(&sustained.position()) * size;
        }
        offset
    }
}
