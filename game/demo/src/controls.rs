//! Keys and buttons, kept from the window's events so that a press shorter than a tick still counts.

use fyrox::core::algebra::Vector2;
use fyrox::event::{Event, MouseButton, WindowEvent};
use fyrox::keyboard::{KeyCode, PhysicalKey};
use std::collections::HashSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Control {
    Key(KeyCode),
    Button(MouseButton),
}

#[derive(Clone, Debug, Default)]
pub struct Controls {
    held: HashSet<Control>,
    pub pressed: Vec<Control>,
    /// A pad's left stick: right and forward.
    pub stick: Vector2<f32>,
}

impl Controls {
    /// A click that only takes the cursor back is no shot, so buttons count only while `is_captured`.
    pub fn handle_event(&mut self, event: &Event<()>, is_captured: bool) {
        let Event::WindowEvent { event, .. } = event else { return };
        match event {
            WindowEvent::KeyboardInput { event, .. } => {
                if let PhysicalKey::Code(key) = event.physical_key {
                    self.set(Control::Key(key), event.state.is_pressed());
                }
            }
            WindowEvent::MouseInput { state, button, .. } => {
                self.set(Control::Button(*button), state.is_pressed() && is_captured)
            }
            WindowEvent::Focused(false) => self.held.clear(),
            _ => {}
        }
    }

    pub fn set(&mut self, control: Control, is_down: bool) {
        if !is_down {
            self.held.remove(&control);
        } else if self.held.insert(control) {
            self.pressed.push(control);
        }
    }

    pub fn holds(&self, control: Control) -> bool {
        self.held.contains(&control)
    }

    pub fn axis(&self, plus: KeyCode, minus: KeyCode) -> f32 {
        f32::from(self.holds(Control::Key(plus))) - f32::from(self.holds(Control::Key(minus)))
    }

    /// Right and forward, at most one long.
    pub fn walk(&self) -> Vector2<f32> {
        let keys = [(KeyCode::KeyD, KeyCode::KeyA), (KeyCode::KeyW, KeyCode::KeyS)];
        (Vector2::from(keys.map(|(plus, minus)| self.axis(plus, minus))) + self.stick)
            .cap_magnitude(1.0)
    }
}
