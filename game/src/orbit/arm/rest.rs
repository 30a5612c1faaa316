//! Keeps the arm still while the player stands, even if an idle animation sways them.
//!
//! Near an edge, a centimetre decides between a long arm and a short one. So the arm is solved for
//! the place where the player came to rest, and the sway is added to the result.

use super::ideal::{IdealArm, SolvedArm};
use super::ArmInput;
use crate::prelude::*;

/// In radii of the probe: how far a pivot may sway, and how far in a second.
const WIDEST_SWAY: f32 = 1.25;
const FASTEST_SWAY: f32 = 5.0;
/// Seconds. What is left of the follow lag at the stop dies away by this.
const LAG_HALF_LIFE: f32 = 0.04;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RestPose {
    pivot: Vec3,
    last_pivot: Vec3,
    /// `None` while the player moves.
    lag: Option<Vec3>,
    /// Seconds at rest.
    pub time: f32,
}

impl RestPose {
    pub fn shift(&mut self, by: Vec3) {
        self.pivot += by;
        self.last_pivot += by;
    }

    /// The ideal arm without its sway, or `None` while the player walks or turns.
    pub fn advance(&mut self, input: &ArmInput, ideal: &IdealArm, dt: f32) -> Option<IdealArm> {
        self.shift(input.motion.carried);
        let step = ideal.pivot - self.last_pivot;
        self.last_pivot = ideal.pivot;
        let sway = ideal.pivot - self.pivot;
        let radius = input.settings.radius();
        let is_moving = sway.norm().max(ideal.lag.norm()) > WIDEST_SWAY * radius
            || step.norm() > FASTEST_SWAY * radius * dt
            || input.motion.is_turning();
        if is_moving {
            self.pivot = ideal.pivot;
            self.lag = None;
            self.time = 0.0;
        } else if let Some(lag) = &mut self.lag {
            *lag = (*lag * Damping::new(LAG_HALF_LIFE, dt).keep).map(settle);
            self.time += dt;
        } else if sway.dot(&step) <= 0.0 {
            // A slow walk never stops or turns back, as a sway does.
            self.pivot = ideal.pivot;
            self.lag = Some(ideal.lag);
        }
        let mut at_rest = ideal.with_lag(self.lag?);
        at_rest.pivot = self.pivot;
        Some(at_rest)
    }
}

/// Moves an arm that was solved `at_rest` to where the target has `swayed`, as far as walls allow.
pub(super) fn add_sway(
    input: &ArmInput,
    solved: SolvedArm,
    at_rest: &IdealArm,
    swayed: &IdealArm,
) -> SolvedArm {
    let radii = input.radii();
    let moved = |from: Vec3, by: Vec3| {
        let may_move = by != Vec3::zeros() && solved.radius >= radii.tight;
        // The arm's own sweeps are one skin thinner, and this one must start clear.
        let radius = solved.radius - 1.5 * radii.skin;
        let fraction =
            if may_move { input.probe.clear_fraction(from, from + by, radius) } else { 0.0 };
        from + by * fraction
    };
    let swayed = swayed.with_lag_on_screen(solved.length, input.tan_half_fov);
    let of_pivot = swayed.pivot - at_rest.pivot;
    let of_eye = of_pivot + swayed.offset - solved.ideal.offset;
    let eye = moved(solved.eye, of_eye);
    let length = solved.length + (eye - (solved.eye + of_eye)).dot(&swayed.back);
    SolvedArm {
        ideal: swayed,
        anchor: moved(solved.anchor, of_pivot),
        eye,
        length: length.clamp(0.0, swayed.length),
        ..solved
    }
}
