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
    /// As events have told.
    held: Vec<HeldButton>,
    /// As the engine has them, which covers what a disabled scene has missed.
    engines_keys: Vec<InputButton>,
    /// The engine keeps a key down for ever if the focus leaves while it is held. So it isn't believed
    /// about those keys, or those from before the scene, until they are pressed again.
    stale_keys: Option<Vec<InputButton>>,
    pressed: Vec<InputButton>,
    /// One that went down in the last tick, for a menu to bind.
    pub last_pressed: Option<InputButton>,
    has_key_gone_down: bool,
    /// How many keys the engine had listed, if it has been read in this tick.
    keys_read: Option<usize>,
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
        if self.keys_read.is_some_and(|count| count >= keyboard.keys.len()) {
            return;
        }
        self.keys_read = Some(keyboard.keys.len());
        let down = keyboard.keys.iter().filter(|(_, state)| state.is_pressed());
        self.engines_keys.clear();
        self.engines_keys.extend(down.filter_map(|(it, _)| key(it)));
        self.stale_keys.get_or_insert_with(|| self.engines_keys.clone());
        for button in keyboard.pressed_keys.iter().filter_map(key) {
            self.note_press(button);
        }
        self.has_key_gone_down |= !keyboard.pressed_keys.is_empty();
    }

    pub fn press(&mut self, button: InputButton, is_on_view: bool) {
        self.release(button);
        self.held.push(HeldButton { button, is_on_view });
        self.note_press(button);
    }

    /// For a key that is found to be down already, as when it repeats.
    pub fn hold(&mut self, button: InputButton) {
        if !self.is_held(button) {
            self.held.push(HeldButton { button, is_on_view: false });
        }
    }

    fn note_press(&mut self, button: InputButton) {
        if !self.was_pressed(button) {
            self.pressed.push(button);
        }
        if let Some(stale) = &mut self.stale_keys {
            stale.retain(|it| *it != button);
        }
        self.has_key_gone_down |= !is_mouse(button);
    }

    pub fn release(&mut self, button: InputButton) {
        self.held.retain(|held| held.button != button);
    }

    /// For a loss of the focus.
    pub fn release_all(&mut self) {
        let stale = self.stale_keys.get_or_insert_default();
        let held = self.held.drain(..).map(|held| held.button);
        for button in held.chain(self.engines_keys.drain(..)) {
            if !stale.contains(&button) {
                stale.push(button);
            }
        }
    }

    /// What is held now no longer holds the view, until it is pressed again. A key's release may have
    /// been missed, so only the engine is believed about those.
    pub fn let_go_of_view(&mut self) {
        self.held.retain(|held| is_mouse(held.button));
        for held in &mut self.held {
            held.is_on_view = false;
        }
    }

    pub fn is_held(&self, button: InputButton) -> bool {
        let is_stale = || self.stale_keys.iter().flatten().any(|it| *it == button);
        self.held.iter().any(|held| held.button == button)
            || self.engines_keys.contains(&button) && !is_stale()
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
        self.keys_read = None;
    }
}
