//! Moves the camera in its plane, by the dead zone and the soft zone.

use super::settings::FramingTuning;
use crate::math::damping::lag_with_dead_zone;
use crate::math::frustum::{Frustum, ScreenZones};
use crate::prelude::*;

/// The sine of the pitch from which a camera is above its subject, and no longer beside it.
const ABOVE: f32 = 0.34;
/// How far away a point near the horizon is taken to be, in multiples of the camera's distance.
pub(super) const REACH: f32 = 10.0;

/// How a framing camera is set up in one tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FramingSetup {
    pub view: Quat,
    /// The camera moves in the XY plane of these axes: the ground when it looks from above, and
    /// else the plane of the screen.
    pub axes: Quat,
    pub frustum: Frustum,
    pub distance: f32,
    pub zones: ScreenZones,
}

pub(super) fn axes_of(view: Quat) -> Quat {
    let forward = view * Vec3::z();
    let vertical = Vec3::y() * forward.y.signum();
    let tip = Quat::rotation_between(&forward, &vertical).filter(|_| forward.y.abs() >= ABOVE);
    tip.unwrap_or_default() * view
}

/// The turn that adds degrees to the pitch of a view from above. It never tips the view past the vertical.
pub(super) fn tilt(view: Quat, degrees: f32) -> Quat {
    /// Degrees of pitch.
    const LOWEST: f32 = 5.0;
    let down = -(view * Vec3::z()).y;
    if degrees == 0.0 || down < ABOVE {
        return Quat::identity();
    }
    let pitch = down.min(1.0).asin().to_degrees();
    let left = Vec3::y().cross(&(axes_of(view) * Vec3::y()));
    Quat::from_scaled_axis(left * ((pitch + degrees).clamp(LOWEST, 90.0) - pitch).to_radians())
}

impl FramingSetup {
    pub fn normal(&self) -> Vec3 {
        self.axes * Vec3::z()
    }

    /// Metres in the plane, from the middle of the view to its edges.
    pub fn half(&self) -> Vec2 {
        let squeeze = (self.view * Vec3::z()).dot(&self.normal());
        self.frustum.half(self.distance).component_div(&Vec2::new(1.0, squeeze))
    }

    pub fn reach(&self) -> f32 {
        (self.distance + self.frustum.size) * REACH
    }

    pub fn screen_position(&self, eye: Vec3, point: Vec3) -> Vec2 {
        self.frustum.screen_position(self.view.inverse() * (point - eye))
    }

    /// The start of the ray through a screen position, and its step for each metre of depth.
    pub fn ray(&self, eye: Vec3, on_screen: Vec2) -> (Vec3, Vec3) {
        let start = self.frustum.point(on_screen, 0.0);
        (eye + self.view * start, self.view * (self.frustum.point(on_screen, 1.0) - start))
    }

    /// The point under a screen position, in the plane through `through`.
    pub fn under(&self, eye: Vec3, on_screen: Vec2, through: Vec3) -> Option<Vec3> {
        let (start, direction) = self.ray(eye, on_screen);
        let depth = (through - start).dot(&self.normal()) / direction.dot(&self.normal());
        let is_ahead = depth > 0.0 || self.frustum.slope == 0.0;
        (is_ahead && depth.abs() < self.reach()).then(|| start + direction * depth)
    }

    /// The camera move that brings a point inside the soft zone.
    pub fn hold(&self, eye: Vec3, point: Vec3, zones: &ScreenZones) -> Vec3 {
        let on_screen = self.screen_position(eye, point);
        let held = zones.hold(on_screen);
        if held == on_screen {
            return Vec3::zeros();
        }
        let in_screen_plane = || eye + self.view * self.frustum.point(held, self.distance);
        point - self.under(eye, held, point).unwrap_or_else(in_screen_plane)
    }

    /// The camera pose that puts a point at the anchor.
    pub fn onto(&self, point: Vec3) -> Pose {
        let position = point - self.view * self.frustum.point(self.zones.anchor, self.distance);
        Pose { position, rotation: self.view }
    }
}

/// The lag from the point at the anchor to the goal. It is kept along the camera's axes, so that a
/// turn orbits the subject.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct PlaneFollow {
    pub lag: Vec3,
}

impl PlaneFollow {
    pub fn advance(&mut self, tuning: &FramingTuning, setup: &FramingSetup, step: Vec3, dt: f32) {
        let dead = setup.zones.dead.component_mul(&setup.half());
        let half_lives = tuning.compose.half_lives();
        let aside = Vec2::from_fn(|axis, _| {
            lag_with_dead_zone(
                self.lag[axis],
                step[axis],
                (-dead[axis], dead[axis]),
                half_lives[axis],
                dt,
            )
        });
        let deep =
            settle(Damping::new(tuning.follow.depth_half_life(), dt).lag_after(self.lag.z, step.z));
        self.lag = aside.push(deep.clamp(-setup.distance / 2.0, setup.distance / 2.0));
    }
}
