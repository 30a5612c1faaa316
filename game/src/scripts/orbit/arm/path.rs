//! Where the arm is heading, and what it would meet there.

use super::reach::{Root, SKIN};
use super::stance::{Drift, Stance};
use super::Present;
use crate::motion::{across, Vec3};

/// Metres that the player is expected to keep from a wall, beyond the probe.
const BODY_MARGIN: f32 = 0.12;
const WIDTH_RAYS: usize = 4;
/// Metres. A smaller dip isn't worth planning for.
pub(super) const NEGLIGIBLE: f32 = 0.03;

/// Where the arm goes if the player keeps doing the same.
pub(super) struct Path<'a> {
    now: &'a Present<'a>,
    drift: Drift,
    /// Seconds until the player meets a wall.
    walk_time: f32,
}

impl<'a> Path<'a> {
    pub fn new(now: &'a Present<'a>, drift: Drift, horizon: f32) -> Self {
        let (speed, Root { anchor, radius, .. }) = (drift.velocity.norm(), now.root);
        let wall = (speed > 0.1).then(|| {
            now.probe.ray(anchor, drift.velocity / speed, speed * horizon + radius + BODY_MARGIN)
        });
        let walk_time = wall.flatten().map_or(horizon, |wall| {
            let slant = (wall.normal.dot(&drift.velocity).abs() / speed).max(0.1);
            (wall.distance - (radius + BODY_MARGIN) / slant).max(0.0) / speed
        });
        Self { now, drift, walk_time }
    }

    pub fn at(&self, time: f32) -> Stance {
        let mut angles = self.now.stance.angles + self.drift.turn_rate * time;
        angles.y = angles.y.clamp(self.drift.pitch_limits.0, self.drift.pitch_limits.1);
        let mut stance = self.now.stance.turned_to(angles);
        stance.pivot = self.now.root.anchor + self.drift.velocity * time.min(self.walk_time);
        stance
    }

    pub fn eye(&self, stance: &Stance, length: f32) -> Vec3 {
        stance.eye(stance.pivot, self.now.side, length)
    }

    pub fn free_length(&self, stance: &Stance) -> f32 {
        let Present { probe, radii, side, root, .. } = *self.now;
        // The shoulder needs a search of its own only if the boom can't even start from it.
        let length = Root { anchor: stance.pivot, side, ..root }.free_length(probe, stance, side);
        if length > root.radius {
            length
        } else {
            Root::find(probe, stance, radii).free_length(probe, stance, side)
        }
    }

    /// A point on whatever blocks the boom or the sight of the head.
    pub fn obstacle(&self, stance: &Stance, length: f32, minds_sight: bool) -> Option<Vec3> {
        let Present { probe, root, .. } = self.now;
        let boom = probe.sweep(
            self.eye(stance, 0.0),
            stance.back,
            (length - NEGLIGIBLE).max(0.0),
            root.radius,
        );
        boom.or_else(|| {
            minds_sight.then(|| probe.ray_to(stance.pivot, self.eye(stance, length)))?
        })
        .map(|contact| contact.point)
    }

    /// Whether an obstacle takes longer than the grace time to pass. It is measured across the
    /// obstacle, so a thin pole is thin at any walking pace.
    pub fn is_wide(
        &self,
        last: &Stance,
        next: &Stance,
        point: Vec3,
        span: f32,
        time_left: f32,
    ) -> bool {
        let Present { probe, settings, .. } = self.now;
        let shoulder = self.eye(next, 0.0);
        let depth = (point - shoulder).dot(&next.back).max(0.0);
        let passing = across(self.eye(next, depth) - self.eye(last, depth), next.back) / span;
        // A borderline one is worth easing in for only while there is time to get in front of it.
        let is_in_time = self.now.length - depth < settings.max_speed() * time_left;
        let width = passing * settings.grace() * if is_in_time { 0.6 } else { 1.0 };

        let is_solid = |share: f32| {
            let start = point + width * share - next.back * depth;
            probe.ray(start, next.back, depth + width.norm().max(0.5)).is_some()
        };
        let run = |side: f32, most: usize| {
            (1..=most).take_while(|ray| is_solid(side * *ray as f32 / WIDTH_RAYS as f32)).count()
        };
        let ahead = run(1.0, WIDTH_RAYS);
        ahead + run(-1.0, WIDTH_RAYS - ahead) == WIDTH_RAYS
    }

    /// Whether walking on brings something to where the eye would pass on its way out.
    pub fn meets_more(&self, is_pulled_in: bool) -> bool {
        let Present { probe, stance, root, side, length, settings, .. } = *self.now;
        let sideways =
            across(self.drift.velocity, stance.flat_back()) * self.walk_time.min(settings.hold());
        if sideways.norm() < 3.0 * root.radius {
            return false;
        }
        let eye = stance.eye(root.anchor, side.min(root.side), length);
        // Start past the corner of the one being left. Still to be behind it there means that it is a wall.
        let (start, depth) =
            (eye + sideways.cap_magnitude(2.0 * root.radius), stance.back * 1.5 * root.radius);
        if probe.ray(start, stance.back, 2.5 * root.radius).is_some() {
            return is_pulled_in;
        }
        let next = probe.sweep_to(start + depth, eye + sideways + depth, root.radius - SKIN);
        next.is_some_and(|contact| is_pulled_in || contact.distance > 0.0)
    }
}
