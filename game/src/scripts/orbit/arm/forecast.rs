//! Looks along the player's walk and turn, so that the arm can ease in before an obstacle arrives.

use super::{root::Root, route::Route, Present};
use crate::motion::damp::{settle, Damp};
use crate::motion::{across, Vec2, Vec3};

/// Shares of the time to look ahead. The near future is surer, so it gets more of them.
const TIMES: [f32; 3] = [0.2, 0.55, 1.0];
/// A stroke of the mouse that is gathering speed is expected to gain this many times as much again.
const QUICKENING: f32 = 4.0;
/// Degrees. No turn is expected to go on for longer.
const LONGEST_TURN: f32 = 85.0;
/// The share of the top speed that a plan counts on. The rest is for what it gets wrong.
const PLANNED_SPEED: f32 = 0.3;
/// The share of a walk that must be across the view, for obstacles to pass as a row.
const SIDEWAYS: f32 = 0.9;
/// The share of its length that the arm wins back even in a row, to get out of the player's hair.
const LEAST_IN_ROW: f32 = 0.22;
/// In radii of the probe: how far the player is expected to keep from a wall.
const BODY: f32 = 1.6;
/// Seconds. Evens out a mouse that reports less often than the game ticks.
const RATE_HALF_LIFE: f32 = 0.02;

/// The player's rate of turn, smoothed.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Turning(Vec2);

impl Turning {
    /// The rate to plan for.
    pub fn expect(&mut self, rate: Vec2, dt: f32) -> Vec2 {
        self.0 = (rate + (self.0 - rate) * Damp::new(RATE_HALF_LIFE, dt).keep).map(settle);
        let change = rate - self.0;
        self.0 + change * if change.dot(&self.0) > 0.0 { QUICKENING } else { 1.0 }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Forecast {
    /// The longest arm that can still get in on time.
    pub in_time: f32,
    /// The shortest that the arm will have to be. Going out beyond it would only pump.
    pub least: f32,
    /// Whether the way ahead is better from the middle than from the shoulder.
    pub is_centring: bool,
    /// Whether the eye is in front of a row of obstacles, where it had best hold still.
    pub is_in_row: bool,
}

impl Forecast {
    /// `length` and `eye` are the arm's, before it has moved.
    pub fn new(now: &Present, length: f32, eye: Vec3) -> Self {
        let Present { around, stance, root, route } = now;
        let mut forecast = Self {
            in_time: route.length,
            least: route.length,
            is_centring: false,
            is_in_row: false,
        };
        let (drift, horizon) = (around.drift, around.settings.look_ahead());
        forecast.is_in_row = length < stance.length && is_in_row(now, eye);
        if forecast.is_in_row {
            forecast.least = route.length.min(length.max(stance.length * LEAST_IN_ROW));
        }
        if !around.is_passing() || horizon == 0.0 {
            return forecast;
        }
        let walk_time = walk_time(now, horizon);
        for share in TIMES {
            let time = share * horizon;
            let turn = (drift.turn_rate * time).cap_magnitude(LONGEST_TURN);
            let mut angles = stance.angles + turn;
            angles.y = angles.y.clamp(drift.pitch_limits.0, drift.pitch_limits.1);
            let mut then = stance.turned_to(angles);
            then.pivot = root.anchor + drift.velocity * time.min(walk_time);
            let root = Root::find(&around.probe, &then, around.radii());
            let route = Route::find(around, &then, root, route.is_centred);
            let pace = around.settings.max_speed() * PLANNED_SPEED;
            forecast.in_time = forecast.in_time.min(route.length + pace * time);
            forecast.least = forecast.least.min(route.length);
            forecast.is_centring |= route.is_centred && share == TIMES[0];
        }
        forecast
    }
}

/// Seconds until the player meets a wall, up to `horizon`.
fn walk_time(Present { around, root, .. }: &Present, horizon: f32) -> f32 {
    let (speed, margin) = (around.drift.velocity.norm(), BODY * root.radius);
    let Some(way) = around.drift.velocity.try_normalize(1e-6) else { return horizon };
    around.probe.ray(root.anchor, way, speed * horizon + margin).map_or(horizon, |wall| {
        (wall.distance - margin / wall.normal.dot(&way).abs().max(0.1)).max(0.0) / speed
    })
}

/// Whether walking sideways, for the time to hold, keeps or brings an obstacle just behind the eye.
fn is_in_row(now: &Present, eye: Vec3) -> bool {
    let Present { around, stance, root, .. } = now;
    let (hold, velocity) = (around.settings.hold(), around.drift.velocity);
    let sideways = across(velocity, stance.flat_back());
    if !around.is_passing() || hold == 0.0 || sideways.norm() <= velocity.norm() * SIDEWAYS {
        return false;
    }
    let far = sideways.norm() * walk_time(now, hold).min(hold) + 2.0 * root.radius;
    let (way, depth) = (sideways.normalize() * far, stance.back * 2.5 * root.radius);
    around.probe.ray_to(eye, eye + depth).is_some()
        || around.probe.ray_to(eye + depth, eye + depth + way).is_some()
}
