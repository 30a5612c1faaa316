//! The spring arm, which keeps the camera out of walls and the player in sight. It
//! shortens, and it slides to the side. The orbit has one, and so has the collision stage of other rigs.
//!
//! Its state is the camera's shift from where the orbit alone would put it, in the view's axes, and
//! the velocity of that shift. So turning and walking are never slowed. In this folder, `eye` is the
//! camera's position, and the boom is the straight line back from the shoulder.
//!
//! A tick takes these steps:
//!
//! - `rest` holds a standing player still, and adds their sway to the result.
//! - `root` sizes the probe to hold the near plane, pushes it clear at the pivot, and sweeps it
//!   to the shoulder.
//! - `route` finds the farthest good position now. On the move, it ignores thin occluders such
//!   as poles.
//! - `forecast` finds the routes of the next moments, along the walk, the turn and a fall. Each is a
//!   deadline.
//! - `goal` chooses where to go: how soon to extend, and which way to a hidden head.
//! - `momentum` accelerates towards the goal, and harder if a deadline needs it.
//! - `travel` sweeps the camera there, so that each position is clear. If it is trapped, or loses
//!   the player for too long, the arm cuts.

mod forecast;
mod goal;
pub(crate) mod ideal;
mod momentum;
mod rest;
pub(crate) mod root;
mod route;
pub(crate) mod status;
mod travel;

use self::ideal::{ArmMotion, IdealArm, SolvedArm};
use self::root::{ArmRoot, ProbeRadii};
use self::route::{ArmRoute, HeadTrail};
use self::{forecast::TurnRate, momentum::Momentum, rest::RestPose, status::ArmStatus};
use crate::{orbit::settings::CollisionSettings, prelude::*};

/// A player who climbs or drops by more than this many of their heights a second is falling.
const FALLING_SPEED: f32 = 4.2;
/// The fraction of the follow lag that is dropped in a fall past obstacles. Metres of lag would put
/// each beam between the camera and the player.
const DROPPED_IN_A_FALL: f32 = 0.8;
/// Fractions of the lag a second, as it is dropped and as it comes back.
const DROP_RATE: f32 = 2.0;
const RETURN_RATE: f32 = 1.0;
/// The fraction of the top speed above which a player dashes.
const DASHING_SPEED: f32 = 0.5;
/// In radii of the probe: an arm that is held in by this much doesn't move with the zoom at all.
const HELD_IN: f32 = 3.5;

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
        self.motion.climb.abs() > FALLING_SPEED * self.motion.height.max(self.settings.radius())
    }

    /// Whether the player walks or turns, so that obstacles come and go.
    fn is_player_moving(&self) -> bool {
        !self.motion.is_still(self.settings.radius())
    }
}

/// The arm's place in the level, in this tick.
struct ArmSurroundings<'a> {
    input: ArmInput<'a>,
    /// With all of its follow lag. The shift is measured from this.
    unlimited: &'a IdealArm,
    /// With the lag that suits the arm's real length.
    ideal: &'a IdealArm,
    /// From the first of those to the second, in the view's axes.
    lag_shift: Vec3,
    root: ArmRoot,
    route: ArmRoute,
    /// Where the camera would be if its shift stayed as it is, and the arm's length there.
    eye: Vec3,
    length: f32,
    /// Metres a second by which the zoom takes the camera out.
    zoom_speed: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Arm {
    eye: Option<Vec3>,
    momentum: Momentum,
    /// The zoomed length in the last tick.
    full_length: f32,
    /// Seconds since it last had to come in.
    dwelt_time: f32,
    shoulder: f32,
    is_centred: bool,
    hidden_time: f32,
    turning: TurnRate,
    trail: HeadTrail,
    rest: RestPose,
    /// Whether an obstacle kept the camera from its goal in the last tick.
    is_snagged: bool,
    /// The fraction of the follow lag that a fall has dropped.
    dropped_lag_fraction: f32,
    /// The shift that the limits on lag ask for.
    lag_shift: Vec3,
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
        let zoomed = self.follow_zoom(unlimited.length, input.radii().roomy);
        self.follow_shoulder(unlimited.shoulder);
        let ideal = &self.limit_lag(&input, unlimited, dt);
        let root = ArmRoot::find(&input.probe, ideal, input.radii());
        let route = ArmRoute::find(&input, ideal, root, self.is_centred);
        self.is_centred = route.is_centred;
        self.trail.advance(root.anchor, input.motion.carried, root.radius);

        let eye = unlimited.shifted_eye(self.momentum.shift);
        let length = route.length_at(ideal, eye);
        let zoom_speed = if dt > 0.0 { zoomed / dt } else { 0.0 };
        let here = ArmSurroundings {
            input,
            unlimited,
            ideal,
            lag_shift: self.lag_shift,
            root,
            route,
            eye,
            length,
            zoom_speed,
        };

        // In a gap that is too narrow for the near plane, the camera cuts and doesn't travel.
        let last_eye = if root.radius >= input.radii().tight { self.eye } else { None };
        let reached = last_eye.and_then(|last| self.travel(&here, last + input.motion.carried, dt));
        let longest = if last_eye.is_some() { length } else { ideal.length };
        let eye = reached.unwrap_or_else(|| self.cut(&here, longest));
        self.eye = Some(eye);

        let length = route.length_at(ideal, eye);
        let has_cut = last_eye.is_some() && reached.is_none();
        self.status.record(&route, ideal.length - length, has_cut);
        let hit = route.hit.map(|hit| hit.point);
        SolvedArm { ideal: *ideal, anchor: root.anchor, eye, length, radius: root.radius, hit }
    }

    /// Zoom has its own damping, so a free arm follows it at once, and one that is held in stays.
    /// Returns the metres by which it takes the camera out.
    fn follow_zoom(&mut self, full_length: f32, radius: f32) -> f32 {
        let zoomed = if self.eye.is_some() { full_length - self.full_length } else { 0.0 };
        self.full_length = full_length;
        let shortfall = self.momentum.shift.z;
        let held = inverse_lerp(0.0, HELD_IN * radius, shortfall);
        self.momentum.shift.z += (zoomed * held).max(-shortfall.max(0.0));
        (zoomed * (1.0 - held)).max(0.0)
    }

    /// The ideal arm with no more follow lag than keeps the player in view.
    fn limit_lag(&mut self, input: &ArmInput, unlimited: &IdealArm, dt: f32) -> IdealArm {
        let length = (self.full_length - self.momentum.shift.z).clamp(0.0, self.full_length);
        let is_crowded =
            input.is_player_falling() && length < self.full_length - input.radii().skin;
        let change = if is_crowded { DROP_RATE * dt } else { -RETURN_RATE * dt };
        self.dropped_lag_fraction =
            (self.dropped_lag_fraction + change).clamp(0.0, DROPPED_IN_A_FALL);
        let lag = unlimited.lag * (1.0 - self.dropped_lag_fraction);
        let ideal = unlimited.with_lag(lag).with_lag_on_screen(length, input.tan_half_fov);
        let lag_shift = unlimited.shift_to(ideal.free_eye(ideal.length));
        // A dash would leave the screen before the arm had gathered speed, so it takes the camera along.
        if input.motion.velocity.norm() > input.settings.max_speed() * DASHING_SPEED {
            self.momentum.shift.x += lag_shift.x - self.lag_shift.x;
        }
        self.lag_shift = lag_shift;
        ideal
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
        let pushed = self.momentum.shift.x;
        self.momentum.shift.x -= leftward.clamp(pushed.min(0.0), pushed.max(0.0));
    }

    /// Puts the eye on the route at once, in front of even a thin obstacle.
    fn cut(&mut self, here: &ArmSurroundings, longest: f32) -> Vec3 {
        let ArmSurroundings { input, unlimited, ideal, root, .. } = here;
        let at_rest = ArmInput { motion: ArmMotion::default(), ..*input };
        let route = ArmRoute::find(&at_rest, ideal, *root, self.is_centred);
        let on_route = route.point(ideal, route.length.min(longest));
        self.momentum = Momentum::at(unlimited.shift_to(on_route));
        self.dwelt_time = 0.0;
        self.hidden_time = 0.0;
        self.is_centred = route.is_centred;
        root.room_for(&input.probe, on_route, self.eye, input.radii())
    }
}
