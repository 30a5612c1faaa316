//! The orbit's spring arm, which keeps the camera out of walls and the player in sight. It
//! shortens, and it slides to the side.
//!
//! Its state is the camera's offset from where the orbit alone would put it, in the view's axes, so
//! turning and walking are never slowed. Each position is checked to be clear, by a sweep from the
//! last one or from the head. In this folder, `eye` is the camera's position, and the boom is the
//! straight line back from the shoulder.

mod forecast;
pub(crate) mod ideal;
mod length;
mod root;
mod route;
mod sight;

use self::forecast::{Forecast, TurnRate};
use self::ideal::{ArmMotion, IdealArm, SolvedArm};
use self::root::{ArmRoot, ProbeRadii};
use self::{length::ArmLength, route::ArmRoute, sight::HeadTrail};
use crate::collision::collide_and_slide;
use crate::math::project_on_plane;
use crate::runtime::prelude::*;
use crate::settings::orbit::CollisionSettings;

/// Fractions of the top speed, for moves to the side: easing, stepping into sight, and following
/// the trail. The last two are urgent, as the player is hidden.
const EASING_SPEED: f32 = 0.4;
const PEEKING_SPEED: f32 = 0.7;
const TRAILING_SPEED: f32 = 0.6;
/// A move to the side is more noticeable than one along the boom, so its half-life is this much
/// longer.
const SIDE_HALF_LIVES: f32 = 1.2;
/// While the camera may not leave the boom, as in aiming, the crosshair must come to rest quickly.
const AIMED_HALF_LIVES: f32 = 0.25;
/// Below this fraction of its length, the arm drops the follow lag, which would take the player off
/// the screen.
const TOO_SHORT_FOR_LAG: f32 = 0.2;
/// Keeps a time that ends exactly on a tick on one side of it.
const TIME_SLACK: f32 = 1e-4;

/// What the arm has to work with.
#[derive(Clone, Copy)]
pub(crate) struct ArmInput<'a> {
    pub settings: &'a CollisionSettings,
    pub probe: Probe<'a>,
    /// Metres from the eye to a corner of the near plane.
    pub near_radius: f32,
    /// Metres that the eye may leave the boom.
    pub slide: f32,
    pub motion: ArmMotion,
}

impl ArmInput<'_> {
    fn radii(&self) -> ProbeRadii {
        ProbeRadii::new(self.settings.radius(), self.near_radius)
    }

    /// Whether the player walks or turns, so that obstacles come and go.
    fn is_player_moving(&self) -> bool {
        !self.motion.is_still(self.settings.radius())
    }
}

/// The arm's place in the level, in this tick.
struct ArmSurroundings<'a> {
    input: ArmInput<'a>,
    ideal: &'a IdealArm,
    root: ArmRoot,
    route: ArmRoute,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Arm {
    eye: Option<Vec3>,
    length: ArmLength,
    /// From the boom to the eye, in the view's axes.
    aside: Vec3,
    shoulder: f32,
    is_centred: bool,
    hidden_time: f32,
    turning: TurnRate,
    trail: HeadTrail,
}

impl Arm {
    pub fn advance(&mut self, mut input: ArmInput, ideal: &IdealArm, dt: f32) -> SolvedArm {
        if !*input.settings.enabled {
            self.eye = None;
            return SolvedArm::unobstructed(ideal, input.radii().roomy);
        }
        input.motion.turn_rate = self.turning.expect(input.motion.turn_rate, dt);
        let root = ArmRoot::find(&input.probe, ideal, input.radii());
        let route = ArmRoute::find(&input, ideal, root, self.is_centred);
        self.is_centred = route.is_centred;
        self.follow_shoulder(ideal.shoulder);
        self.trail.advance(root.anchor, input.motion.carried, root.radius);

        // In a gap that is too narrow for the near plane, the camera cuts and doesn't ease.
        let last_eye = self.eye.filter(|_| root.radius >= input.radii().tight);
        let here = ArmSurroundings { input, ideal, root, route };
        let slid = last_eye.and_then(|last_eye| {
            self.length.zoom(ideal.length);
            let forecast = Forecast::new(&here, self.length.now, self.goal(ideal));
            self.length.advance(&input, forecast, dt);
            self.ease_aside(&here, forecast, dt);
            let eye = self.travel(&here, last_eye + input.motion.carried, dt)?;
            self.keeps_sight(&here, eye, dt).then_some(eye)
        });
        let most = if last_eye.is_some() { self.length.now } else { ideal.length };
        let eye = slid.unwrap_or_else(|| self.cut(&here, most));
        self.eye = Some(eye);
        let (length, hit) = (self.length.now, route.hit.map(|hit| hit.point));
        SolvedArm { ideal: *ideal, anchor: root.anchor, eye, length, radius: root.radius, hit }
    }

    pub fn shift_origin(&mut self, by: Vec3) {
        self.eye.iter_mut().for_each(|eye| *eye += by);
        self.trail.shift(by);
    }

    fn goal(&self, ideal: &IdealArm) -> Vec3 {
        ideal.free_eye(self.length.now) + ideal.rotation() * self.aside
    }

    /// If the shoulder moves in the direction that the camera was pushed, it absorbs that push.
    fn follow_shoulder(&mut self, shoulder: f32) {
        let leftward = std::mem::replace(&mut self.shoulder, shoulder) - shoulder;
        self.aside.x -= leftward.clamp(self.aside.x.min(0.0), self.aside.x.max(0.0));
    }

    fn ease_aside(&mut self, here: &ArmSurroundings, forecast: Forecast, dt: f32) {
        let ArmSurroundings { input, ideal, root, route } = here;
        let (view, stride) = (ideal.rotation(), input.settings.max_speed() * dt);
        let may_peek = self.length.now > route.length && input.slide > 0.0;
        let peek =
            may_peek.then(|| sight::step_to_sight(&input.probe, *root, self.goal(ideal), view));
        if let Some(step) = peek.flatten() {
            self.aside += step.cap_magnitude(stride * PEEKING_SPEED);
            return;
        }
        if forecast.is_in_row && self.aside.norm() < ideal.offset.norm() + root.radius {
            return;
        }
        let shortness = (1.0 - self.length.now / (ideal.length * TOO_SHORT_FOR_LAG)).max(0.0);
        let dropped_offset = match (route.is_centred, forecast.is_centring) {
            (true, _) => Vec3::zeros(),
            (false, true) => ideal.offset,
            (false, false) => ideal.shift * shortness,
        };
        let goal = view.inverse() * (route.aside(self.length.now) - dropped_offset * root.side);
        let softness = if input.slide > 0.0 { SIDE_HALF_LIVES } else { AIMED_HALF_LIVES };
        let keep = Damping::new(input.settings.return_half_life() * softness, dt).keep;
        let eased = goal + ((self.aside - goal) * keep).map(settle);
        let (step, most) = (eased - self.aside, stride * EASING_SPEED);
        self.aside =
            if step.norm() <= most { eased } else { self.aside + step.cap_magnitude(most) };
    }

    /// Moves the camera as near to its goal as it can. `None` if it is dragged too far off the
    /// boom, and must cut.
    fn travel(&mut self, here: &ArmSurroundings, last_eye: Vec3, dt: f32) -> Option<Vec3> {
        let ArmSurroundings { input, ideal, root, route } = here;
        let (probe, skin, eased) = (&input.probe, input.radii().skin, self.goal(ideal));
        let off_route = (eased - route.point(ideal, self.length.now)).norm();
        let is_lost =
            self.hidden_time > 0.0 && (self.length.now > route.length || off_route > root.radius);
        let trail_point =
            (is_lost && input.slide > 0.0).then(|| self.trail.newest_in_sight(probe, last_eye));
        let pull = input.settings.max_speed() * dt * TRAILING_SPEED;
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
        if eye == eased {
            return Some(eye);
        }
        self.length.now =
            (self.length.now + (eye - eased).dot(&ideal.back)).clamp(0.0, ideal.length);
        self.aside = ideal.rotation().inverse() * (eye - ideal.free_eye(self.length.now));
        (project_on_plane(eye - route.point(ideal, 0.0), ideal.back).norm() < input.slide)
            .then_some(eye)
    }

    /// Returns false once the head has been occluded for the grace time.
    fn keeps_sight(&mut self, here: &ArmSurroundings, eye: Vec3, dt: f32) -> bool {
        let is_hidden = here.input.probe.ray_to(here.root.anchor, eye).is_some();
        self.hidden_time = if is_hidden { self.hidden_time + dt } else { 0.0 };
        !is_hidden || self.hidden_time < here.input.settings.grace() - TIME_SLACK
    }

    /// Puts the eye on the route at once, in front of even a thin obstacle.
    fn cut(&mut self, here: &ArmSurroundings, most: f32) -> Vec3 {
        let ArmSurroundings { input, ideal, root, .. } = here;
        let at_rest = ArmInput { motion: ArmMotion::default(), ..*input };
        let route = ArmRoute::find(&at_rest, ideal, *root, self.is_centred);
        let length = route.length.min(most);
        (self.length, self.hidden_time) = (ArmLength::at(length, ideal.length), 0.0);
        (self.aside, self.is_centred) =
            (ideal.rotation().inverse() * route.aside(length), route.is_centred);
        root.room_for(&input.probe, route.point(ideal, length), self.eye, input.radii())
    }
}
