//! The keys that walk, while the preview's picture has the keyboard.

use crate::walk::walker::WalkKeys;
use fyrox::gui::message::KeyCode::{self, *};
use fyrox::gui::widget::WidgetMessage;
use std::collections::HashSet;

#[derive(Default)]
pub struct HeldKeys {
    held: HashSet<KeyCode>,
    /// A tap may begin and end between two ticks, when the editor draws slowly.
    pressed: HashSet<KeyCode>,
}

impl HeldKeys {
    pub fn handle_message(&mut self, message: &WidgetMessage) {
        match message {
            WidgetMessage::KeyDown(key) => {
                self.held.insert(*key);
                self.pressed.insert(*key);
            }
            WidgetMessage::KeyUp(key) => _ = self.held.remove(key),
            // The release will go to whatever has the keyboard next.
            WidgetMessage::Unfocus => self.held.clear(),
            _ => {}
        }
    }

    /// What they ask of one tick. With Ctrl they are the editor's, as in Ctrl+S.
    pub fn take(&mut self, is_control_held: bool) -> WalkKeys {
        let pressed = std::mem::take(&mut self.pressed);
        if is_control_held {
            self.held.clear();
            return WalkKeys::default();
        }
        let is_down = |key: KeyCode| self.held.contains(&key) || pressed.contains(&key);
        let axis =
            |less: KeyCode, more: KeyCode| f32::from(is_down(more)) - f32::from(is_down(less));
        WalkKeys {
            right: axis(KeyA, KeyD),
            forward: axis(KeyS, KeyW),
            sprints: is_down(ShiftLeft) || is_down(ShiftRight),
            jumps: is_down(Space),
        }
    }
}
