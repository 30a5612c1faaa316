//! Platform snapping: a platformer's camera follows the height of the ground, and not of a jump.

use crate::collision::ground;
use crate::math::damping::Spring;
use crate::runtime::prelude::*;

/// In half heights of the body: how far below its feet a floor still counts.
const FOOT_TOLERANCE: f32 = 0.15;
/// A body whose climb changes by less than this many m/s² for this many seconds is not in free
/// flight. It is on a ladder, a ledge or a floor that has no collider.
const STEADY: (f32, f32) = (1.0, 0.12);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LandingHeight {
    last: Option<LandingSample>,
    glide: Spring<1>,
}

#[derive(Clone, Copy, Debug)]
struct LandingSample {
    height: f32,
    climb: f32,
    steady_for: f32,
    /// The height that it stood at, or has fallen to.
    ground: f32,
    is_standing: bool,
}

impl LandingHeight {
    pub fn shift_origin(&mut self, by: Vec3) {
        self.last
            .iter_mut()
            .for_each(|it| (it.height, it.ground) = (it.height + by.y, it.ground + by.y));
    }
    /// Returns the metres from the body's middle up to the height to follow.
    pub fn advance(
        &mut self,
        probe: &Probe,
        middle: Vec3,
        half_height: f32,
        half_life: f32,
        dt: f32,
    ) -> f32 {
        let height = middle.y;
        let first = LandingSample {
            height,
            climb: 0.0,
            steady_for: 0.0,
            ground: height,
            is_standing: true,
        };
        let last = *self.last.get_or_insert(first);
        if dt > 0.0 {
            let climb = (height - last.height) / dt;
            let is_steady = (climb - last.climb).abs() < STEADY.0 * dt;
            let steady_for = if is_steady { last.steady_for + dt } else { 0.0 };
            let floor =
                ground::below(probe, middle, Vec3::y(), half_height * (1.0 + FOOT_TOLERANCE));
            let floor = floor.map(|floor| height - floor.distance + half_height);
            let standing = floor.or((steady_for > STEADY.1).then_some(height));
            let ground = standing.unwrap_or(last.ground).min(height);
            if standing.is_some() && !last.is_standing {
                self.glide.left.x += last.ground - ground;
            }
            self.last = Some(LandingSample {
                height,
                climb,
                steady_for,
                ground,
                is_standing: standing.is_some(),
            });
        }
        self.last.unwrap_or(last).ground - height + self.glide.advance(half_life, dt).x
    }
}
