//! Hands the view to a first-person look when the player zooms in past the closest, and takes it back.

use super::OrbitCamera;
use crate::camera::{look::read_input::BUTTON_ZOOM, player_input, pointer};
use crate::runtime::prelude::*;

/// Notches past the limit that it takes. A touchpad sends many small ones.
const THRESHOLD: f32 = 0.99;

impl OrbitCamera {
    /// Call it before the zoom takes in this tick's input.
    pub(super) fn hand_over(&mut self, tick: &mut TickContext) {
        let (director, eyes) = (self.state.rig_state.director(), *self.first_person);
        let Some(live) = role::get::<dyn Director>(tick.graph, director).map(Director::live) else {
            return;
        };
        let Some(other) = role::get::<dyn Steerable>(tick.graph, eyes) else { return };
        let tuning = self.state.common.tuning(&self.tuning);
        let input = player_input::from_devices(tick, *self.player, &tuning.input);
        let wheel = match *tuning.zoom.wheel_always {
            true => pointer::wheel(tick, *self.player),
            false if live == eyes => {
                tick.input.mouse.delta(other.capture_mode()).notches * f32::from(*self.player == 0)
            }
            false => input.mouse.notches,
        };
        let is_playing = !tick.input.is_paused && !tick.shared.views.is_taken_over(*self.player);
        let zoom = &mut self.state.zoom;
        let inwards = zoom.notches
            + (wheel + input.zoom_buttons * BUTTON_ZOOM * tick.input.real_dt)
                * f32::from(is_playing);
        let (push, next) = match live {
            _ if live == eyes => (-inwards, tick.node),
            _ if live == tick.node && zoom.is_closest(&tuning.zoom) => (inwards, eyes),
            _ => (-1.0, NodeHandle::NONE),
        };
        if live == eyes {
            zoom.notches = 0.0;
        }
        self.state.past_limit = if push < 0.0 { 0.0 } else { self.state.past_limit + push };
        if self.state.past_limit >= THRESHOLD {
            self.state.past_limit = 0.0;
            role::get_mut::<dyn Director>(tick.graph, director)
                .into_iter()
                .for_each(|it| it.hand_over(next));
        }
    }

    pub(super) fn can_hand_over(&self, check: &WiringCheck) -> bool {
        let (graph, eyes) = (check.graph, *self.first_person);
        let mut directors =
            check.script_nodes.iter().filter_map(|it| role::get::<dyn Director>(graph, *it));
        hierarchy::node(graph, eyes).is_some_and(wiring::is_first_person)
            && directors.any(|it| it.lists(graph, eyes) && it.lists(graph, check.node))
    }
}
