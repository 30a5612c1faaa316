//! Interpolates a blend's rotation, while both of its ends move.

use crate::{math::angles::wrap, prelude::*};

/// A view counts as level if the sine of its roll is below the first, and the cosine of its pitch
/// above the second.
const LEVEL: f32 = 0.01;
const STEEPEST: f32 = 0.08;
/// Sines of the angle from the vertical, between which a view that keeps a subject in place is
/// levelled.
const NEAR_POLE: (f32, f32) = (0.1, 0.45);

/// The rotation so far is tracked from tick to tick, so that it can't swap sides at 180°.
#[derive(Clone, Copy, Debug)]
pub(crate) enum BlendRotation {
    /// Pans by these degrees about the vertical and tilts by the rest, so the horizon stays level.
    Pan(f32),
    Shortest(Quat),
}

impl BlendRotation {
    /// `up_frame` turns world up into the player's up.
    pub fn between(start: Quat, end: Quat, up_frame: Quat) -> Self {
        let is_level = |rotation: Quat| {
            let local = up_frame.inverse() * rotation;
            (local * Vec3::x()).y.abs() < LEVEL && (local * Vec3::y()).y > STEEPEST
        };
        if is_level(start) && is_level(end) {
            Self::Pan(0.0)
        } else {
            Self::Shortest(Quat::identity())
        }
    }

    /// Rotates a view so that `local`, in its own axes, points along `world`.
    pub fn onto(self, view: Quat, local: Vec3, world: Vec3, up_frame: Quat) -> Quat {
        let pointed =
            |view: Quat| Quat::rotation_between(&(view * local), &world).unwrap_or_default() * view;
        let Some(axis) = world.try_normalize(1e-6).filter(|_| matches!(self, Self::Pan(_))) else {
            return pointed(view);
        };
        // An arc may go round the other way from the pan, and tipping that far would turn the view over.
        let [from, to] = [(view * local).normalize(), axis].map(|it| up_frame.inverse() * it);
        let yaw = wrap(angles::of_direction(to).x - angles::of_direction(from).x)
            * inverse_lerp(0.0, NEAR_POLE.1, from.xz().norm().min(to.xz().norm()));
        let view = pointed(up_frame * angles::yaw_rotation(yaw) * up_frame.inverse() * view);
        Quat::from_scaled_axis(axis * roll_to_level(view, axis, up_frame * Vec3::y())) * view
    }

    pub fn advance(&mut self, start: Quat, end: Quat, up_frame: Quat, fraction: f32) -> Quat {
        match self {
            Self::Pan(yaw) => {
                let heading = |rotation: Quat| {
                    let left = up_frame.inverse() * rotation * Vec3::x();
                    (-left.z).atan2(left.x).to_degrees()
                };
                *yaw += wrap(heading(end) - heading(start) - *yaw);
                let pan = |yaw: f32| up_frame * angles::yaw_rotation(yaw) * up_frame.inverse();
                pan(*yaw * fraction) * slerp(start, pan(-*yaw) * end, fraction)
            }
            Self::Shortest(last) => {
                let whole = end * start.inverse();
                *last = if whole.dot(last) < 0.0 { Quat::new_unchecked(-*whole) } else { whole };
                let angle = 2.0 * last.imag().norm().atan2(last.w);
                let axis = last.imag().try_normalize(1e-9).unwrap_or_default();
                Quat::from_scaled_axis(axis * angle * fraction) * start
            }
        }
    }
}

/// Radians to roll a view about a unit axis, for a level horizon. It fades to none where the axis is
/// so steep that a level view would have to spin.
fn roll_to_level(view: Quat, axis: Vec3, up: Vec3) -> f32 {
    // After a roll, the height of the view's X is `fixed + across × cos(roll) + slope × sin(roll)`.
    let left = view * Vec3::x();
    let fixed = left.dot(&axis) * axis.dot(&up);
    let across = left.dot(&up) - fixed;
    let slope = axis.cross(&left).dot(&up);
    let slope_when_level = (across * across + slope * slope - fixed * fixed).max(0.0).sqrt();
    let roll = ((-fixed).atan2(slope_when_level) - across.atan2(slope.abs())) * slope.signum();
    roll * inverse_lerp(NEAR_POLE.0, NEAR_POLE.1, slope.abs().min(slope_when_level))
}

/// Spreads a sudden spin over the rest of a blend. A view that passes over its subject has no level
/// way to keep them in place, so its roll about them can leap.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SpinLimiter {
    /// The view before this was applied, and the blend's weight, in the last tick.
    last: Option<(Quat, f32)>,
    /// Radians that it has held back.
    lag: f32,
}

impl SpinLimiter {
    /// `axis` points from the camera at the subject.
    pub fn advance(&mut self, view: Quat, axis: Vec3, weight: f32) -> Quat {
        /// The fastest spin: radians in any one tick, plus radians over a whole blend.
        const MOST: (f32, f32) = (0.01, 3.2);
        let (Some(axis), Some((last, last_weight))) =
            (axis.try_normalize(1e-6), self.last.replace((view, weight)))
        else {
            return view;
        };
        let spin = angles::rotation_vector(view * last.inverse()).dot(&axis);
        let most = MOST.0 + MOST.1 * (weight - last_weight).abs();
        let left = ((1.0 - weight).abs() / (1.0 - last_weight).abs().max(1e-6)).min(1.0);
        self.lag = self.lag * left + (spin.abs() - most).max(0.0).copysign(spin);
        Quat::from_scaled_axis(-axis * self.lag) * view
    }
}
