//! A scene's pointer input, added up from the window's events: the engine's own input state keeps
//! only the last motion of a tick.

use super::cursor::{Cursor, CursorHost};
use super::key_map::{CameraAction, InputButton, KeyMap};
use super::touch::{DragTracker, PointerDrag, Touches};
use super::{absolute::PointerKind, buttons::Buttons};
use crate::prelude::*;
use fyrox::event::WindowEvent;
use fyrox::event::{DeviceEvent, DeviceId, Event, MouseButton, MouseScrollDelta, TouchPhase};
use fyrox::keyboard::{Key, KeyCode, NamedKey, PhysicalKey};
use fyrox::{dpi::PhysicalPosition, engine::input::InputState};

/// Touchpads scroll in pixels. These are logical ones, so a dense display makes no difference.
/// A browser reports a wheel's notch as about 100 of them.
const PIXELS_PER_NOTCH: f32 = if cfg!(target_arch = "wasm32") { 100.0 } else { 50.0 };
/// A drag across a phone turns the view about half way round.
const COUNTS_PER_PIXEL: f32 = 2.5;
/// Fingers that double their spread zoom by about three notches.
pub(crate) const NOTCHES_PER_PINCH: f32 = 4.0;
const LARGEST_INPUT: f32 = 1e6;

/// When the mouse turns a view. Where rigs disagree, the later variant wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum CaptureMode {
    #[default]
    Never,
    HoldLeft,
    HoldMiddle,
    HoldRight,
    Captured,
}

const CAPTURE_MODES: [CaptureMode; 5] = [
    CaptureMode::Never,
    CaptureMode::HoldLeft,
    CaptureMode::HoldMiddle,
    CaptureMode::HoldRight,
    CaptureMode::Captured,
];

/// The modes in which a button is held to look, and the usual one.
const HOLD_MODES: [(CaptureMode, MouseButton); 3] = [
    (CaptureMode::HoldLeft, MouseButton::Left),
    (CaptureMode::HoldMiddle, MouseButton::Middle),
    (CaptureMode::HoldRight, MouseButton::Right),
];

const DRAG_ACTIONS: [CameraAction; 2] = [CameraAction::HoldToPan, CameraAction::HoldToTurn];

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

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MouseDelta {
    /// Right and down.
    pub counts: Vec2,
    pub notches: f32,
}

#[derive(Debug, Default)]
pub(crate) struct Mouse {
    /// This tick's input, for each capture mode.
    delta: [MouseDelta; CAPTURE_MODES.len()],
    pub buttons: Buttons,
    /// For each of the [`DRAG_ACTIONS`] and each capture mode, the drag of the button that the mode names.
    drags: [[DragTracker; CAPTURE_MODES.len()]; DRAG_ACTIONS.len()],
    has_left_window: bool,
    /// The first player's.
    pub keys: KeyMap,
    pub is_wheel_inverted: bool,
    is_unfocused: bool,
    /// True until the next tick, so that the press that closed a menu does nothing more.
    is_resuming: bool,
    /// Whether a button or a finger went down in this tick, and not on the UI.
    was_clicked: bool,
    /// Physical pixels for each logical one, once it is known.
    density: Option<f32>,
    /// Counts for each unit of motion that is reported, where that is not 1.
    motion_scale: Option<f32>,
    position: Option<Vec2>,
    /// The device of the cursor's last move, until a finger is used.
    cursor_device: Option<DeviceId>,
    /// The device of the last finger to land or move, until one lifts.
    finger_device: Option<DeviceId>,
    pointer_kind: PointerKind,
    touches: Touches,
    cursor: Cursor,
    is_capturing: bool,
    /// Whether a browser has granted pointer lock. `None` on a desktop.
    has_pointer_lock: Option<bool>,
    awaited_echo: Option<(f64, f64)>,
}

impl Mouse {
    pub fn wants_cursor(&self, mode: CaptureMode, release: CursorRelease) -> bool {
        !self.is_unfocused
            && match mode {
                CaptureMode::Never => false,
                CaptureMode::Captured => release == CursorRelease::None,
                held => self.is_holding_to_look(held) && release != CursorRelease::ByGame,
            }
    }

    /// In a browser that has granted no lock, and may never, the view is dragged with any button.
    fn is_looking(&self, mode: CaptureMode, release: CursorRelease) -> bool {
        let is_down = |(_, button): &(CaptureMode, MouseButton)| {
            self.buttons.is_held_on_view(InputButton::Mouse(*button))
        };
        self.wants_cursor(mode, release)
            && (self.has_pointer_lock != Some(false) || HOLD_MODES.iter().any(is_down))
    }

    fn is_holding_to_look(&self, mode: CaptureMode) -> bool {
        let usual = HOLD_MODES.iter().find(|(it, _)| *it == mode);
        let usual = usual.map(|(_, button)| InputButton::Mouse(*button));
        let mut bound = self.keys.buttons_or(CameraAction::HoldToLook, usual);
        bound.any(|button| self.buttons.is_held_on_view(button))
    }

    /// Whether it has asked for the cursor. A browser may not have granted that yet.
    pub fn is_capturing(&self) -> bool {
        self.is_capturing
    }

    pub fn is_captured(&self) -> bool {
        self.is_capturing && self.has_pointer_lock != Some(false)
    }

    pub fn read_keys(&mut self, input: &InputState) {
        self.buttons.read_keys(input);
        if self.is_unfocused {
            self.buttons.release_all();
        }
    }

    pub fn is_resuming(&self) -> bool {
        self.is_resuming
    }

    pub fn was_clicked(&self) -> bool {
        self.was_clicked
    }

    /// Whether a browser is to be asked for the pointer as soon as an event has been handled. Some grant
    /// it only during the click itself.
    pub fn needs_lock_now(&self, event: &Event<()>) -> bool {
        let Event::WindowEvent { event: WindowEvent::MouseInput { state, .. }, .. } = event else {
            return false;
        };
        state.is_pressed() && self.was_clicked && self.has_pointer_lock == Some(false)
    }

    /// Where the cursor is in the window, in pixels, while it shows.
    pub fn position(&self) -> Option<Vec2> {
        if self.is_captured() {
            None
        } else {
            self.position
        }
    }

    /// As `position`, while the cursor is in a window that has the focus.
    pub fn position_inside(&self) -> Option<Vec2> {
        if self.has_left_window || self.is_unfocused {
            None
        } else {
            self.position()
        }
    }

    /// The drag of at least this many fingers, or else of the button that a mode holds.
    pub fn drag(&self, button: CaptureMode, fewest_fingers: usize) -> Option<PointerDrag> {
        let touches = self.touches.drags.iter().skip(fewest_fingers - 1).rev();
        let [to_pan, _] = &self.drags;
        let all = touches.chain([&to_pan[button as usize]]).filter_map(|it| it.0);
        all.min_by_key(|drag| !drag.has_moved)
    }

    /// The drag that turns a framing camera, with the button that a mode holds.
    pub fn turning_drag(&self, button: CaptureMode) -> Option<PointerDrag> {
        let [_, to_turn] = &self.drags;
        to_turn[button as usize].0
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
            Event::DeviceEvent { event: DeviceEvent::MouseMotion { delta }, device_id }
                if self.is_mouse(*device_id) =>
            {
                self.handle_motion(*delta, *release)
            }
            Event::WindowEvent { event, .. } => self.handle_window_event(event, release, is_on_ui),
            _ => {}
        }
    }

    /// A browser reports fingers as mouse motion too, even those on the page around the game.
    fn is_mouse(&self, device: DeviceId) -> bool {
        let is_in_browser = self.has_pointer_lock.is_some();
        self.finger_device != Some(device) && (!is_in_browser || self.cursor_device == Some(device))
    }

    fn handle_motion(&mut self, delta: (f64, f64), release: CursorRelease) {
        if self.cursor.take_warp() {
            return;
        }
        if self.awaited_echo.take() != Some(delta) {
            // On X11, every motion arrives twice while the cursor is confined.
            self.awaited_echo = (cfg!(unix) && self.cursor.is_confined()).then_some(delta);
            let report =
                Vec2::new(delta.0 as f32, delta.1 as f32) * self.motion_scale.unwrap_or(1.0);
            let counts = self.pointer_kind.counts(report.map(|axis| finite(axis, LARGEST_INPUT)));
            self.add_counts(counts, release);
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
            WindowEvent::CursorMoved { position, device_id } => {
                self.position = Some(pixels(position));
                self.cursor_device = Some(*device_id);
                self.has_left_window = false;
                for drag in self.drags.as_flattened_mut() {
                    drag.move_to(pixels(position), 0.0);
                }
            }
            WindowEvent::CursorLeft { .. } => self.has_left_window = true,
            WindowEvent::MouseInput { state, button, .. } => {
                let is_click = state.is_pressed() && !points_at_ui();
                self.was_clicked |= is_click;
                let is_pressed = is_click && *release != CursorRelease::ByGame;
                self.handle_button(InputButton::Mouse(*button), is_pressed, release);
                if state.is_pressed() && !is_pressed {
                    self.buttons.press(InputButton::Mouse(*button), false);
                }
            }
            WindowEvent::KeyboardInput { event, .. } => {
                let key = match event.physical_key {
                    // Some players have moved Escape to another key.
                    _ if event.logical_key == Key::Named(NamedKey::Escape) => KeyCode::Escape,
                    PhysicalKey::Code(code) => code,
                    PhysicalKey::Unidentified(_) => return,
                };
                if event.repeat {
                    self.buttons.hold(InputButton::Key(key));
                } else {
                    self.handle_button(InputButton::Key(key), event.state.is_pressed(), release);
                }
            }
            WindowEvent::MouseWheel { delta, .. } if !points_at_ui() => {
                let notches = match delta {
                    MouseScrollDelta::LineDelta(_, lines) => {
                        notches_of(*lines, cfg!(target_os = "macos"))
                    }
                    MouseScrollDelta::PixelDelta(by) => pixels(by).y / density / PIXELS_PER_NOTCH,
                };
                self.add_notches(if self.is_wheel_inverted { -notches } else { notches }, *release);
            }
            WindowEvent::PinchGesture { delta, .. } if !points_at_ui() => {
                self.add_notches(*delta as f32 * NOTCHES_PER_PINCH, *release)
            }
            WindowEvent::Touch(touch) => {
                let at = pixels(&touch.location);
                let is_down = matches!(touch.phase, TouchPhase::Started | TouchPhase::Moved);
                self.finger_device = is_down.then_some(touch.device_id);
                self.cursor_device = None;
                if touch.phase != TouchPhase::Started || !is_on_ui(at) {
                    self.was_clicked |= touch.phase == TouchPhase::Started;
                    self.handle_touch(touch.id, touch.phase, at, *release);
                }
            }
            _ => {}
        }
    }

    /// A browser keeps Escape to itself, and just ends the lock.
    pub fn set_pointer_lock(&mut self, has_lock: Option<bool>, release: &mut CursorRelease) {
        let had_lock = self.has_pointer_lock;
        self.has_pointer_lock = has_lock;
        if self.is_capturing && (had_lock, has_lock) == (Some(true), Some(false)) {
            self.escape(release);
        }
    }

    /// A press counts only if it is on the view.
    fn handle_button(
        &mut self,
        button: InputButton,
        is_pressed: bool,
        release: &mut CursorRelease,
    ) {
        if is_pressed {
            self.buttons.press(button, true);
        } else {
            self.buttons.release(button);
        }
        self.start_or_end_drags(button, is_pressed);
        let frees = self.keys.buttons(CameraAction::FreeCursor).any(|it| it == button);
        if is_pressed && frees && *release == CursorRelease::None {
            self.escape(release);
        } else if is_pressed && matches!(button, InputButton::Mouse(_)) {
            *release = CursorRelease::None;
            self.cursor.doubt();
        }
    }

    fn start_or_end_drags(&mut self, button: InputButton, is_pressed: bool) {
        let at = self.position();
        for (action, drags) in DRAG_ACTIONS.into_iter().zip(&mut self.drags) {
            for (mode, usual) in HOLD_MODES {
                let mut bound = self.keys.buttons_or(action, Some(InputButton::Mouse(usual)));
                if bound.any(|it| it == button) {
                    match at {
                        Some(at) if is_pressed => drags[mode as usize].press(at),
                        _ => drags[mode as usize].release(),
                    }
                }
            }
        }
    }

    fn handle_touch(&mut self, id: u64, phase: TouchPhase, at: Vec2, release: CursorRelease) {
        let gesture =
            self.touches.handle_event(id, phase, at.map(|axis| finite(axis, LARGEST_INPUT)));
        if release == CursorRelease::ByGame {
            self.touches.drags = Default::default();
            return;
        }
        for delta in &mut self.delta[CaptureMode::HoldLeft as usize..] {
            delta.counts += gesture.drag / self.density.unwrap_or(1.0) * COUNTS_PER_PIXEL;
            delta.notches += gesture.pinch * NOTCHES_PER_PINCH;
        }
    }

    pub fn escape(&self, release: &mut CursorRelease) {
        if *release == CursorRelease::None && !self.is_resuming {
            *release = CursorRelease::UntilClick;
        }
    }

    fn add_counts(&mut self, counts: Vec2, release: CursorRelease) {
        for mode in CAPTURE_MODES {
            if self.is_looking(mode, release) {
                self.delta[mode as usize].counts += counts;
            }
        }
    }

    /// A mode that holds a button to turn reads the wheel without that button too.
    fn add_notches(&mut self, notches: f32, release: CursorRelease) {
        let is_at_hand = !self.is_unfocused && release != CursorRelease::ByGame;
        for mode in CAPTURE_MODES {
            let takes_button = !matches!(mode, CaptureMode::Never | CaptureMode::Captured);
            if self.wants_cursor(mode, release) || (takes_button && is_at_hand) {
                self.delta[mode as usize].notches += finite(notches, LARGEST_INPUT);
            }
        }
    }

    pub fn set_density(&mut self, scale_factor: f64) {
        self.density = Some(scale_factor as f32);
        #[cfg(target_arch = "wasm32")]
        {
            self.motion_scale = super::browser::scales_motion().then(|| 1.0 / scale_factor as f32);
        }
    }

    pub fn set_focus(&mut self, is_focused: bool) {
        self.is_unfocused = !is_focused;
        if !is_focused {
            // The release of a held button goes to whichever window has the focus by then.
            self.buttons.release_all();
            self.let_go();
        }
    }

    fn let_go(&mut self) {
        self.buttons.let_go_of_view();
        self.touches = Touches::default();
        self.finger_device = None;
        self.drags = Default::default();
    }

    /// Called after a pause, in which button releases may have been missed.
    pub fn resume(&mut self, release: &mut CursorRelease) {
        self.let_go();
        self.cursor.doubt();
        self.delta = Default::default();
        self.is_resuming = true;
        if *release == CursorRelease::UntilClick {
            *release = CursorRelease::None;
        }
    }

    pub fn end_tick(&mut self, release: CursorRelease, dt: f32) {
        self.delta = Default::default();
        self.is_resuming = false;
        self.was_clicked = false;
        self.buttons.end_tick();
        for drag in self.drags.as_flattened_mut().iter_mut().chain(&mut self.touches.drags) {
            drag.end_tick();
        }
        let late = self.pointer_kind.wait(dt);
        if late != Vec2::zeros() {
            self.add_counts(late, release);
        }
    }

    pub fn capture(&mut self, is_wanted: bool, window: Option<&dyn CursorHost>) {
        self.is_capturing = is_wanted;
        // A browser would grant a lock to a finger too, with a notice about the Escape key.
        let has_cursor = self.has_pointer_lock != Some(false) || self.cursor_device.is_some();
        if let Some(window) = window {
            self.cursor.sync(is_wanted && has_cursor, window);
        }
    }
}

/// macOS accelerates the wheel, so that a notch is anything from a tenth of a line to many.
fn notches_of(lines: f32, is_accelerated: bool) -> f32 {
    if is_accelerated && lines != 0.0 {
        lines.signum()
    } else {
        lines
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
    fn in_a_browser_the_mouse_looks_while_it_is_locked_or_dragged_and_a_lost_lock_is_an_escape() {
        let (mut mouse, mut release) = (captured(CursorGrabMode::Locked), CursorRelease::None);
        let steps = [(false, false), (false, true), (true, false), (false, false)];
        let seen = steps.map(|(has_lock, is_pressed)| {
            mouse.end_tick(release, 0.1);
            mouse.set_pointer_lock(Some(has_lock), &mut release);
            mouse.handle_button(InputButton::Mouse(MouseButton::Left), is_pressed, &mut release);
            mouse.handle_motion((5.0, 0.0), release);
            (mouse.delta(CaptureMode::Captured).counts.x, mouse.is_captured())
        });
        assert_eq!(seen, [(0.0, false), (5.0, false), (5.0, true), (0.0, false)]);
        assert_eq!(release, CursorRelease::UntilClick);
    }

    #[test]
    fn an_accelerated_wheel_gives_one_notch_for_each_event() {
        assert_eq!([0.1, -4.0, 0.0].map(|lines| notches_of(lines, true)), [1.0, -1.0, 0.0]);
        assert_eq!(notches_of(0.5, false), 0.5);
    }

    #[test]
    fn a_warp_that_is_reported_as_motion_turns_nothing() {
        struct Mac;
        impl CursorHost for Mac {
            fn grab(&self, _: CursorGrabMode) -> bool {
                true
            }
            fn show(&self, _: bool) {}
            fn centre(&self) {}
            fn reports_warps(&self) -> bool {
                true
            }
        }
        let mut mouse = Mouse::default();
        mouse.capture(true, Some(&Mac));
        for across in [1.0, -400.0, 3.0] {
            mouse.handle_motion((across, 0.0), CursorRelease::None);
        }
        assert_eq!(mouse.delta(CaptureMode::Captured).counts.x, 3.0);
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

    #[test]
    fn escape_and_the_look_button_can_be_moved_to_other_keys_or_unbound() {
        let (mut mouse, mut release) = (Mouse::default(), CursorRelease::None);
        let [escape, tab, alt] =
            [KeyCode::Escape, KeyCode::Tab, KeyCode::AltLeft].map(InputButton::Key);
        mouse.keys.bind(CameraAction::HoldToLook, alt);
        mouse.handle_button(alt, true, &mut release);
        assert!(mouse.wants_cursor(CaptureMode::HoldRight, release));
        mouse.handle_button(alt, false, &mut release);
        assert!(!mouse.wants_cursor(CaptureMode::HoldRight, release));

        let frees = |mouse: &mut Mouse, key: InputButton| {
            let mut release = CursorRelease::None;
            mouse.handle_button(key, true, &mut release);
            release == CursorRelease::UntilClick
        };
        assert!(frees(&mut mouse, escape) && !frees(&mut mouse, tab));
        mouse.keys.bind(CameraAction::FreeCursor, tab);
        assert!(!frees(&mut mouse, escape) && frees(&mut mouse, tab));
        mouse.keys.unbind(CameraAction::FreeCursor);
        assert!(!frees(&mut mouse, escape) && !frees(&mut mouse, tab));
    }
}
