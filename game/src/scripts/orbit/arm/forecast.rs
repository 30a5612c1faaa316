//! Looks ahead for obstacles, so that the arm can ease in before they arrive.
//!
//! A plan is a few deadlines: be no longer than this, by then. Passing obstacles set none.

use super::path::{Path, NEGLIGIBLE};
use super::{reach::SKIN, stance::Drift, Present};
use crate::motion::damp::{settle, Damp};
use crate::motion::{Vec2, Vec3};
use crate::settings::orbit::CollisionSettings;

/// Seconds between plans. It is a time, so the cost and the result don't depend on the tick rate.
pub(super) const INTERVAL: f32 = 1.0 / 12.0 - 1e-4;
/// Degrees a second. A turn that has sped up by this much can't wait for the next plan.
const QUICKENING: f32 = 40.0;
const STEPS: usize = 3;
/// Seconds by which the arm aims to be early.
const SAFETY: f32 = 0.05;
/// Seconds that even a small move takes, so that it is gentle.
const GENTLEST: f32 = 0.22;
/// The share of the top speed that a plan counts on. The rest is for catching up.
const PLANNED_SPEED: f32 = 0.8;
/// Degrees. No turn is expected to go on for longer.
const LONGEST_TURN: f32 = 100.0;
/// Seconds. Evens out a mouse that reports less often than the game ticks.
const RATE_HALF_LIFE: f32 = 0.02;
/// Metres. While the eye keeps this close to a way that was found clear, only the new end is searched.
const ON_COURSE: f32 = 0.3;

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
    /// Where the last plan expected the eye, and how many seconds ahead, if it met nothing.
    clear_way: Option<(Vec3, f32)>,
    /// Seconds since the last plan, if there is one.
    age: Option<f32>,
    planned_rate: f32,
    turn_rate: Vec2,
}

impl Forecast {
    /// Lets time pass, and says whether a new plan is due.
    pub fn advance(&mut self, settings: &CollisionSettings, drift: Drift, dt: f32) -> bool {
        let keep = Damp::new(RATE_HALF_LIFE, dt).keep;
        self.turn_rate = (drift.turn_rate + (self.turn_rate - drift.turn_rate) * keep).map(settle);
        self.deadlines.iter_mut().flatten().for_each(|deadline| deadline.time -= dt);
        self.age = self.age.map(|age| age + dt);
        if (Drift { turn_rate: self.turn_rate, ..drift }).is_still() || settings.look_ahead() == 0.0
        {
            *self = Self { turn_rate: self.turn_rate, ..Self::default() };
            return false;
        }
        self.age.is_none_or(|age| age >= INTERVAL)
            || self.turn_rate.norm() > self.planned_rate + QUICKENING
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

    pub(super) fn plan(&mut self, now: &Present, drift: Drift) {
        let drift = Drift { turn_rate: self.turn_rate, ..drift };
        let horizon =
            now.settings.look_ahead().min(LONGEST_TURN / drift.turn_rate.norm().max(1e-6));
        let is_pulled_in = now.length < now.free - 2.0 * now.root.radius;
        let is_short = now.length < now.stance.length - 2.0 * now.root.radius;
        let path = Path::new(
            now,
            drift,
            if is_short { horizon.max(now.settings.hold()) } else { horizon },
        );
        // From behind one obstacle, the only way in is a cut: only what hits the eye matters there.
        let is_behind = now.length > now.free + NEGLIGIBLE;
        let (span, mut length) = (horizon / STEPS as f32, now.length.max(now.free));
        let was_clear = self.clear_way.is_some();
        let is_on_course = self.clear_way.zip(self.age).is_some_and(|((expected, ahead), age)| {
            ahead - age >= horizon - span
                && (path.eye(&path.at(ahead - age), length) - expected).norm() < ON_COURSE
        });
        *self = Self {
            age: Some(0.0),
            planned_rate: self.turn_rate.norm(),
            holds: is_short && path.meets_more(is_pulled_in),
            turn_rate: self.turn_rate,
            ..Self::default()
        };

        let first = if is_on_course { STEPS - 1 } else { 0 };
        let (mut last, mut is_clear) = (path.at(span * first as f32), !is_behind);
        for (step, slots) in self.deadlines.chunks_mut(2).enumerate().skip(first) {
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
                // What hides the head for long is sure to cross the end of some plan.
                let obstacle = path.obstacle(&next, length, !was_clear || step == STEPS - 1);
                obstacle.and_then(|point| {
                    let middle = start + span / 2.0;
                    let is_wide = |time_left| {
                        is_pulled_in || path.is_wide(&last, &next, point, span, time_left)
                    };
                    is_wide(middle).then_some(())?;
                    let is_new = path.obstacle(&path.at(middle), length, true).is_none();
                    if is_new {
                        Some(middle)
                    } else {
                        is_wide(0.0).then_some(start)
                    }
                })
            };
            if let Some(arrival) = arrival {
                is_clear = false;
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
        self.clear_way = is_clear.then(|| (path.eye(&last, length), horizon));
    }
}
