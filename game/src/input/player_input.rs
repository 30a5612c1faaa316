//! One player's input for one tick. This is the one place that decides whether it reaches their rigs.

use super::key_map::{CameraAction, InputButton};
use super::mouse::{CaptureMode, CursorRelease, Mouse, MouseDelta};
use super::{buttons::Buttons, gamepads::GamepadState};
use crate::prelude::*;
use std::collections::BTreeMap;

/// Notches a second, while a button that zooms is held.
const BUTTON_ZOOM: f32 = 6.0;
/// The most that one call may ask for, in degrees and in counts.
const LARGEST_TURN: f32 = 1e5;
const MOST_COUNTS: f32 = 1e6;

/// Whether a player's input reaches a rig. Unless it is open, there is none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum InputGate {
    Open,
    /// The player looks through another rig.
    OnStandby,
    /// By a pause, a sequence or a free camera. The game's own calls to turn are dropped too.
    Closed,
}

#[derive(Clone, Copy)]
pub(crate) struct PlayerInput<'a> {
    pub gate: InputGate,
    pub preferences: Preferences,
    /// The mouse and the keys are the first player's.
    pub mouse: Option<&'a Mouse>,
    keys: Option<&'a Buttons>,
    pub gamepad: GamepadState,
    /// What the game has passed in through a director.
    pub calls: LookCalls,
}

impl<'a> PlayerInput<'a> {
    /// What a player's rigs get. In a menu, the devices are the menu's.
    pub fn for_rigs(tick: &TickContext<'a>, player: u32) -> Self {
        let input = Self::ungated(tick, player);
        if tick.time.is_paused || tick.shared.views.takeovers.of(player).is_some() {
            return input.emptied(InputGate::Closed);
        }
        let calls = tick.devices.calls.of(player);
        if player == 0 && tick.devices.release() == CursorRelease::ByGame {
            return Self { calls, ..input.emptied(InputGate::Open) };
        }
        Self { calls, ..input }
    }

    /// What a script that takes over the view gets, even in a pause.
    pub fn ungated(tick: &TickContext<'a>, player: u32) -> Self {
        let mouse = (player == 0).then_some(&tick.devices.mouse);
        Self {
            gate: InputGate::Open,
            preferences: tick.preferences(player),
            mouse,
            keys: mouse.map(|mouse| &mouse.buttons),
            gamepad: tick.devices.gamepads.of(player),
            calls: LookCalls::default(),
        }
    }

    pub fn emptied(self, gate: InputGate) -> Self {
        let gamepad = GamepadState::default();
        Self { gate, mouse: None, keys: None, gamepad, calls: LookCalls::default(), ..self }
    }

    /// For a script whose settings can switch the gamepad off.
    pub fn with_gamepad(mut self, is_on: bool) -> Self {
        if !is_on {
            self.gamepad = GamepadState::default();
        }
        self
    }

    /// For a script whose settings can switch the keys off.
    pub fn with_keys(mut self, is_on: bool) -> Self {
        if !is_on {
            self.keys = None;
        }
        self
    }

    pub fn mouse_delta(&self, mode: CaptureMode) -> MouseDelta {
        self.mouse.map(|mouse| mouse.delta(mode)).unwrap_or_default()
    }

    /// Notches of the wheel and of pinches, whether the cursor is captured or not.
    pub fn wheel(&self) -> f32 {
        // Every mode that holds a button reads the wheel without that button.
        self.mouse_delta(CaptureMode::HoldRight).notches
    }

    /// Notches from the buttons that zoom while they are held.
    pub fn button_zoom(&self, dt: f32) -> f32 {
        self.axis(CameraAction::ZoomIn, CameraAction::ZoomOut) * BUTTON_ZOOM * dt
    }

    /// From 0 to 1, as a trigger can be part of the way down.
    pub fn held(&self, action: CameraAction) -> f32 {
        self.held_or(action, None)
    }

    /// As `held`, where the usual key is the designer's choice.
    pub fn held_or(&self, action: CameraAction, designers: Option<InputButton>) -> f32 {
        let depth = |button: InputButton| match button {
            InputButton::Pad(button) => self.gamepad.depths[button as usize],
            _ => f32::from(self.keys.is_some_and(|keys| keys.is_held(button))),
        };
        self.preferences.keys.buttons_or(action, designers).map(depth).fold(0.0, f32::max)
    }

    pub fn axis(&self, plus: CameraAction, minus: CameraAction) -> f32 {
        self.held(plus) - self.held(minus)
    }

    /// `designers` is the usual key, for an action whose script has a setting for that.
    pub fn was_pressed(&self, action: CameraAction, designers: Option<InputButton>) -> bool {
        self.preferences.keys.buttons_or(action, designers).any(|button| match button {
            InputButton::Pad(button) => self.gamepad.pressed[button as usize],
            _ => self.keys.is_some_and(|keys| keys.was_pressed(button)),
        })
    }

    /// Whether any key, button or finger went down, and not on the UI.
    pub fn was_anything_pressed(&self) -> bool {
        self.gamepad.was_pressed
            || self.keys.is_some_and(Buttons::has_key_gone_down)
            || self.mouse.is_some_and(Mouse::was_clicked)
    }
}

/// Look input that the game has passed in by calls.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LookCalls {
    /// Right and down.
    pub counts: Vec2,
    pub stick: Vec2,
    /// Degrees of yaw and pitch.
    pub turn: Vec2,
    pub is_looking_back: bool,
}

impl LookCalls {
    pub fn add_counts(&mut self, right: f32, down: f32) {
        self.counts += Vec2::new(right, down).map(|counts| finite(counts, MOST_COUNTS));
    }

    pub fn set_stick(&mut self, right: f32, up: f32) {
        self.stick = usable_tilt(right, up);
    }

    /// Drops what was for this tick alone. The stick keeps its tilt.
    pub fn end_tick(&mut self) {
        self.counts = Vec2::zeros();
        self.turn = Vec2::zeros();
    }
}

pub(crate) fn usable_turn(yaw: f32, pitch: f32) -> Vec2 {
    Vec2::new(yaw, pitch).map(|turn| finite(turn, LARGEST_TURN))
}

/// A stick's tilt, as right and down.
pub(crate) fn usable_tilt(right: f32, up: f32) -> Vec2 {
    Vec2::new(right, -up).map(|tilt| finite(tilt, 1.0))
}

/// Each player's calls, for whichever rig a director shows them.
#[derive(Debug, Default)]
pub(crate) struct PlayerCalls(BTreeMap<u32, LookCalls>);

impl PlayerCalls {
    pub fn of(&self, player: u32) -> LookCalls {
        self.0.get(&player).copied().unwrap_or_default()
    }

    pub fn of_mut(&mut self, player: u32) -> &mut LookCalls {
        self.0.entry(player).or_default()
    }

    /// A player who has lost their director lets go of the stick too.
    pub fn end_tick(&mut self, has_director: impl Fn(u32) -> bool) {
        for (player, calls) in &mut self.0 {
            if has_director(*player) {
                calls.end_tick();
            } else {
                *calls = LookCalls::default();
            }
        }
    }
}
