//! Puts the shake on its node, short of any wall.

use super::{CameraShake, ShakeMessage};
use crate::motion::{angles::tilt, Pose, Vec3};
use crate::scripts::part::{Part, Ticker};
use crate::scripts::preset::slot;
use crate::scripts::problem::Problem;
use crate::scripts::{rig, wiring};
use crate::seam::lens::{self, Optics};
use crate::seam::{hierarchy, late::Stage, pose, Frame, NodeHandle};
use crate::{Impulse, Preferences};
use fyrox::scene::graph::Graph;
use fyrox::script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload};

/// Metres kept between the near plane and a wall.
const MARGIN: f32 = 0.01;

impl CameraShake {
    fn shake(&mut self, frame: &mut Frame) {
        let (graph, node) = (&mut *frame.graph, frame.node);
        let state = &mut self.state;
        state.slot.refresh(&self.preset);
        let tuning = state.slot.or(&self.tuning);
        let player = state.preferences.unwrap_or_default();
        let is_sustained = state.sustained.unwrap_or(*tuning.sustained.autoplay);
        let offset = state.sources.advance(tuning, is_sustained, *self.seed, frame.dt);

        let camera = lens::camera_below(graph, node);
        let handed = state.handed_fov.take();
        let mut fov_factor = handed * (1.0 + offset.fov * player.shake * player.fov_effects);
        let rest = state.rest.under(pose::local(graph, node));
        let mut shown = rest;
        let is_shaking = offset != Default::default() && player.shake > 0.0;
        if let Some(above) =
            is_shaking.then(|| pose::drawn_matrix(graph, hierarchy::parent(graph, node)))
        {
            let unit = pose::unit_length(graph, node);
            let world = Pose {
                position: above.transform_point(&rest.position.into()).coords,
                rotation: pose::without_scale(&above).rotation * rest.rotation,
            };
            let mut turn = (offset.turn * player.shake).cap_magnitude(tuning.limits.max_angle());
            let shift = (offset.shift + world.rotation.inverse() * offset.push) * player.shake;
            let mut shift = shift.cap_magnitude(tuning.limits.max_distance());

            if let Some(optics) = Optics::of(graph, camera, frame.screen) {
                let lever = wiring::camera_offset(graph, node, camera);
                let eye = |shift: Vec3, turn: Vec3| {
                    world.position + world.rotation * (shift + tilt(turn) * lever)
                };
                let radius = optics
                    .near_radius(state.lens.authored(optics.fov) * fov_factor.max(handed))
                    + MARGIN;
                let resting = eye(Vec3::zeros(), Vec3::zeros());
                let share =
                    rig::probe_above(graph, node).clear_share(resting, eye(shift, turn), radius);
                shift *= share;
                // A turn about the eye itself stays inside the sphere.
                if lever.norm() > MARGIN {
                    turn *= share;
                }
                if share == 0.0 {
                    fov_factor = fov_factor.min(handed);
                }
            }
            shown = Pose {
                position: rest.position + rest.rotation * shift / unit,
                rotation: rest.rotation * tilt(turn),
            };
        }
        state.rest.write(graph, node, rest, shown);
        wiring::scale_fov(graph, node, camera, &mut state.lens, fov_factor);
    }
}

impl Part for CameraShake {
    const NAME: &'static str = "CameraShake";
    const LAST: Stage = Stage::Shake;

    fn ticker(&mut self) -> &mut Ticker {
        &mut self.state.ticker
    }

    fn start(&mut self, graph: &mut Graph, _: NodeHandle, _: Option<&fyrox::window::Window>) {
        Preferences::adopt(&mut self.state.preferences, graph);
        self.state.slot.refresh(&self.preset);
    }

    fn prepare(&mut self, ctx: &mut ScriptContext) {
        slot::watch(&self.preset, ctx);
        ctx.message_dispatcher.subscribe_to::<ShakeMessage>(ctx.handle);
        ctx.message_dispatcher.subscribe_to::<Impulse>(ctx.handle);
    }

    fn obey(&mut self, message: &dyn ScriptMessagePayload, ctx: &mut ScriptMessageContext) {
        match message.downcast_ref() {
            Some(ShakeMessage::Kick) => self.kick(),
            Some(ShakeMessage::KickBy(degrees)) => self.kick_by(*degrees),
            Some(ShakeMessage::AddTrauma(amount)) => self.add_trauma(*amount),
            Some(ShakeMessage::SetSustained(playing)) => self.set_sustained(*playing),
            None => {}
        }
        if let Some(impulse) = message.downcast_ref::<Impulse>() {
            if let Some(at) = pose::drawn(&ctx.scene.graph, ctx.handle) {
                self.feel(impulse, at.position);
            }
        }
    }

    fn run(&mut self, stage: Stage, frame: &mut Frame) {
        if stage == Stage::Shake && !wiring::is_second_writer(frame.graph, frame.node, self) {
            self.shake(frame);
        }
    }

    fn problems(&self, graph: &Graph, node: NodeHandle, report: &mut dyn FnMut(Problem)) {
        wiring::check(graph, node, self, &[], report);
        slot::check(&self.preset, &self.tuning, report);
        if lens::camera_below(graph, node).is_none() {
            report(Problem::NoCamera);
        }
        if slot::with_tuning(&self.preset, &self.tuning, |tuning| {
            (tuning.kick.max() - tuning.kick.min()).min() < 0.0
        }) {
            report(Problem::ReversedKick);
        }
    }
}
