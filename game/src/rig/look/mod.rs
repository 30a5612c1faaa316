//! Yaw and pitch, from input to what is shown. The orbit and the first-person look both use it.

pub(crate) mod aim;
pub(crate) mod calls;
mod cursor;
mod habits;
pub(crate) mod input;
pub(crate) mod recoil;
pub(crate) mod sights;
pub(crate) mod spray;

use self::habits::Habits;
use self::input::{Gains, Input, Senses};
use self::{cursor::CursorLine, recoil::Recoil, sights::Sighting, spray::Spray};
use crate::motion::angles::{self, rotation_vector, wrap};
use crate::motion::damp::{settle, Damp};
use crate::motion::{ordered, Quat, Vec2, Vec3};
use crate::rig::frame::Now;
use crate::settings::look::{InputSettings, RecoilSettings};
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
            (self.has_angles, self.facing) = (true, None);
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

    /// Takes in this tick's input, and gives the wheel's notches. A rig that isn't live hears
    /// nothing, and lets go of the stick, as it won't be told when the player does.
    pub fn listen(
        &mut self,
        settings: &InputSettings,
        senses: &Senses,
        sensitivity: f32,
        real_dt: f32,
    ) -> f32 {
        let input = self.input.take();
        if std::mem::replace(&mut self.was_live, senses.is_live) && !senses.is_live {
            self.input = Input::default();
        }
        let is_heard = senses.is_live && !senses.is_paused;
        self.habits.gains =
            is_heard.then(|| Gains::new(settings, &senses.preferences, sensitivity));
        let Some(gains) = &self.habits.gains else { return 0.0 };
        self.pull += input.turn(senses.heard.counts, senses.relay, gains, real_dt);
        senses.heard.notches
    }

    pub fn is_player_turning(&self) -> bool {
        self.pull != Vec2::zeros()
    }

    pub fn ignore_player(&mut self) {
        (self.pull, self.habits.gains) = (Vec2::zeros(), None);
    }

    pub fn advance(
        &mut self,
        (min_pitch, max_pitch): (f32, f32),
        half_life: f32,
        now: Now,
    ) -> Vec2 {
        let (low, high) = ordered(min_pitch, max_pitch);
        let has_snapped = self.shown.is_none();
        self.habits = Habits { limits: (low, high), half_life, has_snapped, ..self.habits };
        // Moves the goal, and says how far the limits let it go.
        let turn = |goal: &mut Vec2, by: Vec2| {
            let before = goal.y;
            *goal = Vec2::new(wrap(goal.x + by.x), (before + by.y).clamp(low, high));
            Vec2::new(by.x, goal.y - before)
        };
        let steered = std::mem::take(&mut self.step) + turn(&mut self.goal, Vec2::zeros());
        let pulled = turn(&mut self.goal, std::mem::take(&mut self.pull));
        let kicked = turn(&mut self.goal, self.recoil.take_pending());
        turn(&mut self.goal, self.recoil.advance(kicked, pulled, now.dt));
        self.spray.wait(now.dt);

        let lag_before = self.lag;
        if self.shown.is_some() {
            self.lag =
                Damp::new(half_life, now.real_dt).trail(self.lag, steered + pulled).map(settle);
            self.turned = steered + pulled + lag_before - self.lag;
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

    pub fn rotation(&self) -> Quat {
        self.frame * angles::rotation(self.angles())
    }

    /// As `rotation`, with any angles that were set since it was shown.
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
        (self.input, self.sights, self.carrier) = Default::default();
        self.snap();
    }
}
