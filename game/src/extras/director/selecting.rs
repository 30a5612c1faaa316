//! The director's early stage: chooses the live rig, starts a blend to it, and binds every
//! candidate.

use super::{selector::is_steered, tick::BlendClock, CalledBlend, CameraDirector, State};
use crate::view::player_views::DirectedView;
use crate::view::rig::{RigBinding, ViewKey};
use crate::view::{blend::curve::BlendCurve, events::LiveRigChanged, pipeline};
use crate::{math::angles::rotation_vector, prelude::*};

impl CameraDirector {
    pub(super) fn select(&mut self, tick: &mut TickContext) {
        if let Some(rig) = tick.shared.views.directed(tick.node).and_then(|it| it.zoomed_to) {
            self.state.selector.hand_over(rig);
        }
        self.state.selector.update_free_camera(tick.graph);
        self.list_rigs(tick);
        let chosen = self.choose(tick);
        if chosen != self.state.live {
            self.switch(tick.graph, tick.node, chosen);
        }
        if let CalledBlend::Cut = self.state.called_blend {
            self.state.blender.cut();
        }
        self.state.called_blend = CalledBlend::Usual;
        let players_rig = self.players_rig(tick.graph);
        self.note_own_rigs(tick.graph, players_rig);
        let view = self.directed_view(tick.graph, tick.node);
        tick.shared.views.report(view);
        self.bind_rigs(tick, view.player, players_rig);
    }

    /// The rig that is to be live.
    fn choose(&mut self, tick: &TickContext) -> NodeHandle {
        let graph = &*tick.graph;
        let steered = self.state.steered_rig;
        if !self.state.candidates.contains(&steered) || !is_steered(graph, steered) {
            self.state.steered_rig = NodeHandle::NONE;
        }
        let machine = self.find_state_machine(graph, &self.state.candidates);
        let players_rig = self.players_rig(graph);
        let State { selector, candidates, .. } = &mut self.state;
        let rules = &self.animation_states;
        selector.follow_animation(graph, candidates, rules, machine);
        selector.choose(graph, (candidates, rules), players_rig, &tick.shared.views, tick.time.dt)
    }

    /// The rig that says who the player is, for zones and blends: the one that they steer or will
    /// steer, or else any that is not a shot.
    pub(super) fn players_rig(&self, graph: &Graph) -> NodeHandle {
        let State { selector, steered_rig, candidates, .. } = &self.state;
        let steered = hierarchy::link_or(*steered_rig, || {
            selector.steered(graph, candidates.iter().copied())
        });
        hierarchy::link_or(steered, || selector.owned(graph, candidates))
    }

    fn note_own_rigs(&mut self, graph: &Graph, players_rig: NodeHandle) {
        let state = &mut self.state;
        if is_steered(graph, players_rig) {
            state.steered_rig = players_rig;
        }
        let is_own =
            |rig: &NodeHandle| state.candidates.contains(rig) && !wiring::is_shot(graph, *rig);
        state.last_own_rig =
            [state.live, state.last_own_rig].into_iter().find(is_own).unwrap_or(players_rig);
    }

    /// What it shows, as of its last choice.
    pub(crate) fn directed_view(&self, graph: &Graph, node: NodeHandle) -> DirectedView {
        let State { steered_rig, last_own_rig, live, .. } = self.state;
        let rig = [steered_rig, last_own_rig].into_iter().find(|rig| rig.is_some()).unwrap_or(live);
        DirectedView {
            director: node,
            player: self.owner_of(graph, rig),
            rig,
            live,
            last_own_rig,
            weight: self.blend_weight(),
            ..DirectedView::default()
        }
    }

    /// A rig's player, or for a shot or no rig, the director's.
    pub(super) fn owner_of(&self, graph: &Graph, rig: NodeHandle) -> u32 {
        wiring::rig_info(graph, rig).and_then(|info| info.owner()).unwrap_or(*self.player)
    }

    /// Whether it may show a rig.
    pub(crate) fn lists(&self, graph: &Graph, rig: NodeHandle) -> bool {
        if self.rigs.is_empty() {
            self.owner_of(graph, rig) == *self.player
        } else {
            self.rigs.contains(&rig)
        }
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
        let viewers = &tick.shared.viewers;
        let can_show = hierarchy::is_enabled(graph, viewers.of(tick.node).screen_camera(graph));
        let mut candidates = std::mem::take(&mut self.state.candidates);
        let mut known = std::mem::take(&mut self.state.known_rigs);
        let is_listed = |handle: &NodeHandle| {
            wiring::rig(graph, *handle).is_some()
                && self.lists(graph, *handle)
                && (can_show || viewers.of(*handle).screen_camera(graph).is_none())
        };
        let offered =
            if self.rigs.is_empty() { &tick.shared.registry.script_nodes } else { &*self.rigs };
        candidates.retain(|rig| self.rigs.is_empty() && is_listed(rig));
        known.clear();
        known.extend(&candidates);
        for rig in offered {
            if !known.contains(rig) && is_listed(rig) {
                known.insert(*rig);
                candidates.push(*rig);
            }
        }
        self.state.known_rigs = known;
        self.state.candidates = candidates;
    }

    fn switch(&mut self, graph: &mut Graph, director: NodeHandle, to: NodeHandle) {
        let from = self.state.live;
        let steered = self.state.steered_rig;
        let up_frame = wiring::up_frame(graph, steered);
        let mut aim_point = None;
        if is_steered(graph, to) && to != steered {
            self.state.steered_rig = to;
            if *tuned!(self).hand_over_heading {
                aim_point = hand_over(graph, steered, to, steered == from);
            }
        }
        self.state.live = to;
        self.state.change = Some(LiveRigChanged { director, from, to });
        self.state.clock = BlendClock::new(self.curve_between(graph, from, to));
        self.state.blender.start_from_screen(from, up_frame, aim_point);
    }

    /// A call's own time and easing come before every rule. `None` leaves it to the director's tuning.
    fn curve_between(&self, graph: &Graph, from: NodeHandle, to: NodeHandle) -> Option<BlendCurve> {
        let by_rules = self.curve_by_rules(graph, from, to);
        let CalledBlend::Over { seconds, easing } = self.state.called_blend else {
            return by_rules;
        };
        let tuning = tuned!(self);
        Some(match easing {
            Some(easing) => BlendCurve::new(seconds, easing, &tuning.curve),
            None => by_rules.unwrap_or_else(|| tuning.to_curve()).over(seconds),
        })
    }

    /// A rule for the pair, else a rule for the new rig, else that rig's own `blend` settings, else
    /// any rule that fits.
    fn curve_by_rules(
        &self,
        graph: &Graph,
        from: NodeHandle,
        to: NodeHandle,
    ) -> Option<BlendCurve> {
        let any = NodeHandle::NONE;
        let rule = |from: NodeHandle, to: NodeHandle| {
            let rule = self.blends.iter().find(|rule| rule.from == from && rule.to == to)?;
            Some(BlendCurve::new(rule.duration, rule.easing, &rule.curve))
        };
        rule(from, to)
            .or_else(|| rule(any, to))
            .or_else(|| wiring::rig(graph, to)?.own_blend())
            .or_else(|| rule(from, any))
            .or_else(|| rule(any, any))
    }

    fn bind_rigs(&self, tick: &mut TickContext, player: u32, players_rig: NodeHandle) {
        let state = &self.state;
        let camera = tick.shared.viewers.of(tick.node).camera;
        let lens = wiring::shaken_lens(tick, camera, player);
        let player_body = wiring::subject_of(tick.graph, players_rig);
        let key = ViewKey { player: *self.player, ..ViewKey::default() };
        let binding =
            RigBinding { viewer: tick.node, key, lens, player_body, ..RigBinding::default() };
        for rig in state.candidates.iter().copied() {
            let is_live = rig == state.live;
            let is_steered = rig == state.steered_rig;
            let is_blend_source = state.blender.source() == Some(rig);
            let binding = RigBinding { is_live, is_blend_source, is_steered, ..binding };
            pipeline::bind(tick, rig, binding, camera);
        }
    }
}

/// Metres. Beyond this, two parallel views aim at the same point.
const RANGE: f32 = 200.0;
/// An aim point so near that it takes a larger turn than this is not worth keeping.
const LARGEST_TURN: f32 = 40f32.to_radians();
/// An orbit's shoulder moves as it turns, so the turn is found in steps.
const STEPS: usize = 6;

/// Hands one rig's heading to the next, so that the crosshair stays on the same point, and returns
/// that point. There is none to keep unless `from` is on the screen.
fn hand_over(graph: &mut Graph, from: NodeHandle, to: NodeHandle, is_shown: bool) -> Option<Vec3> {
    let look = wiring::look(graph, from)?;
    let heading = look.heading();
    let recoil = look.recoil.clone();
    let aim_point = is_shown.then(|| aim_point(graph, from, heading)).flatten();
    let onto = aim_point.and_then(|aim_point| turn_onto(graph, to, aim_point, heading));
    let next = wiring::look_mut(graph, to)?;
    next.face(onto.unwrap_or(heading));
    next.recoil.take_over(&recoil);
    onto.and(aim_point)
}

/// Where the middle line of a view would pass its anchor, at another rotation.
fn line_start(view: &CameraState, rotation: Quat) -> Vec3 {
    view.anchor + rotation * view.pose.rotation.inverse() * (view.line_start() - view.anchor)
}

fn aim_point(graph: &Graph, rig: NodeHandle, heading: Quat) -> Option<Vec3> {
    let rig_state = wiring::rig_state(graph, rig)?;
    let probe = Probe { groups: u32::MAX, ..rig_state.ignore_set.probe(graph) };
    Some(probe.ray(line_start(&rig_state.view?, heading), heading * Vec3::z(), RANGE)?.point)
}

fn turn_onto(graph: &Graph, rig: NodeHandle, aim_point: Vec3, heading: Quat) -> Option<Quat> {
    let view = wiring::rig_state(graph, rig)?.view?;
    let up_frame = wiring::look(graph, rig)?.up_frame;
    let rotation = (0..STEPS).fold(heading, |rotation, _| {
        let direction = up_frame.inverse() * (aim_point - line_start(&view, rotation));
        up_frame * angles::rotation(angles::of_direction(direction))
    });
    (rotation_vector(rotation * heading.inverse()).norm() < LARGEST_TURN).then_some(rotation)
}
