//! The one owner of a scene's mouse and cursor: it decides when the cursor is captured.

use crate::camera::{context::SharedState, prelude::*};
use crate::input::cursor::CursorHost;
use crate::input::mouse::{CaptureMode, CursorRelease, Mouse};
use fyrox::event::Event;
use fyrox::window::Window;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CursorOwner {
    pub mouse: Mouse,
    pub release: CursorRelease,
    /// The engine's time at which the next tick starts, unless the scene is disabled.
    next_tick_time: Option<f32>,
}

impl CursorOwner {
    /// Learns what no event told of: a disabled scene gets none, and a browser sends none for its
    /// pointer lock. `dt` is the length of the tick that starts now, if one does.
    pub fn catch_up(&mut self, time: f32, dt: Option<f32>, window: Option<&Window>) {
        let was_away = self.next_tick_time.is_some_and(|next_tick_time| time > next_tick_time);
        if was_away {
            self.resume();
        }
        let is_behind = was_away || self.next_tick_time.is_none();
        if let Some(window) = window.filter(|_| is_behind) {
            self.mouse.set_focus(window.has_focus());
            self.mouse.set_density(window.scale_factor());
        }
        self.mouse
            .set_pointer_lock(window.and_then(CursorHost::has_pointer_lock), &mut self.release);
        if is_behind || dt.is_some() {
            self.next_tick_time = Some(time + dt.unwrap_or(0.0));
        }
    }

    /// Called after a pause, in which events may have been missed.
    pub fn resume(&mut self) {
        self.mouse.resume(&mut self.release);
    }

    /// Collects the game's `set_cursor_free` calls from every rig.
    pub fn poll(&mut self, graph: &mut Graph, script_nodes: &[NodeHandle]) {
        for node in script_nodes {
            let rig = role::get_mut::<dyn Steerable>(graph, *node);
            if let Some(is_free) = rig.and_then(|rig| rig.look_mut().cursor.take_request()) {
                self.release = CursorRelease::by_game(is_free);
            }
        }
    }

    pub fn handle_event(
        &mut self,
        event: &Event<()>,
        is_paused: bool,
        is_on_ui: &dyn Fn(Vec2) -> bool,
    ) {
        let mut in_menu = CursorRelease::ByGame;
        let release = if is_paused { &mut in_menu } else { &mut self.release };
        self.mouse.handle_event(event, release, is_on_ui);
    }

    /// Captures or releases the cursor, as whoever has the first player's view wants it, and sets
    /// what their rigs' `is_cursor_captured` returns. A free camera holds it even in a pause.
    pub fn update(
        &mut self,
        graph: &mut Graph,
        shared: &SharedState,
        is_paused: bool,
        window: Option<&Window>,
    ) {
        let (views, script_nodes) = (&shared.views, &shared.registry.script_nodes);
        self.poll(graph, script_nodes);
        let of_rigs =
            || if is_paused { CaptureMode::Never } else { views.capture_mode(graph, script_nodes) };
        let mode = views.flight_capture_mode(0).unwrap_or_else(of_rigs);
        let [captures, is_wanted] =
            [self.release, CursorRelease::None].map(|it| self.mouse.wants_cursor(mode, it));
        self.mouse.capture(captures, window.map(|window| window as &dyn CursorHost));
        let is_captured = self.mouse.is_captured();
        for node in script_nodes {
            if let Some(rig) = role::get_mut::<dyn Steerable>(graph, *node) {
                let has_mouse = rig.info().player == 0;
                rig.look_mut().cursor.report(has_mouse && is_captured, has_mouse && is_wanted);
            }
        }
    }
}
