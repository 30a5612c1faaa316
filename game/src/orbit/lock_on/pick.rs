//! Chooses what to lock on to.

use super::candidates::{self, LockCandidate};
use crate::{orbit::settings::LockOnSettings, prelude::*};

/// The cosine of the widest angle between the next target and the direction that was asked for.
const MIN_ALIGNMENT: f32 = 0.35;
/// Seconds over which a turn adds up to a flick.
const FLICK_HALF_LIFE: f32 = 0.08;
/// The fraction of a flick that the turn must die down to, before the next.
const REARMED: f32 = 0.3;

#[derive(Clone, Copy, Debug)]
pub(crate) enum LockRequest {
    Best,
    /// The next target in this direction on the screen: right and up.
    Next(Vec2),
}

/// What choosing a target takes.
pub(super) struct TargetPicker<'a, 'b> {
    pub tick: &'a TickContext<'b>,
    pub rig_state: &'a RigState,
    pub lens: Option<Lens>,
    pub up: Vec3,
    pub settings: &'a LockOnSettings,
}

impl TargetPicker<'_, '_> {
    pub fn pick(
        &self,
        request: LockRequest,
        locked: Option<LockCandidate>,
        scratch: &mut IgnoreSet,
    ) -> Option<LockCandidate> {
        let view = self.rig_state.aim?;
        // To the right and up, at one metre ahead.
        let on_screen = |candidate: &LockCandidate| {
            let local = view.pose.inverse().apply(candidate.point);
            (local.z > 1e-3).then(|| Vec2::new(-local.x, local.y) / local.z)
        };
        let corner = self.lens.map_or(Vec2::repeat(1.0), |lens| {
            Vec2::new(lens.aspect, 1.0) * (lens.fov * view.fov_factor / 2.0).tan()
        });
        candidates::best(self.tick, self.rig_state, self.up, scratch, |candidate| {
            let distance = (candidate.point - view.anchor).norm();
            if distance > self.settings.max_distance() {
                return None;
            }
            let at = on_screen(candidate)?;
            match request {
                LockRequest::Best => (at.abs() <= corner).then(|| {
                    let for_distance = self.settings.prefer_near() * distance.max(1.0).log2();
                    at.norm().atan().to_degrees() + for_distance - candidate.priority
                }),
                LockRequest::Next(direction) => {
                    let step = at - on_screen(&locked.filter(|it| it.node != candidate.node)?)?;
                    let cosine = step.try_normalize(1e-6)?.dot(&direction.try_normalize(1e-6)?);
                    (cosine > MIN_ALIGNMENT).then(|| step.norm() / (cosine * cosine))
                }
            }
        })
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Flick {
    /// Degrees of yaw and pitch.
    turn: Vec2,
    /// False until the input has been calm, so that neither a turn under way nor a held stick
    /// counts as a flick.
    is_armed: bool,
}

impl Flick {
    pub fn advance(&mut self, turn: Vec2, degrees: f32, dt: f32) -> Option<LockRequest> {
        self.turn = Damping::new(FLICK_HALF_LIFE, dt)
            .lag_after(self.turn, turn)
            .cap_magnitude(2.0 * degrees);
        let is_calm = turn.norm() * FLICK_HALF_LIFE <= degrees * REARMED * dt;
        self.is_armed |= is_calm && self.turn.norm() < degrees * REARMED;
        let is_flick = self.is_armed && degrees > 0.0 && self.turn.norm() >= degrees;
        self.is_armed &= !is_flick;
        is_flick.then_some(LockRequest::Next(-self.turn))
    }
}
