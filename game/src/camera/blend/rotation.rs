//! Interpolates a blend's rotation, while both of its ends move.

use crate::math::{angles, angles::wrap, easing::slerp, Quat, Vec3};

/// A view counts as level if the sine of its roll is below the first, and the cosine of its pitch
/// above the second.
const LEVEL: f32 = 0.01;
const STEEPEST: f32 = 0.08;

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
        /// Levelling the horizon moves the point a little, so it is done in steps.
        const STEPS: usize = 6;
        let pointed =
            |view: Quat| Quat::rotation_between(&(view * local), &world).unwrap_or_default() * view;
        let level = |direction: Vec3| {
            up_frame * angles::rotation(angles::of_direction(up_frame.inverse() * direction))
        };
        match self {
            Self::Pan(_) => {
                (0..STEPS).fold(level(world), |view, _| level(pointed(view) * Vec3::z()))
            }
            Self::Shortest(_) => pointed(view),
        }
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
