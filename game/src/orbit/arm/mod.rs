//! The spring arm, which keeps the camera out of walls and the player in sight. It
//! shortens, and it slides to the side. The orbit has one, and so has the collision stage of other rigs.
//!
//! Its state is the camera's offset from where the orbit alone would put it, in the view's axes, so
//! turning and walking are never slowed. Each position is checked to be clear, by a sweep from the
//! last one or from the head. In this folder, `eye` is the camera's position, and the boom is the
//! straight line back from the shoulder.
//!
//! These steps propose a position, in this order, and `easing` then moves the eye there:
//!
//! - `rest` solves the arm for the place where a standing player stopped, and adds their sway
//!   to the result.
//! - `length`'s `LagLimit` limits follow lag to what keeps the target on the screen at the
//!   arm's real length, and drops most of it in a fall past obstacles.
//! - `root` sizes the probe to hold the near plane, pushes it clear at the pivot, and sweeps it
//!   to the shoulder.
//! - `route` finds the farthest good position now. On the move, it ignores thin occluders such
//!   as poles.
//! - `forecast` finds the route at three times up to `look_ahead`, along the walk, the turn and
//!   a fall, and at the moment that the eye's own path meets something. It looks for a row of
//!   obstacles up to `hold` away.
//! - `length` shortens at up to `max_speed`, in time for the forecast. It extends by
//!   `return_half_life`, and on the move it first waits for `dwell`, unless rays to both sides
//!   show room.
//! - `route`'s `HeadTrail` steps to the side that sees an occluded head, and follows its trail.

pub(crate) mod easing;
pub(crate) mod forecast;
pub(crate) mod ideal;
pub(crate) mod length;
pub(crate) mod rest;
pub(crate) mod root;
pub(crate) mod route;
pub(crate) mod status;

use self::ideal::{ArmMotion, IdealArm, SolvedArm};
use self::length::{ArmLength, LagLimit};
use self::root::{ArmRoot, ProbeRadii};
use self::route::{ArmRoute, HeadTrail};
use self::{forecast::TurnRate, rest::RestPose, status::ArmStatus};
use crate::{orbit::settings::CollisionSettings, prelude::*};

/// The fraction of the top speed above which a player counts as falling.
const FALLING_SPEED: f32 = 0.55;

/// What the arm has to work with.
#[derive(Clone, Copy)]
pub(crate) struct ArmInput<'a> {
    pub settings: &'a CollisionSettings,
    pub is_on: bool,
    pub probe: Probe<'a>,
    /// Metres from the eye to a corner of the near plane.
    pub near_radius: f32,
    /// Metres that the eye may leave the boom.
    pub slide: f32,
    /// How far it is into aiming, from 0 to 1.
    pub aimed: f32,
    /// Half the view's height, at a depth of one metre.
    pub tan_half_fov: f32,
    pub motion: ArmMotion,
}

impl ArmInput<'_> {
    fn radii(&self) -> ProbeRadii {
        ProbeRadii::new(self.settings.radius(), self.near_radius)
    }

    fn is_mostly_aimed(&self) -> bool {
        self.aimed > 0.5
    }

    /// Whether the player falls or is launched. A jump is slower.
    fn is_player_falling(&self) -> bool {
        self.motion.climb.abs() >= self.settings.max_speed() * FALLING_SPEED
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
    rest: RestPose,
    /// Whether an obstacle kept the camera from its goal in the last tick.
    is_snagged: bool,
    lag: LagLimit,
    status: ArmStatus,
}

impl Arm {
    pub fn advance(&mut self, mut input: ArmInput, ideal: &IdealArm, dt: f32) -> SolvedArm {
        if !input.is_on {
            self.eye = None;
            self.status = ArmStatus::default();
            return SolvedArm::unobstructed(ideal, input.radii().roomy);
        }
        input.motion.turn_rate = self.turning.expect(input.motion.turn_rate, dt);
        let Some(at_rest) = self.rest.advance(&input, ideal, dt) else {
            return self.solve(input, ideal, dt);
        };
        input.motion = ArmMotion { carried: input.motion.carried, ..ArmMotion::default() };
        let solved = self.solve(input, &at_rest, dt);
        rest::add_sway(&input, solved, &at_rest, ideal)
    }

    fn solve(&mut self, input: ArmInput, unlimited: &IdealArm, dt: f32) -> SolvedArm {
        let last_dropped = self.lag.dropped;
        let ideal = &self.lag.advance(&input, unlimited, self.length.zoomed(unlimited.length), dt);
        let root = ArmRoot::find(&input.probe, ideal, input.radii());
        let route = ArmRoute::find(&input, ideal, root, self.is_centred);
        self.is_centred = route.is_centred;
        self.follow_shoulder(ideal.shoulder);
        self.trail.advance(root.anchor, input.motion.carried, root.radius);

        // In a gap that is too narrow for the near plane, the camera cuts and doesn't ease.
        let last_eye = if root.radius >= input.radii().tight { self.eye } else { None };
        let here = ArmSurroundings { input, ideal, root, route };
        let slid = last_eye.and_then(|last_eye| {
            self.ease(&here, last_eye + input.motion.carried, last_dropped, dt)
        });
        let most = if last_eye.is_some() { self.length.now } else { ideal.length };
        let hit = route.hit.map(|hit| hit.point);
        let eye = slid.unwrap_or_else(|| self.cut(&here, most));

        self.eye = Some(eye);
        self.status.record(
            &route,
            ideal.length - self.length.now,
            last_eye.is_some() && slid.is_none(),
        );
        SolvedArm {
            ideal: *ideal,
            anchor: root.anchor,
            eye,
            length: self.length.now,
            radius: root.radius,
            hit,
        }
    }

    pub fn shift_origin(&mut self, by: Vec3) {
        if let Some(eye) = &mut self.eye {
            *eye += by;
        }
        self.trail.shift(by);
        self.rest.shift(by);
    }

    /// If the shoulder moves in the direction that the camera was pushed, it absorbs that push.
    fn follow_shoulder(&mut self, shoulder: f32) {
        let leftward = self.shoulder - shoulder;
        self.shoulder = shoulder;
        self.aside.x -= leftward.clamp(self.aside.x.min(0.0), self.aside.x.max(0.0));
    }

    /// Puts the eye on the route at once, in front of even a thin obstacle.
    fn cut(&mut self, here: &ArmSurroundings, most: f32) -> Vec3 {
        let ArmSurroundings { input, ideal, root, .. } = here;
        let at_rest = ArmInput { motion: ArmMotion::default(), ..*input };
        let route = ArmRoute::find(&at_rest, ideal, *root, self.is_centred);
        let length = route.length.min(most);
        self.length = ArmLength::at(length, ideal.length);
        self.hidden_time = 0.0;
        self.aside = ideal.rotation().inverse() * route.aside(length);
        self.is_centred = route.is_centred;
        root.room_for(&input.probe, route.point(ideal, length), self.eye, input.radii())
    }
}
