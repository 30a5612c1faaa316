//! Yaw and pitch, from input to what is shown. The orbit and the first-person look both use it.

pub(crate) mod aim;
pub(crate) mod calls;
mod cursor;
mod habits;
mod hearing;
pub(crate) mod input;
pub(crate) mod recoil;
pub(crate) mod sights;
pub(crate) mod spray;

use self::habits::Habits;
use self::input::{Boost, Input};
use self::{cursor::CursorLine, recoil::Recoil, sights::Sighting, spray::Spray};
use crate::motion::angles::{self, rotation_vector, wrap};
use crate::motion::damp::{settle, Damp};
use crate::motion::{ordered, Quat, Vec2, Vec3};
use crate::rig::frame::Now;
use crate::settings::look::RecoilSettings;
use fyrox::core::visitor::prelude::*;

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct Look {
    /// Until it has, the first tick takes them from the node.
    has_angles: bool,
    goal: Vec2,
    pub recoil: Recoil,
    /// For shots that come from no gun of ours.
    spray: Spray,
    /// Turns world up into the rig's up.
    pub frame: Quat,
    /// The goal's move by `set_angles` and by steering, since the last tick.
    #[visit(skip)]
    step: Vec2,
    /// The goal's move that is to show with no smoothing.
    #[visit(skip)]
    carried: Vec2,
    /// The player's own turn, not yet in the goal.
    #[visit(skip)]
    pull: Vec2,
    #[visit(skip)]
    lag: Vec2,
    #[visit(skip)]
    shown: Option<Vec2>,
    /// In degrees: how far the shown angles moved in the last tick, whole turns included.
    #[visit(skip)]
    pub turned: Vec2,
    #[visit(skip)]
    pub input: Input,
    #[visit(skip)]
    pub habits: Habits,
    #[visit(skip)]
    boost: Boost,
    /// In degrees: the middle of the yaw's range, and half its width.
    #[visit(skip)]
    pub yaw_limits: Option<(f32, f32)>,
    #[visit(skip)]
    pub wants_back: bool,
    #[visit(skip)]
    is_back: bool,
    #[visit(skip)]
    was_back: bool,
    /// A call has asked it to recentre, and it hasn't arrived.
    #[visit(skip)]
    pub is_homing: bool,
    #[visit(skip)]
    was_live: bool,
    #[visit(skip)]
    pub cursor: CursorLine,
    #[visit(skip)]
    pub sights: Sighting,
    /// A world rotation to face, once this tick's frame is known.
    #[visit(skip)]
    facing: Option<Quat>,
    /// The last rotation of the node that says which way is up.
    #[visit(skip)]
    pub carrier: Option<Quat>,
}

impl Look {
    pub fn set_angles(&mut self, yaw: f32, pitch: f32) {
        if yaw.is_finite() && pitch.is_finite() {
            let yaw = wrap(yaw % 360.0);
            self.steer(Vec2::new(wrap(yaw - self.goal.x), pitch.clamp(-90.0, 90.0) - self.goal.y));
            self.goal.x = yaw;
            self.pull = Vec2::zeros();
            self.lag += self.recoil.not_yet_shown();
            self.recoil.forget();
            (self.has_angles, self.facing, self.is_homing) = (true, None, false);
        }
    }

    /// Looks the way that a world rotation does, at once.
    pub fn face(&mut self, rotation: Quat) {
        let angles = angles::of_rotation(self.frame.inverse() * rotation);
        self.set_angles(angles.x, angles.y);
        self.snap();
        self.facing = Some(rotation);
    }

    pub fn add_look(&mut self, yaw: f32, pitch: f32) {
        self.pull += input::usable_turn(yaw, pitch);
    }

    pub fn add_recoil(&mut self, settings: &RecoilSettings, seed: u32) {
        self.recoil.shoot(self.spray.shoot(settings), settings, seed);
    }

    /// A turn that isn't the player's own.
    pub fn steer(&mut self, turn: Vec2) {
        self.goal += turn;
        self.step += turn;
    }

    /// As `steer`, with no smoothing.
    pub fn carry(&mut self, turn: Vec2) {
        self.goal += turn;
        self.carried += turn;
    }

    /// Swings to some angles, if a call has asked for that and the player doesn't object.
    pub fn go_home(&mut self, home: Vec2, dt: f32) {
        /// Seconds, and degrees that count as arrived.
        const HALF_LIFE: f32 = 0.06;
        const NEAR: f32 = 0.05;
        self.is_homing &= !self.is_player_turning();
        if self.is_homing {
            let way = self.allowed(Vec2::new(wrap(home.x - self.goal.x), home.y - self.goal.y));
            self.is_homing = way.norm() > NEAR;
            self.steer(way * (1.0 - Damp::new(HALF_LIFE, dt).keep * f32::from(self.is_homing)));
        }
    }

    /// As much of a turn of the goal as the limits allow.
    fn allowed(&self, turn: Vec2) -> Vec2 {
        let (low, high) = self.habits.limits;
        let yaw = self.yaw_limits.map_or(turn.x, |(middle, half)| {
            let off = wrap(self.goal.x - middle);
            (off + turn.x).clamp(-half, half) - off
        });
        Vec2::new(yaw, (self.goal.y + turn.y).clamp(low, high) - self.goal.y)
    }

    /// Moves the goal, and says how far the limits let it go.
    fn turn(&mut self, by: Vec2) -> Vec2 {
        let (turn, (low, high)) = (self.allowed(by), self.habits.limits);
        self.goal = Vec2::new(wrap(self.goal.x + turn.x), (self.goal.y + by.y).clamp(low, high));
        turn
    }

    pub fn is_snapping(&self) -> bool {
        self.shown.is_none()
    }

    pub fn snap(&mut self) {
        self.shown = None;
    }

    /// The axis that an up which is right over was reached about. With no turn to go by, the
    /// view keeps its direction.
    pub fn flip_axis(&mut self, carrier: Quat) -> Vec3 {
        let last = self.carrier.replace(carrier).filter(|last| *last != carrier);
        last.map_or_else(|| self.flat(Vec3::z()), |last| rotation_vector(carrier * last.inverse()))
    }

    /// Call it once the frame is set. Until told otherwise, a rig looks the way that its node was
    /// turned in the editor.
    pub fn start_from(&mut self, authored: impl FnOnce() -> Option<Quat>) {
        if let Some(rotation) = self.facing.take() {
            self.goal = angles::of_rotation(self.frame.inverse() * rotation);
        }
        if !self.has_angles {
            self.goal = authored().map_or_else(Vec2::zeros, |rotation| {
                angles::of_rotation(self.frame.inverse() * rotation)
            });
            self.has_angles = true;
        }
    }

    pub fn is_player_turning(&self) -> bool {
        self.pull != Vec2::zeros()
    }

    /// Gives the turn that the player asked for.
    pub fn ignore_player(&mut self) -> Vec2 {
        self.habits.gains = None;
        std::mem::take(&mut self.pull)
    }

    pub fn advance(
        &mut self,
        (min_pitch, max_pitch): (f32, f32),
        half_life: f32,
        now: Now,
    ) -> Vec2 {
        let (low, high) = ordered(min_pitch, max_pitch);
        let has_flipped = std::mem::replace(&mut self.was_back, self.is_back) != self.is_back;
        let has_snapped = self.shown.is_none() || has_flipped;
        self.habits = Habits { limits: (low, high), half_life, has_snapped, ..self.habits };
        let (step, pull) = (std::mem::take(&mut self.step), std::mem::take(&mut self.pull));
        let (carried, kick) = (std::mem::take(&mut self.carried), self.recoil.take_pending());
        let steered = step + self.turn(Vec2::zeros());
        let (pulled, kicked) = (self.turn(pull), self.turn(kick));
        let recovery = self.recoil.advance(kicked, pulled, now.dt);
        self.turn(recovery);
        self.spray.wait(now.dt);

        let lag_before = self.lag;
        if self.shown.is_some() {
            self.lag =
                Damp::new(half_life, now.real_dt).trail(self.lag, steered + pulled).map(settle);
            self.turned = steered + pulled + carried + lag_before - self.lag;
        } else {
            (self.lag, self.turned) = (Vec2::zeros(), Vec2::zeros());
            self.recoil.snap();
        }
        let shown = self.goal - self.lag - self.recoil.not_yet_shown();
        *self.shown.insert(Vec2::new(wrap(shown.x), shown.y.clamp(low, high)))
    }

    pub fn goal(&self) -> Vec2 {
        self.goal
    }

    pub fn angles(&self) -> Vec2 {
        self.shown.unwrap_or(self.goal + self.pull)
    }

    /// As `angles`, but turned round while it looks back.
    pub fn view_angles(&self) -> Vec2 {
        self.angles() + Vec2::x() * 180.0 * f32::from(self.is_back)
    }

    pub fn rotation(&self) -> Quat {
        self.frame * angles::rotation(self.view_angles())
    }

    /// Where it is headed, with any angles that were set since it was shown.
    pub fn heading(&self) -> Quat {
        let angles = self.shown.map_or_else(|| self.angles(), |shown| shown + self.step);
        self.frame * angles::rotation(angles)
    }

    pub fn flat(&self, axis: Vec3) -> Vec3 {
        self.frame * angles::turn(self.angles().x) * axis
    }

    /// Input given while it can't turn must not arrive all at once later.
    pub fn drop_orders(&mut self) {
        self.input.take();
        self.ignore_player();
    }

    /// For a rig that is switched off.
    pub fn rest(&mut self) {
        (self.input, self.sights, self.carrier, self.wants_back, self.is_homing) =
            Default::default();
        self.snap();
    }
}
