//! The bob of a walk, and the dip of a landing.

use super::kick_response::{KickResponse, KickShape};
use super::{damping::Damping, project_on_plane, teleport::TeleportDetector, Vec3};
use std::f32::consts::TAU;

const BOB_HALF_LIFE: f32 = 0.1;
const DIP_RETURN_HALF_LIFE: f32 = 0.09;
const DIP_SNAP_HALF_LIFE: f32 = 0.03;
const DIP_SHAPE: KickShape = KickShape::plain(DIP_RETURN_HALF_LIFE, DIP_SNAP_HALF_LIFE);
/// Metres a second. A body at rest in the physics world creeps more slowly than this.
const WALK_SPEED: f32 = 0.05;
/// Metres a second. A slower drop is a step or a slope.
const FALL_SPEED: f32 = 2.0;
/// Metres a second squared. A stronger acceleration is a push, and is not expected to go on.
const STRONGEST_GRAVITY: f32 = 40.0;
/// Metres a second. Anything faster is a teleport.
const TELEPORT_SPEED: f32 = 200.0;

/// The settings of the same names.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HeadBobParams {
    pub bob: f32,
    pub stride: f32,
    pub bob_speed: f32,
    pub dip: f32,
    pub max_dip: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct HeadBob {
    bob_size: f32,
    /// In strides.
    bob_phase: f32,
    teleports: TeleportDetector,
    fall: FallTracker,
    /// Whether it has been off the ground since it last landed or stood.
    has_left_ground: bool,
    dip: KickResponse,
}

impl HeadBob {
    /// Takes the walker's move, and returns a shift in metres along the view's axes. Where it is not
    /// known whether it `is_on_ground`, its vertical speed decides.
    pub fn advance(
        &mut self,
        settings: &HeadBobParams,
        step: Vec3,
        up: Vec3,
        is_on_ground: Option<bool>,
        dt: f32,
    ) -> Vec3 {
        if self.teleports.check(step, TELEPORT_SPEED * dt, dt) {
            self.fall = FallTracker::default();
        } else if dt > 0.0 {
            let drop = -step.dot(&up);
            let is_airborne = !is_on_ground.unwrap_or(drop.abs() <= FALL_SPEED * dt);
            // With no floor to go by, a drop that lasts one tick is a stair.
            self.has_left_ground |=
                is_airborne && (is_on_ground.is_some() || self.fall.mean_speed > 0.0);
            self.walk(settings, project_on_plane(step, up).norm(), is_airborne, dt);
            self.land(settings, drop, dt);
            self.has_left_ground &= is_airborne || self.fall.mean_speed > 0.0;
        }
        let swing = (self.bob_phase * TAU).sin();
        Vec3::new(swing, -0.5 * swing * swing, 0.0) * self.bob_size * settings.bob + self.dip.shown
    }

    fn walk(&mut self, settings: &HeadBobParams, distance: f32, is_airborne: bool, dt: f32) {
        let speed = distance / dt;
        let size = if is_airborne || speed < WALK_SPEED {
            0.0
        } else {
            (speed / settings.bob_speed).min(1.5)
        };
        self.bob_size = Damping::new(BOB_HALF_LIFE, dt).approach(self.bob_size, size);
        self.bob_phase = (self.bob_phase + distance / settings.stride).fract();
    }

    fn land(&mut self, settings: &HeadBobParams, drop: f32, dt: f32) {
        let mut left = dt;
        if let Some((speed, time)) = self.fall.advance(drop, dt).filter(|_| self.has_left_ground) {
            self.dip.advance(DIP_SHAPE, time);
            self.dip.add(-Vec3::y() * speed * settings.dip, settings.max_dip);
            left -= time;
        }
        self.dip.advance(DIP_SHAPE, left);
    }
}

/// Follows a fall closely enough to tell when within a tick it ended, and how fast.
#[derive(Clone, Copy, Debug, Default)]
struct FallTracker {
    mean_speed: f32,
    last_dt: f32,
    gravity: f32,
}

impl FallTracker {
    /// If a fall ended in this tick, returns the impact speed and the seconds into the tick.
    fn advance(&mut self, drop: f32, dt: f32) -> Option<(f32, f32)> {
        let speed = self.mean_speed + self.gravity * self.last_dt / 2.0;
        if speed > FALL_SPEED && drop < 0.9 * speed * dt {
            let drop = drop.max(0.0);
            let impact = (speed * speed + 2.0 * self.gravity * drop).sqrt();
            *self = Self { last_dt: dt, ..Self::default() };
            return Some((impact, 2.0 * drop / (speed + impact)));
        }
        let gravity = 2.0 * (drop / dt - self.mean_speed) / (dt + self.last_dt);
        let gravity = if (0.0..STRONGEST_GRAVITY).contains(&gravity) { gravity } else { 0.0 };
        *self = Self { mean_speed: drop / dt, last_dt: dt, gravity };
        None
    }
}
