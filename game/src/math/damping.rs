//! Damping by half-life: the seconds in which a lag is halved.

use fyrox::core::algebra::SVector;
use std::{f32::consts::LN_2, ops::Add, ops::Mul};

/// A lag below this is dropped, so that a settled value stops exactly.
pub(crate) const SETTLED: f32 = 1e-5;
/// From rest, a spring has half left when its rate times the time is this.
const HALF_WAY: f32 = 1.678_347;

/// What one time step does to a lag.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Damping {
    /// The fraction of an existing lag that is left.
    pub keep: f32,
    /// The fraction that is left of a change spread evenly over the step.
    spread: f32,
}

impl Damping {
    pub fn new(half_life: f32, dt: f32) -> Self {
        if half_life < 1e-6 {
            return Self { keep: 0.0, spread: 0.0 };
        }
        let exponent = LN_2 * dt / half_life;
        // `exp` is several times faster, and as precise unless the step is tiny.
        let lost = if exponent > 0.05 { 1.0 - (-exponent).exp() } else { -(-exponent).exp_m1() };
        Self { keep: 1.0 - lost, spread: if exponent > 1e-12 { lost / exponent } else { 1.0 } }
    }

    /// For each of the two stages of a critically damped spring, which from rest is half way after
    /// `half_life`.
    pub fn of_spring(half_life: f32, dt: f32) -> Self {
        Self::new(half_life * LN_2 / HALF_WAY, dt)
    }

    /// The lag after this time step, behind a goal that moved evenly by `step`.
    pub fn lag_after<T: Add<Output = T> + Mul<f32, Output = T>>(self, lag: T, step: T) -> T {
        lag * self.keep + step * self.spread
    }

    /// The fraction of a lag that is left, on average over the step.
    pub fn mean_keep(self) -> f32 {
        self.spread
    }

    /// `value` after this time step, on its way to a `goal` that held still.
    pub fn approach(self, value: f32, goal: f32) -> f32 {
        goal + settle((value - goal) * self.keep)
    }
}

/// As [`Damping::lag_after`], with a dead zone: the follower holds still while the lag is between
/// `low` and `high`.
pub(crate) fn lag_with_dead_zone(
    mut lag: f32,
    step: f32,
    (low, high): (f32, f32),
    half_life: f32,
    dt: f32,
) -> f32 {
    if half_life < 1e-6 {
        return (lag + step).clamp(low, high);
    }
    // The fractions of the tick are spent behind the zone, crossing it, and beyond it.
    let (behind, ahead) = if step < 0.0 { (high, low) } else { (low, high) };
    let mut left = 1.0;
    if (behind - lag) * step > 0.0 {
        let rate = LN_2 * dt / half_life;
        let alone = (behind - lag) / step;
        let fraction = if rate > 1e-9 { (rate * alone).ln_1p() / rate } else { alone };
        if fraction >= 1.0 {
            return behind + Damping::new(half_life, dt).lag_after(lag - behind, step);
        }
        lag = behind;
        left = 1.0 - fraction;
    }
    if (low..=high).contains(&lag) {
        if (low..=high).contains(&(lag + step * left)) {
            return lag + step * left;
        }
        (lag, left) = (ahead, left - (ahead - lag) / step);
    }
    let edge = lag.clamp(low, high);
    edge + settle(Damping::new(half_life, dt * left).lag_after(lag - edge, step * left))
}

/// A critically damped spring that takes the rest of a jump to zero, with a gentle start and end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spring<const AXES: usize> {
    pub left: SVector<f32, AXES>,
    speed: SVector<f32, AXES>,
}

impl<const AXES: usize> Default for Spring<AXES> {
    fn default() -> Self {
        Self { left: SVector::zeros(), speed: SVector::zeros() }
    }
}

impl<const AXES: usize> Spring<AXES> {
    pub fn advance(&mut self, half_life: f32, dt: f32) -> SVector<f32, AXES> {
        let is_settled = self.left.amax().max(self.speed.amax()) < SETTLED;
        if half_life < 1e-6 || is_settled {
            *self = Self::default();
            return self.left;
        }
        let rate = HALF_WAY / half_life;
        let keep = (-rate * dt).exp();
        let drift = self.speed + self.left * rate;
        self.left = self.left * keep + drift * (dt * keep);
        self.speed = self.speed * keep - drift * (rate * dt * keep);
        self.left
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
        assert!((Damping::new(0.3, 0.3).lag_after(8.0, 0.0) - 4.0).abs() < 1e-5);
    }

    #[test]
    fn a_moving_goal_is_trailed_alike_in_one_step_and_in_many() {
        let whole = Damping::new(0.1, 0.5).lag_after(1.0, 5.0);
        let pieces = (0..100).fold(1.0, |lag, _| Damping::new(0.1, 0.005).lag_after(lag, 0.05));
        assert!((whole - pieces).abs() < 1e-4, "{whole} against {pieces}");
    }

    #[test]
    fn a_dead_zone_is_crossed_alike_in_one_step_and_in_many() {
        for (lag, step) in [(-3.0, 9.0), (3.0, -2.0), (0.5, 0.2), (2.0, 1.0), (-2.0, 0.0)] {
            let trail = |lag, pieces: f32| {
                lag_with_dead_zone(lag, step / pieces, (-1.0, 1.0), 0.2, 0.5 / pieces)
            };
            let (whole, pieces) = (trail(lag, 1.0), (0..100).fold(lag, |lag, _| trail(lag, 100.0)));
            assert!((whole - pieces).abs() < 1e-3, "{whole} against {pieces}, from {lag}");
        }
    }

    #[test]
    fn a_spring_from_rest_is_half_way_after_its_half_life() {
        let mut spring = Spring::<1>::default();
        spring.left.x = 8.0;
        (0..10).for_each(|_| _ = spring.advance(0.3, 0.03));
        assert!((spring.left.x - 4.0).abs() < 1e-4);
    }

    #[test]
    fn zero_time_holds_and_zero_half_life_is_instant() {
        assert_eq!(Damping::new(0.1, 0.0).lag_after(1.0, 2.0), 3.0);
        assert_eq!(Damping::new(0.0, 0.0).lag_after(1.0, 2.0), 0.0);
    }
}
