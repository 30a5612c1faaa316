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

    /// The turn that it makes in `dt`, with the mouse's counts and what a director holds.
    pub fn turn(mut self, counts: Vec2, relay: Relay, gains: &Gains, dt: f32) -> Vec2 {
        self.add(relay.input);
        let tilt = self.stick.norm();
        let stick = self.stick * (share_between(gains.dead_zone, 1.0, tilt) / tilt.max(1e-6)) * dt;
        (self.counts + counts).component_mul(&gains.count)
            + stick.component_mul(&gains.stick)
            + relay.turn
    }
}

/// Degrees of yaw and pitch for each count, and for each second of full tilt.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gains {
    count: Vec2,
    stick: Vec2,
    dead_zone: f32,
}

impl Gains {
    pub fn new(settings: &InputSettings, player: &Preferences, sensitivity: f32) -> Self {
        let sign = |designer: bool, player: bool| if designer == player { 1.0 } else { -1.0 };
        let signs = Vec2::new(
            -sign(*settings.invert_x, player.invert_x),
            sign(*settings.invert_y, player.invert_y),
        );
        let scaled =
            |x, y| signs.component_mul(&Vec2::new(x, y)) * player.sensitivity * sensitivity;
        Self {
            count: scaled(settings.sensitivity_x(), settings.sensitivity_y()),
            stick: scaled(settings.stick_speed_x(), settings.stick_speed_y()),
            dead_zone: settings.dead_zone(),
        }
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
