//! Firing, early in the tick, and posing the gun at its end.

use super::carry::Carrier;
use super::{GunKickback, GunMessage};
use crate::motion::{angles::tilt, blend::lerp, damp::Damp, Pose, Vec3};
use crate::scripts::look::Sights;
use crate::scripts::part::{Part, Ticker};
use crate::scripts::preset::slot;
use crate::scripts::problem::Problem;
use crate::scripts::rig::{self, aims};
use crate::scripts::wiring;
use crate::seam::hierarchy::{self, above, below, link_or};
use crate::seam::{late::Stage, pose, Frame, NodeHandle};
use crate::{CameraShake, FirstPersonLook, Preferences};
use fyrox::scene::{camera::Camera, graph::Graph};
use fyrox::script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload};

/// Metres: the thickness of the barrel, as walls see it.
const BARREL_RADIUS: f32 = 0.04;

impl GunKickback {
    fn rig(&self, graph: &Graph, node: NodeHandle) -> NodeHandle {
        link_or(*self.rig, || above(graph, node, aims))
    }

    /// The shake that the player sees through: under a director, that is the director's.
    fn shake(&self, graph: &Graph, node: NodeHandle) -> NodeHandle {
        let rig = self.rig(graph, node);
        let shake_below = |from| below(graph, from, |node| node.has_script::<CameraShake>());
        let seat = hierarchy::node(graph, rig).and_then(rig::shot).and_then(|shot| shot.seat);
        let shake = link_or(*self.shake, || {
            seat.map_or(NodeHandle::NONE, |seat| shake_below(seat.director))
        });
        link_or(link_or(shake, || wiring::shake_above(graph, node)), || shake_below(rig))
    }

    fn act(&mut self, Frame { graph, node, dt, .. }: &mut Frame) {
        let rig = self.rig(graph, *node);
        let shake = if self.state.shots > 0 { self.shake(graph, *node) } else { NodeHandle::NONE };
        let state = &mut self.state;
        state.slot.refresh(&self.preset);
        let tuning = state.slot.or(&self.tuning);
        for _ in 0..std::mem::take(&mut state.shots) {
            let turn = state.kick.fire(tuning, state.aimed.weight(), &mut state.dice, *self.seed);
            let share = tuning.kick.camera_share();
            if let Some(shake) =
                hierarchy::script_mut::<CameraShake>(graph, shake).filter(|_| share > 0.0)
            {
                shake.kick_exactly(turn * share);
            }
            if let Some((look, seed)) =
                rig::look_mut(graph, rig).filter(|_| tuning.recoil.moves_the_aim())
            {
                look.recoil.shoot(&tuning.recoil, seed);
            }
        }
        let aimed = state.aimed.advance(state.is_aiming, tuning.sights.duration(), *dt);
        if let Some((look, _)) = rig::look_mut(graph, rig).filter(|_| aimed > 0.0) {
            look.sights = Sights {
                fov_factor: lerp(1.0, tuning.sights.fov_factor(), aimed),
                sensitivity: lerp(1.0, tuning.sights.sensitivity(), aimed),
            };
        }
    }

    fn pose(&mut self, Frame { graph, node, dt, .. }: &mut Frame) {
        let (node, dt) = (*node, *dt);
        let state = &mut self.state;
        let tuning = state.slot.or(&self.tuning);
        let unit = pose::unit_length(graph, node);
        let rest = state.rest.under(pose::local(graph, node));
        let aimed = state.aimed.weight();
        let mut held = Pose {
            position: rest.position + tuning.sights.offset() * (aimed / unit),
            rotation: tilt(tuning.sights.rotation() * aimed) * rest.rotation,
        };

        let eye = above(graph, node, |node| {
            node.cast::<Camera>().is_some() || node.has_script::<FirstPersonLook>()
        });
        if let Some(carrier) = carrier(graph, node, eye) {
            let (shift, turn) = state.carry.advance(&tuning.carry, carrier, dt);
            let scale = state.preferences.unwrap_or_default().bob
                * lerp(1.0, tuning.sights.carry_factor(), aimed);
            held.position += shift * (scale / unit);
            held.rotation = tilt(turn * scale) * held.rotation;
        }
        let is_wary = *tuning.wall.enabled && eye.is_some();
        let overlap = is_wary
            .then(|| wall_overlap(graph, node, eye, held, tuning.wall.length()))
            .flatten()
            .unwrap_or(0.0);
        state.pulled_back = Damp::new(tuning.wall.return_half_life(), dt)
            .chase(state.pulled_back, overlap)
            .max(overlap);

        state.kick.advance(tuning, dt);
        let back = state.kick.push.shown - Vec3::z() * state.pulled_back;
        let shown = Pose {
            position: held.position + held.rotation * back / unit,
            rotation: held.rotation * tilt(state.kick.turn.shown),
        };
        state.rest.write(graph, node, rest, shown);
    }
}

/// The view above any shake, and the body under it.
fn carrier(graph: &Graph, gun: NodeHandle, eye: NodeHandle) -> Option<Carrier> {
    hierarchy::node(graph, eye)?;
    let over_shake = || link_or(hierarchy::parent(graph, wiring::shake_above(graph, eye)), || eye);
    let view = pose::drawn(graph, link_or(above(graph, gun, aims), over_shake))?;
    let body = pose::drawn(graph, hierarchy::body_above(graph, gun));
    Some(Carrier {
        position: body.unwrap_or(view).position,
        up: body.map_or(Vec3::y(), |body| body.rotation * Vec3::y()),
        view: view.rotation,
    })
}

/// How many metres of the gun would be in a wall, at a local pose.
fn wall_overlap(
    graph: &Graph,
    gun: NodeHandle,
    eye: NodeHandle,
    held: Pose,
    length: f32,
) -> Option<f32> {
    let above = pose::drawn_matrix(graph, hierarchy::parent(graph, gun));
    let origin = above.transform_point(&held.position.into()).coords;
    let forward = pose::without_scale(&above).rotation * held.forward();
    // Start level with the eye, which is on this side of the wall.
    let ahead = (origin - pose::drawn(graph, eye)?.position).dot(&forward).max(0.0);
    let reach = ahead + length;
    let contact = rig::probe_above(graph, gun).sweep(
        origin - forward * ahead,
        forward,
        reach,
        BARREL_RADIUS,
    )?;
    Some(reach - contact.distance)
}

impl Part for GunKickback {
    const NAME: &'static str = "GunKickback";
    const LAST: Stage = Stage::Carry;

    fn ticker(&mut self) -> &mut Ticker {
        &mut self.state.ticker
    }

    fn start(&mut self, graph: &mut Graph, _: NodeHandle, _: Option<&fyrox::window::Window>) {
        Preferences::adopt(&mut self.state.preferences, graph);
    }

    fn prepare(&mut self, ctx: &mut ScriptContext) {
        slot::watch(&self.preset, ctx);
        ctx.message_dispatcher.subscribe_to::<GunMessage>(ctx.handle);
    }

    fn obey(&mut self, message: &dyn ScriptMessagePayload, _: &mut ScriptMessageContext) {
        match message.downcast_ref() {
            Some(GunMessage::Fire) => self.fire(),
            Some(GunMessage::SetAiming(aiming)) => self.set_aiming(*aiming),
            None => {}
        }
    }

    fn run(&mut self, stage: Stage, frame: &mut Frame) {
        match stage {
            Stage::Act => self.act(frame),
            Stage::Carry if !wiring::is_second_writer(frame.graph, frame.node, self) => {
                self.pose(frame)
            }
            _ => {}
        }
    }

    fn problems(&self, graph: &Graph, node: NodeHandle, report: &mut dyn FnMut(Problem)) {
        wiring::check(graph, node, self, &[], report);
        slot::check(&self.preset, &self.tuning, report);
        let has_rig = hierarchy::node(graph, self.rig(graph, node)).is_some_and(aims);
        let has_shake = hierarchy::script::<CameraShake>(graph, *self.shake).is_some();
        if (self.rig.is_some() && !has_rig) || (self.shake.is_some() && !has_shake) {
            report(Problem::DeadLink);
        }
    }
}
