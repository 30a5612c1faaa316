//! Flying by the keyboard.

use super::flight::FlightInput;
use crate::math::Vec3;
use crate::settings::free::{FlightKey, FlightSettings};
use fyrox::engine::input::InputState;
use fyrox::keyboard::KeyCode;

pub(super) fn toggles(settings: &FlightSettings, input: &InputState) -> bool {
    input.is_key_pressed(match *settings.key {
        FlightKey::None => return false,
        FlightKey::F8 => KeyCode::F8,
        FlightKey::F9 => KeyCode::F9,
        FlightKey::F10 => KeyCode::F10,
    })
}

pub(super) fn held(settings: &FlightSettings, input: &InputState) -> FlightInput {
    let is_down = |key: KeyCode| *settings.keyboard && input.is_key_down(key);
    let axis = |plus: KeyCode, minus: KeyCode| f32::from(is_down(plus)) - f32::from(is_down(minus));
    let direction = Vec3::new(
        axis(KeyCode::KeyD, KeyCode::KeyA),
        axis(KeyCode::KeyE, KeyCode::KeyQ),
        axis(KeyCode::KeyW, KeyCode::KeyS),
    );
    let hurry = if is_down(KeyCode::ShiftLeft) { settings.hurry() } else { 1.0 };
    FlightInput {
        travel: direction.cap_magnitude(1.0) * hurry,
        roll: axis(KeyCode::KeyC, KeyCode::KeyZ),
        notches: 0.0,
    }
}
