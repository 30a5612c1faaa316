//! Looks ahead for obstacles, so that the arm can ease in before they arrive.
//!
//! A plan is a few deadlines: be no longer than this, by then. Passing obstacles set none.

use super::reach::{Radii, Root, SKIN};
use super::stance::{Drift, Stance};
use crate::motion::damp::Damp;
use crate::motion::{across, Vec2, Vec3};
use crate::scripts::orbit::tuning::CollisionSettings;
use crate::seam::probe::Probe;

/// Seconds between plans. It is a time, so the cost and the result don't depend on the tick rate.
const INTERVAL: f32 = 1.0 / 15.0 - 1e-4;
const STEPS: usize = 3;
/// Seconds by which the arm aims to be early.
const SAFETY: f32 = 0.05;
/// Seconds that even a small move takes, so that it is gentle.
const GENTLEST: f32 = 0.3;
/// The share of the top speed that a plan counts on. The rest is for catching up.
const PLANNED_SPEED: f32 = 0.8;
/// Degrees. No turn is expected to go on for longer.
const LONGEST_TURN: f32 = 100.0;
/// Seconds. Evens out a mouse that reports less often than the game ticks.
const RATE_HALF_LIFE: f32 = 0.02;
/// Metres that the player is expected to keep from a wall, beyond the probe.
const BODY_MARGIN: f32 = 0.12;
/// Metres. A smaller dip isn't worth planning for.
const NEGLIGIBLE: f32 = 0.03;

#[derive(Clone, Copy, Debug)]
struct Deadline {
    time: f32,
    length: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Forecast {
    deadlines: [Option<Deadline>; 2 * STEPS],
    /// Another obstacle of a row is on its way, so going out now would only pump.
    holds: bool,
    wait: f32,
    turn_rate: Vec2,
}

/// The arm as it is now.
#[derive(Clone, Copy)]
pub(crate) struct Present<'a> {
    pub settings: &'a CollisionSettings,
    pub probe: &'a Probe<'a>,
    pub stance: &'a Stance,
    pub root: Root,
    pub radii: Radii,
    pub side: f32,
    pub length: f32,
    /// The boom's free length.
    pub free: f32,
}

impl Forecast {
    pub fn advance(&mut self, now: &Present, drift: Drift, dt: f32) {
        let keep = Damp::new(RATE_HALF_LIFE, dt).keep;
        self.turn_rate = drift.turn_rate + (self.turn_rate - drift.turn_rate) * keep;
        self.deadlines.iter_mut().flatten().for_each(|deadline| deadline.time -= dt);
        self.wait -= dt;
        let is_still = drift.velocity.norm() < 0.1 && self.turn_rate.norm() < 2.0;
        if is_still || now.settings.look_ahead() == 0.0 {
            *self = Self { turn_rate: self.turn_rate, ..Self::default() };
        } else if self.wait <= 0.0 {
            self.plan(now, Drift { turn_rate: self.turn_rate, ..drift });
        }
    }

    /// The length that the arm should not go out beyond.
    pub fn ceiling(&self, length: f32) -> f32 {
        let start = if self.holds { length } else { f32::MAX };
        self.deadlines
            .iter()
            .flatten()
            .fold(start, |ceiling, deadline| ceiling.min(deadline.length))
    }

    /// How far to move in during this tick. Each deadline is met at an even speed, begun as late
    /// as is safe: the player may yet turn away.
    pub fn pull(&self, length: f32, max_speed: f32, dt: f32) -> f32 {
        let pulls = self.deadlines.iter().flatten().map(|deadline| {
            let (depth, time) = (length - deadline.length, deadline.time - SAFETY + dt);
            let is_due = time - dt <= GENTLEST.max(depth / (max_speed * PLANNED_SPEED));
            if is_due {
                depth * (dt / time.max(1e-6)).min(1.0)
            } else {
                0.0
            }
        });
        pulls.fold(0.0, f32::max).min(max_speed * dt)
    }

    fn plan(&mut self, now: &Present, drift: Drift) {
        let horizon =
            now.settings.look_ahead().min(LONGEST_TURN / drift.turn_rate.norm().max(1e-6));
        let is_pulled_in = now.length < now.free - 2.0 * now.root.radius;
        let path = Path::new(
            now,
            drift,
            if is_pulled_in { horizon.max(now.settings.hold()) } else { horizon },
        );
        *self = Self {
            wait: INTERVAL,
            holds: is_pulled_in && path.meets_more(),
            turn_rate: self.turn_rate,
            ..Self::default()
        };

        // From behind one obstacle, the only way in is a cut: only what hits the eye matters there.
        let is_behind = now.length > now.free + NEGLIGIBLE;
        let (span, mut length) = (horizon / STEPS as f32, now.length.max(now.free));
        let mut last = path.at(0.0);
        for (step, slots) in self.deadlines.chunks_mut(2).enumerate() {
            let (start, end) = (span * step as f32, span * (step + 1) as f32);
            let next = path.at(end);
            let way = now.probe.clear_share(
                path.eye(&last, length),
                path.eye(&next, length),
                now.root.radius - SKIN,
            );
            let arrival = if way < 1.0 {
                Some(start + span * way)
            } else if is_behind {
                None
            } else {
                path.obstacle(&next, length)
                    .filter(|point| is_pulled_in || path.is_wide(&last, &next, *point, span))
                    .map(|_| {
                        let middle = start + span / 2.0;
                        if path.obstacle(&path.at(middle), length).is_some() {
                            start
                        } else {
                            middle
                        }
                    })
            };
            if let Some(arrival) = arrival {
                let soon = arrival + (end - arrival).min(span / 3.0);
                for (slot, (time, seen)) in
                    slots.iter_mut().zip([(arrival, soon), ((soon + end) / 2.0, end)])
                {
                    let free = path.free_length(&path.at(seen));
                    if free < length - NEGLIGIBLE {
                        length = free;
                        *slot =
                            Some(Deadline { time: if way < 1.0 { time } else { arrival }, length });
                    }
                }
            }
            last = next;
        }
    }
}

/// Where the arm goes if the player keeps doing the same.
struct Path<'a> {
    now: &'a Present<'a>,
    drift: Drift,
    /// Seconds until the player meets a wall.
    walk_time: f32,
}

impl<'a> Path<'a> {
    fn new(now: &'a Present<'a>, drift: Drift, horizon: f32) -> Self {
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

    fn at(&self, time: f32) -> Stance {
        let mut angles = self.now.stance.angles + self.drift.turn_rate * time;
        angles.y = angles.y.clamp(self.drift.pitch_limits.0, self.drift.pitch_limits.1);
        let mut stance = self.now.stance.turned_to(angles);
        stance.pivot = self.now.root.anchor + self.drift.velocity * time.min(self.walk_time);
        stance
    }

    fn eye(&self, stance: &Stance, length: f32) -> Vec3 {
        stance.eye(stance.pivot, self.now.side, length)
    }

    fn free_length(&self, stance: &Stance) -> f32 {
        let Present { probe, radii, side, .. } = *self.now;
        Root::find(probe, stance, radii).free_length(probe, stance, side)
    }

    /// A point on whatever blocks the boom or the sight of the head.
    fn obstacle(&self, stance: &Stance, length: f32) -> Option<Vec3> {
        let Present { probe, root, .. } = self.now;
        let boom = probe.sweep(
            self.eye(stance, 0.0),
            stance.back,
            (length - NEGLIGIBLE).max(0.0),
            root.radius,
        );
        boom.or_else(|| probe.ray_to(stance.pivot, self.eye(stance, length)))
            .map(|contact| contact.point)
    }

    /// Whether an obstacle takes longer than the grace time to pass. It is measured across the
    /// obstacle, so a thin pole is thin at any walking pace.
    fn is_wide(&self, last: &Stance, next: &Stance, point: Vec3, span: f32) -> bool {
        let Present { probe, settings, .. } = self.now;
        let shoulder = self.eye(next, 0.0);
        let depth = (point - shoulder).dot(&next.back).max(0.0);
        let passing = across(self.eye(next, depth) - self.eye(last, depth), next.back) / span;
        let width = passing * settings.grace() * 0.8;
        let is_solid = |share: f32| {
            let start = point + width * share - next.back * depth;
            probe.ray(start, next.back, depth + width.norm().max(0.5)).is_some()
        };
        match (is_solid(-0.5), is_solid(0.5)) {
            (true, true) => true,
            (true, false) => is_solid(-1.0),
            (false, true) => is_solid(1.0),
            (false, false) => false,
        }
    }

    /// Whether walking on brings something to where the eye would pass on its way out.
    fn meets_more(&self) -> bool {
        let Present { probe, stance, root, side, length, settings, .. } = *self.now;
        let from = stance.eye(root.anchor, side.min(root.side), length + 1.5 * root.radius);
        let sideways =
            across(self.drift.velocity, stance.flat_back()) * self.walk_time.min(settings.hold());
        sideways.norm() > 0.5 && probe.sweep_to(from, from + sideways, root.radius - SKIN).is_some()
    }
}
