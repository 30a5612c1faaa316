//! Seeded random numbers whose place in the sequence is kept by a saved game.

use super::easing::lerp;
use fyrox::core::visitor::prelude::*;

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
