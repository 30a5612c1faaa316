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
    pub(crate) fn hear(&mut self, event: &Event<()>, graph: &mut Graph, outside: &Outside) {
        let State { troupe, choices, pointer, smoother, is_paused, .. } = &mut self.state;
        smoother.put_back(graph, outside.screen);
        if is_input(event) {
            let freedom = &mut choices.lock().cursor;
            troupe.catch_up(graph);
            pointer::poll(graph, &troupe.commons.roster.cast, freedom);
            pointer.hear(event, freedom, *is_paused, outside.is_on_ui);
        }
        match event {
            Event::AboutToWait => {
                let time = outside.time.unwrap_or_else(|| smoother.clock.read());
                smoother.clock.wake(time, outside.step);
                smoother.expect(graph, &pointer.mouse);
            }
            Event::WindowEvent { event: WindowEvent::RedrawRequested, .. } => {
                smoother.draw(graph, &pointer.mouse, outside.screen)
            }
            Event::WindowEvent {
                event: WindowEvent::MouseInput { state: ElementState::Pressed, .. },
                ..
            } => smoother.aim_as_drawn(graph),
            _ => {}
        }
    }
}
