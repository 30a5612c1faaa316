//! Connects the orbit to the scene.

use super::pipeline::Scenery;
use super::{LockChanged, OrbitCamera, OrbitMessage};
use crate::motion::Pose;
use crate::rig::frame::{Frame, Stage};
use crate::rig::knob::Knob;
use crate::rig::look::{calls::LookMessage, input, Look};
use crate::rig::roles::{Rig, Steered};
use crate::rig::{check::Check, controls, part::Part, problem::Problem, shot::Shot};
use crate::rig::{routine, wiring};
use crate::seam::hierarchy::{self, link_or};
use crate::seam::{lens::Optics, loan::Loans, mouse::Grip, pose, NodeHandle};
use crate::settings::blend::BlendSettings;
use fyrox::scene::{debug::SceneDrawingContext, graph::Graph};
use fyrox::script::{
    ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptMessageSender,
};

impl OrbitCamera {
    fn followed(&self, graph: &Graph, node: NodeHandle) -> NodeHandle {
        link_or(*self.target, || hierarchy::body_above(graph, node))
    }
}

impl Rig for OrbitCamera {
    fn shot(&self) -> &Shot {
        &self.state.shot
    }

    fn shot_mut(&mut self) -> &mut Shot {
        &mut self.state.shot
    }

    fn priority(&self) -> i32 {
        *self.priority
    }

    fn camera_link(&self) -> NodeHandle {
        *self.camera
    }

    fn blend(&self) -> &BlendSettings {
        &self.tuned().blend
    }

    fn subject(&self, graph: &Graph, node: NodeHandle) -> NodeHandle {
        hierarchy::whole_of(graph, self.followed(graph, node))
    }

    fn owner(&self) -> Option<u32> {
        Some(*self.player)
    }

    fn rival(&self) -> NodeHandle {
        self.state.lock.node
    }

    fn snap_distance(&self) -> f32 {
        self.tuned().follow.snap_distance()
    }
}

impl Steered for OrbitCamera {
    fn look(&self) -> &Look {
        &self.state.look
    }

    fn look_mut(&mut self) -> &mut Look {
        &mut self.state.look
    }

    fn seed(&self) -> u32 {
        *self.seed
    }

    fn player(&self) -> u32 {
        *self.player
    }

    fn grip(&self) -> Grip {
        input::grip(&self.tuned().input)
    }

    fn skip_smoothing(&mut self) {
        self.snap();
    }
}

impl Part for OrbitCamera {
    fn stages(&self) -> &'static [Stage] {
        &[Stage::Look]
    }

    fn run(&mut self, _: Stage, frame: &mut Frame) {
        let node = frame.node;
        let target = self.followed(frame.graph, node);
        let body = hierarchy::whole_of(frame.graph, target);
        let state = &mut self.state;
        let camera = routine::begin(frame, &mut state.shot, *self.camera, body, &self.ignored);
        state.shot.own.groups = state.slot.or(&self.tuning).collision.blocking_groups.0;
        let (fov, size) = state.slot.or(&self.tuning).lens.own();
        let optics =
            routine::optics(frame, &state.shot, camera, *self.player).map(|it| it.with(fov, size));
        let scenery = Scenery {
            senses: routine::senses(
                frame,
                &state.shot,
                *self.player,
                &state.slot.or(&self.tuning).input,
            ),
            optics: optics.filter(Optics::is_perspective),
            is_orthographic: optics.is_some_and(|it| !it.is_perspective()),
            up: pose::drawn(frame.graph, *self.up).unwrap_or_default().rotation,
            target,
            frame,
        };
        let can_follow = !hierarchy::is_within(frame.graph, target, node);
        let Some(view) = can_follow.then(|| state.place(&self.tuning, &scenery)).flatten() else {
            state.close_up = Default::default();
            if state.shot.aim.is_some() {
                state.lock.set(NodeHandle::NONE);
            }
            return state.look.drop_orders();
        };

        // It is the camera that must land on the swept point, wherever it rests under the rig.
        let resting = wiring::resting(frame.graph, node, camera);
        let position = view.pose.position - view.pose.rotation * resting.position;
        pose::write_world(frame.graph, node, Pose { position, ..view.pose });
        let is_live = state.shot.is_live && !frame.commons.is_taken(*self.player);
        let distance = if is_live { (view.pose.position - view.anchor).norm() } else { f32::MAX };
        let close_up = &state.slot.or(&self.tuning).close_up;
        state.close_up.advance(close_up, &self.hidden_when_close, distance, frame);
        routine::show(frame, &mut state.shot, camera, view);
        if let Some(aim) = state.shot.aim.as_mut().filter(|_| state.shot.seats.is_empty()) {
            aim.pose.rotation *= resting.rotation;
        }
    }

    fn subscribe(&self, ctx: &mut ScriptContext) {
        ctx.message_dispatcher.subscribe_to::<LookMessage>(ctx.handle);
        ctx.message_dispatcher.subscribe_to::<OrbitMessage>(ctx.handle);
        // The engine logs a warning for a message that nobody subscribes to.
        ctx.message_dispatcher.subscribe_to::<LockChanged>(ctx.handle);
    }

    fn obey(&mut self, message: &dyn ScriptMessagePayload, _: &mut ScriptMessageContext) {
        if let Some(message) = message.downcast_ref() {
            controls::obey(self, message);
        }
        match message.downcast_ref() {
            Some(OrbitMessage::SetTarget(target)) => self.set_target(*target),
            Some(OrbitMessage::Zoom(steps)) => self.zoom(*steps),
            Some(OrbitMessage::Teleport(position, rotation)) => self.teleport(*position, *rotation),
            Some(OrbitMessage::SetAiming(aiming)) => self.set_aiming(*aiming),
            Some(OrbitMessage::SwapShoulder) => self.swap_shoulder(),
            Some(OrbitMessage::LockOn(node)) => self.lock_on(*node),
            Some(OrbitMessage::ReleaseLock) => self.release_lock(),
            Some(OrbitMessage::SetZoomDistance(metres)) => self.set_zoom_distance(*metres),
            Some(OrbitMessage::SetShoulderSwapped(swapped)) => self.set_shoulder_swapped(*swapped),
            Some(OrbitMessage::LockOnBest) => self.lock_on_best(),
            Some(OrbitMessage::SwitchLock(right, up)) => self.switch_lock(*right, *up),
            None => {}
        }
    }

    fn arrive(&mut self, graph: &mut Graph, node: NodeHandle, loans: &mut Loans) {
        let camera = wiring::camera(graph, node, *self.camera);
        self.state.shot.lens.migrate(graph, loans, camera);
        self.state.close_up.migrate(graph, loans);
    }

    fn rest(&mut self) {
        self.state.shot.rest();
        self.state.look.rest();
        self.state.pipeline.snap();
        self.state.close_up = Default::default();
    }

    fn drop_orders(&mut self) {
        self.state.look.drop_orders();
        self.state.zoom.drop_notches();
        self.state.lock.order = None;
    }

    fn announce(&mut self, rig: NodeHandle, sender: &ScriptMessageSender) {
        let to = self.state.lock.node;
        let from = std::mem::replace(&mut self.state.announced_lock, to);
        if from != to {
            sender.send_global(LockChanged { rig, from, to });
        }
    }

    fn draw(&self, lines: &mut SceneDrawingContext) {
        if let Some(placed) = self.state.pipeline.placed.filter(|_| *self.debug_lines) {
            placed.draw(lines);
        }
    }

    fn sketch(&self, _: &Graph, _: NodeHandle, lines: &mut SceneDrawingContext) {
        self.sketch_limits(lines);
    }

    fn knobs(&self, graph: &Graph, node: NodeHandle) -> Option<Vec<Knob>> {
        self.arm_knobs(pose::drawn(graph, self.followed(graph, node))?.position)
    }

    fn problems(&self, check: &mut Check) {
        let (graph, node) = (check.graph, check.node);
        check.links(&[*self.camera, *self.up]);
        let target = self.followed(graph, node);
        check.report_if(hierarchy::node(graph, target).is_none(), Problem::NoTarget);
        check.report_if(hierarchy::is_within(graph, target, node), Problem::TargetInsideRig);
        check.can_show(self, Problem::NoCamera);
        let reversals = self.state.slot.read(&self.preset, &self.tuning, |tuning| {
            let (pitch, zoom) = (&tuning.rotation, &tuning.zoom);
            let (speed, close) = (&tuning.speed_fov, &tuning.close_up);
            [
                (pitch.min_pitch() > pitch.max_pitch(), Problem::ReversedPitch),
                (zoom.min_distance() > zoom.max_distance(), Problem::ReversedZoom),
                (speed.start_speed() > speed.full_speed(), Problem::ReversedSpeeds),
                (close.hide_distance() > close.fade_distance(), Problem::ReversedCloseUp),
                (tuning.heading.min_yaw() > tuning.heading.max_yaw(), Problem::ReversedYaw),
            ]
        });
        reversals.into_iter().for_each(|(is_wrong, problem)| check.report_if(is_wrong, problem));
    }
}
