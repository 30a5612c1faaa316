//! What happens between ticks: input is read, and frames are drawn.

use super::scene_cameras::{SceneCameras, State};
use crate::prelude::*;
use fyrox::event::{DeviceEvent, ElementState, Event, WindowEvent};

/// What the window and the clock are like, as an event arrives.
pub(crate) struct EventContext<'a> {
    /// Seconds for each tick.
    pub step: f32,
    /// A made-up time in seconds, in place of the real clock's.
    pub time: Option<f64>,
    /// Whether a frame waits for the display before it is drawn.
    pub waits_to_draw: bool,
    pub screen: Option<Vec2>,
    pub is_on_ui: &'a dyn Fn(Vec2) -> bool,
}

/// Whether a frame is drawn straight after this event.
pub(super) fn is_frame(event: &Event<()>) -> bool {
    matches!(event, Event::WindowEvent { event: WindowEvent::RedrawRequested, .. })
}

pub(super) fn is_input(event: &Event<()>) -> bool {
    match event {
        Event::WindowEvent { .. } => !is_frame(event),
        Event::DeviceEvent { event, .. } => matches!(event, DeviceEvent::MouseMotion { .. }),
        _ => false,
    }
}

impl SceneCameras {
    /// Undoes the interpolation and the mesh effects of the last frame.
    pub(super) fn end_frame(&mut self, graph: &mut Graph, screen: Option<Vec2>) {
        self.state.scheduler.shared.mesh_effects.put_back(graph);
        self.state.interpolator.put_back(graph, screen);
    }

    pub(crate) fn handle_event(
        &mut self,
        event: &Event<()>,
        graph: &mut Graph,
        outside: &EventContext,
    ) {
        self.end_frame(graph, outside.screen);
        let State { scheduler, game, devices, interpolator, is_paused, .. } = &mut self.state;
        if is_input(event) {
            let Preferences { keys, invert_wheel, .. } = game.preferences().preferences(0);
            devices.mouse.keys = keys;
            devices.mouse.is_wheel_inverted = invert_wheel;
            let is_in_menu = *is_paused && !scheduler.shared.views.takeovers.is_flying(0);
            devices.handle_event(event, is_in_menu, outside.is_on_ui);
        }
        let mut now = || outside.time.unwrap_or_else(|| interpolator.clock.read());
        match event {
            Event::AboutToWait => {
                let time = now();
                interpolator.clock.wake(time, outside.step);
                interpolator.expect(graph, devices);
            }
            Event::WindowEvent { event: WindowEvent::RedrawRequested, .. } => {
                let time = outside.waits_to_draw.then(now);
                let time = interpolator.clock.begin_frame(time);
                interpolator.draw(graph, devices, outside.screen, time);
                scheduler.shared.mesh_effects.show(graph);
            }
            Event::WindowEvent {
                event: WindowEvent::MouseInput { state: ElementState::Pressed, .. },
                ..
            } => interpolator.aim_as_drawn(graph, &mut scheduler.shared.views),
            _ => {}
        }
    }
}
