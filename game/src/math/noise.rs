//! Smooth noise over time.

use super::Vec3;
use fastnoise_lite::FastNoiseLite;
use std::f64::consts::TAU;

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
