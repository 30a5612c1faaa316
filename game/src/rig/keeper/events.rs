//! What happens between ticks: input is heard, and frames are drawn.

use super::{SceneCameras, State};
use crate::motion::Vec2;
use crate::rig::pointer;
use fyrox::event::{DeviceEvent, ElementState, Event, WindowEvent};
use fyrox::scene::graph::Graph;

/// The world outside a scene, as an event arrives.
pub(crate) struct Outside<'a> {
    /// Seconds for each tick.
    pub step: f32,
    /// Seconds to go by, in place of the real clock's.
    pub time: Option<f64>,
    pub screen: Option<Vec2>,
    pub is_on_ui: &'a dyn Fn(Vec2) -> bool,
}

pub(super) fn is_input(event: &Event<()>) -> bool {
    match event {
        Event::WindowEvent { event, .. } => *event != WindowEvent::RedrawRequested,
        Event::DeviceEvent { event, .. } => matches!(event, DeviceEvent::MouseMotion { .. }),
        _ => false,
    }
}

impl SceneCameras {
    /// Takes back all that was changed for a frame.
    pub(super) fn end_frame(&mut self, graph: &mut Graph, screen: Option<Vec2>) {
        self.state.troupe.commons.dissolves.put_back(graph);
        self.state.smoother.put_back(graph, screen);
    }

    pub(crate) fn hear(&mut self, event: &Event<()>, graph: &mut Graph, outside: &Outside) {
        self.end_frame(graph, outside.screen);
        let State { troupe, choices, pointer, smoother, is_paused, .. } = &mut self.state;
        if is_input(event) {
            let freedom = &mut choices.lock().cursor;
            troupe.catch_up(graph);
            pointer::poll(graph, &troupe.commons.roster.cast, freedom);
            let is_in_menu = *is_paused && troupe.commons.flier(0).is_none();
            pointer.hear(event, freedom, is_in_menu, outside.is_on_ui);
        }
        match event {
            Event::AboutToWait => {
                let time = outside.time.unwrap_or_else(|| smoother.clock.read());
                smoother.clock.wake(time, outside.step);
                smoother.expect(graph, &pointer.mouse);
            }
            Event::WindowEvent { event: WindowEvent::RedrawRequested, .. } => {
                smoother.draw(graph, &pointer.mouse, outside.screen);
                troupe.commons.dissolves.show(graph);
            }
            Event::WindowEvent {
                event: WindowEvent::MouseInput { state: ElementState::Pressed, .. },
                ..
            } => smoother.aim_as_drawn(graph),
            _ => {}
        }
    }
}
