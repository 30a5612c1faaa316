//! Gathers the input that reaches a rig or a free camera.

use super::look::input::{DirectorInput, LookInput};
use super::{context::TickInput, prelude::*};
use crate::input::key_map::{CameraAction, InputButton, KeyMap};
use crate::input::{gamepads::GamepadState, keyboard::Keyboard};
use crate::settings::look::InputSettings;

/// The input for a steerable rig: its player's devices, and what was given to its director.
pub(crate) fn for_rig(
    tick: &mut TickContext,
    state: &RigState,
    player: u32,
    settings: &InputSettings,
) -> LookInput {
    let mut relayed = DirectorInput::default();
    for binding in state.bindings.iter().filter(|binding| binding.is_live) {
        if let Some(director) = role::get_mut::<dyn Director>(tick.graph, binding.viewer) {
            relayed.add(director.relayed().take());
        }
    }
    let is_paused = tick.input.is_paused || tick.shared.views.is_taken_over(player);
    LookInput { relayed, is_live: state.is_live, is_paused, ..from_devices(tick, player, settings) }
}

/// The input from a player's own devices. The mouse is the first player's.
pub(crate) fn from_devices(tick: &TickContext, player: u32, settings: &InputSettings) -> LookInput {
    let buttons = PlayerButtons::new(tick.input, player, true, *settings.gamepad);
    let mouse = (player == 0).then(|| tick.input.mouse.delta(settings.capture_mode()));
    LookInput {
        mouse: mouse.unwrap_or_default(),
        relayed: DirectorInput::default(),
        gamepad: buttons.gamepad,
        zoom_buttons: buttons.axis(CameraAction::ZoomIn, CameraAction::ZoomOut),
        aimed: 0.0,
        assist: Default::default(),
        preferences: tick.input.preferences(player),
        is_live: true,
        is_paused: false,
    }
}

/// One player's keys and buttons, by the actions that they are bound to.
pub(crate) struct PlayerButtons<'a> {
    keys: KeyMap,
    /// Only the first player has it.
    keyboard: Option<&'a Keyboard>,
    pub gamepad: GamepadState,
}

impl<'a> PlayerButtons<'a> {
    pub fn new(input: TickInput<'a>, player: u32, reads_keys: bool, reads_pad: bool) -> Self {
        Self {
            keys: input.preferences.preferences(player).keys,
            keyboard: (reads_keys && player == 0).then_some(input.keyboard),
            gamepad: if reads_pad { input.gamepads.of(player) } else { GamepadState::default() },
        }
    }

    /// From 0 to 1, as a trigger can be part of the way down.
    pub fn held(&self, action: CameraAction) -> f32 {
        self.held_or(action, None)
    }

    /// As `held`, where the usual key is the designer's choice.
    pub fn held_or(&self, action: CameraAction, designers: Option<InputButton>) -> f32 {
        let depth = |button: InputButton| match button {
            InputButton::Pad(button) => self.gamepad.depths[button as usize],
            _ => f32::from(self.keyboard.is_some_and(|it| it.is_held(button))),
        };
        self.keys.buttons_or(action, designers).map(depth).fold(0.0, f32::max)
    }

    pub fn axis(&self, plus: CameraAction, minus: CameraAction) -> f32 {
        self.held(plus) - self.held(minus)
    }

    /// `designers` is the usual key, for an action whose script has a setting for that.
    pub fn was_pressed(&self, action: CameraAction, designers: Option<InputButton>) -> bool {
        self.keys.buttons_or(action, designers).any(|button| match button {
            InputButton::Pad(button) => self.gamepad.pressed[button as usize],
            _ => self.keyboard.is_some_and(|it| it.was_pressed(button)),
        })
    }
}
