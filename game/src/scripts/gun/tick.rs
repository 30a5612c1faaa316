//! Connects the gun to the scene, and fires it early in the tick.

use super::{GunKickback, GunMessage};
use crate::rig::frame::{Frame, Stage};
use crate::rig::look::sights::{Offer, Sights};
use crate::rig::roles::{Rig, Shaker, Steered};
use crate::rig::{check::Check, own, part::Part, problem::Problem, wiring};
use crate::seam::hierarchy::{self, above, below, link_or};
use crate::seam::{loan::Loans, role, NodeHandle};
use fyrox::scene::graph::Graph;
use fyrox::script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload};

impl GunKickback {
    /// The rig or director that it is aimed with.
    pub(crate) fn viewer(&self, graph: &Graph, node: NodeHandle) -> NodeHandle {
        link_or(*self.rig, || above(graph, node, wiring::aims))
    }

    /// The shake that the player sees through: under a director, that is the director's.
    pub(crate) fn shake(&self, graph: &Graph, node: NodeHandle) -> NodeHandle {
        let viewer = self.viewer(graph, node);
        let shake_below = |from: NodeHandle| below(graph, from, role::has::<dyn Shaker>);
        let director = role::get::<dyn Rig>(graph, viewer).map(|rig| rig.shot().director());
        let shake = link_or(*self.shake, || shake_below(director.unwrap_or_default()));
        let shake = link_or(shake, || above(graph, node, role::has::<dyn Shaker>));
        link_or(shake, || shake_below(viewer))
    }

    fn act(&mut self, Frame { graph, node, now, .. }: &mut Frame) {
        let rig = Some(wiring::rig_of(graph, self.viewer(graph, *node)));
        let rig = rig.filter(|rig| hierarchy::is_enabled(graph, *rig)).unwrap_or_default();
        let shake = if self.state.shots > 0 { self.shake(graph, *node) } else { NodeHandle::NONE };
        let state = &mut self.state;
        let tuning = state.slot.or(&self.tuning);
        for _ in 0..std::mem::take(&mut state.shots) {
            let turn = state.kick.fire(tuning, state.aimed.weight(), &mut state.dice, *self.seed);
            let share = tuning.kick.camera_share();
            if let Some(shake) = role::get_mut::<dyn Shaker>(graph, shake) {
                if share > 0.0 {
                    shake.kick_exactly(turn * share);
                }
                shake.punch(tuning.kick.fov_punch());
            }
            let step = state.spray.shoot(&tuning.recoil);
            let rig = role::get_mut::<dyn Steered>(graph, rig);
            if let Some(rig) = rig.filter(|_| tuning.recoil.moves_the_aim()) {
                let seed = rig.seed();
                rig.look_mut().recoil.shoot(step, &tuning.recoil, seed);
            }
        }
        state.spray.wait(now.dt);

        let (settings, duration) = (&tuning.sights, tuning.sights.duration());
        let full =
            Sights { fov_factor: settings.fov_factor(), sensitivity: settings.sensitivity() };
        let sights = full.raised(state.aimed.advance(state.is_aiming, duration, now.dt));
        if let Some(rig) = role::get_mut::<dyn Steered>(graph, rig) {
            rig.look_mut().sights.offer(Offer { gun: *node, sights, duration });
        }
        if self.rig.is_some() {
            let body = hierarchy::body_above(graph, *node);
            let whole = if own::can_move(graph, body) { body } else { *node };
            role::get_mut::<dyn Rig>(graph, rig)
                .into_iter()
                .for_each(|it| it.shot_mut().held.add(whole));
        }
    }
}

impl Part for GunKickback {
    fn stages(&self) -> &'static [Stage] {
        &[Stage::Act, Stage::Carry]
    }

    fn run(&mut self, stage: Stage, frame: &mut Frame) {
        match stage {
            Stage::Act => self.act(frame),
            _ => self.pose(frame),
        }
    }

    fn subscribe(&self, ctx: &mut ScriptContext) {
        ctx.message_dispatcher.subscribe_to::<GunMessage>(ctx.handle);
    }

    fn obey(&mut self, message: &dyn ScriptMessagePayload, _: &mut ScriptMessageContext) {
        match message.downcast_ref() {
            Some(GunMessage::Fire) => self.fire(),
            Some(GunMessage::SetAiming(aiming)) => self.set_aiming(*aiming),
            None => {}
        }
    }

    fn arrive(&mut self, graph: &mut Graph, node: NodeHandle, loans: &mut Loans) {
        self.state.rest.migrate(graph, loans, node);
    }

    fn rest(&mut self) {
        let state = &mut self.state;
        (state.aimed, state.kick, state.carry, state.spray, state.pulled_back) = Default::default();
    }

    fn drop_orders(&mut self) {
        self.state.shots = 0;
    }

    fn problems(&self, check: &mut Check) {
        let has_rig = hierarchy::node(check.graph, *self.rig).is_some_and(wiring::aims);
        let has_shake = role::get::<dyn Shaker>(check.graph, *self.shake).is_some();
        let is_dead = (self.rig.is_some() && !has_rig) || (self.shake.is_some() && !has_shake);
        check.report_if(is_dead, Problem::DeadLink);
    }
}
