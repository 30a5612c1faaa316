//! Connects the orbit to the scene.

use super::pipeline::Scenery;
use super::{OrbitCamera, OrbitMessage};
use crate::motion::{Pose, Vec3};
use crate::scripts::part::{self, Part, Ticker};
use crate::scripts::preset::slot;
use crate::scripts::problem::Problem;
use crate::scripts::{director, wiring};
use crate::seam::{hierarchy, late::Stage, pose, probe, Frame, NodeHandle};
use crate::{LookMessage, Preferences};
use fyrox::event::Event;
use fyrox::scene::graph::Graph;
use fyrox::script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload};
use fyrox::window::Window;

impl OrbitCamera {
    fn orbit(&mut self, frame: &mut Frame) {
        let (graph, node) = (&*frame.graph, frame.node);
        let target = self.followed(graph, node);
        let camera = wiring::camera(graph, node, *self.camera);
        let state = &mut self.state;
        state.slot.refresh(&self.preset);
        let is_live = state.shot.begin(graph, camera);
        let scenery = Scenery {
            probe: super::probe(graph, state.slot.or(&self.tuning), &self.ignored, target, node),
            node,
            target,
            up: pose::drawn(graph, *self.up).map_or(Vec3::y(), |up| up.rotation * Vec3::y()),
            optics: state.shot.optics(graph, node, camera, frame.screen),
            is_live,
        };
        let can_follow = !hierarchy::is_within(graph, target, node);
        let Some(view) =
            can_follow.then(|| state.place(&self.tuning, &scenery, frame.dt)).flatten()
        else {
            // Input heard while holding still must not arrive all at once later.
            state.look.input.mouse.take();
            return;
        };

        // It is the camera that must land on the swept point, wherever it rests under the rig.
        let position =
            view.pose.position - view.pose.rotation * wiring::camera_offset(graph, node, camera);
        pose::write_world(frame.graph, node, Pose { position, ..view.pose });
        let distance = if is_live { (view.pose.position - view.anchor).norm() } else { f32::MAX };
        let close_up = &state.slot.or(&self.tuning).close_up;
        state.close_up.advance(close_up, &self.hidden_when_close, distance, frame.graph);
        state.shot.show(frame, camera, view);
    }
}

impl Part for OrbitCamera {
    const NAME: &'static str = "OrbitCamera";
    const LAST: Stage = Stage::Look;

    fn ticker(&mut self) -> &mut Ticker {
        &mut self.state.ticker
    }

    fn start(&mut self, graph: &mut Graph, node: NodeHandle, window: Option<&Window>) {
        probe::reveal_colliders(graph);
        Preferences::adopt(&mut self.state.look.preferences, graph);
        self.state.slot.refresh(&self.preset);
        self.state.look.start(&self.state.slot.or(&self.tuning).input, window);
        director::introduce(graph, node);
    }

    fn stop(&mut self, graph: &mut Graph, window: Option<&Window>) {
        self.state.close_up.show(graph);
        self.state.look.stop(window);
    }

    fn hear(&mut self, event: &Event<()>) {
        self.state.look.input.mouse.hear(event);
    }

    fn prepare(&mut self, ctx: &mut ScriptContext) {
        slot::watch(&self.preset, ctx);
        ctx.message_dispatcher.subscribe_to::<LookMessage>(ctx.handle);
        ctx.message_dispatcher.subscribe_to::<OrbitMessage>(ctx.handle);
        self.state.look.sync_cursor(part::window(ctx.graphics_context));
    }

    fn obey(&mut self, message: &dyn ScriptMessagePayload, _: &mut ScriptMessageContext) {
        if let Some(message) = message.downcast_ref() {
            self.obey_look(message);
        }
        match message.downcast_ref() {
            Some(OrbitMessage::SetTarget(target)) => self.set_target(*target),
            Some(OrbitMessage::Zoom(steps)) => self.zoom(*steps),
            Some(OrbitMessage::Teleport(position, rotation)) => self.teleport(*position, *rotation),
            Some(OrbitMessage::SetAiming(aiming)) => self.set_aiming(*aiming),
            Some(OrbitMessage::SwapShoulder) => self.swap_shoulder(),
            Some(OrbitMessage::LockOn(node)) => self.lock_on(*node),
            Some(OrbitMessage::ReleaseLock) => self.release_lock(),
            None => {}
        }
    }

    fn run(&mut self, stage: Stage, frame: &mut Frame) {
        if stage == Stage::Look && !wiring::is_second_writer(frame.graph, frame.node, self) {
            self.orbit(frame);
        }
    }

    fn announce(&mut self, ctx: &mut ScriptMessageContext) {
        let placed = self.state.pipeline.placed.filter(|_| *self.debug_lines);
        self.state.lines.redraw(
            &mut ctx.scene.drawing_context,
            placed.map(|placed| move |lines: &mut _| placed.draw(lines)),
        );
    }

    fn problems(&self, graph: &Graph, node: NodeHandle, report: &mut dyn FnMut(Problem)) {
        wiring::check(graph, node, self, &[*self.camera, *self.up], report);
        slot::check(&self.preset, &self.tuning, report);
        let target = self.followed(graph, node);
        if hierarchy::node(graph, target).is_none() {
            report(Problem::NoTarget);
        } else if hierarchy::is_within(graph, target, node) {
            report(Problem::TargetInsideRig);
        }
        if wiring::lacks_camera(graph, node, *self.camera, &self.state.shot) {
            report(Problem::NoCamera);
        }
        let ranges = slot::with_tuning(&self.preset, &self.tuning, |tuning| {
            [
                (tuning.rotation.min_pitch(), tuning.rotation.max_pitch(), Problem::ReversedPitch),
                (tuning.zoom.min_distance(), tuning.zoom.max_distance(), Problem::ReversedZoom),
                (
                    tuning.speed_fov.start_speed(),
                    tuning.speed_fov.full_speed(),
                    Problem::ReversedSpeeds,
                ),
                (
                    tuning.close_up.hide_distance(),
                    tuning.close_up.fade_distance(),
                    Problem::ReversedCloseUp,
                ),
            ]
        });
        ranges
            .into_iter()
            .filter(|(low, high, _)| low > high)
            .for_each(|(.., problem)| report(problem));
    }
}
