//! The pad's left stick and buttons. The cameras read its right stick by themselves.

use crate::controls::{Control, Controls};
use fyrox::{event::MouseButton, keyboard::KeyCode};
use gilrs::{Axis, Button, EventType};

/// Each button stands for a key.
fn control(button: Button) -> Option<Control> {
    Some(match button {
        Button::RightTrigger2 => Control::Button(MouseButton::Left),
        Button::LeftTrigger2 => Control::Button(MouseButton::Right),
        Button::South => Control::Key(KeyCode::Space),
        Button::East => Control::Key(KeyCode::ControlLeft),
        Button::West => Control::Key(KeyCode::KeyQ),
        Button::North => Control::Key(KeyCode::KeyV),
        Button::LeftThumb => Control::Key(KeyCode::ShiftLeft),
        Button::RightThumb => Control::Key(KeyCode::KeyF),
        Button::LeftTrigger => Control::Key(KeyCode::KeyN),
        Button::RightTrigger => Control::Key(KeyCode::KeyE),
        Button::Start => Control::Key(KeyCode::KeyP),
        _ => return None,
    })
}

pub fn handle_event(controls: &mut Controls, event: EventType) {
    match event {
        EventType::AxisChanged(Axis::LeftStickX, tilt, _) => controls.stick.x = tilt,
        EventType::AxisChanged(Axis::LeftStickY, tilt, _) => controls.stick.y = tilt,
        EventType::ButtonPressed(button, _) | EventType::ButtonReleased(button, _) => {
            let is_down = matches!(event, EventType::ButtonPressed(..));
            control(button).into_iter().for_each(|control| controls.set(control, is_down));
        }
        EventType::Disconnected => *controls = Controls::default(),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pad_walks_and_fires_and_lets_go_when_it_is_unplugged() {
        let (mut controls, code) = (Controls::default(), Button::South.to_nec().unwrap());
        handle_event(&mut controls, EventType::AxisChanged(Axis::LeftStickY, 0.5, code));
        handle_event(&mut controls, EventType::ButtonPressed(Button::RightTrigger2, code));
        let state = |it: &Controls| (it.walk().y, it.holds(Control::Button(MouseButton::Left)));
        assert_eq!(state(&controls), (0.5, true));
        handle_event(&mut controls, EventType::Disconnected);
        assert_eq!(state(&controls), (0.0, false));
    }
}
