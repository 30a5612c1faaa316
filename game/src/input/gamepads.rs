//! Gamepads, which the engine lacks. Without the `gamepad` feature, none is ever plugged in.

use crate::math::Vec2;
use fyrox::fxhash::FxHashMap;

/// The state of one player's gamepad. Each number runs from −1 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GamepadState {
    /// Right and up.
    pub right_stick: Vec2,
    pub left_stick: Vec2,
    /// Whether any button went down in this tick.
    pub was_pressed: bool,
    /// Each is up or right, then down or left.
    pub(super) d_pad: [f32; 2],
    pub(super) triggers: [f32; 2],
    pub(super) bumpers: [f32; 2],
}

impl GamepadState {
    pub fn zoom(&self) -> f32 {
        self.d_pad[0] - self.d_pad[1]
    }

    pub fn rise(&self) -> f32 {
        self.triggers[0] - self.triggers[1]
    }

    pub fn roll(&self) -> f32 {
        self.bumpers[0] - self.bumpers[1]
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gamepad {
    /// None until its first input.
    pub player: Option<u32>,
    pub state: GamepadState,
    /// How many times any button has gone down.
    #[cfg(feature = "gamepad")]
    pub presses: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Gamepads {
    /// Those that have sent an event, by their ids.
    pub(super) devices: FxHashMap<usize, Gamepad>,
    /// What was pressed before a scene's first poll is not for that scene.
    #[cfg(feature = "gamepad")]
    pub(super) has_polled: bool,
}

impl Gamepads {
    pub fn of(&self, player: u32) -> GamepadState {
        self.devices
            .values()
            .find(|pad| pad.player == Some(player))
            .map(|pad| pad.state)
            .unwrap_or_default()
    }

    #[cfg(not(feature = "gamepad"))]
    pub fn poll(&mut self) {}

    pub fn end_tick(&mut self) {
        self.devices.values_mut().for_each(|pad| pad.state.was_pressed = false);
    }
}
