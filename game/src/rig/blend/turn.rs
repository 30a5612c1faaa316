//! How a blend gets from one rotation to another, while both move.

use crate::motion::angles::{self, wrap};
use crate::motion::{blend::slerp, Quat, Vec3};

/// The sine of the most that a level view is rolled by, and the cosine of its steepest pitch.
const LEVEL: f32 = 0.01;
const STEEPEST: f32 = 0.08;

/// The turn so far is carried along, so that it can't swap sides at 180°.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Turn {
    /// Pans by these degrees about the vertical and tilts by the rest, so the horizon stays level.
    Pan(f32),
    Shortest(Quat),
}

impl Turn {
    /// `frame` turns world up into the player's up.
    pub fn between(start: Quat, end: Quat, frame: Quat) -> Self {
        let is_level = |rotation: Quat| {
            let local = frame.inverse() * rotation;
            (local * Vec3::x()).y.abs() < LEVEL && (local * Vec3::y()).y > STEEPEST
        };
        if is_level(start) && is_level(end) {
            Self::Pan(0.0)
        } else {
            Self::Shortest(Quat::identity())
        }
    }

    /// Turns a view so that a way in its own axes points along one in the world.
    pub fn onto(self, view: Quat, local: Vec3, world: Vec3, frame: Quat) -> Quat {
        /// Levelling the horizon moves the point a little, so it is done in steps.
        const STEPS: usize = 6;
        let pointed =
            |view: Quat| Quat::rotation_between(&(view * local), &world).unwrap_or_default() * view;
        let level =
            |way: Vec3| frame * angles::rotation(angles::of_direction(frame.inverse() * way));
        match self {
            Self::Pan(_) => {
                (0..STEPS).fold(level(world), |view, _| level(pointed(view) * Vec3::z()))
            }
            Self::Shortest(_) => pointed(view),
        }
    }

    pub fn advance(&mut self, start: Quat, end: Quat, frame: Quat, share: f32) -> Quat {
        match self {
            Self::Pan(yaw) => {
                let heading = |rotation: Quat| {
                    let left = frame.inverse() * rotation * Vec3::x();
                    (-left.z).atan2(left.x).to_degrees()
                };
                *yaw += wrap(heading(end) - heading(start) - *yaw);
                let pan = |yaw: f32| frame * angles::turn(yaw) * frame.inverse();
                pan(*yaw * share) * slerp(start, pan(-*yaw) * end, share)
            }
            Self::Shortest(last) => {
                let whole = end * start.inverse();
                *last = if whole.dot(last) < 0.0 { Quat::new_unchecked(-*whole) } else { whole };
                let angle = 2.0 * last.imag().norm().atan2(last.w);
                let axis = last.imag().try_normalize(1e-9).unwrap_or_default();
                Quat::from_scaled_axis(axis * angle * share) * start
            }
        }
    }
}
