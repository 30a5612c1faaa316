//! Puts the shake on its node, short of any wall.

use super::{clearance::ShakeClearance, framed, CameraShake, GameOffset, ShakeMessage};
use crate::camera::impulse::Impulse;
use crate::engine::{lens, overrides};
use crate::files::preferences::Preferences;
use crate::math::{angles::offset_rotation, head_bob::HeadBobParams};
use crate::runtime::prelude::*;

impl CameraShake {
    fn advance(&mut self, tick: &TickContext) {
        let left = self.advance_through_impulses(tick);
        self.advance_sources(left);
        self.state.noise.steps = self.walk(tick).unwrap_or_default();
        self.state.steady = std::mem::take(&mut self.state.asked);
    }

    pub(super) fn advance_sources(&mut self, dt: f32) {
        let state = &mut self.state;
        let tuning = state.common.tuning(&self.tuning);
        let is_sustained = state.sustained.unwrap_or(*tuning.sustained.autoplay);
        state.noise = state.sources.advance(tuning, is_sustained, *self.seed, dt);
    }

    /// Only a shake that a player looks through is felt.
    fn rumble(&self, tick: &mut TickContext, camera: NodeHandle) {
        let motors = self.state.sources.motors(self.tuned());
        if motors != Vec2::zeros() && lens::is_shown(tick.graph, camera) {
            let player = wiring::player_of(tick.graph, wiring::viewer_above(tick.graph, tick.node));
            tick.shared.rumble.push((player, motors));
        }
    }

    /// Under a director, only a first-person view bobs.
    fn walk(&mut self, tick: &TickContext) -> Option<Vec3> {
        let (graph, walk) = (&*tick.graph, &self.tuned().walk);
        let steps = (walk.bob() > 0.0 || walk.dip() > 0.0).then(|| HeadBobParams {
            bob: walk.bob(),
            stride: walk.stride(),
            bob_speed: walk.bob_speed(),
            dip: walk.dip(),
            max_dip: walk.max_dip(),
        })?;
        let viewer = wiring::viewer_above(graph, tick.node);
        let body = wiring::subject_of(graph, wiring::rig_of(graph, viewer));
        let body = hierarchy::link_or(body, || hierarchy::parent(graph, tick.node));
        let at = pose::drawn(graph, body)?;
        wiring::collect_ignored(tick, viewer, &mut self.state.ignore_set);
        let (probe, up) = (self.state.ignore_set.probe(graph), at.rotation * Vec3::y());
        let shift = self.state.walker.advance(&steps, &probe, body, at.position, up, tick.input.dt);
        let is_first_person =
            |rig: NodeHandle| hierarchy::node(graph, rig).is_some_and(wiring::is_first_person);
        let fraction = role::get::<dyn Director>(graph, viewer).map_or(1.0, |director| {
            f32::from(is_first_person(director.live())) * director.weight()
        });
        Some(shift * fraction)
    }

    /// Returns the node's local pose, and the factor for the field of view.
    fn displace(&mut self, tick: &mut TickContext, camera: NodeHandle, rest: Pose) -> (Pose, f32) {
        let viewer = wiring::viewer_above(tick.graph, tick.node);
        wiring::collect_ignored(tick, viewer, &mut self.state.ignore_set);
        let (graph, node, state) = (&*tick.graph, tick.node, &self.state);
        let player = tick.input.preferences(wiring::player_of(graph, viewer));
        let above = pose::drawn_matrix(graph, hierarchy::parent(graph, node));
        let resting = Pose {
            position: above.transform_point(&rest.position.into()).coords,
            rotation: pose::without_scale(&above).rotation * rest.rotation,
        };
        let (lens, lever) = (
            Lens::of(graph, camera, tick.input.screen),
            wiring::camera_offset(graph, node, camera),
        );
        let clearance = lens.filter(Lens::is_perspective).map(|lens| ShakeClearance {
            probe: state.ignore_set.probe(graph),
            lens,
            lever: lever.position,
        });

        let rig_fov = tick.shared.fov_factors.factor(camera);
        let (punch, of_trauma) = state.noise.fov_factors(&player);
        let mut lean = state.steady.offset;
        if !player.roll {
            lean.rotation = angles::rotation(angles::of_direction(lean.forward()));
        }
        let mut steady_fov = rig_fov * state.steady.fov_factor * punch;
        if let Some(clearance) = &clearance {
            steady_fov = clearance.widen(resting, rig_fov, steady_fov);
            if lean != Pose::default() {
                lean = clearance.lean(resting, lean, steady_fov);
            }
        }
        let leaning = resting.then(lean);

        let (noise, limits) = (state.noise, &state.common.tuning(&self.tuning).limits);
        let mut fov = steady_fov * of_trauma;
        // Pushed from the front, the head goes up. Pushed to the left, it turns and rolls that way.
        let away = leaning.rotation.inverse() * noise.tip;
        let tip = Vec3::new(away.z - away.y, away.x / 2.0, -away.x);
        let mut turn = ((noise.turn + tip) * player.shake).cap_magnitude(limits.max_angle());
        turn.z *= f32::from(player.roll);
        let shift = (noise.shift + leaning.rotation.inverse() * noise.push) * player.shake;
        let shift = (shift + noise.steps * player.bob).cap_magnitude(limits.max_distance());
        let size = lens.and_then(|it| it.size);
        let (shift, turn) =
            size.map_or((shift, turn), |it| framed::flatten(shift, turn, it * rig_fov));
        let mut shake = Pose { position: shift, rotation: offset_rotation(turn) };
        if let Some(clearance) = clearance.filter(|_| shake != Pose::default() || fov != steady_fov)
        {
            let has_room;
            (shake, has_room) = clearance.shake(leaning, shift, turn, fov.max(steady_fov));
            fov = if has_room { fov } else { fov.min(steady_fov) };
        }

        let mut offset = lean.then(shake);
        if let Some((framing, lens)) =
            wiring::shown(graph, viewer).and_then(|it| it.framing).zip(lens)
        {
            let (rest, shaken) = (resting.then(lever), resting.then(offset).then(lever));
            let eye;
            (eye, fov) = framed::confine(framing, lens, (rest, rig_fov), (shaken, fov));
            offset = resting.inverse().then(eye).then(lever.inverse());
        }
        let position = offset.position / pose::unit_length(graph, node);
        // A rig's own camera isn't seen while a director shows the rig.
        let is_unseen = wiring::driven_camera_link(graph, viewer).is_none();
        if lean != Pose::default() && !is_unseen {
            wiring::lean_aim(tick.graph, viewer, leaning.then(resting.inverse()));
        }
        (rest.then(Pose { position, ..offset }), fov / rig_fov)
    }
}

impl ShakeReceiver for CameraShake {
    fn kick_exactly(&mut self, degrees: Vec3, gun: NodeHandle) {
        self.state.last_gun = gun;
        let (sources, tuning) = self.sources();
        sources.kick(tuning, degrees);
    }

    fn punch(&mut self, fraction: f32) {
        let (sources, tuning) = self.sources();
        sources.punch(tuning, fraction);
    }

    fn add_impulse(&mut self, impulse: Impulse, place: Vec3, source: NodeHandle) {
        self.receive(impulse, place, source);
    }

    fn widening(&self, preferences: &Preferences) -> f32 {
        let most = self.tuned().trauma.fov();
        1.0 + most * preferences.shake * preferences.fov_effects
    }
}

impl CameraScript for CameraShake {
    /// Its overrides stay open at rest too, as opening one allocates.
    fn run(&mut self, _: TickStage, tick: &mut TickContext) {
        if !tick.input.is_paused {
            self.advance(tick);
        }
        let camera = lens::camera_below(tick.graph, tick.node);
        let rest = overrides::original_pose(&tick.graph[tick.node]);
        let is_still = (self.state.noise, self.state.steady) == Default::default();
        let (shown, fov) = if is_still { (rest, 1.0) } else { self.displace(tick, camera, rest) };
        tick.shared.overrides.set_pose(tick.graph, tick.node, shown);
        tick.shared.fov_factors.shake(camera, fov);
        self.rumble(tick, camera);
    }

    fn on_message(&mut self, message: &dyn ScriptMessagePayload, ctx: &mut ScriptMessageContext) {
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
            Some(ShakeMessage::PunchFov(fraction)) => self.punch_fov(*fraction),
            None => {}
        }
        if let Some(impulse) = message.downcast_ref::<Impulse>() {
            if let Some(at) = impulse.listener_position(&ctx.scene.graph, ctx.handle) {
                self.receive(*impulse, at, NodeHandle::NONE);
            }
        }
    }

    fn on_attach(&mut self, graph: &mut Graph, node: NodeHandle, overrides: &mut Overrides) {
        self.state.legacy_pose.migrate(graph, overrides, node);
        self.state.legacy_fov.migrate(graph, overrides, |graph| lens::camera_below(graph, node));
    }

    fn on_disabled(&mut self) {
        let state = &mut self.state;
        (state.sources, state.walker, state.noise, state.steady) = Default::default();
        state.travelling.clear();
    }

    fn shift_origin(&mut self, by: Vec3) {
        self.state.walker.shift_origin(by);
        self.state.travelling.iter_mut().for_each(|sent| sent.impulse.position += by);
    }

    fn discard_input(&mut self) {
        self.state.asked = GameOffset::default();
    }

    fn explain(&self, explainer: &mut Explainer) {
        self.explain_sources(explainer);
    }

    fn check_wiring(&self, check: &mut WiringCheck) {
        check.report_if(!check.has_camera(NodeHandle::NONE), Problem::NoCamera);
        let is_reversed =
            self.read_tuning(|tuning| (tuning.kick.max() - tuning.kick.min()).min() < 0.0);
        check.report_if(is_reversed, Problem::ReversedKick);
    }
}
