//! Where a free camera is, and how it moves.

use super::FlightSettings;
use crate::{physics::collide_and_slide, prelude::*};

/// Multiplies the field of view, for each notch.
const NOTCH: f32 = 0.9;
/// Metres kept between the near plane and a wall. Less than a rig keeps, so that it starts clear.
const MARGIN: f32 = 0.004;
/// Metres beyond its maximum distance at which a flight restarts from the player's view.
const LOST: f32 = 3.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct FlightInput {
    /// Fractions of its speed: right, up and forward.
    pub travel: Vec3,
    pub roll: f32,
    pub notches: f32,
}

/// The walls and the distance that limit a flight.
pub(super) struct FlightLimits<'a> {
    pub probe: Probe<'a>,
    pub lens: Lens,
    /// Where the player is.
    pub tether: Vec3,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Flight {
    pub camera: NodeHandle,
    pub start: Vec3,
    position: Vec3,
    velocity: Vec3,
    /// The roll, relative to the level view that the look gives.
    bank: Quat,
    /// In radians.
    pub fov: f32,
    fov_goal: f32,
    /// A flight may start beyond the maximum distance. This is the nearest that it has come since,
    /// in metres.
    slack: f32,
}

/// A flight zooms in radians. An orthographic size counts as the camera's `own` field of view, scaled
/// as that size is.
pub(super) fn fov_of(lens: Lens, own: Lens) -> f32 {
    match (lens.size, own.size) {
        (Some(size), Some(own_size)) => own.fov * size / own_size,
        _ => lens.fov,
    }
}

impl Flight {
    /// `level` is the view's rotation without its roll.
    pub fn new(camera: NodeHandle, view: Pose, level: Quat, fov: f32) -> Self {
        let position = view.position;
        let bank = level.inverse() * view.rotation;
        Self {
            camera,
            start: position,
            position,
            velocity: Vec3::zeros(),
            bank,
            fov,
            fov_goal: fov,
            slack: f32::MAX,
        }
    }

    /// The inverse of [`fov_of`], for its own field of view.
    pub fn fov_or_size(&self, own: Lens) -> f32 {
        own.size.map_or(self.fov, |size| size * self.fov / own.fov)
    }

    pub fn shift_origin(&mut self, by: Vec3) {
        self.start += by;
        self.position += by;
    }

    /// The yaw and pitch that move the view as `turn` would with no roll.
    pub fn rolled_turn(&self, turn: Vec2) -> Vec2 {
        let rolled = self.bank * Vec3::new(turn.x, -turn.y, 0.0);
        Vec2::new(rolled.x, -rolled.y)
    }

    /// Whether the player has gone where it can't follow, as by a respawn.
    pub fn has_lost(&self, tether: Vec3, settings: &FlightSettings) -> bool {
        (self.position - tether).norm() > settings.max_distance().max(self.slack) + LOST
    }

    pub fn advance(
        &mut self,
        settings: &FlightSettings,
        controls: FlightInput,
        level: Quat,
        limits: &FlightLimits,
        dt: f32,
    ) -> Pose {
        let damping = Damping::new(settings.half_life(), dt);
        if controls.notches != 0.0 {
            let (low, high) = ordered(settings.min_fov(), settings.max_fov());
            self.fov_goal = (self.fov_goal * NOTCH.powf(controls.notches))
                .clamp(low.to_radians(), high.to_radians());
        }
        let last_fov = self.fov;
        self.fov = damping.approach(self.fov, self.fov_goal);
        self.bank *=
            angles::offset_rotation(Vec3::z() * controls.roll * settings.roll_speed() * dt);
        self.bank.renormalize_fast();

        let FlightInput { travel, .. } = controls;
        let direction = level * self.bank * Vec3::new(-travel.x, travel.y, travel.z);
        let wanted = direction * settings.speed();
        let step = wanted * dt + damping.lag_after(Vec3::zeros(), (self.velocity - wanted) * dt);
        self.velocity = wanted + ((self.velocity - wanted) * damping.keep).map(settle);

        let from_tether = self.position - limits.tether;
        self.slack = self.slack.min(from_tether.norm());
        let reach = settings.max_distance().max(self.slack);
        let is_held = (from_tether + step).norm() > reach;
        let goal = if is_held {
            limits.tether + (from_tether + step).cap_magnitude(reach)
        } else {
            self.position + step
        };
        if !*settings.collide {
            self.position = goal;
        } else if goal != self.position || self.fov > last_fov {
            let radius = limits.lens.near_radius(self.fov) + MARGIN;
            match collide_and_slide::slide(&limits.probe, self.position, goal, radius) {
                Some(position) => self.position = position,
                // There is no room for a wider view.
                None => (self.fov, self.fov_goal) = (last_fov, self.fov_goal.min(last_fov)),
            }
        }
        Pose { position: self.position, rotation: level * self.bank }
    }
}
