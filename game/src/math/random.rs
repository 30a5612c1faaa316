//! Seeded random numbers, whose place in the sequence is kept by a saved game, and smooth noise.

use super::{easing::lerp, Vec3};
use fastnoise_lite::FastNoiseLite;
use fyrox::core::visitor::prelude::*;
use std::f64::consts::TAU;

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct SeededRng {
    seed: u32,
    state: u64,
}

impl SeededRng {
    /// A new `seed` starts its sequence afresh.
    pub fn between(&mut self, seed: u32, low: f32, high: f32) -> f32 {
        if seed != self.seed {
            *self = Self { seed, state: u64::from(seed) << 32 };
        }
        let mut rng = fastrand::Rng::with_seed(self.state);
        let fraction = rng.f32();
        self.state = rng.get_seed();
        lerp(low, high, fraction)
    }

    pub fn within(&mut self, seed: u32, limit: f32) -> f32 {
        self.between(seed, -limit, limit)
    }
}

/// Time runs round a circle in the noise field, so that precision never runs out.
const RADIUS: f64 = 64.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Noise {
    angle: f64,
}

impl Noise {
    pub fn advance(&mut self, frequency: f32, dt: f32) {
        self.angle = (self.angle + f64::from(frequency) * f64::from(dt) / RADIUS) % TAU;
    }

    /// Between −1 and 1. Lanes are independent of each other.
    pub fn lane(self, seed: u32, lane: u32) -> f32 {
        let mut field = FastNoiseLite::with_seed(seed.wrapping_mul(16).wrapping_add(lane) as i32);
        field.set_frequency(Some(1.0));
        let (sine, cosine) = self.angle.sin_cos();
        field.get_noise_2d((RADIUS * cosine) as f32, (RADIUS * sine) as f32)
    }

    pub fn lanes(self, seed: u32, first: u32) -> Vec3 {
        Vec3::from_fn(|axis, _| self.lane(seed, first + axis as u32))
    }
}
