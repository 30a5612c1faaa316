//! A scene's pointer input, added up from the window's events: the engine's own input state keeps
//! only the last motion of a tick.

use super::cursor::{Cursor, CursorHost};
use super::{absolute::PointerKind, touch::Touches};
use crate::math::{finite, Vec2};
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

/// When the mouse turns a view. Where rigs disagree, the later variant wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum CaptureMode {
    #[default]
    Never,
    Left,
    Middle,
    Right,
    Captured,
}

const CAPTURE_MODES: [CaptureMode; 5] = [
    CaptureMode::Never,
    CaptureMode::Left,
    CaptureMode::Middle,
    CaptureMode::Right,
    CaptureMode::Captured,
];

/// Whether the cursor has been released, and what captures it again.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum CursorRelease {
    #[default]
    None,
    /// By Escape. A click takes it back.
    UntilClick,
    /// By the game, for a menu.
    ByGame,
}

impl CursorRelease {
    pub fn by_game(is_free: bool) -> Self {
        if is_free {
            Self::ByGame
        } else {
            Self::None
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MouseDelta {
    /// Right and down.
    pub counts: Vec2,
    pub notches: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mouse {
    /// This tick's input, for each capture mode.
    delta: [MouseDelta; CAPTURE_MODES.len()],
    is_pressed: [bool; CAPTURE_MODES.len()],
    is_unfocused: bool,
    /// True until the next tick, so that the Escape that closed a menu doesn't free the cursor
    /// again.
    is_resuming: bool,
    /// Physical pixels for each logical one, once it is known.
    density: Option<f32>,
    position: Option<Vec2>,
    pointer_kind: PointerKind,
    touches: Touches,
    cursor: Cursor,
    /// Seconds for which the cursor has been wanted.
    captured_for: Option<f32>,
    awaited_echo: Option<(f64, f64)>,
}

impl Mouse {
    pub fn is_looking(&self, mode: CaptureMode, release: CursorRelease) -> bool {
        !self.is_unfocused
            && match mode {
                CaptureMode::Never => false,
                CaptureMode::Captured => release == CursorRelease::None,
                held => self.is_pressed[held as usize] && release != CursorRelease::ByGame,
            }
    }

    pub fn is_captured(&self) -> bool {
        self.captured_for.is_some()
    }

    /// Where the cursor is in the window, in pixels, while it shows.
    pub fn position(&self) -> Option<Vec2> {
        self.position.filter(|_| !self.is_captured())
    }

    pub fn delta(&self, mode: CaptureMode) -> MouseDelta {
        self.delta[mode as usize]
    }

    pub fn handle_event(
        &mut self,
        event: &Event<()>,
        release: &mut CursorRelease,
        is_on_ui: &dyn Fn(Vec2) -> bool,
    ) {
        match event {
            Event::DeviceEvent { event: DeviceEvent::MouseMotion { delta }, .. } => {
                self.handle_motion(*delta, *release)
            }
            Event::WindowEvent { event, .. } => self.handle_window_event(event, release, is_on_ui),
            _ => {}
        }
    }

    fn handle_motion(&mut self, delta: (f64, f64), release: CursorRelease) {
        if self.awaited_echo.take() != Some(delta) {
            // On X11, every motion arrives twice while the cursor is confined.
            self.awaited_echo = (cfg!(unix) && self.cursor.is_confined()).then_some(delta);
            let report = Vec2::new(delta.0 as f32, delta.1 as f32);
            let counts = self.pointer_kind.counts(report.map(|axis| finite(axis, LARGEST_INPUT)));
            self.turn(counts, release);
        }
    }

    fn handle_window_event(
        &mut self,
        event: &WindowEvent,
        release: &mut CursorRelease,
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
                self.handle_cursor_move(pixels(position), release, cfg!(target_family = "wasm"))
            }
            WindowEvent::MouseInput { state, button, .. } => {
                let is_ours =
                    state.is_pressed() && *release != CursorRelease::ByGame && !points_at_ui();
                self.handle_button(*button, is_ours, release);
            }
            WindowEvent::KeyboardInput { event, .. }
                if event.state.is_pressed()
                    && !event.repeat
                    && event.logical_key == Key::Named(NamedKey::Escape) =>
            {
                self.escape(release)
            }
            WindowEvent::MouseWheel { delta, .. } if !points_at_ui() => match delta {
                MouseScrollDelta::LineDelta(_, lines) => self.zoom(*lines, *release),
                MouseScrollDelta::PixelDelta(by) => {
                    self.zoom(pixels(by).y / density / PIXELS_PER_NOTCH, *release)
                }
            },
            WindowEvent::PinchGesture { delta, .. } if !points_at_ui() => {
                self.zoom(*delta as f32 * NOTCHES_PER_PINCH, *release)
            }
            WindowEvent::Touch(touch) => {
                let at = pixels(&touch.location);
                if touch.phase != TouchPhase::Started || !is_on_ui(at) {
                    self.handle_touch(touch.id, touch.phase, at / density, *release);
                }
            }
            _ => {}
        }
    }

    /// A browser ends or refuses pointer lock without an event. A locked cursor doesn't move, so
    /// one that moves has lost it.
    fn handle_cursor_move(&mut self, at: Vec2, release: &mut CursorRelease, is_in_browser: bool) {
        let has_moved = self.position.replace(at).is_some_and(|last| last != at);
        let should_be_locked =
            self.cursor.is_locked() && self.captured_for.is_some_and(|time| time > LOCK_DELAY);
        if is_in_browser && has_moved && should_be_locked {
            self.escape(release);
        }
    }

    fn handle_button(
        &mut self,
        button: MouseButton,
        is_pressed: bool,
        release: &mut CursorRelease,
    ) {
        match button {
            MouseButton::Left => self.is_pressed[CaptureMode::Left as usize] = is_pressed,
            MouseButton::Middle => self.is_pressed[CaptureMode::Middle as usize] = is_pressed,
            MouseButton::Right => self.is_pressed[CaptureMode::Right as usize] = is_pressed,
            _ => {}
        }
        if is_pressed {
            *release = CursorRelease::None;
            self.cursor.doubt();
        }
    }

    fn handle_touch(&mut self, id: u64, phase: TouchPhase, at: Vec2, release: CursorRelease) {
        let gesture =
            self.touches.handle_event(id, phase, at.map(|axis| finite(axis, LARGEST_INPUT)));
        if release != CursorRelease::ByGame {
            for delta in &mut self.delta[CaptureMode::Left as usize..] {
                delta.counts += gesture.drag * COUNTS_PER_PIXEL;
                delta.notches += gesture.pinch * NOTCHES_PER_PINCH;
            }
        }
    }

    fn escape(&self, release: &mut CursorRelease) {
        if *release == CursorRelease::None && !self.is_resuming {
            *release = CursorRelease::UntilClick;
        }
    }

    fn turn(&mut self, counts: Vec2, release: CursorRelease) {
        for mode in CAPTURE_MODES {
            if self.is_looking(mode, release) {
                self.delta[mode as usize].counts += counts;
            }
        }
    }

    /// A mode that holds a button to turn reads the wheel without that button too.
    fn zoom(&mut self, notches: f32, release: CursorRelease) {
        let is_at_hand = !self.is_unfocused && release != CursorRelease::ByGame;
        for mode in CAPTURE_MODES {
            let takes_button = !matches!(mode, CaptureMode::Never | CaptureMode::Captured);
            if self.is_looking(mode, release) || (takes_button && is_at_hand) {
                self.delta[mode as usize].notches += finite(notches, LARGEST_INPUT);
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
        (self.is_pressed, self.touches) = Default::default();
    }

    /// Called after a pause, in which button releases may have been missed.
    pub fn resume(&mut self, release: &mut CursorRelease) {
        self.let_go();
        self.cursor.doubt();
        (self.delta, self.is_resuming) = (Default::default(), true);
        if *release == CursorRelease::UntilClick {
            *release = CursorRelease::None;
        }
    }

    pub fn end_tick(&mut self, release: CursorRelease, dt: f32) {
        (self.delta, self.is_resuming) = (Default::default(), false);
        self.captured_for = self.captured_for.map(|time| time + dt);
        let late = self.pointer_kind.wait(dt);
        if late != Vec2::zeros() {
            self.turn(late, release);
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
                (0..copies).for_each(|_| mouse.handle_motion(delta, CursorRelease::None));
            }
            assert_eq!(mouse.delta(CaptureMode::Captured).counts, Vec2::new(10.0, 2.0));
        }
    }

    #[test]
    fn a_cursor_that_moves_in_a_browser_has_lost_its_lock() {
        let (mut mouse, mut release) = (captured(CursorGrabMode::Locked), CursorRelease::None);
        let seen = [(0.1, 1.0), (0.1, 2.0), (1.0, 2.0), (0.1, 3.0)].map(|(seconds, x)| {
            mouse.end_tick(release, seconds);
            mouse.handle_cursor_move(Vec2::new(x, 0.0), &mut release, true);
            release
        });
        assert_eq!(
            seen,
            [
                CursorRelease::None,
                CursorRelease::None,
                CursorRelease::None,
                CursorRelease::UntilClick
            ]
        );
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
            mouse.handle_window_event(&event, &mut CursorRelease::None, &|_| false);
            assert_eq!(mouse.delta(CaptureMode::Captured).notches, 1.0);
        }
    }

    #[test]
    fn the_escape_that_resumes_a_game_leaves_the_cursor_captured() {
        let (mut mouse, mut release) = (Mouse::default(), CursorRelease::UntilClick);
        mouse.resume(&mut release);
        mouse.escape(&mut release);
        assert_eq!(release, CursorRelease::None);
        mouse.end_tick(release, 0.1);
        mouse.escape(&mut release);
        assert_eq!(release, CursorRelease::UntilClick);
    }
}
