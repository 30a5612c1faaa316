//! Turns a shot towards a point: with damping, and without spinning when that is right below it. The
//! composer keeps it in a dead zone and a soft zone instead, as Cinemachine's does.

use crate::extras::framing::settings::ComposeSettings;
use crate::math::{angles::wrap, damping::lag_with_dead_zone, teleport::DEFAULT_SNAP_DISTANCE};
use crate::prelude::*;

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
        if let Some(last) = &mut self.last {
            last.point += by;
        }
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
            self.heading = None;
            self.last = None;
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
        self.heading = Some(heading);
        self.last = Some(bearing);
        let shown = goal - lag;
        angles::rotation(Vec2::new(shown.x, shown.y)) * angles::yaw_rotation(shown.z)
    }
}

/// Sines of the angle from the vertical. Inside the first, no level view can keep a subject off
/// centre.
const OFF_CENTRE_POLE: (f32, f32) = (0.1, 0.4);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Composer {
    view: Option<Quat>,
    /// Radians from the anchor to the subject, right and up.
    lag: Vec2,
}

impl Composer {
    /// `facing` is the rotation that centres the subject. `slopes` are the tangents of the half
    /// field of view.
    pub fn advance(
        &mut self,
        settings: &ComposeSettings,
        facing: Quat,
        slopes: Vec2,
        dt: f32,
    ) -> Quat {
        // Measured against the last view, so that it stays perfectly still for a subject in the
        // dead zone.
        let seen = self.view.map(|view| view.inverse() * facing * Vec3::z());
        let seen = seen.map(|direction| {
            Vec2::new((-direction.x).atan2(direction.z), direction.y.atan2(direction.z.abs()))
        });
        let zones = settings.screen_zones();
        let half_lives = settings.half_lives();
        let on_screen = Vec2::from_fn(|axis, _| {
            let angle = |on_screen: f32| (on_screen * slopes[axis]).atan();
            let anchor = zones.anchor[axis];
            let dead = zones.dead[axis];
            let off_anchor = |radians: f32| radians - angle(anchor);
            let off = |on_screen: f32| off_anchor(angle(on_screen));
            let lag = lag_with_dead_zone(
                self.lag[axis],
                seen.map_or(0.0, |seen| off_anchor(seen[axis]) - self.lag[axis]),
                (off(anchor - dead), off(anchor + dead)),
                half_lives[axis],
                dt,
            );
            self.lag[axis] = lag.max(off(zones.low[axis])).min(off(zones.high[axis]));
            (angle(anchor) + self.lag[axis]).tan()
        });
        *self
            .view
            .insert(with_subject_at(facing, Vec3::new(-on_screen.x, on_screen.y, 1.0).normalize()))
    }
}

/// The view that sees the subject along `local`, with a level horizon where there can be one.
fn with_subject_at(facing: Quat, local: Vec3) -> Quat {
    let direction = facing * Vec3::z();
    let ahead = (1.0 - local.x * local.x - direction.y * direction.y).max(0.0).sqrt();
    let yaw = direction.x.atan2(direction.z) - local.x.atan2(ahead);
    let pitch = local.y.atan2(local.z) - direction.y.atan2(ahead);
    let level = angles::rotation(Vec2::new(yaw, pitch).map(f32::to_degrees));
    let tipped = facing * Quat::rotation_between(&local, &Vec3::z()).unwrap_or_default();
    slerp(tipped, level, inverse_lerp(OFF_CENTRE_POLE.0, OFF_CENTRE_POLE.1, ahead))
}
