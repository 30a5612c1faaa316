//! The one owner of a scene's mouse and cursor.

use super::roles::{Rig, Steered};
use crate::motion::Vec2;
use crate::seam::cursor::CursorHost;
use crate::seam::mouse::{Freedom, Grip, Mouse};
use crate::seam::{hierarchy, role, NodeHandle};
use fyrox::event::Event;
use fyrox::scene::graph::Graph;
use fyrox::window::Window;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pointer {
    pub mouse: Mouse,
    /// The engine's time at which the next tick starts, unless the scene is disabled.
    due: Option<f32>,
}

impl Pointer {
    /// A disabled scene hears nothing, so it must catch up when it runs again. `dt` is the length
    /// of the tick that starts now, if one does.
    pub fn keep_time(
        &mut self,
        time: f32,
        dt: Option<f32>,
        freedom: &mut Freedom,
        window: Option<&Window>,
    ) {
        let was_away = self.due.is_some_and(|due| time > due);
        if was_away {
            self.mouse.resume(freedom);
        }
        let is_behind = was_away || self.due.is_none();
        if let Some(window) = window.filter(|_| is_behind) {
            self.mouse.set_focus(window.has_focus());
            self.mouse.set_density(window.scale_factor());
        }
        if is_behind || dt.is_some() {
            self.due = Some(time + dt.unwrap_or(0.0));
        }
    }

    pub fn hear(
        &mut self,
        event: &Event<()>,
        freedom: &mut Freedom,
        is_paused: bool,
        is_on_ui: &dyn Fn(Vec2) -> bool,
    ) {
        let mut in_menu = Freedom::UntilTold;
        self.mouse.hear(event, if is_paused { &mut in_menu } else { freedom }, is_on_ui);
    }

    /// Captures the cursor if the rig that the first player steers wants it, and tells the rigs. A
    /// free camera's grip comes first, even in a pause.
    pub fn settle(
        &mut self,
        graph: &mut Graph,
        cast: &[NodeHandle],
        freedom: Freedom,
        is_paused: bool,
        flier: Option<Grip>,
        window: Option<&Window>,
    ) {
        let mut best = (0, false);
        for node in cast {
            let Some((rank, grip)) = claim(graph, *node) else { continue };
            let looks = |freedom: Freedom| {
                !is_paused && flier.is_none() && self.mouse.is_looking(grip, freedom)
            };
            best = best.max((rank, looks(freedom)));
            if let Some(rig) = role::get_mut::<dyn Steered>(graph, *node) {
                rig.look_mut().cursor.report(looks(freedom), looks(Freedom::None));
            }
        }
        let is_wanted = flier.map_or(best.1, |grip| self.mouse.is_looking(grip, freedom));
        self.mouse.capture(is_wanted, window.map(|window| window as &dyn CursorHost));
    }
}

/// Takes in what the game asked of the cursor through any rig.
pub(crate) fn poll(graph: &mut Graph, cast: &[NodeHandle], freedom: &mut Freedom) {
    for node in cast {
        let rig = role::get_mut::<dyn Steered>(graph, *node);
        if let Some(is_free) = rig.and_then(|rig| rig.look_mut().cursor.take_request()) {
            *freedom = Freedom::told(is_free);
        }
    }
}

/// A live rig outranks one that waits behind a fixed shot, and that outranks the rest.
fn claim(graph: &Graph, node: NodeHandle) -> Option<(u8, Grip)> {
    let rig = role::get::<dyn Steered>(graph, node)?;
    if rig.player() != 0 || !hierarchy::is_enabled(graph, node) {
        return Some((0, Grip::Never));
    }
    let shot = role::get::<dyn Rig>(graph, node)?.shot();
    let is_waiting = shot.seats.iter().any(|seat| seat.is_looking);
    Some((if shot.is_live { 3 } else { 1 + u8::from(is_waiting) }, rig.grip()))
}
