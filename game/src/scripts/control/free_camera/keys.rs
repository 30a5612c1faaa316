//! Flying by keys and buttons.

use super::flight::FlightInput;
use crate::camera::{context::TickInput, look::input, player_input::PlayerButtons};
use crate::input::key_map::{CameraAction::*, InputButton};
use crate::math::Vec3;
use crate::settings::free::{FlightKey, FreeCameraTuning};
use fyrox::keyboard::KeyCode;

/// A designer who has chosen no key has left it to calls, whatever the player binds.
pub(super) fn toggles(tuning: &FreeCameraTuning, input: TickInput, player: u32) -> bool {
    let key = match *tuning.flight.key {
        FlightKey::None => return false,
        FlightKey::F8 => KeyCode::F8,
        FlightKey::F9 => KeyCode::F9,
        FlightKey::F10 => KeyCode::F10,
    };
    let buttons = PlayerButtons::new(input, player, true, *tuning.input.gamepad);
    buttons.was_pressed(ToggleFlight, Some(InputButton::Key(key)))
}

pub(super) fn held(tuning: &FreeCameraTuning, now: TickInput, player: u32) -> FlightInput {
    let buttons = PlayerButtons::new(now, player, *tuning.flight.keyboard, *tuning.input.gamepad);
    let keyed = Vec3::new(
        buttons.axis(FlyRight, FlyLeft),
        buttons.axis(FlyUp, FlyDown),
        buttons.axis(FlyForward, FlyBack),
    );
    let dead_zone = now.preferences(player).dead_zone.unwrap_or(tuning.input.dead_zone());
    let stick = input::shaped(buttons.gamepad.left_stick, dead_zone, tuning.input.stick_curve());
    let hurry = if buttons.held(FlyFaster) > 0.5 { tuning.flight.hurry() } else { 1.0 };
    FlightInput {
        travel: (keyed.cap_magnitude(1.0) + Vec3::new(stick.x, 0.0, stick.y)) * hurry,
        roll: buttons.axis(RollRight, RollLeft),
        notches: 0.0,
    }
}
