//! Mouse input, added up from the window's events: the engine's own input state keeps only the
//! last motion of a tick.

use super::cursor::Cursor;
use crate::motion::Vec2;
use fyrox::event::{DeviceEvent, Event, MouseButton, MouseScrollDelta, WindowEvent};
use fyrox::keyboard::{Key, NamedKey};
use fyrox::window::Window;

/// Touchpads scroll in pixels.
const PIXELS_PER_NOTCH: f64 = 50.0;

/// When the mouse turns the view.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Grip {
    #[default]
    Never,
    WhileCaptured,
    WhileHeld(MouseButton),
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mouse {
    pub grip: Grip,
    /// By Escape, or by the game.
    pub freed: bool,
    /// The game freed it, for a menu perhaps, so a click must not take it back.
    pub stays_free: bool,
    unfocused: bool,
    button_down: bool,
    counts: Vec2,
    notches: f32,
    cursor: Cursor,
    /// On X11, every motion arrives twice while the cursor is confined.
    echoes: bool,
    awaited_echo: Option<(f64, f64)>,
}

impl Mouse {
    pub fn is_looking(&self) -> bool {
        !self.unfocused
            && match self.grip {
                Grip::Never => false,
                Grip::WhileCaptured => !self.freed,
                Grip::WhileHeld(_) => self.button_down && !self.stays_free,
            }
    }

    pub fn hear(&mut self, event: &Event<()>) {
        match event {
            Event::DeviceEvent { event: DeviceEvent::MouseMotion { delta }, .. } => {
                self.hear_motion(*delta)
            }
            Event::WindowEvent { event, .. } => self.hear_window(event),
            _ => {}
        }
    }

    fn hear_motion(&mut self, delta: (f64, f64)) {
        if self.awaited_echo.take() != Some(delta) {
            self.awaited_echo = self.echoes.then_some(delta);
            if self.is_looking() {
                self.counts += Vec2::new(delta.0 as f32, delta.1 as f32);
            }
        }
    }

    fn hear_window(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::Focused(focused) => {
                // The release of a held button goes to whichever window has the focus by then.
                self.button_down &= focused;
                self.unfocused = !focused;
            }
            WindowEvent::MouseInput { state, button, .. } => {
                if self.grip == Grip::WhileHeld(*button) {
                    self.button_down = state.is_pressed();
                }
                if state.is_pressed() && !self.stays_free {
                    self.freed = false;
                    self.cursor.doubt();
                }
            }
            WindowEvent::KeyboardInput { event, .. } => {
                self.freed |=
                    event.state.is_pressed() && event.logical_key == Key::Named(NamedKey::Escape);
            }
            WindowEvent::MouseWheel { delta, .. } if self.hears_wheel() => {
                self.notches += match delta {
                    MouseScrollDelta::LineDelta(_, lines) => *lines,
                    MouseScrollDelta::PixelDelta(pixels) => (pixels.y / PIXELS_PER_NOTCH) as f32,
                };
            }
            _ => {}
        }
    }

    fn hears_wheel(&self) -> bool {
        self.is_looking()
            || (matches!(self.grip, Grip::WhileHeld(_)) && !self.unfocused && !self.stays_free)
    }

    /// The counts (right, down) and the wheel notches since the last call.
    pub fn take(&mut self) -> (Vec2, f32) {
        (std::mem::take(&mut self.counts), std::mem::take(&mut self.notches))
    }

    /// The game may have lost the focus before this script was there to hear of it.
    pub fn start(&mut self, window: &Window) {
        self.unfocused = !window.has_focus();
    }

    pub fn sync_cursor(&mut self, window: &Window) {
        self.cursor.sync(self.is_looking(), window);
        // Of the desktops that refuse a lock, only X11 echoes.
        self.echoes = cfg!(unix) && self.cursor.is_confined();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn echoed_motion_counts_once_and_repeated_motion_counts_each_time() {
        for (echoes, copies) in [(true, 2), (false, 1)] {
            let mut mouse = Mouse { grip: Grip::WhileCaptured, echoes, ..Default::default() };
            for delta in [(3.0, 1.0), (3.0, 1.0), (4.0, 0.0)] {
                (0..copies).for_each(|_| mouse.hear_motion(delta));
            }
            assert_eq!(mouse.take().0, Vec2::new(10.0, 2.0));
        }
    }
}
