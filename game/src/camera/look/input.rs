//! Turns mouse counts and a stick into degrees.

use crate::files::preferences::{LookPreferences, Preferences};
use crate::input::gamepads::GamepadState;
use crate::input::mouse::{CaptureMode, MouseDelta};
use crate::math::{easing::inverse_lerp, finite, Vec2};
use crate::settings::look::{InputSettings, MouseMode};

/// The most that one call may ask for, in degrees and in counts.
const LARGEST_TURN: f32 = 1e5;
const MOST_COUNTS: f32 = 1e6;

/// Input that the game has passed in by calls.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GameInput {
    counts: Vec2,
    stick: Vec2,
}

/// Input that a director holds for whichever rig is live.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct DirectorInput {
    input: GameInput,
    turn: Vec2,
    pub is_back: bool,
}

/// All the look input that reaches a rig in one tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LookInput {
    pub mouse: MouseDelta,
    pub relayed: DirectorInput,
    pub gamepad: GamepadState,
    /// How far the buttons that zoom in and out are held, from −1 to 1.
    pub zoom_buttons: f32,
    /// How far the player is into aiming, from 0 to 1.
    pub aimed: f32,
    pub assist: AimAssist,
    pub preferences: Preferences,
    pub is_live: bool,
    pub is_paused: bool,
}

/// What aim assist does to the stick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct AimAssist {
    /// The fraction by which the stick is slowed.
    pub drag: f32,
    /// Degrees to the target, and degrees a second to turn by at full tilt.
    pub offset: Vec2,
    pub pull: f32,
}

pub(crate) fn usable_turn(yaw: f32, pitch: f32) -> Vec2 {
    Vec2::new(yaw, pitch).map(|turn| finite(turn, LARGEST_TURN))
}

impl GameInput {
    pub fn add_counts(&mut self, right: f32, down: f32) {
        self.counts += Vec2::new(right, down).map(|counts| finite(counts, MOST_COUNTS));
    }

    pub fn set_stick(&mut self, right: f32, up: f32) {
        self.stick = Vec2::new(right, -up).map(|tilt| finite(tilt, 1.0));
    }

    /// Takes this tick's input. The stick keeps its tilt.
    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self { counts: Vec2::zeros(), ..*self })
    }

    fn add(&mut self, other: Self) {
        self.counts += other.counts;
        self.stick = (self.stick + other.stick).map(|tilt| tilt.clamp(-1.0, 1.0));
    }

    /// The tilt of all its sticks together, past the dead zone and the curve.
    pub fn tilt(mut self, relayed: DirectorInput, gains: &LookGains) -> Vec2 {
        self.add(relayed.input);
        self.add(gains.gamepad);
        shaped(self.stick, gains.dead_zone, gains.curve)
    }

    /// The turn that it makes in `dt`, with the mouse's counts and what a director holds.
    pub fn turn(self, counts: Vec2, relayed: DirectorInput, gains: &LookGains, dt: f32) -> Vec2 {
        (self.counts + relayed.input.counts + counts).component_mul(&gains.count)
            + (self.tilt(relayed, gains) * dt).component_mul(&gains.stick)
            + relayed.turn
    }
}

pub(crate) fn shaped(stick: Vec2, dead_zone: f32, curve: f32) -> Vec2 {
    let tilt = stick.norm();
    stick * (inverse_lerp(dead_zone, 1.0, tilt).powf(curve) / tilt.max(1e-6))
}

/// Degrees of yaw and pitch for each count, and for each second of full tilt.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LookGains {
    count: Vec2,
    pub stick: Vec2,
    dead_zone: f32,
    curve: f32,
    gamepad: GameInput,
}

impl LookGains {
    pub fn new(settings: &InputSettings, look_input: &LookInput, sensitivity: f32) -> Self {
        let player = look_input.preferences;
        let sign = |designer: bool, player: bool| if designer == player { 1.0 } else { -1.0 };
        let signs = Vec2::new(
            -sign(*settings.invert_x, player.invert_x),
            sign(*settings.invert_y, player.invert_y),
        );
        let shared = signs.component_mul(&player.aiming.factors(look_input.aimed));
        let scaled = |x, y, device: LookPreferences| {
            let own = Vec2::new(x, y).component_mul(&device.factors(1.0));
            shared.component_mul(&own) * player.sensitivity * sensitivity
        };
        let mut gamepad = GameInput::default();
        gamepad.set_stick(look_input.gamepad.right_stick.x, look_input.gamepad.right_stick.y);
        Self {
            count: scaled(settings.sensitivity_x(), settings.sensitivity_y(), player.mouse),
            stick: scaled(settings.stick_speed_x(), settings.stick_speed_y(), player.stick)
                * (1.0 - look_input.assist.drag).powf(player.aim_assist),
            dead_zone: player.dead_zone.unwrap_or(settings.dead_zone()),
            curve: settings.stick_curve(),
            gamepad,
        }
    }
}

/// Stick acceleration: the seconds for which the stick has been at full tilt.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct StickBoost(f32);

impl StickBoost {
    /// Returns the mean speed multiplier over the tick.
    pub fn advance(&mut self, settings: &InputSettings, tilt: f32, dt: f32) -> f32 {
        /// Few sticks reach a full tilt in every direction.
        const EDGE: f32 = 0.9;
        if tilt < EDGE || dt <= 0.0 {
            *self = Self::default();
            return 1.0;
        }
        let (ramp, before) = (settings.boost_time().max(1e-6), self.0);
        self.0 = (before + dt).min(ramp).max(before);
        let rising = self.0 - before;
        let fraction = (rising * (before + self.0) / (2.0 * ramp) + dt - rising) / dt;
        1.0 + (settings.stick_boost() - 1.0) * fraction
    }
}

impl DirectorInput {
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

    /// Takes this tick's input. The stick keeps its tilt.
    pub fn take(&mut self) -> Self {
        Self { input: self.input.take(), turn: std::mem::take(&mut self.turn), ..*self }
    }

    pub fn add(&mut self, other: Self) {
        self.input.add(other.input);
        self.turn += other.turn;
        self.is_back |= other.is_back;
    }
}

impl InputSettings {
    pub(crate) fn capture_mode(&self) -> CaptureMode {
        match *self.mouse {
            MouseMode::Captured => CaptureMode::Captured,
            MouseMode::HoldRight => CaptureMode::Right,
            MouseMode::HoldMiddle => CaptureMode::Middle,
            MouseMode::HoldLeft => CaptureMode::Left,
            MouseMode::Off => CaptureMode::Never,
        }
    }
}
