//! Turns mouse counts and a stick into degrees.

use crate::files::preferences::Preferences;
use crate::motion::{blend::share_between, finite, Vec2};
use crate::seam::mouse::{Grip, Heard};
use crate::settings::look::{InputSettings, MouseMode};

/// The most that one call may ask for, in degrees and in counts.
const LARGEST_TURN: f32 = 1e5;
const MOST_COUNTS: f32 = 1e6;

/// What the game passed in itself.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Input {
    counts: Vec2,
    stick: Vec2,
}

/// Input that a director holds for whichever rig is live.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Relay {
    input: Input,
    turn: Vec2,
}

/// All that reaches a rig from outside in one tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Senses {
    pub heard: Heard,
    pub relay: Relay,
    pub preferences: Preferences,
    pub is_live: bool,
    pub is_paused: bool,
}

pub(crate) fn usable_turn(yaw: f32, pitch: f32) -> Vec2 {
    Vec2::new(yaw, pitch).map(|turn| finite(turn, LARGEST_TURN))
}

impl Input {
    pub fn add_counts(&mut self, right: f32, down: f32) {
        self.counts += Vec2::new(right, down).map(|counts| finite(counts, MOST_COUNTS));
    }

    pub fn set_stick(&mut self, right: f32, up: f32) {
        self.stick = Vec2::new(right, -up).map(|tilt| finite(tilt, 1.0));
    }

    /// The stick stays as it is.
    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self { counts: Vec2::zeros(), ..*self })
    }

    fn add(&mut self, other: Self) {
        self.counts += other.counts;
        self.stick = (self.stick + other.stick).map(|tilt| tilt.clamp(-1.0, 1.0));
    }

    /// This tick's turn, at the player's sensitivity.
    pub fn turn(mut self, settings: &InputSettings, senses: &Senses, dt: f32) -> Vec2 {
        self.add(senses.relay.input);
        let (counts, tilt) = (self.counts + senses.heard.counts, self.stick.norm());
        let stick =
            self.stick * (share_between(settings.dead_zone(), 1.0, tilt) / tilt.max(1e-6)) * dt;
        let right = counts.x * settings.sensitivity_x() + stick.x * settings.stick_speed_x();
        let down = counts.y * settings.sensitivity_y() + stick.y * settings.stick_speed_y();
        let player = senses.preferences;
        let sign = |designer: bool, player: bool| if designer == player { 1.0 } else { -1.0 };
        let turn = Vec2::new(
            -right * sign(*settings.invert_x, player.invert_x),
            down * sign(*settings.invert_y, player.invert_y),
        );
        turn * player.sensitivity
    }
}

impl Relay {
    pub fn add_turn(&mut self, yaw: f32, pitch: f32) {
        self.turn += usable_turn(yaw, pitch);
    }

    pub fn add_counts(&mut self, right: f32, down: f32) {
        self.input.add_counts(right, down);
    }

    pub fn set_stick(&mut self, right: f32, up: f32) {
        self.input.set_stick(right, up);
    }

    pub fn forget_turn(&mut self) {
        self.turn = Vec2::zeros();
    }

    pub fn turn(&self) -> Vec2 {
        self.turn
    }

    /// The stick stays as it is.
    pub fn take(&mut self) -> Self {
        Self { input: self.input.take(), turn: std::mem::take(&mut self.turn) }
    }

    pub fn add(&mut self, other: Self) {
        self.input.add(other.input);
        self.turn += other.turn;
    }
}

pub(crate) fn grip(settings: &InputSettings) -> Grip {
    match *settings.mouse {
        MouseMode::Captured => Grip::Captured,
        MouseMode::HoldRight => Grip::Right,
        MouseMode::HoldMiddle => Grip::Middle,
        MouseMode::HoldLeft => Grip::Left,
        MouseMode::Off => Grip::Never,
    }
}
