//! Turns mouse counts and sticks into degrees.

use super::settings::{InputSettings, MouseMode};
use crate::input::mouse::CaptureMode;
use crate::input::player_input::{self, InputGate, LookCalls};
use crate::{files::preferences::LookPreferences, prelude::*};

/// What changes the speed of the look in one tick, beside its settings.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LookModifiers {
    /// Multiplies the speed of mouse and stick.
    pub sensitivity: f32,
    /// How far the player is into aiming, from 0 to 1.
    pub aimed: f32,
    pub assist: AimAssist,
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

/// What a look keeps of its input.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LookInput {
    /// What the game has passed to this rig itself.
    pub calls: LookCalls,
    /// `None` while the player can't turn it.
    pub(super) gains: Option<LookGains>,
    boost: StickBoost,
    was_live: bool,
    /// Whether the player's own turn bypasses damping.
    pub(super) is_unsmoothed: bool,
    /// It changes only while the rig is live, so that a blend away starts from what was seen.
    pub(super) is_looking_back: bool,
}

impl Look {
    /// Adds the player's turn in this tick to the look.
    pub fn read_input(
        &mut self,
        settings: &InputSettings,
        input: &PlayerInput,
        is_live: bool,
        modifiers: LookModifiers,
        dt: f32,
    ) {
        let own_calls = self.input.calls;
        self.input.calls.end_tick();
        self.input.is_unsmoothed = !input.preferences.look_smoothing;
        if self.input.was_live && !is_live {
            // It would miss the player's release of what they hold.
            self.input.calls = LookCalls::default();
        }
        self.input.was_live = is_live;
        match input.gate {
            InputGate::Open => self.turn_by_input(settings, input, own_calls, modifiers, dt),
            InputGate::OnStandby => self.input.gains = None,
            InputGate::Closed => _ = self.take_players_turn(),
        }
    }

    fn turn_by_input(
        &mut self,
        settings: &InputSettings,
        input: &PlayerInput,
        own_calls: LookCalls,
        modifiers: LookModifiers,
        dt: f32,
    ) {
        self.input.is_looking_back = own_calls.is_looking_back || input.calls.is_looking_back;
        let mut gains = LookGains::new(settings, input, modifiers);
        let tilt = gains.tilt(own_calls, input.calls).norm();
        gains.stick *= self.input.boost.advance(settings, tilt, dt);
        let counts = input.mouse_delta(settings.capture_mode()).counts;
        self.pending.by_player += gains.turn(counts, own_calls, input.calls, dt);
        let pull = modifiers.assist.pull * input.preferences.aim_assist;
        let assisted = modifiers.assist.offset.cap_magnitude(pull * tilt * dt);
        self.steer(assisted);
        self.pending.assisted += assisted;
        self.input.gains = Some(gains);
    }

    /// The turn that the input so far would give, if a tick of this many seconds ran now.
    pub fn predict_turn(&self, counts: Vec2, players_calls: LookCalls, seconds: f32) -> Vec2 {
        let Some(gains) = self.input.gains else { return Vec2::zeros() };
        let turn = gains.turn(counts, self.input.calls, players_calls, seconds);
        self.limits.allowed(self.goal, self.pending.by_player + turn)
    }
}

/// A stick's tilt, past its dead zone and its response curve.
pub(crate) fn shaped(stick: Vec2, dead_zone: f32, curve: f32) -> Vec2 {
    let tilt = stick.norm();
    stick * (inverse_lerp(dead_zone, 1.0, tilt).powf(curve) / tilt.max(1e-6))
}

/// How input becomes degrees, by the settings and the player's preferences.
#[derive(Clone, Copy, Debug)]
pub(super) struct LookGains {
    /// Degrees of yaw and pitch for each count, and for each second of full tilt.
    count: Vec2,
    stick: Vec2,
    dead_zone: f32,
    curve: f32,
    gamepad_tilt: Vec2,
}

impl LookGains {
    fn new(settings: &InputSettings, input: &PlayerInput, modifiers: LookModifiers) -> Self {
        let player = &input.preferences;
        let sign = |designer: bool, player: bool| if designer == player { 1.0 } else { -1.0 };
        let signs = Vec2::new(
            -sign(*settings.invert_x, player.invert_x),
            sign(*settings.invert_y, player.invert_y),
        );
        let shared = signs.component_mul(&player.aiming.factors(modifiers.aimed));
        let scaled = |x, y, device: LookPreferences| {
            let own = Vec2::new(x, y).component_mul(&device.factors(1.0));
            shared.component_mul(&own) * player.sensitivity * modifiers.sensitivity
        };
        let right_stick = if *settings.gamepad { input.gamepad.right_stick } else { Vec2::zeros() };
        Self {
            count: scaled(settings.sensitivity_x(), settings.sensitivity_y(), player.mouse),
            stick: scaled(settings.stick_speed_x(), settings.stick_speed_y(), player.stick)
                * (1.0 - modifiers.assist.drag).powf(player.aim_assist),
            dead_zone: player.dead_zone.unwrap_or(settings.dead_zone()),
            curve: settings.stick_curve(),
            gamepad_tilt: player_input::usable_tilt(right_stick.x, right_stick.y),
        }
    }

    /// The tilt of all the sticks together: the gamepad's, and those that calls have set.
    fn tilt(&self, own: LookCalls, players: LookCalls) -> Vec2 {
        let limited = |stick: Vec2| stick.map(|tilt| tilt.clamp(-1.0, 1.0));
        let stick = limited(limited(own.stick + players.stick) + self.gamepad_tilt);
        shaped(stick, self.dead_zone, self.curve)
    }

    /// The degrees that the mouse's counts and the game's calls make in `dt`.
    fn turn(&self, counts: Vec2, own: LookCalls, players: LookCalls, dt: f32) -> Vec2 {
        let of_mouse = (own.counts + players.counts + counts).component_mul(&self.count);
        let of_sticks = (self.tilt(own, players) * dt).component_mul(&self.stick);
        of_mouse + of_sticks + players.turn
    }
}

/// Stick acceleration.
#[derive(Clone, Copy, Debug, Default)]
struct StickBoost {
    /// Seconds for which the stick has been at full tilt.
    time: f32,
}

impl StickBoost {
    /// Returns the mean speed multiplier over the tick.
    fn advance(&mut self, settings: &InputSettings, tilt: f32, dt: f32) -> f32 {
        /// Few sticks reach a full tilt in every direction.
        const EDGE: f32 = 0.9;
        if tilt < EDGE || dt <= 0.0 {
            self.time = 0.0;
            return 1.0;
        }
        let ramp = settings.boost_time().max(1e-6);
        let before = self.time;
        self.time = (before + dt).min(ramp).max(before);
        let rising = self.time - before;
        let fraction = (rising * (before + self.time) / (2.0 * ramp) + dt - rising) / dt;
        1.0 + (settings.stick_boost() - 1.0) * fraction
    }
}

impl InputSettings {
    pub(crate) fn capture_mode(&self) -> CaptureMode {
        match *self.mouse {
            MouseMode::Captured => CaptureMode::Captured,
            MouseMode::HoldRight => CaptureMode::HoldRight,
            MouseMode::HoldMiddle => CaptureMode::HoldMiddle,
            MouseMode::HoldLeft => CaptureMode::HoldLeft,
            MouseMode::Off => CaptureMode::Never,
        }
    }
}
