//! Connects the gun to the scene, and fires it early in the tick.

use super::{kick::GunShot, GunKickback, GunMessage};
use crate::camera::look::sights::{SightsEffect, SightsRequest};
use crate::collision::ignore_set;
use crate::engine::hierarchy::{above, below, link_or};
use crate::runtime::prelude::*;

impl GunKickback {
    /// The rig or director that it is aimed with.
    pub(crate) fn viewer(&self, graph: &Graph, node: NodeHandle) -> NodeHandle {
        link_or(*self.rig, || above(graph, node, wiring::aims))
    }

    /// The shake that the player sees through: under a director, that is the director's.
    pub(crate) fn shake(&self, graph: &Graph, node: NodeHandle) -> NodeHandle {
        let viewer = self.viewer(graph, node);
        let shake_below = |from: NodeHandle| below(graph, from, role::has::<dyn ShakeReceiver>);
        let director = wiring::rig_state(graph, viewer).map(RigState::director);
        let shake = link_or(*self.shake, || shake_below(director.unwrap_or_default()));
        let shake = link_or(shake, || above(graph, node, role::has::<dyn ShakeReceiver>));
        link_or(shake, || shake_below(viewer))
    }

    fn act(&mut self, TickContext { graph, node, input: now, .. }: &mut TickContext) {
        let rig = Some(wiring::rig_of(graph, self.viewer(graph, *node)));
        let rig = rig.filter(|rig| hierarchy::is_enabled(graph, *rig)).unwrap_or_default();
        let shake = if self.state.shots > 0 { self.shake(graph, *node) } else { NodeHandle::NONE };
        let state = &mut self.state;
        let tuning = state.common.tuning(&self.tuning);
        for _ in 0..std::mem::take(&mut state.shots) {
            let starts_burst = state.spray.next_shot(&tuning.recoil) == 0;
            let shot = GunShot { aimed: state.aimed.weight(), starts_burst };
            let turn = state.kick.fire(tuning, shot, &mut state.rng, *self.seed);
            let fraction = tuning.kick.camera_share();
            if let Some(shake) = role::get_mut::<dyn ShakeReceiver>(graph, shake) {
                if fraction > 0.0 {
                    shake.kick_exactly(turn * fraction, *node);
                }
                shake.punch(tuning.kick.fov_punch());
            }
            let step = state.spray.shoot(&tuning.recoil);
            let rig = role::get_mut::<dyn Steerable>(graph, rig);
            if let Some(rig) = rig.filter(|_| tuning.recoil.moves_the_aim()) {
                let seed = rig.seed();
                rig.look_mut().recoil.shoot(step, &tuning.recoil, seed);
            }
        }
        state.spray.wait(now.dt);

        let (settings, duration) = (&tuning.sights, tuning.sights.duration());
        let full = SightsEffect {
            fov_factor: settings.fov_factor(),
            sensitivity: settings.sensitivity(),
            weight: 1.0,
        };
        let sights = full.raised(state.aimed.advance(state.is_aiming, duration, now.dt));
        if let Some(rig) = role::get_mut::<dyn Steerable>(graph, rig) {
            rig.look_mut().sights.request(SightsRequest { gun: *node, sights, duration });
        }
        if self.rig.is_some() {
            let body = hierarchy::body_above(graph, *node);
            let whole = if ignore_set::can_move(graph, body) { body } else { self.model(*node) };
            role::get_mut::<dyn Rig>(graph, rig)
                .into_iter()
                .for_each(|it| it.rig_state_mut().held.add(whole));
        }
    }
}

impl CameraScript for GunKickback {
    fn run(&mut self, stage: TickStage, tick: &mut TickContext) {
        match stage {
            TickStage::Actions => self.act(tick),
            TickStage::Guns => self.pose(tick),
            _ => _ = self.draw_as_view_model(tick),
        }
    }

    fn on_message(&mut self, message: &dyn ScriptMessagePayload, _: &mut ScriptMessageContext) {
        match message.downcast_ref() {
            Some(GunMessage::Fire) => self.fire(),
            Some(GunMessage::SetAiming(aiming)) => self.set_aiming(*aiming),
            Some(GunMessage::SetLowered(weight)) => self.set_lowered(*weight),
            Some(GunMessage::SetRaised(weight)) => self.set_raised(*weight),
            None => {}
        }
    }

    fn kept_settings(&self) -> Vec<&'static str> {
        self.own_model_settings()
    }

    fn on_attach(&mut self, graph: &mut Graph, node: NodeHandle, overrides: &mut Overrides) {
        self.state.legacy_pose.migrate(graph, overrides, node);
    }

    fn on_disabled(&mut self) {
        let state = &mut self.state;
        (state.aimed, state.kick, state.carry, state.spray, state.pulled_back) = Default::default();
        state.poses.snap();
        state.appearance = None;
    }

    fn discard_input(&mut self) {
        self.state.shots = 0;
    }

    fn shift_origin(&mut self, by: Vec3) {
        self.state.carry.walker.shift_origin(by);
        self.state.appearance.iter_mut().for_each(|it| it.shift_origin(by));
    }

    fn check_wiring(&self, check: &mut WiringCheck) {
        let has_rig = hierarchy::node(check.graph, *self.rig).is_some_and(wiring::aims);
        let has_shake = role::get::<dyn ShakeReceiver>(check.graph, *self.shake).is_some();
        let is_dead = (self.rig.is_some() && !has_rig) || (self.shake.is_some() && !has_shake);
        check.report_if(is_dead, Problem::DeadLink);
        check.links(&[*self.model]);
    }
}
