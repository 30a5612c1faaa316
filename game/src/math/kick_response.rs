//! The two-stage response that kicks share: a goal falls back to zero, and the shown value chases it.

use super::damping::{Damping, SETTLED};
use super::Vec3;
use std::f32::consts::LN_2;

/// What one time step does to both stages.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TwoStageDamping {
    /// The fractions of the goal and of the shown value that are left after the step.
    pub goal_keep: f32,
    pub shown_keep: f32,
    /// The fraction of the goal that reaches the shown value.
    pub transferred: f32,
}

impl TwoStageDamping {
    pub fn new(goal_half_life: f32, shown_half_life: f32, dt: f32) -> Self {
        let goal_keep = Damping::new(goal_half_life, dt).keep;
        let shown_keep = Damping::new(shown_half_life, dt).keep;
        let transferred = if shown_half_life < 1e-6 {
            goal_keep
        } else if goal_half_life < 1e-6 {
            0.0
        } else {
            // b·(e^−at − e^−bt)/(b − a), in a form that holds when the rates are equal.
            let (fall, approach) = (LN_2 * dt / goal_half_life, LN_2 * dt / shown_half_life);
            let gap = (approach - fall).abs();
            let mean = if gap > 1e-12 { -(-gap).exp_m1() / gap } else { 1.0 };
            approach * goal_keep.max(shown_keep) * mean
        };
        Self { goal_keep, shown_keep, transferred }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct KickResponse {
    goal: Vec3,
    pub shown: Vec3,
}

impl KickResponse {
    /// Adds to the goal, up to `cap`. A kick the other way turns the goal but never weakens it.
    pub fn add(&mut self, kick: Vec3, cap: f32) {
        let sum = self.goal + kick;
        let size = sum.norm().max(self.goal.norm()).min(cap);
        self.goal = sum.try_normalize(1e-9).map_or(self.goal, |direction| direction * size);
    }

    pub fn replace(&mut self, kick: Vec3, cap: f32) {
        self.goal = kick.cap_magnitude(cap);
    }

    pub fn advance(&mut self, return_half_life: f32, snap_half_life: f32, dt: f32) {
        if self.goal.amax().max(self.shown.amax()) < SETTLED {
            *self = Self::default();
            return;
        }
        let step = TwoStageDamping::new(return_half_life, snap_half_life, dt);
        self.shown = self.shown * step.shown_keep + self.goal * step.transferred;
        self.goal *= step.goal_keep;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(half_lives: (f32, f32), seconds: f32, steps: u32) -> f32 {
        let mut response = KickResponse::default();
        response.add(Vec3::x(), 10.0);
        (0..steps)
            .for_each(|_| response.advance(half_lives.0, half_lives.1, seconds / steps as f32));
        response.shown.x
    }

    #[test]
    fn one_step_equals_many_for_any_pair_of_half_lives() {
        for half_lives in [(0.1, 0.02), (0.02, 0.1), (0.1, 0.1), (0.1, 0.100001), (0.1, 0.0)] {
            let (whole, pieces) = (after(half_lives, 0.2, 1), after(half_lives, 0.2, 200));
            assert!(whole > 0.05 && (whole - pieces).abs() < 1e-4, "{half_lives:?}");
        }
    }

    #[test]
    fn equal_half_lives_peak_at_one_over_e() {
        assert!((after((0.1, 0.1), 0.1 / LN_2, 1) - (-1.0f32).exp()).abs() < 1e-5);
    }
}
