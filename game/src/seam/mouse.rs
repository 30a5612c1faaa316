//! A scene's pointer input, added up from the window's events: the engine's own input state keeps
//! only the last motion of a tick.

use super::absolute::Motion;
use super::cursor::{Cursor, CursorHost};
use super::touch::Fingers;
use crate::motion::{finite, Vec2};
use fyrox::dpi::PhysicalPosition;
use fyrox::event::{DeviceEvent, Event, MouseButton, MouseScrollDelta, TouchPhase, WindowEvent};
use fyrox::keyboard::{Key, NamedKey};

/// Touchpads scroll in pixels. These are logical ones, so a dense display makes no difference.
const PIXELS_PER_NOTCH: f32 = 50.0;
/// A drag across a phone turns the view about half way round.
const COUNTS_PER_PIXEL: f32 = 2.5;
/// Fingers that double their spread zoom by about three notches.
const NOTCHES_PER_PINCH: f32 = 4.0;
/// Seconds that a browser gets to grant a lock.
const LOCK_DELAY: f32 = 0.5;
const LARGEST_INPUT: f32 = 1e6;

/// When the mouse turns a view.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Grip {
    #[default]
    Never,
    Captured,
    Left,
    Middle,
    Right,
}

const GRIPS: [Grip; 5] = [Grip::Never, Grip::Captured, Grip::Left, Grip::Middle, Grip::Right];

/// Whether the cursor was set free.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Freedom {
    #[default]
    None,
    /// By Escape. A click takes it back.
    UntilClick,
    /// By the game, for a menu.
    UntilTold,
}

impl Freedom {
    pub fn told(is_free: bool) -> Self {
        if is_free {
            Self::UntilTold
        } else {
            Self::None
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Heard {
    /// Right and down.
    pub counts: Vec2,
    pub notches: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mouse {
    /// This tick's input, as each grip has it.
    heard: [Heard; GRIPS.len()],
    is_pressed: [bool; GRIPS.len()],
    is_unfocused: bool,
    /// Until the next tick. The Escape that closed a menu must not free the cursor again.
    is_resuming: bool,
    /// Physical pixels for each logical one, once it is known.
    density: Option<f32>,
    position: Option<Vec2>,
    motion: Motion,
    fingers: Fingers,
    cursor: Cursor,
    /// Seconds for which the cursor has been wanted.
    captured_for: Option<f32>,
    awaited_echo: Option<(f64, f64)>,
}

impl Mouse {
    pub fn is_looking(&self, grip: Grip, freedom: Freedom) -> bool {
        !self.is_unfocused
            && match grip {
                Grip::Never => false,
                Grip::Captured => freedom == Freedom::None,
                held => self.is_pressed[held as usize] && freedom != Freedom::UntilTold,
            }
    }

    pub fn is_captured(&self) -> bool {
        self.captured_for.is_some()
    }

    /// Where the cursor is in the window, in pixels, while it shows.
    pub fn position(&self) -> Option<Vec2> {
        self.position.filter(|_| !self.is_captured())
    }

    pub fn heard(&self, grip: Grip) -> Heard {
        self.heard[grip as usize]
    }

    pub fn hear(
        &mut self,
        event: &Event<()>,
        freedom: &mut Freedom,
        is_on_ui: &dyn Fn(Vec2) -> bool,
    ) {
        match event {
            Event::DeviceEvent { event: DeviceEvent::MouseMotion { delta }, .. } => {
                self.hear_motion(*delta, *freedom)
            }
            Event::WindowEvent { event, .. } => self.hear_window(event, freedom, is_on_ui),
            _ => {}
        }
    }

    fn hear_motion(&mut self, delta: (f64, f64), freedom: Freedom) {
        if self.awaited_echo.take() != Some(delta) {
            // On X11, every motion arrives twice while the cursor is confined.
            self.awaited_echo = (cfg!(unix) && self.cursor.is_confined()).then_some(delta);
            let report = Vec2::new(delta.0 as f32, delta.1 as f32);
            let counts = self.motion.counts(report.map(|axis| finite(axis, LARGEST_INPUT)));
            self.turn(counts, freedom);
        }
    }

    fn hear_window(
        &mut self,
        event: &WindowEvent,
        freedom: &mut Freedom,
        is_on_ui: &dyn Fn(Vec2) -> bool,
    ) {
        let pixels = |at: &PhysicalPosition<f64>| Vec2::new(at.x as f32, at.y as f32);
        let density = self.density.unwrap_or(1.0);
        let visible_at = self.position();
        let points_at_ui = || visible_at.is_some_and(is_on_ui);
        match event {
            WindowEvent::Focused(is_focused) => self.set_focus(*is_focused),
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => self.set_density(*scale_factor),
            WindowEvent::CursorMoved { position, .. } => {
                self.hear_cursor(pixels(position), freedom, cfg!(target_family = "wasm"))
            }
            WindowEvent::MouseInput { state, button, .. } => {
                let is_ours =
                    state.is_pressed() && *freedom != Freedom::UntilTold && !points_at_ui();
                self.hear_button(*button, is_ours, freedom);
            }
            WindowEvent::KeyboardInput { event, .. }
                if event.state.is_pressed()
                    && !event.repeat
                    && event.logical_key == Key::Named(NamedKey::Escape) =>
            {
                self.escape(freedom)
            }
            WindowEvent::MouseWheel { delta, .. } if !points_at_ui() => match delta {
                MouseScrollDelta::LineDelta(_, lines) => self.zoom(*lines, *freedom),
                MouseScrollDelta::PixelDelta(by) => {
                    self.zoom(pixels(by).y / density / PIXELS_PER_NOTCH, *freedom)
                }
            },
            WindowEvent::PinchGesture { delta, .. } if !points_at_ui() => {
                self.zoom(*delta as f32 * NOTCHES_PER_PINCH, *freedom)
            }
            WindowEvent::Touch(touch) => {
                let at = pixels(&touch.location);
                if touch.phase != TouchPhase::Started || !is_on_ui(at) {
                    self.hear_finger(touch.id, touch.phase, at / density, *freedom);
                }
            }
            _ => {}
        }
    }

    /// A browser ends or refuses a lock without a word, but a locked cursor doesn't move.
    fn hear_cursor(&mut self, at: Vec2, freedom: &mut Freedom, is_in_browser: bool) {
        let has_moved = self.position.replace(at).is_some_and(|last| last != at);
        let should_be_locked =
            self.cursor.is_locked() && self.captured_for.is_some_and(|time| time > LOCK_DELAY);
        if is_in_browser && has_moved && should_be_locked {
            self.escape(freedom);
        }
    }

    fn hear_button(&mut self, button: MouseButton, is_pressed: bool, freedom: &mut Freedom) {
        match button {
            MouseButton::Left => self.is_pressed[Grip::Left as usize] = is_pressed,
            MouseButton::Middle => self.is_pressed[Grip::Middle as usize] = is_pressed,
            MouseButton::Right => self.is_pressed[Grip::Right as usize] = is_pressed,
            _ => {}
        }
        if is_pressed {
            *freedom = Freedom::None;
            self.cursor.doubt();
        }
    }

    fn hear_finger(&mut self, id: u64, phase: TouchPhase, at: Vec2, freedom: Freedom) {
        let gesture = self.fingers.hear(id, phase, at.map(|axis| finite(axis, LARGEST_INPUT)));
        if freedom != Freedom::UntilTold {
            for heard in &mut self.heard[Grip::Captured as usize..] {
                heard.counts += gesture.drag * COUNTS_PER_PIXEL;
                heard.notches += gesture.pinch * NOTCHES_PER_PINCH;
            }
        }
    }

    fn escape(&self, freedom: &mut Freedom) {
        if *freedom == Freedom::None && !self.is_resuming {
            *freedom = Freedom::UntilClick;
        }
    }

    fn turn(&mut self, counts: Vec2, freedom: Freedom) {
        for grip in GRIPS {
            if self.is_looking(grip, freedom) {
                self.heard[grip as usize].counts += counts;
            }
        }
    }

    /// A grip that takes a button hears the wheel without it.
    fn zoom(&mut self, notches: f32, freedom: Freedom) {
        let is_at_hand = !self.is_unfocused && freedom != Freedom::UntilTold;
        for grip in GRIPS {
            let takes_button = !matches!(grip, Grip::Never | Grip::Captured);
            if self.is_looking(grip, freedom) || (takes_button && is_at_hand) {
                self.heard[grip as usize].notches += finite(notches, LARGEST_INPUT);
            }
        }
    }

    pub fn set_density(&mut self, scale_factor: f64) {
        self.density = Some(scale_factor as f32);
    }

    pub fn set_focus(&mut self, is_focused: bool) {
        self.is_unfocused = !is_focused;
        if !is_focused {
            // The release of a held button goes to whichever window has the focus by then.
            self.let_go();
        }
    }

    fn let_go(&mut self) {
        (self.is_pressed, self.fingers) = Default::default();
    }

    /// After a pause, in which releases may have gone unheard.
    pub fn resume(&mut self, freedom: &mut Freedom) {
        self.let_go();
        self.cursor.doubt();
        (self.heard, self.is_resuming) = (Default::default(), true);
        if *freedom == Freedom::UntilClick {
            *freedom = Freedom::None;
        }
    }

    pub fn end_tick(&mut self, freedom: Freedom, dt: f32) {
        (self.heard, self.is_resuming) = (Default::default(), false);
        self.captured_for = self.captured_for.map(|time| time + dt);
        let late = self.motion.wait(dt);
        if late != Vec2::zeros() {
            self.turn(late, freedom);
        }
    }

    pub fn capture(&mut self, is_wanted: bool, window: Option<&dyn CursorHost>) {
        self.captured_for = is_wanted.then_some(self.captured_for.unwrap_or(0.0));
        if let Some(window) = window {
            self.cursor.sync(is_wanted, window);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::window::CursorGrabMode;

    /// A desktop that grants one kind of grab.
    struct Grants(CursorGrabMode);

    impl CursorHost for Grants {
        fn grab(&self, mode: CursorGrabMode) -> bool {
            mode == self.0
        }
        fn show(&self, _: bool) {}
        fn centre(&self) {}
    }

    fn captured(mode: CursorGrabMode) -> Mouse {
        let mut mouse = Mouse::default();
        mouse.capture(true, Some(&Grants(mode)));
        mouse
    }

    #[test]
    #[cfg(unix)]
    fn echoed_motion_counts_once_and_repeated_motion_counts_each_time() {
        for (mode, copies) in [(CursorGrabMode::Confined, 2), (CursorGrabMode::Locked, 1)] {
            let mut mouse = captured(mode);
            for delta in [(3.0, 1.0), (3.0, 1.0), (4.0, 0.0)] {
                (0..copies).for_each(|_| mouse.hear_motion(delta, Freedom::None));
            }
            assert_eq!(mouse.heard(Grip::Captured).counts, Vec2::new(10.0, 2.0));
        }
    }

    #[test]
    fn a_cursor_that_moves_in_a_browser_has_lost_its_lock() {
        let (mut mouse, mut freedom) = (captured(CursorGrabMode::Locked), Freedom::None);
        let seen = [(0.1, 1.0), (0.1, 2.0), (1.0, 2.0), (0.1, 3.0)].map(|(seconds, x)| {
            mouse.end_tick(freedom, seconds);
            mouse.hear_cursor(Vec2::new(x, 0.0), &mut freedom, true);
            freedom
        });
        assert_eq!(seen, [Freedom::None, Freedom::None, Freedom::None, Freedom::UntilClick]);
    }

    #[test]
    fn a_dense_touchpad_zooms_as_far_as_a_plain_one() {
        for density in [1.0, 2.0] {
            let mut mouse = Mouse::default();
            mouse.set_density(density);
            let event = WindowEvent::MouseWheel {
                device_id: fyrox::event::DeviceId::dummy(),
                delta: MouseScrollDelta::PixelDelta(PhysicalPosition::new(0.0, 50.0 * density)),
                phase: TouchPhase::Moved,
            };
            mouse.hear_window(&event, &mut Freedom::None, &|_| false);
            assert_eq!(mouse.heard(Grip::Captured).notches, 1.0);
        }
    }

    #[test]
    fn the_escape_that_resumes_a_game_leaves_the_cursor_captured() {
        let (mut mouse, mut freedom) = (Mouse::default(), Freedom::UntilClick);
        mouse.resume(&mut freedom);
        mouse.escape(&mut freedom);
        assert_eq!(freedom, Freedom::None);
        mouse.end_tick(freedom, 0.1);
        mouse.escape(&mut freedom);
        assert_eq!(freedom, Freedom::UntilClick);
    }
}
