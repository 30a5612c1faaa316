//! The cursor and fingers on a screen of 1280 by 720. Positions run from −1 to 1, right and up.

use super::{framing::Vec2, Stage, DT};
use fyrox::dpi::PhysicalPosition;
use fyrox::event::{DeviceId, ElementState, MouseButton, Touch, TouchPhase, WindowEvent};

fn pixels(place: Vec2) -> PhysicalPosition<f64> {
    PhysicalPosition::new(640.0 * f64::from(1.0 + place.x), 360.0 * f64::from(1.0 - place.y))
}

impl Stage {
    pub fn cursor_to(&mut self, place: Vec2) {
        self.window_event(WindowEvent::CursorMoved {
            device_id: DeviceId::dummy(),
            position: pixels(place),
        });
    }

    pub fn finger(&mut self, id: u64, phase: TouchPhase, place: Vec2) {
        let (device_id, location) = (DeviceId::dummy(), pixels(place));
        self.window_event(WindowEvent::Touch(Touch {
            device_id,
            phase,
            location,
            force: None,
            id,
        }));
    }

    /// Presses a button and moves for half a second. The button is still down afterwards.
    pub fn drag(&mut self, button: MouseButton, from: Vec2, to: Vec2) {
        self.cursor_to(from);
        self.button(button, ElementState::Pressed);
        self.tick(DT);
        self.play(0.5, 60.0, |stage, time| stage.cursor_to(from.lerp(&to, 2.0 * time)));
    }
}
