//! Moves the camera from its last position towards the route, at a limited speed and round whatever
//! is in the way.

use super::{forecast::Forecast, ideal::IdealArm, route, Arm, ArmInput, ArmSurroundings};
use crate::{physics::collide_and_slide, prelude::*};

/// Fractions of the top speed, for moves to the side: easing, stepping into sight, and following
/// the trail. The last two are urgent, as the player is hidden.
const EASING_SPEED: f32 = 0.4;
const PEEKING_SPEED: f32 = 0.7;
const TRAILING_SPEED: f32 = 0.6;
/// A move to the side is more noticeable than one along the boom, so its half-life is this much
/// longer.
const SIDE_HALF_LIVES: f32 = 1.2;
/// While aiming, or if the camera may not leave the boom, the crosshair must come to rest quickly.
const AIMED_HALF_LIVES: f32 = 0.25;
/// The fraction of the top speed that a move along the boom and one across it may add up to.
const COMBINED_SPEED: f32 = 1.2;
/// In radii of the probe: a snagged camera that is this far off its route follows the trail.
const SNAGGED_ASIDE: f32 = 2.0;
/// Seconds at rest after which the camera only moves if that brings it nearer to its goal. In a
/// corner, easing and sliding would otherwise undo each other for ever.
const SETTLING_TIME: f32 = 0.5;
/// Keeps a time that ends exactly on a tick on one side of it.
const TIME_SLACK: f32 = 1e-4;

impl ArmInput<'_> {
    /// Metres that the eye may move across the view in this tick, at a fraction of the top speed.
    fn side_stride(&self, fraction: f32, dt: f32) -> f32 {
        self.settings.max_speed() * lerp(fraction, EASING_SPEED, self.aimed) * dt
    }
}

impl Arm {
    /// Moves the camera on from `last_eye`. `None` if it can't get anywhere good, and must cut.
    pub(super) fn ease(
        &mut self,
        here: &ArmSurroundings,
        last_eye: Vec3,
        last_dropped_lag: Vec3,
        dt: f32,
    ) -> Option<Vec3> {
        let ArmSurroundings { input, ideal, .. } = here;
        self.length.zoom(ideal.length);
        let mut forecast = Forecast::new(here, self.length.now, self.goal(ideal));
        self.status.expected = forecast.blocker;
        let before = self.shift(last_dropped_lag);
        if input.is_player_moving() && (self.is_snagged || self.hidden_time > 0.0) {
            // Extending would take it further behind the obstacle.
            forecast.least = forecast.least.min(self.length.now);
        }
        self.length.advance(here, forecast, dt);
        self.ease_aside(here, forecast, dt);
        let eye = self.travel(here, last_eye, dt)?;
        let mut eye = self.limit_speed(here, eye, self.shift(self.lag.dropped) - before, dt);
        if self.should_stay(here, last_eye, eye) {
            eye = self.move_to(ideal, last_eye);
        }
        self.keeps_sight(here, eye, dt).then_some(eye)
    }

    /// Takes back the shortening that makes this tick's `step` too long. The move across the view
    /// stays, as it is the more urgent.
    fn limit_speed(&mut self, here: &ArmSurroundings, eye: Vec3, step: Vec3, dt: f32) -> Vec3 {
        let ArmSurroundings { input, ideal, root, .. } = here;
        let stride = input.settings.max_speed() * COMBINED_SPEED * dt;
        let allowed = (stride * stride - step.xy().norm_squared()).max(0.0).sqrt();
        let slower = eye + ideal.back * (step.z - allowed);
        let radius = root.radius - input.radii().skin;
        let can_slow = allowed > 0.0
            && step.z > allowed
            && input.probe.sweep_to(eye, slower, radius).is_none();
        if can_slow {
            self.move_to(ideal, slower)
        } else {
            eye
        }
    }

    /// How far collision has moved the camera, in the view's axes, but for the arm's full length.
    fn shift(&self, dropped_lag: Vec3) -> Vec3 {
        self.aside + dropped_lag - Vec3::z() * self.length.now
    }

    fn goal(&self, ideal: &IdealArm) -> Vec3 {
        ideal.free_eye(self.length.now) + ideal.rotation() * self.aside
    }

    fn ease_aside(&mut self, here: &ArmSurroundings, forecast: Forecast, dt: f32) {
        let ArmSurroundings { input, ideal, root, route } = here;
        let view = ideal.rotation();
        let may_peek = self.length.now > route.length && input.slide > 0.0;
        let peek =
            may_peek.then(|| route::step_to_sight(&input.probe, *root, self.goal(ideal), view));
        if let Some(step) = peek.flatten() {
            self.aside += step.cap_magnitude(input.side_stride(PEEKING_SPEED, dt));
            return;
        }
        if forecast.is_in_row && self.aside.norm() < ideal.offset.norm() + root.radius {
            return;
        }
        let early_tuck = ideal.offset * (route.side - forecast.side).max(0.0);
        let goal = view.inverse() * (route.aside(self.length.now) - early_tuck);
        let haste = if input.slide > 0.0 { input.aimed } else { 1.0 };
        let softness = lerp(SIDE_HALF_LIVES, AIMED_HALF_LIVES, haste);
        let keep = Damping::new(input.settings.return_half_life() * softness, dt).keep;
        let eased = goal + ((self.aside - goal) * keep).map(settle);
        let step = eased - self.aside;
        let most = input.side_stride(EASING_SPEED, dt);
        self.aside =
            if step.norm() <= most { eased } else { self.aside + step.cap_magnitude(most) };
    }

    /// Moves the camera as near to its goal as it can. `None` if it is dragged too far off the
    /// boom, and must cut.
    fn travel(&mut self, here: &ArmSurroundings, last_eye: Vec3, dt: f32) -> Option<Vec3> {
        let ArmSurroundings { input, ideal, root, route } = here;
        let probe = &input.probe;
        let skin = input.radii().skin;
        let eased = self.goal(ideal);
        let off_route = (eased - route.point(ideal, self.length.now)).norm();
        let is_behind = self.length.now > route.length || off_route > root.radius;
        let is_lost = (self.hidden_time > 0.0 && is_behind)
            || (self.is_snagged && off_route > root.radius * SNAGGED_ASIDE);
        let trail_point =
            (is_lost && input.slide > 0.0).then(|| self.trail.newest_in_sight(probe, last_eye));
        let pull = input.side_stride(TRAILING_SPEED, dt);
        let goal = trail_point
            .flatten()
            .map_or(eased, |trail| eased + (trail - eased).cap_magnitude(pull));

        // The route runs right along walls, where a ball of the full size would graze them.
        let radius = if off_route < skin { root.radius - skin } else { root.radius };
        let is_clear = |from: Vec3| probe.sweep_to(from, goal, radius).is_none();
        let is_reached = is_clear(last_eye) || is_clear(root.anchor);
        let eye = if is_reached {
            goal
        } else {
            collide_and_slide::slide(probe, last_eye, goal, radius)?
        };
        self.is_snagged = !is_reached;
        if eye == eased {
            return Some(eye);
        }
        self.move_to(ideal, eye);
        (project_on_plane(eye - route.point(ideal, 0.0), ideal.back).norm() < input.slide)
            .then_some(eye)
    }

    /// Takes a position as the arm's state, and returns it.
    fn move_to(&mut self, ideal: &IdealArm, eye: Vec3) -> Vec3 {
        let longer = (eye - self.goal(ideal)).dot(&ideal.back);
        self.length.now = (self.length.now + longer).clamp(0.0, ideal.length);
        self.aside = ideal.rotation().inverse() * (eye - ideal.free_eye(self.length.now));
        eye
    }

    /// Whether a camera at rest has a good position, which a move to `eye` would not improve on.
    fn should_stay(&self, here: &ArmSurroundings, last_eye: Vec3, eye: Vec3) -> bool {
        let ArmSurroundings { input, ideal, root, route } = here;
        if self.rest.time < SETTLING_TIME || eye == last_eye {
            return false;
        }
        let probe = &input.probe;
        let end = route.point(ideal, route.length);
        let sees_head = |from: Vec3| probe.ray_to(root.anchor, from).is_none();
        let is_better = (eye - end).norm() < (last_eye - end).norm() && sees_head(eye);
        let radius = root.radius - 2.0 * input.radii().skin;
        !is_better && sees_head(last_eye) && probe.sweep_to(last_eye, last_eye, radius).is_none()
    }

    /// Returns false once the head has been occluded for the grace time, or has fallen off the screen.
    fn keeps_sight(&mut self, here: &ArmSurroundings, eye: Vec3, dt: f32) -> bool {
        let is_hidden = here.input.probe.ray_to(here.root.anchor, eye).is_some();
        self.hidden_time = if is_hidden { self.hidden_time + dt } else { 0.0 };
        // A relocated target may be in another room, which the camera can't slide into.
        let grace = if here.input.motion.was_relocated { 0.0 } else { here.input.settings.grace() };
        let head = here.ideal.rotation().inverse() * (here.root.anchor - eye);
        let is_left_behind =
            here.input.is_player_falling() && head.y.abs() > head.z * here.input.tan_half_fov;
        !is_left_behind && (!is_hidden || self.hidden_time < grace - TIME_SLACK)
    }
}
