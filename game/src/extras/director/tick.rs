//! The director's late stage, which shows the live rig or the blend to it, and its messages.

use super::settings::DirectorTuning;
use super::{selector::is_steered, CameraDirector, DirectorMessage, State};
use crate::engine::lens;
use crate::input::player_input::{self, LookCalls};
use crate::runtime::scene_cameras::SceneCameras;
use crate::view::blend::curve::BlendCurve;
use crate::view::blend::{BlendEnd, BlendInput, BlendProgress, BlendStep, Blender};
use crate::view::player_views::Showing;
use crate::view::{look::calls::LookMessage, state::FramedView};
use crate::{math::teleport::DEFAULT_SNAP_DISTANCE, prelude::*};

/// The time of a director's blend.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct BlendClock {
    /// `None` uses the director's tuning, which may change meanwhile.
    curve: Option<BlendCurve>,
    /// From 0 to 1, before easing.
    progress: f32,
}

impl BlendClock {
    pub fn new(curve: Option<BlendCurve>) -> Self {
        Self { curve, progress: 0.0 }
    }

    fn advance(&mut self, tuning: &DirectorTuning, dt: f32) -> BlendProgress {
        let curve = self.curve.unwrap_or_else(|| tuning.to_curve());
        self.progress += if curve.duration > 0.0 { dt / curve.duration } else { 1.0 };
        if self.progress >= 1.0 - 1e-4 {
            BlendProgress::Arrived
        } else {
            BlendProgress::At(curve.ease(self.progress))
        }
    }
}

impl CameraDirector {
    fn show(&mut self, tick: &mut TickContext) {
        let has_jumped = self.has_player_jumped(tick);
        let camera = tick.shared.viewers.of(tick.node).camera;
        let lens =
            wiring::shaken_lens(tick, camera, tick.shared.views.player_of(tick.graph, tick.node));
        let mut has_arrived = false;
        if let Some(to) = BlendEnd::of_rig(tick, self.state.live, lens) {
            let step = self.blend(tick, to, lens, has_jumped);
            has_arrived = step.has_arrived;
            self.move_camera(tick, step.shown.pose);
            self.report_showings(tick, camera);
            tick.shared.writer.show(camera, step.shown.lens);
            self.report_aim(tick, to, step);
        } else if let Some(held) =
            self.state.blender.hold(lens.unwrap_or(Lens::USUAL), tick.time.dt)
        {
            tick.shared.writer.show(camera, held);
        }
        if let Some(directed) = tick.shared.views.directed_mut(tick.node) {
            directed.weight = self.blend_weight();
        }
        let change = self.state.change.take();
        tick.shared.events.report_director(tick.node, change, self.is_blending(), has_arrived);
    }

    fn move_camera(&self, tick: &mut TickContext, to: Pose) {
        let viewers = &tick.shared.viewers;
        let director = viewers.of(tick.node);
        let camera = director.camera;
        if director.moves_node {
            pose::write_world(tick.graph, tick.node, to);
        }
        if director.carries_camera {
            return;
        }
        let is_lent_by = |rig: &NodeHandle| viewers.of(*rig).camera == camera;
        if !self.state.candidates.iter().any(is_lent_by) {
            tick.shared.writer.place(camera, to, true);
        } else if self.is_blending() || !is_lent_by(&self.state.live) {
            // What hangs from a rig's camera, such as a gun, stays with that rig.
            tick.shared.writer.take_over(camera, to);
        }
    }

    fn report_showings(&self, tick: &mut TickContext, camera: NodeHandle) {
        let weight = self.blend_weight();
        let live = Showing { rig: self.state.live, viewer: tick.node, camera, weight };
        tick.shared.views.showings.push(live);
        if let Some(rig) = self.state.blender.source() {
            tick.shared.views.showings.push(Showing { rig, weight: 1.0 - weight, ..live });
        }
    }

    /// Whether the player teleported or respawned. Blending to the rig of another character, far
    /// away, is neither.
    fn has_player_jumped(&mut self, tick: &TickContext) -> bool {
        let graph = &*tick.graph;
        let rig = hierarchy::link_or(self.players_rig(graph), || self.state.live);
        let body = wiring::subject_of(graph, rig);
        let Some(now) = pose::drawn(graph, body).map(|at| at.position) else { return false };
        let state = &mut self.state;
        let Some((last_body, last)) = state.body.replace((body, now)) else { return false };
        let far = wiring::rig_info(graph, rig).map_or(DEFAULT_SNAP_DISTANCE, |it| it.snap_distance);
        if !state.teleports.check(now - last, far, tick.time.dt) {
            return false;
        }
        let is_source_gone =
            state.blender.source().is_some_and(|rig| BlendEnd::of_rig(tick, rig, None).is_none());
        body == last_body || hierarchy::node(graph, last_body).is_none() || is_source_gone
    }

    fn blend(
        &mut self,
        tick: &TickContext,
        to: BlendEnd,
        lens: Option<Lens>,
        has_jumped: bool,
    ) -> BlendStep {
        let tuning = tuned!(self);
        let state = &mut self.state;
        let mut progress = BlendProgress::Cut;
        let mut from = None;
        if let (false, Some(source)) = (has_jumped, state.blender.source()) {
            progress = state.clock.advance(tuning, tick.time.dt);
            from = BlendEnd::of_rig(tick, source, lens);
            wiring::ignored_by_rigs(
                tick.graph,
                &[state.steered_rig, to.rig, source],
                &mut state.ignore_set,
            );
        }
        let input = BlendInput {
            from,
            to,
            player_body: state.body.map(|(body, _)| body).unwrap_or_default(),
            arc: *tuning.arc,
            avoid_walls: *tuning.avoid_walls,
            lens,
            probe: state.ignore_set.probe(tick.graph),
        };
        state.blender.step(&input, progress)
    }

    /// Says what is on the screen, for shakes, interpolation and the game's crosshair.
    fn report_aim(&self, tick: &mut TickContext, to: BlendEnd, step: BlendStep) {
        let Some(view) = to.view else { return };
        // The camera may stand off the director's node.
        let lean = tick.shared.viewers.of(tick.node).camera_offset(tick.graph);
        let mut aim = CameraState {
            pose: step.shown.pose.then(lean),
            render: step.shown.lens.render,
            is_cut: step.is_cut,
            ..view
        };
        if self.is_blending() {
            aim.is_kept_clear = *tuned!(self).avoid_walls;
            aim.framing = view.framing.map(|framing| FramedView { grid: None, ..framing });
        }
        tick.shared.views.set_aim(tick.graph, tick.node, aim);
        if lean != Pose::default() {
            tick.shared.views.lean_aim(tick.graph, to.rig, lean);
        }
    }

    /// Where its look calls go. Before its first tick, that is the rig among `script_nodes` that the
    /// player will steer.
    pub(crate) fn steering(
        &self,
        graph: &Graph,
        node: NodeHandle,
        script_nodes: &[NodeHandle],
    ) -> Steering {
        let mut rig = self.state.steered_rig;
        if !is_steered(graph, rig) || !self.lists(graph, rig) {
            let offered = if self.rigs.is_empty() { script_nodes } else { &self.rigs };
            let listed = offered.iter().copied().filter(|rig| self.lists(graph, *rig));
            rig = self.state.selector.steered(graph, listed);
        }
        Steering {
            rig,
            player: self.owner_of(graph, rig),
            is_enabled: hierarchy::is_enabled(graph, node),
        }
    }
}

/// Where a director's look calls go.
#[derive(Clone, Copy)]
pub(crate) struct Steering {
    /// The rig that the player steered last, if any.
    pub rig: NodeHandle,
    pub player: u32,
    is_enabled: bool,
}

impl Steering {
    /// Asks a director, with an up-to-date list of the scene's scripts.
    pub fn find(
        graph: &mut Graph,
        ask: impl FnOnce(&Graph, &[NodeHandle]) -> Option<Self>,
    ) -> Option<Self> {
        SceneCameras::with(graph, |cameras, graph| {
            let script_nodes = &cameras.scheduler(graph).shared.registry.script_nodes;
            ask(graph, script_nodes)
        })?
    }

    /// Input goes to the player, and so to whichever rig will be live. The rest goes to the rig.
    pub fn send(self, graph: &mut Graph, message: &LookMessage) {
        let cameras = SceneCameras::of(graph);
        if let LookMessage::SetCursorFree(free) = message {
            return cameras.set_cursor_free(*free);
        }
        let mut dropped = LookCalls::default();
        let calls = if self.is_enabled {
            cameras.devices().calls.of_mut(self.player)
        } else {
            &mut dropped
        };
        match *message {
            LookMessage::AddLook(yaw, pitch) => calls.turn += player_input::usable_turn(yaw, pitch),
            LookMessage::AddMouse(right, down) => calls.add_counts(right, down),
            LookMessage::SetStick(right, up) => calls.set_stick(right, up),
            LookMessage::SetLookingBack(back) => calls.is_looking_back = back,
            _ => {
                if let LookMessage::SetAngles(..) = message {
                    calls.turn = Vec2::zeros();
                }
                if let Some(rig) = wiring::rig_mut(graph, self.rig) {
                    message.apply_to(rig);
                }
            }
        }
    }
}

impl CameraScript for CameraDirector {
    fn run(&mut self, stage: TickStage, tick: &mut TickContext) {
        match stage {
            TickStage::SelectRigs => self.select(tick),
            _ => self.show(tick),
        }
    }

    fn on_message(&mut self, message: &dyn ScriptMessagePayload, ctx: &mut ScriptMessageContext) {
        match message.downcast_ref() {
            Some(DirectorMessage::BlendTo(rig)) => self.blend_to(*rig),
            Some(DirectorMessage::CutTo(rig)) => self.cut_to(*rig),
            Some(DirectorMessage::Release) => self.release(),
            Some(DirectorMessage::BlendOver(rig, seconds)) => self.blend_over(*rig, *seconds),
            Some(DirectorMessage::BlendWith(rig, seconds, easing)) => {
                self.blend_with(*rig, *seconds, *easing)
            }
            Some(DirectorMessage::SetZonesEnabled(enabled)) => self.set_zones_enabled(*enabled),
            None => {}
        }
        if let Some(message) = message.downcast_ref::<LookMessage>() {
            let graph = &mut ctx.scene.graph;
            let ask =
                |graph: &Graph, nodes: &[NodeHandle]| Some(self.steering(graph, ctx.handle, nodes));
            if let Some(steering) = Steering::find(graph, ask) {
                steering.send(graph, message);
            }
        }
    }

    fn on_attach(&mut self, graph: &mut Graph, node: NodeHandle, overrides: &mut Overrides) {
        self.state.legacy_fov.migrate(graph, overrides, |graph| {
            hierarchy::link_or(*self.camera, || lens::camera_below(graph, node))
        });
        self.state.blender = Blender::default();
    }

    fn private_links(&mut self, visit: &mut dyn FnMut(&mut NodeHandle)) {
        let State { selector, steered_rig, last_own_rig, live, candidates, .. } = &mut self.state;
        for link in selector.links().into_iter().chain([steered_rig, last_own_rig, live]) {
            let before = *link;
            visit(link);
            // A copy's rig takes its original's place in the order.
            if *link != before {
                for rig in candidates.iter_mut().filter(|rig| **rig == before) {
                    *rig = *link;
                }
            }
        }
    }

    fn shift_origin(&mut self, by: Vec3) {
        self.state.blender.shift_origin(by);
        if let Some((_, position)) = &mut self.state.body {
            *position += by;
        }
    }

    fn on_disabled(&mut self) {
        self.state.blender = Blender::default();
        self.state.body = None;
    }
}
