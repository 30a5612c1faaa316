//! The two-stage response that kicks share: a goal falls back to zero, and the shown value chases it.
//! The goal may swing as it falls. Or each kick follows a curve.

use super::damping::{Damping, SETTLED};
use super::{finite, Vec3};
use fyrox::core::{algebra::Complex, math::curve::Curve};
use std::f32::{consts::LN_2, consts::TAU};

/// The most kicks that follow a curve at once. An older one dies down from where it is.
const MOST_KICKS: usize = 16;
/// The furthest that a curve can go either way, in kicks.
const CURVE_LIMIT: f32 = 10.0;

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
            let fall = LN_2 * dt / goal_half_life;
            let approach = LN_2 * dt / shown_half_life;
            let gap = (approach - fall).abs();
            let mean = if gap > 1e-12 { -(-gap).exp_m1() / gap } else { 1.0 };
            approach * goal_keep.max(shown_keep) * mean
        };
        Self { goal_keep, shown_keep, transferred }
    }
}

/// How a kick rises and returns.
#[derive(Clone, Copy)]
pub(crate) struct KickShape<'a> {
    pub return_half_life: f32,
    pub snap_half_life: f32,
    /// Swings a second. At 0 it never passes its rest.
    pub ring_frequency: f32,
    /// In place of those: a kick's size over its time, and that time in seconds.
    pub curve: Option<(&'a Curve, f32)>,
    /// Scales the swing past the rest, from 0 to 1.
    pub overshoot: f32,
}

impl KickShape<'_> {
    pub const fn plain(return_half_life: f32, snap_half_life: f32) -> Self {
        Self { return_half_life, snap_half_life, ring_frequency: 0.0, curve: None, overshoot: 1.0 }
    }

    fn size_at(&self, curve: &Curve, fraction: f32) -> f32 {
        let size = finite(curve.value_at(fraction), CURVE_LIMIT);
        size.max(size * self.overshoot)
    }
}

/// A kick that follows a curve.
#[derive(Clone, Copy, Debug, Default)]
struct CurvedKick {
    /// Zero once it is over.
    size: Vec3,
    age: f32,
    shown: Vec3,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct KickResponse {
    /// How far the goal swings, and its place in the swing in radians.
    goal: Vec3,
    phase: f32,
    pub shown: Vec3,
    cap: f32,
    /// The newest is first.
    curved: [CurvedKick; MOST_KICKS],
    /// What curved kicks showed when they ended or were replaced.
    leftover: Vec3,
}

impl KickResponse {
    /// Adds to the goal, up to `cap`. A kick the other way turns the goal but never weakens it.
    pub fn add(&mut self, kick: Vec3, cap: f32) {
        // A kick restarts the swing, so that a burst can't build it up past the cap.
        let goal = self.goal * std::mem::take(&mut self.phase).cos().max(0.0);
        let size = (goal + kick).norm().max(goal.norm()).min(cap);
        self.goal = (goal + kick).try_normalize(1e-9).map_or(goal, |direction| direction * size);
        self.curved.rotate_right(1);
        self.leftover += self.curved[0].shown;
        self.curved[0] = CurvedKick { size: kick, ..CurvedKick::default() };
        self.cap = cap;
    }

    pub fn replace(&mut self, kick: Vec3, cap: f32) {
        *self = Self { shown: self.shown, leftover: self.shown, ..Self::default() };
        self.add(kick, cap);
    }

    pub fn advance(&mut self, shape: KickShape, dt: f32) {
        let has_curved =
            shape.curve.is_some() && self.curved.iter().any(|it| it.size != Vec3::zeros());
        if !has_curved && self.goal.amax().max(self.shown.amax()) < SETTLED {
            *self = Self::default();
        } else if let Some((curve, duration)) = shape.curve {
            self.follow_curve(shape, curve, duration, dt);
        } else {
            self.follow_goal(shape, dt);
        }
    }

    fn follow_goal(&mut self, shape: KickShape, dt: f32) {
        let step = TwoStageDamping::new(shape.return_half_life, shape.snap_half_life, dt);
        let swing = TAU * shape.ring_frequency * shape.overshoot;
        let transferred = if swing < 1e-3 || shape.return_half_life < 1e-6 {
            step.transferred * self.phase.cos()
        } else {
            // As without a swing, where the goal's rate is a complex number: b·(e^λt − e^−bt)/(b + λ).
            let rate = Complex::new(-LN_2 / shape.return_half_life, swing);
            let turned = |angle: f32| Complex::new(angle.cos(), angle.sin());
            let change = turned(swing * dt) * step.goal_keep - step.shown_keep;
            (turned(self.phase) * change / (rate * (shape.snap_half_life / LN_2) + 1.0)).re
        };
        self.shown = self.shown * step.shown_keep + self.goal * transferred;
        self.goal *= step.goal_keep;
        self.phase = (self.phase + swing * dt) % TAU;
        self.curved = Default::default();
        self.leftover = self.shown;
    }

    fn follow_curve(&mut self, shape: KickShape, curve: &Curve, duration: f32, dt: f32) {
        let keep = |seconds: f32| Damping::new(shape.return_half_life, seconds).keep;
        self.goal = Vec3::zeros();
        self.leftover *= keep(dt);
        for kick in self.curved.iter_mut().filter(|kick| kick.size != Vec3::zeros()) {
            kick.age += dt;
            kick.shown = kick.size * shape.size_at(curve, (kick.age / duration).min(1.0));
            if kick.age >= duration {
                self.leftover += kick.shown * keep(kick.age - duration);
                *kick = CurvedKick::default();
            }
        }
        let playing: Vec3 = self.curved.iter().map(|kick| kick.shown).sum();
        self.shown = (playing + self.leftover).cap_magnitude(self.cap);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(half_lives: (f32, f32), seconds: f32, steps: u32) -> f32 {
        ringing(half_lives, 0.0, seconds, steps)
    }

    fn ringing(
        (return_half_life, snap_half_life): (f32, f32),
        ring_frequency: f32,
        seconds: f32,
        steps: u32,
    ) -> f32 {
        let shape = KickShape {
            return_half_life,
            snap_half_life,
            ring_frequency,
            curve: None,
            overshoot: 1.0,
        };
        let mut response = KickResponse::default();
        response.add(Vec3::x(), 10.0);
        (0..steps).for_each(|_| response.advance(shape, seconds / steps as f32));
        response.shown.x
    }

    #[test]
    fn a_ringing_kick_is_the_chase_of_a_damped_cosine() {
        for (half_lives, hertz) in [((0.1, 0.02), 4.0), ((0.1, 0.1), 0.01), ((0.3, 0.05), 11.0)] {
            let (mut chased, dt) = (0.0f64, 1e-6);
            for step in 0..150_000 {
                let time = step as f32 * dt;
                let goal = (-time / half_lives.0).exp2() * (TAU * hertz * time).cos();
                chased += (f64::from(goal) - chased) * f64::from(dt * LN_2 / half_lives.1);
            }
            for steps in [1, 9, 200] {
                assert!(
                    (ringing(half_lives, hertz, 0.15, steps) - chased as f32).abs() < 1e-3,
                    "{hertz} Hz"
                );
            }
        }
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
