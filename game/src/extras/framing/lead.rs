//! What a framing camera adds to its target's position: look-ahead, and platform snapping.

use super::settings::LeadSettings;
use crate::{physics::ground, prelude::*};

/// Look-ahead goes by the metres travelled and not by speed, so it holds at a stop, and turning
/// round changes nothing until the target has gone some way back.
///
/// Both vectors are along the axes of the plane that the camera moves in.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct LookAhead {
    /// The offset from a point that the target drags behind it, to the target.
    leash: Vec2,
    /// The direction of travel, up to 1 long.
    #[visit(rename = "Way")]
    direction: Vec2,
}

impl LookAhead {
    /// Takes the target's move, and returns the look-ahead in metres.
    pub fn advance(&mut self, settings: &LeadSettings, step: Vec2) -> Vec2 {
        let ahead = Vec2::new(settings.ahead_x(), settings.ahead_y());
        // A jump must not use up a lead that is only sideways.
        let pulled = self.leash + step.zip_map(&ahead, |step, ahead| step * f32::from(ahead > 0.0));
        self.leash = pulled.cap_magnitude(settings.slack() / 2.0);
        let dragged = pulled - self.leash;
        if let Some(direction) = dragged.try_normalize(1e-9) {
            self.direction = direction
                .lerp(&self.direction, Damping::new(settings.build_up(), dragged.norm()).keep);
        }
        self.direction.component_mul(&ahead)
    }
}

/// In half heights of the body: how far below its feet a floor still counts.
const FOOT_TOLERANCE: f32 = 0.15;
/// A body whose climb changes by less than this many m/s² for this many seconds is not in free
/// flight. It is on a ladder, a ledge or a floor that has no collider.
const STEADY: (f32, f32) = (1.0, 0.12);

/// A platformer's camera follows the height of the ground, and not of a jump.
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
        if let Some(it) = &mut self.last {
            (it.height, it.ground) = (it.height + by.y, it.ground + by.y);
        }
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
