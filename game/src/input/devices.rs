//! A scene's mouse, keys and gamepads. It is the one owner of the cursor.

use super::key_map::{CameraAction, InputButton, KeyMap};
use super::mouse::{CaptureMode, CursorRelease, Mouse};
use super::{cursor::CursorHost, gamepads::Gamepads, player_input::PlayerCalls};
use crate::prelude::*;
use fyrox::{core::parking_lot::Mutex, event::Event, window::Window};
use std::sync::Arc;

#[derive(Debug, Default)]
pub(crate) struct Devices {
    pub mouse: Mouse,
    pub gamepads: Gamepads,
    pub calls: PlayerCalls,
    pub cursor: SharedCursor,
    /// The engine's time at which the next tick starts, unless the scene is disabled.
    next_tick_time: Option<f32>,
}

impl Devices {
    pub fn release(&self) -> CursorRelease {
        self.cursor.lock().release
    }

    /// Learns what no event told of: a disabled scene gets none, and a browser sends none for its
    /// pointer lock. `dt` is the length of the tick that starts now, if one does.
    pub fn catch_up(&mut self, time: f32, dt: Option<f32>, window: Option<&Window>) {
        let was_away = self.next_tick_time.is_some_and(|next_tick_time| time > next_tick_time);
        if was_away {
            self.resume();
        }
        let is_behind = was_away || self.next_tick_time.is_none();
        if let (true, Some(window)) = (is_behind, window) {
            self.mouse.set_focus(window.has_focus());
            self.mouse.set_density(window.scale_factor());
        }
        let has_lock = window.and_then(CursorHost::has_pointer_lock);
        self.mouse.set_pointer_lock(has_lock, &mut self.cursor.lock().release);
        if is_behind || dt.is_some() {
            self.next_tick_time = Some(time + dt.unwrap_or(0.0));
        }
    }

    /// Called after a pause, in which events may have been missed.
    pub fn resume(&mut self) {
        self.mouse.resume(&mut self.cursor.lock().release);
    }

    pub fn handle_event(
        &mut self,
        event: &Event<()>,
        is_paused: bool,
        is_on_ui: &dyn Fn(Vec2) -> bool,
    ) {
        if is_paused {
            self.mouse.handle_event(event, &mut CursorRelease::ByGame, is_on_ui);
        } else {
            self.mouse.handle_event(event, &mut self.cursor.lock().release, is_on_ui);
        }
    }

    /// Keys and mouse buttons do this as their events arrive.
    pub fn free_cursor_by_gamepad(&mut self, keys: &KeyMap) {
        let pad = self.gamepads.of(0);
        let was_pressed =
            |button| matches!(button, InputButton::Pad(it) if pad.pressed[it as usize]);
        if keys.buttons(CameraAction::FreeCursor).any(was_pressed) {
            self.mouse.escape(&mut self.cursor.lock().release);
        }
    }

    /// For an Escape that was meant for something else.
    pub fn undo_escape(&self) {
        let mut cursor = self.cursor.lock();
        if cursor.release == CursorRelease::UntilClick {
            cursor.release = CursorRelease::None;
        }
    }

    /// Captures or releases the cursor. `mode` is how the first player's view wants it.
    pub fn update_cursor(&mut self, mode: CaptureMode, window: Option<&Window>) {
        let captures = self.mouse.wants_cursor(mode, self.release());
        self.mouse.capture(captures, window.map(|window| window as &dyn CursorHost));
        let mut cursor = self.cursor.lock();
        cursor.is_captured = self.mouse.is_captured();
        cursor.is_wanted = self.mouse.wants_cursor(mode, CursorRelease::None);
    }

    pub fn end_tick(&mut self, dt: f32) {
        self.mouse.end_tick(self.release(), dt);
        self.gamepads.end_tick();
    }
}

/// A rig's calls have no graph to reach their scene by, so the scene shares this with its rigs.
pub(crate) type SharedCursor = Arc<Mutex<CursorState>>;

#[derive(Debug, Default)]
pub(crate) struct CursorState {
    pub release: CursorRelease,
    is_captured: bool,
    /// Whether it would be captured, if nothing had released it.
    is_wanted: bool,
}

impl CursorState {
    pub fn set_free(&mut self, is_free: bool) {
        self.release = if is_free { CursorRelease::ByGame } else { CursorRelease::None };
        self.is_captured = self.is_wanted && !is_free;
    }
}

/// A rig's way to its scene's cursor.
#[derive(Debug, Default)]
pub(crate) struct CursorHandle {
    scene: Option<SharedCursor>,
    /// What `set_free` was given before the rig was in a scene.
    early_call: Option<bool>,
}

impl CursorHandle {
    pub fn join(&mut self, scene: &SharedCursor) {
        self.scene = Some(scene.clone());
        if let Some(is_free) = self.early_call.take() {
            self.set_free(is_free);
        }
    }

    pub fn set_free(&mut self, is_free: bool) {
        match &self.scene {
            Some(scene) => scene.lock().set_free(is_free),
            None => self.early_call = Some(is_free),
        }
    }

    pub fn is_captured(&self) -> bool {
        self.scene.as_ref().is_some_and(|scene| scene.lock().is_captured)
    }
}

/// A copy may end up in another scene.
impl Clone for CursorHandle {
    fn clone(&self) -> Self {
        Self { scene: None, early_call: self.early_call }
    }
}
