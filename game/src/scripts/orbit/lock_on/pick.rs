//! Chooses what to lock on to.

use crate::motion::{damp::Damp, Vec2, Vec3};
use crate::rig::targets::{self, Mark};
use crate::rig::{frame::Frame, own::Own, shot::Shot};
use crate::seam::lens::Optics;

/// The cosine of the most that the next target may be off the way that was asked for.
const THAT_WAY: f32 = 0.35;
/// Seconds over which a turn adds up to a flick.
const FLICK_HALF_LIFE: f32 = 0.08;
/// The share of a flick that the turn must die down to, before the next.
const REARMED: f32 = 0.3;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Order {
    Best,
    /// Right and up.
    Next(Vec2),
}

/// What a choice goes by.
pub(super) struct Sight<'a, 'b> {
    pub frame: &'a Frame<'b>,
    pub shot: &'a Shot,
    pub optics: Option<Optics>,
    pub up: Vec3,
    pub max_distance: f32,
}

impl Sight<'_, '_> {
    pub fn pick(&self, order: Order, locked: Option<Mark>, both: &mut Own) -> Option<Mark> {
        let view = self.shot.aim?;
        // To the right and up, at one metre ahead.
        let place = |mark: &Mark| {
            let local = view.pose.inverse().apply(mark.point);
            (local.z > 1e-3).then(|| Vec2::new(-local.x, local.y) / local.z)
        };
        let corner = self.optics.map_or(Vec2::repeat(1.0), |optics| {
            Vec2::new(optics.aspect, 1.0) * (optics.fov * view.fov_factor / 2.0).tan()
        });
        targets::best(self.frame, self.shot, self.up, both, |mark| {
            let at =
                place(mark).filter(|_| (mark.point - view.anchor).norm() <= self.max_distance)?;
            match order {
                Order::Best => (at.abs() <= corner).then(|| at.norm()),
                Order::Next(way) => {
                    let step = at - place(&locked.filter(|it| it.node != mark.node)?)?;
                    let cosine = step.try_normalize(1e-6)?.dot(&way.try_normalize(1e-6)?);
                    (cosine > THAT_WAY).then(|| step.norm() / (cosine * cosine))
                }
            }
        })
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Flick {
    /// Degrees of yaw and pitch.
    turn: Vec2,
    /// The turn that was under way when the lock was made is no flick, and nor is a held stick.
    is_armed: bool,
}

impl Flick {
    pub fn advance(&mut self, turn: Vec2, degrees: f32, dt: f32) -> Option<Order> {
        self.turn =
            Damp::new(FLICK_HALF_LIFE, dt).trail(self.turn, turn).cap_magnitude(2.0 * degrees);
        let is_calm = turn.norm() * FLICK_HALF_LIFE <= degrees * REARMED * dt;
        self.is_armed |= is_calm && self.turn.norm() < degrees * REARMED;
        let is_flick = self.is_armed && degrees > 0.0 && self.turn.norm() >= degrees;
        self.is_armed &= !is_flick;
        is_flick.then_some(Order::Next(-self.turn))
    }
}
