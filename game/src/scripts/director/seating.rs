//! Choosing, before the rigs move.

use super::choice::is_steered;
use super::{handover, CameraDirector, LiveRigChanged};
use crate::rig::blend::{pace::Pace, Blend};
use crate::rig::roles::{Director, Rig, Steered};
use crate::rig::{frame::Frame, routine, shot::Seat, wiring};
use crate::seam::{hierarchy, role, NodeHandle};
use fyrox::scene::graph::Graph;

impl CameraDirector {
    pub(super) fn choose(&mut self, frame: &mut Frame) {
        self.state.choice.send_fliers(frame.graph);
        self.list_rigs(frame);
        let (graph, state) = (&*frame.graph, &mut self.state);
        if !state.known.contains(&state.looking) || !is_steered(graph, state.looking) {
            state.looking = NodeHandle::NONE;
        }
        let steered = hierarchy::link_or(state.looking, || {
            state.choice.steered(graph, state.known.iter().copied())
        });
        let players = hierarchy::link_or(steered, || state.choice.owned(graph, &state.known));
        let chosen = state.choice.choose(graph, &state.known, players, frame.now.dt);
        if chosen != state.live {
            self.switch(frame.graph, frame.node, chosen);
        }
        let state = &mut self.state;
        state.looking = hierarchy::link_or(state.looking, || steered);
        (state.players, state.asked) = (hierarchy::link_or(state.looking, || players), None);
        state.has_cut = std::mem::take(&mut state.cuts) && state.blend.take().is_some();
        self.seat_rigs(frame);
    }

    /// With no camera on the screen, it leaves alone the rigs that have one.
    fn list_rigs(&mut self, frame: &Frame) {
        let graph = &*frame.graph;
        let camera = wiring::screen_camera(graph, frame.node, *self.camera);
        let can_show = hierarchy::is_enabled(graph, camera);
        let mut known = std::mem::take(&mut self.state.known);
        let is_listed = |handle: &NodeHandle| {
            role::get::<dyn Rig>(graph, *handle).is_some_and(|rig| {
                self.lists(graph, *handle)
                    && (can_show
                        || wiring::screen_camera(graph, *handle, rig.camera_link()).is_none())
            })
        };
        let offered = if self.rigs.is_empty() { &frame.commons.roster.cast } else { &*self.rigs };
        known.retain(|rig| self.rigs.is_empty() && is_listed(rig));
        for rig in offered {
            if !known.contains(rig) && is_listed(rig) {
                known.push(*rig);
            }
        }
        self.state.known = known;
    }

    fn switch(&mut self, graph: &mut Graph, director: NodeHandle, to: NodeHandle) {
        let state = &mut self.state;
        let tuning = state.slot.or(&self.tuning);
        let from = std::mem::replace(&mut state.live, to);
        state.news.change = Some(LiveRigChanged { director, from, to });
        let frame = role::get::<dyn Steered>(graph, state.looking).map(|rig| rig.look().frame);
        let mut spot = None;
        if is_steered(graph, to) && to != state.looking {
            let last = std::mem::replace(&mut state.looking, to);
            if *tuning.hand_over_heading {
                spot = handover::hand_over(graph, last, to, last == from);
            }
        }
        let frame = frame.unwrap_or_default();
        state.blend = state.last.map(|(shown, rig)| Blend::new(from, shown, rig, frame, spot));
        if let Some(blend) = &mut state.blend {
            blend.pace = Pace::between(graph, &self.blends, from, to);
            if let Some((seconds, easing)) = state.asked {
                let own = easing.map(|easing| Pace::new(0.0, easing, &tuning.curve));
                blend.pace =
                    Some(own.or(blend.pace).unwrap_or_else(|| Pace::of(tuning)).over(seconds));
            }
        }
    }

    fn seat_rigs(&self, frame: &mut Frame) {
        let state = &self.state;
        let camera = wiring::camera(frame.graph, frame.node, *self.camera);
        let optics = wiring::optics(frame, camera, self.steering_player(frame.graph));
        let body = wiring::subject_of(frame.graph, state.players);
        for handle in state.known.iter().copied() {
            let (is_live, is_looking) = (handle == state.live, handle == state.looking);
            let seat = Seat {
                director: frame.node,
                optics,
                is_live,
                is_looking,
                body,
                view: None,
                cue: None,
            };
            routine::seat(frame, handle, seat, camera);
        }
    }

    pub(super) fn steering_player(&self, graph: &Graph) -> u32 {
        role::get::<dyn Steered>(graph, self.state.looking).map_or(*self.player, Steered::player)
    }
}
