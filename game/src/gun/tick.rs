//! Connects the gun to the scene, and fires it early in the tick.

use super::{kick::GunShot, GunKickback, GunMessage};
use crate::view::look::{sights::SightsEffect, sights::SightsRequest};
use crate::{physics::ignore_set, prelude::*};

impl GunKickback {
    /// Fires this tick's shots, and tells the rig about the sights. It comes before the cameras move.
    fn act(&mut self, tick: &mut TickContext) {
        let mut rig = tick.shared.views.rig_of(self.viewer(tick.graph, tick.shared, tick.node));
        if !hierarchy::is_enabled(tick.graph, rig) {
            rig = NodeHandle::NONE;
        }
        for _ in 0..self.state.shots {
            self.shoot(tick, rig);
        }
        self.state.shots = 0;
        self.state.spray.wait(tick.time.dt);

        let sights = self.advance_sights(tick);
        let held = self.rig.is_some().then(|| self.held_node(tick));
        let Some(rig) = wiring::rig_mut(tick.graph, rig) else { return };
        let rig_state = rig.rig_state_mut();
        rig_state.sights.request(sights);
        if let Some(held) = held {
            rig_state.held.add(held);
        }
    }

    /// One shot queues three things for later stages: a kick for [`GunKickback::pose`], a kick and a
    /// punch for the shake's `run`, and recoil for [`Look::advance`].
    fn shoot(&mut self, tick: &mut TickContext, rig: NodeHandle) {
        let node = tick.node;
        let tuning = tuned!(self);
        let state = &mut self.state;
        let starts_burst = state.spray.next_shot(&tuning.recoil) == 0;
        let shot = GunShot { aimed: state.aimed.weight(), starts_burst };
        let turn = state.kick.fire(tuning, shot, &mut state.rng, *self.seed);

        if let Some(shake) = self.shake_mut(tick) {
            if tuning.kick.camera_share() > 0.0 {
                shake.kick_exactly(turn * tuning.kick.camera_share(), node);
            }
            shake.punch_fov(tuning.kick.fov_punch());
        }

        let step = self.state.spray.shoot(&tuning.recoil);
        if tuning.recoil.moves_the_aim() {
            let seed = wiring::rig_info(tick.graph, rig).map_or(0, |info| info.seed);
            if let Some(look) = wiring::look_mut(tick.graph, rig) {
                look.recoil.shoot(step, &tuning.recoil, seed);
            }
        }
    }

    fn advance_sights(&mut self, tick: &TickContext) -> SightsRequest {
        let settings = &tuned!(self).sights;
        let duration = settings.duration();
        let weight = self.state.aimed.advance(self.state.is_aiming, duration, tick.time.dt);
        let full = SightsEffect {
            fov_factor: settings.fov_factor(),
            sensitivity: settings.sensitivity(),
            weight: 1.0,
        };
        SightsRequest { gun: tick.node, sights: full.raised(weight), duration }
    }

    /// What must not block the camera of the rig that it links to: its body, or else its model.
    fn held_node(&self, tick: &TickContext) -> NodeHandle {
        let body = hierarchy::body_above(tick.graph, tick.node);
        if ignore_set::can_move(tick.graph, body) {
            body
        } else {
            self.model(tick.graph, &tick.shared.viewers, tick.node)
        }
    }
}

impl CameraScript for GunKickback {
    fn run(&mut self, stage: TickStage, tick: &mut TickContext) {
        match stage {
            TickStage::Actions => self.act(tick),
            TickStage::Guns => self.pose(tick),
            TickStage::ViewModels => _ = self.draw_as_view_model(tick),
            _ => {}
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
        state.aimed = Default::default();
        state.kick = Default::default();
        state.carry = Default::default();
        state.spray = Default::default();
        state.pulled_back = 0.0;
        state.poses.snap();
        state.appearance = None;
    }

    fn discard_input(&mut self) {
        self.state.shots = 0;
    }

    fn shift_origin(&mut self, by: Vec3) {
        self.state.carry.walker.shift_origin(by);
        if let Some(it) = &mut self.state.appearance {
            it.shift_origin(by);
        }
    }
}
