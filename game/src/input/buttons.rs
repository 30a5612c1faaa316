//! The one table of the keys and mouse buttons that are held, and of those that went down in this tick.

use super::key_map::InputButton;
use fyrox::{engine::input::InputState, keyboard::PhysicalKey};

#[derive(Clone, Copy, Debug)]
struct HeldButton {
    button: InputButton,
    /// Whether it went down on the view, and not on the UI or in a menu.
    is_on_view: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Buttons {
    held: Vec<HeldButton>,
    pressed: Vec<InputButton>,
    /// One that went down in the last tick, for a menu to bind.
    pub last_pressed: Option<InputButton>,
    has_key_gone_down: bool,
    has_read_keys: bool,
}

fn key(key: &PhysicalKey) -> Option<InputButton> {
    match key {
        PhysicalKey::Code(code) => Some(InputButton::Key(*code)),
        PhysicalKey::Unidentified(_) => None,
    }
}

fn is_mouse(button: InputButton) -> bool {
    matches!(button, InputButton::Mouse(_))
}

impl Buttons {
    /// Every script passes on the engine's keys in each tick, and most calls bring nothing new.
    pub fn read_keys(&mut self, InputState { keyboard, .. }: &InputState) {
        if self.has_read_keys && keyboard.pressed_keys.is_empty() {
            return;
        }
        self.has_read_keys = true;
        let down = keyboard.keys.iter().filter(|(_, state)| state.is_pressed());
        let down = down.filter_map(|(it, _)| key(it));
        self.held.retain(|held| is_mouse(held.button) || down.clone().any(|it| it == held.button));
        for button in down {
            if !self.is_held(button) {
                self.held.push(HeldButton { button, is_on_view: false });
            }
        }
        self.pressed.retain(|button| is_mouse(*button));
        self.pressed.extend(keyboard.pressed_keys.iter().filter_map(key));
        self.has_key_gone_down = !keyboard.pressed_keys.is_empty();
    }

    /// Takes a press from an event, as the engine never empties its own `pressed_buttons`.
    pub fn press(&mut self, button: InputButton, is_on_view: bool) {
        self.release(button);
        self.held.push(HeldButton { button, is_on_view });
        if is_mouse(button) {
            self.pressed.push(button);
        }
    }

    pub fn release(&mut self, button: InputButton) {
        self.held.retain(|held| held.button != button);
    }

    pub fn release_all(&mut self) {
        self.held.clear();
    }

    /// What is held now no longer holds the view, until it is pressed again.
    pub fn let_go_of_view(&mut self) {
        for held in &mut self.held {
            held.is_on_view = false;
        }
    }

    pub fn is_held(&self, button: InputButton) -> bool {
        self.held.iter().any(|held| held.button == button)
    }

    pub fn is_held_on_view(&self, button: InputButton) -> bool {
        self.held.iter().any(|held| held.button == button && held.is_on_view)
    }

    pub fn was_pressed(&self, button: InputButton) -> bool {
        self.pressed.contains(&button)
    }

    pub fn has_key_gone_down(&self) -> bool {
        self.has_key_gone_down
    }

    pub fn end_tick(&mut self) {
        self.last_pressed = self.pressed.first().copied();
        self.pressed.clear();
        self.has_key_gone_down = false;
        self.has_read_keys = false;
    }
}
