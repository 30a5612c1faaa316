//! The keys and mouse buttons that are held, and those that went down in this tick.

use super::key_map::InputButton;
use fyrox::engine::input::InputState;
use fyrox::event::{Event, WindowEvent};
use fyrox::keyboard::PhysicalKey;

#[derive(Debug, Default)]
pub(crate) struct Keyboard {
    held: Vec<InputButton>,
    pressed: Vec<InputButton>,
    /// One that went down in the last tick, for a menu to bind.
    pub last_pressed: Option<InputButton>,
    has_key_gone_down: bool,
    is_read: bool,
}

fn key(key: &PhysicalKey) -> Option<InputButton> {
    match key {
        PhysicalKey::Code(code) => Some(InputButton::Key(*code)),
        PhysicalKey::Unidentified(_) => None,
    }
}

impl Keyboard {
    /// Every script passes on the engine's keys in each tick, and most calls bring nothing new.
    pub fn read(&mut self, InputState { keyboard, .. }: &InputState) {
        if std::mem::replace(&mut self.is_read, true) && keyboard.pressed_keys.is_empty() {
            return;
        }
        self.held.retain(|button| matches!(button, InputButton::Mouse(_)));
        let down = keyboard.keys.iter().filter(|(_, state)| state.is_pressed());
        self.held.extend(down.filter_map(|(it, _)| key(it)));
        self.pressed.retain(|button| matches!(button, InputButton::Mouse(_)));
        self.pressed.extend(keyboard.pressed_keys.iter().filter_map(key));
        self.has_key_gone_down = !keyboard.pressed_keys.is_empty();
    }

    /// Mouse buttons come from events, as the engine never empties its `pressed_buttons`.
    pub fn handle_event(&mut self, event: &Event<()>) {
        match event {
            Event::WindowEvent { event: WindowEvent::MouseInput { state, button, .. }, .. } => {
                let button = InputButton::Mouse(*button);
                self.held.retain(|held| *held != button);
                if state.is_pressed() {
                    self.held.push(button);
                    self.pressed.push(button);
                }
            }
            Event::WindowEvent { event: WindowEvent::Focused(false), .. } => self.held.clear(),
            _ => {}
        }
    }

    pub fn is_held(&self, button: InputButton) -> bool {
        self.held.contains(&button)
    }

    pub fn was_pressed(&self, button: InputButton) -> bool {
        self.pressed.contains(&button)
    }

    pub fn has_key_gone_down(&self) -> bool {
        self.has_key_gone_down
    }

    pub fn end_tick(&mut self) {
        self.last_pressed = self.pressed.drain(..).next();
        (self.has_key_gone_down, self.is_read) = (false, false);
    }
}
