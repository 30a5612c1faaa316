//! Predicts collisions along the player's walk, turn and fall, so that the arm can ease in before an
//! obstacle arrives.

use super::{ideal::IdealArm, momentum::Deadline, root::ArmRoot, route::ArmRoute};
use super::{ArmInput, ArmSurroundings};
use crate::prelude::*;

/// The times to predict, as fractions of the look-ahead. The near future is more certain, so it
/// gets more of them.
const TIMES: [f32; 3] = [0.2, 0.55, 1.0];
/// A mouse turn that is speeding up is expected to gain this many times as much speed again.
const QUICKENING: f32 = 6.0;
/// Degrees. No turn is predicted further than this.
const LONGEST_TURN: f32 = 90.0;
/// Degrees of a turn, over which the camera's path is near enough to a straight line.
const STRAIGHT_TURN: f32 = 45.0;
/// A camera that swings round at this fraction of the top speed has no time to slide.
const SLIDING_SWING: f32 = 0.8;
/// In radii of the probe: how far it comes in for whatever a fall would hit it with.
const FALL_DODGE: f32 = 4.0;
/// The cosine of the steepest slope that counts as a floor or a roof.
const LEVEL: f32 = 0.9;
/// Seconds that the arm has, to clear what is in the way already. A zoom is expected to last as long.
const SOON: f32 = 0.2;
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

pub(super) struct Forecast {
    /// For now, for each of the fixed times, and for the moment of an impact.
    pub deadlines: [Deadline; TIMES.len() + 2],
    /// The shortest length that is coming.
    pub least: f32,
    /// Whether the player walks along a row of obstacles, so that the arm should stay as it is.
    pub is_in_row: bool,
    /// The collider that makes it shorter than it has to be now.
    pub blocker: NodeHandle,
}

impl Forecast {
    /// For an arm that extends at a `speed`, in metres a second.
    pub fn new(here: &ArmSurroundings, speed: f32) -> Self {
        let ArmSurroundings { input, ideal, route, length, .. } = here;
        let mut forecast = Self {
            deadlines: Default::default(),
            least: route.length,
            is_in_row: *length < ideal.length - input.radii().skin && is_in_row(here),
            blocker: NodeHandle::NONE,
        };
        // An arm that doesn't look ahead has had no warning, and must make up for that.
        let soon = SOON.min(input.settings.look_ahead());
        forecast.deadlines[0] = deadline(here, speed, soon, ideal, route);
        if forecast.is_in_row {
            forecast.least = route.length.min(length.max(ideal.length * LEAST_IN_ROW));
        }
        let predicted = PredictedMotion::of(here);
        if predicted.horizon > 0.0 && (input.is_player_moving() || predicted.fall != 0.0) {
            forecast.look_along(here, &predicted, speed);
        }
        forecast
    }

    fn look_along(&mut self, here: &ArmSurroundings, predicted: &PredictedMotion, speed: f32) {
        let ArmSurroundings { input, ideal, root, length, .. } = here;
        let impact = predicted.time_to_impact(here);
        if impact.is_some() && predicted.fall != 0.0 {
            // There is no time to slide round a beam, so it comes in until its path is clear.
            self.least = (length - root.radius * FALL_DODGE).clamp(0.0, self.least);
            self.deadlines[0].time = 0.0;
            self.deadlines[0].shift.z = ideal.length - self.least;
        }
        let input = ArmInput { slide: slide_in_time(here), ..*input };
        let times = TIMES.map(|fraction| fraction * predicted.horizon).into_iter().chain(impact);
        for (time, slot) in times.zip(&mut self.deadlines[1..]) {
            let arm = predicted.arm_at(here, time);
            let root = ArmRoot::find(&input.probe, &arm, input.radii());
            let route = ArmRoute::find(&input, &arm, root, here.route.is_centred);
            *slot = deadline(here, speed, time, &arm, &route);
            if route.length < self.least {
                self.least = route.length;
                self.blocker = route.blocker;
            }
        }
    }
}

/// The shift that puts the camera on the `route` of an `arm`, which is `time` seconds off.
fn deadline(
    here: &ArmSurroundings,
    speed: f32,
    time: f32,
    arm: &IdealArm,
    route: &ArmRoute,
) -> Deadline {
    let length_then = (here.length + speed * time).clamp(0.0, route.length);
    let across = arm.shift_to(route.point(arm, length_then)).xy();
    let along = arm.shift_to(route.point(arm, route.length)).z;
    Deadline { time, shift: across.push(along) + here.lag_shift }
}

/// Metres that the camera can slide along a wall, at the speed at which it swings.
fn slide_in_time(here: &ArmSurroundings) -> f32 {
    let ArmSurroundings { input, ideal, route, length, .. } = here;
    // A floor or a roof is the same all the way round, so the slide along it lasts.
    if route.hit.is_some_and(|hit| hit.normal.dot(&ideal.up()).abs() > LEVEL) {
        return input.slide;
    }
    let swing = input.motion.turn_rate.norm().to_radians() * length;
    let too_fast = input.settings.max_speed() * SLIDING_SWING;
    input.slide * (1.0 - swing / too_fast).clamp(0.01, 1.0)
}

/// How the player is expected to go on.
struct PredictedMotion {
    /// Seconds to look ahead.
    horizon: f32,
    /// Seconds until they meet a wall.
    walk_time: f32,
    /// Metres that they will rise, or fall if it is negative.
    fall: f32,
}

impl PredictedMotion {
    fn of(here: &ArmSurroundings) -> Self {
        let horizon = here.input.settings.look_ahead();
        Self { horizon, walk_time: walk_time(here, horizon), fall: fall(here, horizon) }
    }

    /// The ideal arm, `time` seconds from now.
    fn arm_at(&self, here: &ArmSurroundings, time: f32) -> IdealArm {
        let ArmSurroundings { input, ideal, root, zoom_speed, .. } = here;
        let motion = input.motion;
        let mut angles = ideal.angles + (motion.turn_rate * time).cap_magnitude(LONGEST_TURN);
        angles.y = angles.y.clamp(motion.pitch_limits.0, motion.pitch_limits.1);
        let walk = motion.velocity * time.min(self.walk_time);
        let climb = (motion.climb * time).clamp(-self.fall.abs(), self.fall.abs());
        let mut arm = ideal.turned_to(angles);
        arm.pivot = root.anchor + walk + ideal.up() * climb;
        arm.length += zoom_speed * time.min(SOON);
        arm
    }

    /// Seconds until the camera is level with the first thing that it runs into. The fixed times
    /// would miss a beam or a pillar that passes between two of them.
    fn time_to_impact(&self, here: &ArmSurroundings) -> Option<f32> {
        let ArmSurroundings { input, root, eye, length, .. } = here;
        let span = self.horizon.min(STRAIGHT_TURN / input.motion.turn_rate.norm());
        let eye_at = |time: f32| self.arm_at(here, time).free_eye(*length);
        let path = eye_at(span) - eye_at(0.0);
        let radius = root.radius - 2.0 * input.radii().skin;
        let hit = input.probe.sweep_to(*eye, eye + path, radius)?;
        let fraction = (hit.point - eye).dot(&path) / path.norm_squared();
        (hit.normal.dot(&path) < 0.0).then_some(fraction.clamp(0.0, 1.0) * span)
    }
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
fn is_in_row(here: &ArmSurroundings) -> bool {
    let ArmSurroundings { input, ideal, root, eye, .. } = *here;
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
