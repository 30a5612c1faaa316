//! Puts the shake on its node, short of any wall.

use super::{framed, room::Room};
use super::{CameraShake, ShakeMessage, Steady};
use crate::files::preferences::Preferences;
use crate::motion::{angles::tilt, gait::Steps, Pose, Vec3};
use crate::rig::frame::{Frame, Stage};
use crate::rig::{check::Check, impulse::Impulse, part::Part, problem::Problem};
use crate::rig::{
    roles::{Director, Rig, Shaker},
    wiring,
};
use crate::seam::lens::{self, Optics};
use crate::seam::loan::{self, Loans};
use crate::seam::{hierarchy, pose, role, NodeHandle};
use fyrox::scene::graph::Graph;
use fyrox::script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload};

impl CameraShake {
    fn advance(&mut self, frame: &Frame) {
        let (dt, steps) = (frame.now.dt, self.walk(frame).unwrap_or_default());
        let state = &mut self.state;
        let tuning = state.slot.or(&self.tuning);
        let is_sustained = state.sustained.unwrap_or(*tuning.sustained.autoplay);
        state.noise = state.sources.advance(tuning, is_sustained, *self.seed, dt);
        state.noise.steps = steps;
        state.steady = std::mem::take(&mut state.asked);
    }

    /// Under a director, only a first-person view bobs.
    fn walk(&mut self, frame: &Frame) -> Option<Vec3> {
        let (graph, walk) = (&*frame.graph, &self.tuned().walk);
        let steps = (walk.bob() > 0.0 || walk.dip() > 0.0).then(|| Steps {
            bob: walk.bob(),
            stride: walk.stride(),
            bob_speed: walk.bob_speed(),
            dip: walk.dip(),
            max_dip: walk.max_dip(),
        })?;
        let viewer = wiring::viewer_above(graph, frame.node);
        let body = wiring::subject_of(graph, wiring::rig_of(graph, viewer));
        let body = hierarchy::link_or(body, || hierarchy::parent(graph, frame.node));
        let at = pose::drawn(graph, body)?;
        wiring::gather_own(frame, viewer, &mut self.state.own);
        let (probe, up) = (self.state.own.probe(graph), at.rotation * Vec3::y());
        let shift = self.state.walker.advance(&steps, &probe, at.position, up, frame.now.dt);
        let is_eye = |rig: NodeHandle| role::get::<dyn Rig>(graph, rig).is_some_and(Rig::is_eye);
        let share = role::get::<dyn Director>(graph, viewer)
            .map_or(1.0, |director| f32::from(is_eye(director.live())) * director.weight());
        Some(shift * share)
    }

    /// Gives the node's local pose, and the factor for the field of view.
    fn displace(&mut self, frame: &mut Frame, camera: NodeHandle, rest: Pose) -> (Pose, f32) {
        let viewer = wiring::viewer_above(frame.graph, frame.node);
        wiring::gather_own(frame, viewer, &mut self.state.own);
        let (graph, node, state) = (&*frame.graph, frame.node, &self.state);
        let player = frame.now.preferences(wiring::player_of(graph, viewer));
        let above = pose::drawn_matrix(graph, hierarchy::parent(graph, node));
        let resting = Pose {
            position: above.transform_point(&rest.position.into()).coords,
            rotation: pose::without_scale(&above).rotation * rest.rotation,
        };
        let (optics, lever) =
            (Optics::of(graph, camera, frame.now.screen), wiring::resting(graph, node, camera));
        let room = optics.filter(Optics::is_perspective).map(|optics| Room {
            probe: state.own.probe(graph),
            optics,
            lever: lever.position,
        });

        let handed = frame.commons.lenses.factor(camera);
        let punch = 1.0 + (state.noise.punch * player.fov_effects).max(-0.9);
        let mut lean = state.steady.offset;
        let mut steady_fov = handed * state.steady.fov_factor * punch;
        if let Some(room) = &room {
            steady_fov = room.widen(resting, handed, steady_fov);
            if lean != Pose::default() {
                lean = room.lean(resting, lean, steady_fov);
            }
        }
        let leaning = resting.then(lean);

        let (noise, limits) = (state.noise, &state.slot.or(&self.tuning).limits);
        let mut fov = steady_fov * (1.0 + noise.fov * player.shake * player.fov_effects);
        // Pushed from the front, the head goes up. Pushed to the left, it turns and rolls that way.
        let away = leaning.rotation.inverse() * noise.tip;
        let tip = Vec3::new(away.z - away.y, away.x / 2.0, -away.x);
        let turn = ((noise.turn + tip) * player.shake).cap_magnitude(limits.max_angle());
        let shift = (noise.shift + leaning.rotation.inverse() * noise.push) * player.shake;
        let shift = (shift + noise.steps * player.bob).cap_magnitude(limits.max_distance());
        let size = optics.and_then(|it| it.size);
        let (shift, turn) =
            size.map_or((shift, turn), |it| framed::flatten(shift, turn, it * handed));
        let mut shake = Pose { position: shift, rotation: tilt(turn) };
        if let Some(room) = room.filter(|_| shake != Pose::default() || fov != steady_fov) {
            let has_room;
            (shake, has_room) = room.shake(leaning, shift, turn, fov.max(steady_fov));
            fov = if has_room { fov } else { fov.min(steady_fov) };
        }

        let mut offset = lean.then(shake);
        if let Some((framing, optics)) =
            wiring::shown(graph, viewer).and_then(|it| it.framing).zip(optics)
        {
            let (rest, shaken) = (resting.then(lever), resting.then(offset).then(lever));
            let eye;
            (eye, fov) = framed::confine(framing, optics, (rest, handed), (shaken, fov));
            offset = resting.inverse().then(eye).then(lever.inverse());
        }
        let position = offset.position / pose::unit_length(graph, node);
        // A rig's own camera isn't seen while a director shows the rig.
        let is_unseen =
            role::get::<dyn Rig>(graph, viewer).is_some_and(|it| !it.shot().seats.is_empty());
        if lean != Pose::default() && !is_unseen {
            wiring::lean_aim(frame.graph, viewer, leaning.then(resting.inverse()));
        }
        (rest.then(Pose { position, ..offset }), fov / handed)
    }
}

impl Shaker for CameraShake {
    fn kick_exactly(&mut self, degrees: Vec3) {
        self.state.slot.refresh(&self.preset);
        self.state.sources.kick(self.state.slot.or(&self.tuning), degrees);
    }

    fn punch(&mut self, share: f32) {
        self.state.slot.refresh(&self.preset);
        self.state.sources.punch(self.state.slot.or(&self.tuning), share);
    }

    fn feel(&mut self, strength: f32, away: Vec3) {
        self.add_trauma(strength);
        self.state.slot.refresh(&self.preset);
        self.state.sources.push(self.state.slot.or(&self.tuning), away * strength);
    }

    fn widening(&self, preferences: &Preferences) -> f32 {
        let most = self.state.slot.or(&self.tuning).trauma.fov();
        1.0 + most * preferences.shake * preferences.fov_effects
    }
}

impl Part for CameraShake {
    fn stages(&self) -> &'static [Stage] {
        &[Stage::Shake]
    }

    /// Its loans stay open at rest too, as opening one allocates.
    fn run(&mut self, _: Stage, frame: &mut Frame) {
        if !frame.now.is_paused {
            self.advance(frame);
        }
        let camera = lens::camera_below(frame.graph, frame.node);
        let rest = loan::own_pose(&frame.graph[frame.node]);
        let is_still = (self.state.noise, self.state.steady) == Default::default();
        let (shown, fov) = if is_still { (rest, 1.0) } else { self.displace(frame, camera, rest) };
        frame.commons.loans.borrow_pose(frame.graph, frame.node, shown);
        frame.commons.lenses.shake(camera, fov);
    }

    fn subscribe(&self, ctx: &mut ScriptContext) {
        ctx.message_dispatcher.subscribe_to::<ShakeMessage>(ctx.handle);
        ctx.message_dispatcher.subscribe_to::<Impulse>(ctx.handle);
    }

    fn obey(&mut self, message: &dyn ScriptMessagePayload, ctx: &mut ScriptMessageContext) {
        match message.downcast_ref() {
            Some(ShakeMessage::Kick) => self.kick(),
            Some(ShakeMessage::KickBy(degrees)) => self.kick_by(*degrees),
            Some(ShakeMessage::AddTrauma(amount)) => self.add_trauma(*amount),
            Some(ShakeMessage::SetSustained(playing)) => self.set_sustained(*playing),
            Some(ShakeMessage::AddOffset(metres, turn)) => self.add_offset(*metres, *turn),
            Some(ShakeMessage::ScaleFov(factor)) => self.scale_fov(*factor),
            Some(ShakeMessage::KickFrom(direction, strength)) => {
                self.kick_from(*direction, *strength)
            }
            Some(ShakeMessage::PunchFov(share)) => self.punch_fov(*share),
            None => {}
        }
        if let Some(impulse) = message.downcast_ref::<Impulse>() {
            if let Some(at) = impulse.heard_at(&ctx.scene.graph, ctx.handle) {
                impulse.strike(self, at);
            }
        }
    }

    fn arrive(&mut self, graph: &mut Graph, node: NodeHandle, loans: &mut Loans) {
        let camera = lens::camera_below(graph, node);
        self.state.rest.migrate(graph, loans, node);
        self.state.lens.migrate(graph, loans, camera);
    }

    fn rest(&mut self) {
        let state = &mut self.state;
        (state.sources, state.walker, state.noise, state.steady) = Default::default();
    }

    fn drop_orders(&mut self) {
        self.state.asked = Steady::default();
    }

    fn problems(&self, check: &mut Check) {
        check.report_if(!check.has_camera(NodeHandle::NONE), Problem::NoCamera);
        let is_reversed = self.state.slot.read(&self.preset, &self.tuning, |tuning| {
            (tuning.kick.max() - tuning.kick.min()).min() < 0.0
        });
        check.report_if(is_reversed, Problem::ReversedKick);
    }
}
