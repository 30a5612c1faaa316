//! Sway, bob and the landing dip.

use crate::motion::angles::rotation_vector;
use crate::motion::damp::{settle, Damp};
use crate::motion::{across, response::Response, Quat, Vec3};
use crate::settings::gun::CarrySettings;
use std::f32::consts::TAU;

const BOB_HALF_LIFE: f32 = 0.1;
const DIP_RETURN_HALF_LIFE: f32 = 0.09;
const DIP_SNAP_HALF_LIFE: f32 = 0.03;
/// Metres a second. A body at rest in the physics world creeps more slowly than this.
const WALK_SPEED: f32 = 0.05;
/// Metres a second. A slower drop is a step or a slope.
const FALL_SPEED: f32 = 2.0;
/// Metres a second squared. More than this is a shove, and won't go on.
const STRONGEST_GRAVITY: f32 = 40.0;
/// Metres a second. Anything faster is a teleport.
const TELEPORT_SPEED: f32 = 200.0;

/// Who carries the gun, as drawn in this tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Carrier {
    pub position: Vec3,
    pub up: Vec3,
    pub view: Quat,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Carry {
    last: Option<Carrier>,
    /// Degrees that the view is ahead, about its own axes.
    trail: Vec3,
    bob_size: f32,
    /// In strides.
    bob_phase: f32,
    fall: Fall,
    dip: Response,
}

impl Carry {
    /// Gives a shift in metres and a turn in degrees, both along the view's axes.
    pub fn advance(&mut self, settings: &CarrySettings, carrier: Carrier, dt: f32) -> (Vec3, Vec3) {
        let last = self.last.replace(carrier).unwrap_or(carrier);
        let turned = rotation_vector(last.view.inverse() * carrier.view).map(f32::to_degrees);
        self.trail = Damp::new(settings.sway_half_life(), dt).trail(self.trail, turned).map(settle);

        let step = carrier.position - last.position;
        if step.norm() > TELEPORT_SPEED * dt {
            self.fall = Fall::default();
        } else if dt > 0.0 {
            let drop = -step.dot(&carrier.up);
            self.walk(settings, across(step, carrier.up).norm(), drop.abs() > FALL_SPEED * dt, dt);
            self.land(settings, drop, dt);
        }
        let swing = (self.bob_phase * TAU).sin();
        let bob = Vec3::new(swing, -0.5 * swing * swing, 0.0) * self.bob_size * settings.bob();
        (bob + self.dip.shown, (-self.trail * settings.sway()).cap_magnitude(settings.max_sway()))
    }

    fn walk(&mut self, settings: &CarrySettings, distance: f32, is_airborne: bool, dt: f32) {
        let speed = distance / dt;
        let size = if is_airborne || speed < WALK_SPEED {
            0.0
        } else {
            (speed / settings.bob_speed()).min(1.5)
        };
        self.bob_size = Damp::new(BOB_HALF_LIFE, dt).chase(self.bob_size, size);
        self.bob_phase = (self.bob_phase + distance / settings.stride()).fract();
    }

    fn land(&mut self, settings: &CarrySettings, drop: f32, dt: f32) {
        let mut left = dt;
        if let Some((speed, time)) = self.fall.advance(drop, dt) {
            self.dip.advance(DIP_RETURN_HALF_LIFE, DIP_SNAP_HALF_LIFE, time);
            self.dip.add(-Vec3::y() * speed * settings.dip(), settings.max_dip());
            left -= time;
        }
        self.dip.advance(DIP_RETURN_HALF_LIFE, DIP_SNAP_HALF_LIFE, left);
    }
}

/// Follows a fall closely enough to tell when within a tick it ended, and how fast.
#[derive(Clone, Copy, Debug, Default)]
struct Fall {
    mean_speed: f32,
    last_dt: f32,
    gravity: f32,
}

impl Fall {
    /// The speed of a landing, and its time into the tick.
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
