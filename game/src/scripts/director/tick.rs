//! Choosing before the rigs move, and blending after.

use super::blend::{Blend, Picture};
use super::{CameraDirector, DirectorMessage, LiveRigChanged};
use crate::motion::Pose;
use crate::scripts::part::{Part, Ticker};
use crate::scripts::problem::Problem;
use crate::scripts::rig::{self, Seat, View};
use crate::scripts::wiring;
use crate::seam::probe::{self, Probe};
use crate::seam::{hierarchy, late::Stage, lens, pose, Frame, NodeHandle};
use crate::OrbitCamera;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload};

/// Metres kept between the near plane and a wall in a blend. Less than an arm keeps, so that a
/// blend can start from one that is held by a wall.
const MARGIN: f32 = 0.005;

impl CameraDirector {
    fn choose(&mut self, Frame { graph, node, screen, .. }: &mut Frame) {
        let state = &mut self.state;
        state.known.retain(|rig| hierarchy::node(graph, *rig).is_some());
        let rigs: &[NodeHandle] = if self.rigs.is_empty() { &state.known } else { &self.rigs };
        let steered = || {
            rigs.iter().copied().find(|rig| hierarchy::node(graph, *rig).is_some_and(rig::has_look))
        };
        let player =
            rig::owner(graph, hierarchy::link_or(state.looking, || steered().unwrap_or_default()));
        let chosen = state.choice.choose(graph, rigs, player);

        let camera = wiring::camera(graph, *node, *self.camera);
        let optics = wiring::optics(graph, *node, camera, state.lens, *screen);
        for rig in rigs {
            seat(graph, *rig, Seat { director: *node, optics, is_live: *rig == chosen }, camera);
        }
        let cuts = std::mem::take(&mut state.cuts);
        if chosen != state.live {
            self.switch(graph, *node, chosen);
        }
        if cuts {
            self.state.blend = None;
        }
    }

    fn switch(&mut self, graph: &mut Graph, director: NodeHandle, to: NodeHandle) {
        let state = &mut self.state;
        let from = std::mem::replace(&mut state.live, to);
        state.change = Some(LiveRigChanged { director, from, to });
        let heading =
            rig::look_mut(graph, state.looking).map(|(look, _)| (look.rotation(), look.frame));
        let frame = heading.map(|(_, frame)| frame).unwrap_or_default();
        state.blend = state.last.map(|(shown, rig)| Blend::new(from, shown, rig, frame));
        if let Some((look, _)) = rig::look_mut(graph, to).filter(|_| to != state.looking) {
            state.looking = to;
            if let Some((rotation, _)) = heading.filter(|_| *self.tuning.hand_over_heading) {
                look.face(rotation);
                if let Some(orbit) = hierarchy::script_mut::<OrbitCamera>(graph, to) {
                    orbit.resettle_arm();
                }
            }
        }
    }

    fn blend(&mut self, Frame { graph, node, dt, screen }: &mut Frame) {
        let (state, tuning) = (&mut self.state, &self.tuning);
        let Some(view) = rig::view(graph, state.live) else { return };
        let camera = wiring::camera(graph, *node, *self.camera);
        let optics = wiring::optics(graph, *node, camera, state.lens, *screen);
        let picture = |view: View| {
            let own = view.fov.zip(optics).map_or(1.0, |(fov, (optics, _))| fov / optics.fov);
            Picture { pose: view.pose, fov: own * view.fov_factor }
        };
        let end = picture(view);

        let between = state.blend.as_mut().zip(state.last).and_then(|(blend, (last, _))| {
            let source = rig::view(graph, blend.source);
            if let Some(source) = source {
                blend.follow_source(picture(source));
            }
            let own = [view.owner, source.map_or(view.owner, |source| source.owner)];
            let probe = Probe { own, ..rig::probe_of(graph, state.looking, *node) };
            let radius = |fov: f32| {
                optics.map_or(0.0, |(optics, shake)| optics.near_radius(optics.fov * fov * shake))
                    + MARGIN
            };
            let anchors = [Some(view.anchor), source.map(|source| source.anchor)];
            if *tuning.avoid_walls && blend.is_new() {
                blend
                    .find_way(end.pose.position, anchors, &probe, radius(last.fov.max(end.fov)))
                    .then_some(())?;
            }
            let next = blend.advance(end, tuning, *dt)?;
            let is_blocked = *tuning.avoid_walls
                && !blend.has_clear_step(
                    last.pose.position,
                    next.pose.position,
                    &probe,
                    radius(next.fov),
                );
            (!is_blocked).then_some(next)
        });
        if between.is_none() {
            state.blend = None;
        }
        let shown = between.unwrap_or(end);
        state.last = Some((shown, end));
        let position =
            shown.pose.position - shown.pose.rotation * wiring::camera_offset(graph, *node, camera);
        pose::write_world(graph, *node, Pose { position, ..shown.pose });
        wiring::scale_fov(graph, *node, camera, &mut state.lens, shown.fov);
    }
}

/// A rig's own camera would draw over the director's, so it is switched off.
fn seat(graph: &mut Graph, rig: NodeHandle, seat: Seat, directors_camera: NodeHandle) {
    let Some((_, link)) = hierarchy::node(graph, rig).and_then(rig::settings) else { return };
    let own = wiring::camera(graph, rig, link);
    if let Some(camera) =
        lens::camera_mut(graph, own).filter(|camera| own != directors_camera && camera.is_enabled())
    {
        camera.set_enabled(false);
    }
    if let Some(shot) = hierarchy::node_mut(graph, rig).and_then(rig::shot_mut) {
        shot.offered = Some(seat);
    }
}

impl Part for CameraDirector {
    const NAME: &'static str = "CameraDirector";
    const LAST: Stage = Stage::Blend;

    fn ticker(&mut self) -> &mut Ticker {
        &mut self.state.ticker
    }

    fn start(&mut self, graph: &mut Graph, _: NodeHandle, _: Option<&fyrox::window::Window>) {
        probe::reveal_colliders(graph);
        self.state.known = graph
            .pair_iter()
            .filter(|(_, node)| rig::shot(node).is_some())
            .map(|(handle, _)| handle)
            .collect();
    }

    fn prepare(&mut self, ctx: &mut ScriptContext) {
        ctx.message_dispatcher.subscribe_to::<DirectorMessage>(ctx.handle);
        // The engine logs a warning for a message that nobody subscribes to.
        ctx.message_dispatcher.subscribe_to::<LiveRigChanged>(ctx.handle);
    }

    fn obey(&mut self, message: &dyn ScriptMessagePayload, _: &mut ScriptMessageContext) {
        match message.downcast_ref() {
            Some(DirectorMessage::BlendTo(rig)) => self.blend_to(*rig),
            Some(DirectorMessage::CutTo(rig)) => self.cut_to(*rig),
            Some(DirectorMessage::Release) => self.release(),
            None => {}
        }
    }

    fn run(&mut self, stage: Stage, frame: &mut Frame) {
        match stage {
            _ if wiring::is_second_writer(frame.graph, frame.node, self) => {}
            Stage::Act => self.choose(frame),
            Stage::Blend => self.blend(frame),
            _ => {}
        }
    }

    fn announce(&mut self, ctx: &mut ScriptMessageContext) {
        if let Some(change) = self.state.change.take() {
            ctx.message_sender.send_global(change);
        }
    }

    fn problems(&self, graph: &Graph, node: NodeHandle, report: &mut dyn FnMut(Problem)) {
        wiring::check(graph, node, self, &[*self.camera], report);
        if lens::camera(graph, wiring::camera(graph, node, *self.camera)).is_none() {
            report(Problem::NoCamera);
        }
        if self.rigs.iter().any(|rig| hierarchy::node(graph, *rig).and_then(rig::shot).is_none()) {
            report(Problem::NotARig);
        } else if self.rigs.is_empty()
            && self.state.live.is_none()
            && !graph.linear_iter().any(|node| rig::shot(node).is_some())
        {
            report(Problem::NoRigs);
        }
    }
}
