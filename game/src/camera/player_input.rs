//! Gathers the look input that reaches a rig or a free camera.

use super::look::input::{DirectorInput, LookInput};
use super::prelude::*;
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
    let mouse = (player == 0).then(|| tick.input.mouse.delta(settings.capture_mode()));
    LookInput {
        mouse: mouse.unwrap_or_default(),
        relayed: DirectorInput::default(),
        gamepad: if *settings.gamepad {
            tick.input.gamepads.of(player)
        } else {
            Default::default()
        },
        assist: Default::default(),
        preferences: tick.input.preferences(player),
        is_live: true,
        is_paused: false,
    }
}
