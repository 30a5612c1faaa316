//! Gamepads, which the engine lacks. Without the `gamepad` feature, none is ever plugged in.

use super::key_map::PadButton;
use crate::prelude::*;
use fyrox::fxhash::FxHashMap;
use strum::VariantArray;

const BUTTONS: usize = PadButton::VARIANTS.len();

/// The strengths of a gamepad's two motors, each from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Rumble {
    /// The large motor, which thuds.
    pub low_frequency: f32,
    /// The small motor, which buzzes.
    pub high_frequency: f32,
}

/// The state of one player's gamepad.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GamepadState {
    /// Right and up, from −1 to 1.
    pub right_stick: Vec2,
    pub left_stick: Vec2,
    /// Whether any button went down in this tick.
    pub was_pressed: bool,
    /// For each [`PadButton`]: how far down it is, and whether it went down in this tick.
    pub depths: [f32; BUTTONS],
    pub pressed: [bool; BUTTONS],
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gamepad {
    /// None until its first input.
    pub player: Option<u32>,
    pub state: GamepadState,
    /// One that went down in the last tick, for a menu to bind.
    pub last_pressed: Option<PadButton>,
    /// How many times each button has gone down. The last count is of those that have no name.
    #[cfg(feature = "gamepad")]
    pub presses: [u32; BUTTONS + 1],
    /// What this scene has left its motors running at.
    #[cfg(feature = "gamepad")]
    pub motors: [super::gamepad_devices::PeakHold; 2],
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
    fn find(&self, player: u32) -> Option<&Gamepad> {
        self.devices.values().find(|pad| pad.player == Some(player))
    }

    pub fn of(&self, player: u32) -> GamepadState {
        self.find(player).map(|pad| pad.state).unwrap_or_default()
    }

    pub fn last_pressed(&self, player: u32) -> Option<PadButton> {
        self.find(player)?.last_pressed
    }

    #[cfg(not(feature = "gamepad"))]
    pub fn poll(&mut self) {}

    #[cfg(not(feature = "gamepad"))]
    pub fn drive_motors(&mut self, _: impl Fn(u32) -> Rumble, _: f32) {}

    pub fn end_tick(&mut self) {
        for Gamepad { state, last_pressed, .. } in self.devices.values_mut() {
            let pressed = std::mem::take(&mut state.pressed);
            *last_pressed = PadButton::VARIANTS.iter().copied().find(|it| pressed[*it as usize]);
            state.was_pressed = false;
        }
    }
}
