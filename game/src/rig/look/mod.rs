//! Yaw and pitch, from input to what is shown. The orbit and the first-person look both use it.

pub(crate) mod aim;
pub(crate) mod calls;
pub(crate) mod input;
pub(crate) mod recoil;
pub(crate) mod tuning;

use self::input::Input;
use self::recoil::Recoil;
use self::tuning::InputSettings;
use crate::motion::angles::{self, wrap};
use crate::motion::damp::{settle, Damp};
use crate::motion::{bounded, ordered, Quat, Vec2, Vec3};
use crate::Preferences;
use fyrox::core::visitor::prelude::*;
use fyrox::window::Window;

/// The largest turn that one call may ask for, in degrees.
const LARGEST_TURN: f32 = 1e5;

/// What a gun's sights do to the view that carries it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sights {
    pub fov_factor: f32,
    pub sensitivity: f32,
}

impl Default for Sights {
    fn default() -> Self {
        Self { fov_factor: 1.0, sensitivity: 1.0 }
    }
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct Look {
    /// Until it has, the first tick takes them from the node.
    has_angles: bool,
    goal: Vec2,
    pub recoil: Recoil,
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
    /// Handed over anew each tick.
    #[visit(skip)]
    pub sights: Sights,
    #[visit(skip)]
    pub preferences: Option<Preferences>,
}

impl Look {
    pub fn set_angles(&mut self, yaw: f32, pitch: f32) {
        if yaw.is_finite() && pitch.is_finite() {
            let yaw = wrap(yaw % 360.0);
            self.steer(Vec2::new(wrap(yaw - self.goal.x), pitch.clamp(-90.0, 90.0) - self.goal.y));
            self.goal.x = yaw;
            self.pull = Vec2::zeros();
            self.recoil.forget();
            self.has_angles = true;
        }
    }

    /// Looks the way that a world rotation does, at once.
    pub fn face(&mut self, rotation: Quat) {
        let angles = angles::of_rotation(self.frame.inverse() * rotation);
        self.set_angles(angles.x, angles.y);
        self.snap();
    }

    pub fn add_look(&mut self, yaw: f32, pitch: f32) {
        self.pull += Vec2::new(yaw, pitch).map(|turn| bounded(turn, -LARGEST_TURN, LARGEST_TURN));
    }

    /// A turn that isn't the player's own.
    pub fn steer(&mut self, turn: Vec2) {
        self.goal += turn;
        self.step += turn;
    }

    pub fn snap(&mut self) {
        self.shown = None;
    }

    /// Until told otherwise, a rig looks the way that its node was turned in the editor.
    pub fn start_from(&mut self, authored: impl FnOnce() -> Option<Quat>) {
        if !self.has_angles {
            self.goal = authored().map_or_else(Vec2::zeros, |rotation| {
                angles::of_rotation(self.frame.inverse() * rotation)
            });
            self.has_angles = true;
        }
    }

    /// Takes in this tick's input, and gives the wheel's notches.
    pub fn listen(
        &mut self,
        settings: &InputSettings,
        sensitivity: f32,
        is_live: bool,
        dt: f32,
    ) -> f32 {
        let (turn, notches) =
            self.input.take(settings, &self.preferences.unwrap_or_default(), is_live, dt);
        self.pull += turn * (sensitivity * self.sights.sensitivity);
        notches
    }

    pub fn is_player_turning(&self) -> bool {
        self.pull != Vec2::zeros()
    }

    pub fn ignore_player(&mut self) {
        self.pull = Vec2::zeros();
    }

    pub fn advance(&mut self, (min_pitch, max_pitch): (f32, f32), half_life: f32, dt: f32) -> Vec2 {
        let (low, high) = ordered(min_pitch, max_pitch);
        // Moves the goal, and says how far the limits let it go.
        let turn = |goal: &mut Vec2, by: Vec2| {
            let before = goal.y;
            *goal = Vec2::new(wrap(goal.x + by.x), (before + by.y).clamp(low, high));
            Vec2::new(by.x, goal.y - before)
        };
        let steered = std::mem::take(&mut self.step) + turn(&mut self.goal, Vec2::zeros());
        let pulled = turn(&mut self.goal, std::mem::take(&mut self.pull));
        let kicked = turn(&mut self.goal, self.recoil.take_pending());
        turn(&mut self.goal, self.recoil.advance(kicked, pulled, dt));

        let lag_before = self.lag;
        if self.shown.is_some() {
            self.lag = Damp::new(half_life, dt).trail(self.lag, steered + pulled).map(settle);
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

    pub fn flat(&self, axis: Vec3) -> Vec3 {
        self.frame * angles::turn(self.angles().x) * axis
    }

    pub fn start(&mut self, settings: &InputSettings, window: Option<&Window>) {
        self.input.mouse.grip = input::grip(*settings.mouse);
        if let Some(window) = window {
            self.input.mouse.start(window);
        }
    }

    pub fn sync_cursor(&mut self, window: Option<&Window>) {
        if let Some(window) = window {
            self.input.mouse.sync_cursor(window);
        }
    }

    pub fn stop(&mut self, window: Option<&Window>) {
        self.input.mouse.grip = Default::default();
        self.sync_cursor(window);
    }
}
