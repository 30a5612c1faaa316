//! Smoothing by half-life.

use std::f32::consts::LN_2;
use std::ops::{Add, Mul};

/// A lag below this is dropped, so that a settled value stops exactly.
pub(crate) const SETTLED: f32 = 1e-5;

/// What one time step does to a lag.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Damp {
    /// The share of an existing lag that is left.
    pub keep: f32,
    /// The share that is left of a change spread evenly over the step.
    spread: f32,
}

impl Damp {
    pub fn new(half_life: f32, dt: f32) -> Self {
        if half_life < 1e-6 {
            return Self { keep: 0.0, spread: 0.0 };
        }
        let exponent = LN_2 * dt / half_life;
        // `exp` is several times faster, and as precise unless the step is tiny.
        let lost = if exponent > 0.05 { 1.0 - (-exponent).exp() } else { -(-exponent).exp_m1() };
        Self { keep: 1.0 - lost, spread: if exponent > 1e-12 { lost / exponent } else { 1.0 } }
    }

    /// The lag behind a goal that moved evenly by `step`.
    pub fn trail<T: Add<Output = T> + Mul<f32, Output = T>>(self, lag: T, step: T) -> T {
        lag * self.keep + step * self.spread
    }

    /// `value` after chasing a `goal` that held still.
    pub fn chase(self, value: f32, goal: f32) -> f32 {
        goal + settle((value - goal) * self.keep)
    }
}

pub(crate) fn settle(lag: f32) -> f32 {
    if lag.abs() < SETTLED {
        0.0
    } else {
        lag
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_half_life_halves_a_lag() {
        assert!((Damp::new(0.3, 0.3).trail(8.0, 0.0) - 4.0).abs() < 1e-5);
    }

    #[test]
    fn a_moving_goal_is_trailed_alike_in_one_step_and_in_many() {
        let whole = Damp::new(0.1, 0.5).trail(1.0, 5.0);
        let pieces = (0..100).fold(1.0, |lag, _| Damp::new(0.1, 0.005).trail(lag, 0.05));
        assert!((whole - pieces).abs() < 1e-4, "{whole} against {pieces}");
    }

    #[test]
    fn zero_time_holds_and_zero_half_life_is_instant() {
        assert_eq!(Damp::new(0.1, 0.0).trail(1.0, 2.0), 3.0);
        assert_eq!(Damp::new(0.0, 0.0).trail(1.0, 2.0), 0.0);
    }
}
