//! The director's early stage: chooses the live rig, starts a blend to it, and binds every
//! candidate.

use super::{handover, selector::is_steered, CameraDirector};
use crate::camera::events::LiveRigChanged;
use crate::camera::rig_state::{RigBinding, ViewKey};
use crate::camera::{blend::curve::BlendCurve, blend::ActiveBlend, pipeline};
use crate::runtime::prelude::*;

impl CameraDirector {
    pub(super) fn choose(&mut self, tick: &mut TickContext) {
        self.state.selector.update_free_camera(tick.graph);
        self.list_rigs(tick);
        let machine = self.find_state_machine(tick.graph, &self.state.candidates);
        let (graph, state, rules) = (&*tick.graph, &mut self.state, &self.animation_states);
        state.selector.follow_animation(graph, &state.candidates, rules, machine);
        if !state.candidates.contains(&state.steered_rig) || !is_steered(graph, state.steered_rig) {
            state.steered_rig = NodeHandle::NONE;
        }
        let steered = hierarchy::link_or(state.steered_rig, || {
            state.selector.steered(graph, state.candidates.iter().copied())
        });
        let player_rig =
            hierarchy::link_or(steered, || state.selector.owned(graph, &state.candidates));
        let chosen = state.selector.choose(
            graph,
            (&state.candidates, rules),
            player_rig,
            &tick.shared.views,
            tick.input.dt,
        );
        if chosen != state.live {
            self.switch(tick.graph, tick.node, chosen);
        }
        let state = &mut self.state;
        state.steered_rig = hierarchy::link_or(state.steered_rig, || steered);
        (state.player_rig, state.asked) =
            (hierarchy::link_or(state.steered_rig, || player_rig), None);
        let shown_last = [state.live, state.input_rig]
            .into_iter()
            .find(|rig| state.candidates.contains(rig) && !wiring::is_shot(tick.graph, *rig));
        state.input_rig = shown_last.unwrap_or(state.player_rig);
        state.has_cut = std::mem::take(&mut state.cuts) && state.blend.take().is_some();
        self.bind_rigs(tick);
    }

    /// There is none unless it has a use for one.
    pub(crate) fn find_state_machine(&self, graph: &Graph, nodes: &[NodeHandle]) -> NodeHandle {
        if self.animation_states.is_empty() {
            return NodeHandle::NONE;
        }
        let rigs = nodes.iter().copied().filter(|rig| self.lists(graph, *rig));
        wiring::state_machine(graph, *self.state_machine, rigs)
    }

    /// Lists the candidates. A director with no camera on the screen leaves alone the rigs that
    /// have their own.
    fn list_rigs(&mut self, tick: &TickContext) {
        let graph = &*tick.graph;
        let camera = wiring::screen_camera(graph, tick.node, *self.camera);
        let can_show = hierarchy::is_enabled(graph, camera);
        let mut candidates = std::mem::take(&mut self.state.candidates);
        let is_listed = |handle: &NodeHandle| {
            wiring::rig_info(graph, *handle).is_some_and(|info| {
                self.lists(graph, *handle)
                    && !wiring::is_carried_by(graph, *handle, tick.node)
                    && (can_show || wiring::screen_camera(graph, *handle, info.camera).is_none())
            })
        };
        let offered =
            if self.rigs.is_empty() { &tick.shared.registry.script_nodes } else { &*self.rigs };
        candidates.retain(|rig| self.rigs.is_empty() && is_listed(rig));
        for rig in offered {
            if !candidates.contains(rig) && is_listed(rig) {
                candidates.push(*rig);
            }
        }
        self.state.candidates = candidates;
    }

    fn switch(&mut self, graph: &mut Graph, director: NodeHandle, to: NodeHandle) {
        let state = &mut self.state;
        let tuning = state.common.tuning(&self.tuning);
        let from = std::mem::replace(&mut state.live, to);
        state.change = Some(LiveRigChanged { director, from, to });
        let up_frame = wiring::up_frame(graph, state.steered_rig);
        let mut aim_point = None;
        if is_steered(graph, to) && to != state.steered_rig {
            let last = std::mem::replace(&mut state.steered_rig, to);
            if *tuning.hand_over_heading {
                aim_point = handover::hand_over(graph, last, to, last == from);
            }
        }
        state.blend =
            state.last.map(|(shown, rig)| ActiveBlend::new(from, shown, rig, up_frame, aim_point));
        if let Some(blend) = &mut state.blend {
            blend.last_position = state.last.map(|(shown, _)| shown.pose.position);
            blend.curve = BlendCurve::between(graph, &self.blends, from, to);
            // A call's own time and easing come before every rule.
            if let Some((seconds, easing)) = state.asked {
                let called_curve = easing.map(|easing| BlendCurve::new(0.0, easing, &tuning.curve));
                blend.curve = Some(
                    called_curve
                        .or(blend.curve)
                        .unwrap_or_else(|| BlendCurve::of(tuning))
                        .over(seconds),
                );
            }
        }
    }

    fn bind_rigs(&self, tick: &mut TickContext) {
        let state = &self.state;
        let camera = wiring::camera(tick.graph, tick.node, *self.camera);
        let lens = wiring::shaken_lens(tick, camera, self.steering_player(tick.graph));
        let player_body = wiring::subject_of(tick.graph, state.player_rig);
        let key = ViewKey { player: *self.player, ..ViewKey::default() };
        let binding =
            RigBinding { viewer: tick.node, key, lens, player_body, ..RigBinding::default() };
        for rig in state.candidates.iter().copied() {
            let (is_live, is_steered) = (rig == state.live, rig == state.steered_rig);
            pipeline::bind(tick, rig, RigBinding { is_live, is_steered, ..binding }, camera);
        }
    }

    pub(super) fn steering_player(&self, graph: &Graph) -> u32 {
        wiring::rig_info(graph, self.state.steered_rig).map_or(*self.player, |info| info.player)
    }
}
