//! Predicts collisions along the player's walk, turn and fall, so that the arm can ease in before an
//! obstacle arrives.

use super::{root::ArmRoot, route::ArmRoute, ArmInput, ArmSurroundings};
use crate::prelude::*;

/// The times to predict, as fractions of the look-ahead. The near future is more certain, so it
/// gets more of them.
const TIMES: [f32; 3] = [0.2, 0.55, 1.0];
/// A mouse turn that is speeding up is expected to gain this many times as much speed again.
const QUICKENING: f32 = 4.0;
/// Degrees. No turn is predicted further than this.
const LONGEST_TURN: f32 = 85.0;
/// Degrees of a turn, over which the camera's path is near enough to a straight line.
const STRAIGHT_TURN: f32 = 35.0;
/// A camera that swings round faster than this fraction of the top speed has no time to slide.
const SLIDING_SWING: f32 = 0.5;
/// The cosine of the steepest slope that counts as a floor or a roof.
const LEVEL: f32 = 0.9;

/// The fraction of the top speed that the forecast counts on. The rest is a reserve for its errors.
const PLANNED_SPEED: f32 = 0.3;
/// The fraction of the player's speed that must be sideways, for obstacles to count as a row, such
/// as columns.
const SIDEWAYS: f32 = 0.9;
/// The fraction of its length that the arm returns to even in a row, so that the player doesn't
/// fill the screen.
const LEAST_IN_ROW: f32 = 0.22;
/// How far the player is expected to stay from a wall, in radii of the probe.
const BODY: f32 = 1.6;
/// Seconds. Evens out a mouse that reports less often than the game ticks.
const RATE_HALF_LIFE: f32 = 0.02;

/// The player's rate of turn, smoothed.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TurnRate(Vec2);

impl TurnRate {
    /// The rate to plan for.
    pub fn expect(&mut self, rate: Vec2, dt: f32) -> Vec2 {
        self.0 = (rate + (self.0 - rate) * Damping::new(RATE_HALF_LIFE, dt).keep).map(settle);
        let change = rate - self.0;
        self.0 + change * if change.dot(&self.0) > 0.0 { QUICKENING } else { 1.0 }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Forecast {
    /// The longest that the arm can be now, and still shorten in time.
    pub in_time: f32,
    /// The shortest that the arm will have to be. Extending beyond it would only make it pump in
    /// and out.
    pub least: f32,
    /// The fraction of the shoulder offset that will be in use shortly.
    pub side: f32,
    /// Whether the camera is in front of a row of obstacles, where it should hold still.
    pub is_in_row: bool,
    /// The collider that it will have to be shortest for, if that isn't in the way yet.
    pub blocker: NodeHandle,
}

impl Forecast {
    /// `length` and `eye` are the arm's, before it has moved.
    pub fn new(here: &ArmSurroundings, length: f32, eye: Vec3) -> Self {
        let ArmSurroundings { input, ideal, root, route } = here;
        let mut forecast = Self {
            in_time: route.length,
            least: route.length,
            side: route.side,
            is_in_row: false,
            blocker: NodeHandle::NONE,
        };
        let motion = input.motion;
        let horizon = input.settings.look_ahead();
        forecast.is_in_row = length < ideal.length && is_in_row(here, eye);
        if forecast.is_in_row {
            forecast.least = route.length.min(length.max(ideal.length * LEAST_IN_ROW));
        }
        let fall = fall(here, horizon);
        if !(input.is_player_moving() || fall != 0.0) || horizon == 0.0 {
            return forecast;
        }
        let walk_time = walk_time(here, horizon);
        let travel = |time: f32| {
            motion.velocity * time.min(walk_time)
                + ideal.up() * (motion.climb * time).clamp(-fall.abs(), fall.abs())
        };
        let arm_at = |time: f32| {
            let turn = (motion.turn_rate * time).cap_magnitude(LONGEST_TURN);
            let mut angles = ideal.angles + turn;
            angles.y = angles.y.clamp(motion.pitch_limits.0, motion.pitch_limits.1);
            let mut then = ideal.turned_to(angles);
            then.pivot = root.anchor + travel(time);
            then
        };
        let span = horizon.min(STRAIGHT_TURN / motion.turn_rate.norm());
        let path = arm_at(span).free_eye(length) - arm_at(0.0).free_eye(length);
        let impact = fraction_to_impact(here, eye, path).map(|fraction| fraction * span);
        if impact.is_some() && fall != 0.0 {
            // There is no time to slide round a beam, so it comes in until its path is clear.
            forecast.in_time = forecast.in_time.min((length - root.radius * 2.0).max(0.0));
            forecast.least = forecast.in_time;
        }
        let swing = motion.turn_rate.norm().to_radians() * length / input.settings.max_speed();
        // A floor or a roof is the same all the way round, so the slide along it lasts.
        let is_level = route.hit.is_some_and(|hit| hit.normal.dot(&ideal.up()).abs() > LEVEL);
        let slide = if is_level {
            input.slide
        } else {
            input.slide * (1.0 + SLIDING_SWING - swing).clamp(0.01, 1.0)
        };
        // Aiming tucks the shoulder in slowly, so it must start earlier.
        let tuck_time = horizon * if input.is_mostly_aimed() { TIMES[1] } else { TIMES[0] };
        for time in TIMES.map(|fraction| fraction * horizon).into_iter().chain(impact) {
            let then = arm_at(time);
            let root = ArmRoot::find(&input.probe, &then, input.radii());
            let route =
                ArmRoute::find(&ArmInput { slide, ..*input }, &then, root, route.is_centred);
            let planned_speed = input.settings.max_speed() * PLANNED_SPEED;
            forecast.in_time = forecast.in_time.min(route.length + planned_speed * time);
            if route.length < forecast.least {
                forecast.least = route.length;
                forecast.blocker = route.blocker;
            }
            if time <= tuck_time && (route.is_centred || input.aimed > 0.0) {
                forecast.side = forecast.side.min(route.side);
            }
        }
        forecast
    }
}

/// The fraction of its `path` at which the camera is level with the first thing that it runs into.
/// The fixed times would miss a beam or a pillar that passes between two of them.
fn fraction_to_impact(here: &ArmSurroundings, eye: Vec3, path: Vec3) -> Option<f32> {
    let radius = here.root.radius - 2.0 * here.input.radii().skin;
    let hit = here.input.probe.sweep_to(eye, eye + path, radius)?;
    (hit.normal.dot(&path) < 0.0)
        .then(|| ((hit.point - eye).dot(&path) / path.norm_squared()).clamp(0.0, 1.0))
}

/// Metres that the player will rise within `horizon`, or fall if it is negative. A jump is over too
/// soon to plan for, and gives 0.
fn fall(ArmSurroundings { input, ideal, root, .. }: &ArmSurroundings, horizon: f32) -> f32 {
    let climb = input.motion.climb;
    let height = input.motion.height;
    if !input.is_player_falling() {
        return 0.0;
    }
    let far = climb.abs() * horizon;
    let margin = if climb < 0.0 { height } else { root.radius };
    let end = input.probe.ray(root.anchor, ideal.up() * climb.signum(), far + margin);
    end.map_or(far, |end| (end.distance - margin).max(0.0)).copysign(climb)
}

/// Seconds until the player meets a wall, up to `horizon`.
fn walk_time(ArmSurroundings { input, root, .. }: &ArmSurroundings, horizon: f32) -> f32 {
    let speed = input.motion.velocity.norm();
    let margin = BODY * root.radius;
    let Some(direction) = input.motion.velocity.try_normalize(1e-6) else { return horizon };
    input.probe.ray(root.anchor, direction, speed * horizon + margin).map_or(horizon, |wall| {
        (wall.distance - margin / wall.normal.dot(&direction).abs().max(0.1)).max(0.0) / speed
    })
}

/// Whether walking sideways for the `hold` time keeps or brings an obstacle just behind the camera.
fn is_in_row(here: &ArmSurroundings, eye: Vec3) -> bool {
    let ArmSurroundings { input, ideal, root, .. } = here;
    let hold = input.settings.hold();
    let velocity = input.motion.velocity;
    let sideways = project_on_plane(velocity, ideal.flat_back());
    if !input.is_player_moving() || hold == 0.0 || sideways.norm() <= velocity.norm() * SIDEWAYS {
        return false;
    }
    let far = sideways.norm() * walk_time(here, hold).min(hold) + 2.0 * root.radius;
    let direction = sideways.normalize() * far;
    let depth = ideal.back * 2.5 * root.radius;
    input.probe.ray_to(eye, eye + depth).is_some()
        || input.probe.ray_to(eye + depth, eye + depth + direction).is_some()
}
