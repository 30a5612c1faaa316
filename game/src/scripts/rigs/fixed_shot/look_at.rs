//! Turns a shot towards a point with damping, and without spinning when that is right below it.

use crate::math::angles::wrap;
use crate::math::teleport::{TeleportDetector, DEFAULT_SNAP_DISTANCE};
use crate::runtime::prelude::*;

/// Sines of the angle from the vertical. Inside the first the heading holds, and the shot only
/// tips. Outside the second it faces the point, and the horizon is level.
const NEAR_POLE: (f32, f32) = (0.1, 0.35);

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct LookAt {
    heading: Option<f32>,
    #[visit(skip)]
    last: Option<Bearing>,
    #[visit(skip)]
    teleports: TeleportDetector,
}

#[derive(Clone, Copy, Debug)]
struct Bearing {
    point: Vec3,
    /// Degrees of heading, pitch and turn to the side, made in that order.
    angles: Vec3,
    lag: Vec3,
    is_first: bool,
}

impl LookAt {
    pub fn is_watching(&self) -> bool {
        self.last.is_some()
    }

    pub fn shift_origin(&mut self, by: Vec3) {
        self.last.iter_mut().for_each(|last| last.point += by);
    }

    /// Whether it has just snapped to its point.
    pub fn has_jumped(&self) -> bool {
        self.last.is_some_and(|last| last.is_first)
    }

    /// Returns the shot's rotation. `turned` is that of its node.
    pub fn advance(
        &mut self,
        eye: Vec3,
        turned: Quat,
        point: Vec3,
        half_life: f32,
        dt: f32,
    ) -> Quat {
        let Some(direction) = (point - eye).try_normalize(1e-4) else { return turned };
        let step = self.last.map(|last| point - last.point).unwrap_or_default();
        if self.teleports.check(step, DEFAULT_SNAP_DISTANCE, dt) {
            (self.heading, self.last) = (None, None);
        }
        let facing = angles::of_direction(direction).x;
        let slack = 180.0 * (1.0 - inverse_lerp(NEAR_POLE.0, NEAR_POLE.1, direction.xz().norm()));
        let first = || if slack == 180.0 { angles::of_rotation(turned).x } else { facing };
        let held = self.heading.filter(|heading| heading.is_finite()).unwrap_or_else(first);
        let heading = wrap(facing + wrap(held - facing).clamp(-slack, slack));

        let local = angles::yaw_rotation(-heading) * direction;
        let side = if slack > 0.0 { local.x.clamp(-1.0, 1.0).asin() } else { 0.0 };
        let goal = Vec3::new(heading, (-local.y).atan2(local.z).to_degrees(), side.to_degrees());
        let trail = |last: Bearing| {
            Damping::new(half_life, dt)
                .lag_after(last.lag, (goal - last.angles).map(wrap))
                .map(settle)
        };
        let lag = self.last.map(trail).unwrap_or_default();
        let bearing = Bearing { point, angles: goal, lag, is_first: self.last.is_none() };
        (self.heading, self.last) = (Some(heading), Some(bearing));
        let shown = goal - lag;
        angles::rotation(Vec2::new(shown.x, shown.y)) * angles::yaw_rotation(shown.z)
    }
}
