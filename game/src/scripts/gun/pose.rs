//! Poses the gun, at the end of the tick.

use super::carry::Carrier;
use super::GunKickback;
use crate::motion::{angles::tilt, blend::lerp, damp::Damp, Pose, Vec3};
use crate::rig::roles::{Rig, Shaker};
use crate::rig::{frame::Frame, own::Own, wiring};
use crate::seam::hierarchy::{self, above, link_or};
use crate::seam::{loan, pose, role, NodeHandle};
use fyrox::scene::{graph::Graph, node::Node};

/// Metres: the thickness of the barrel, as walls see it.
const BARREL_RADIUS: f32 = 0.04;

impl GunKickback {
    pub(super) fn pose(&mut self, frame: &mut Frame) {
        let (graph, node, dt) = (&*frame.graph, frame.node, frame.now.dt);
        let viewer = link_or(*self.rig, || wiring::viewer_above(graph, node));
        let state = &mut self.state;
        let tuning = state.slot.or(&self.tuning);
        let unit = pose::unit_length(graph, node);
        let rest = loan::own_pose(&graph[node]);
        let aimed = state.aimed.weight();
        let mut held = Pose {
            position: rest.position + tuning.sights.offset() * (aimed / unit),
            rotation: tilt(tuning.sights.rotation() * aimed) * rest.rotation,
        };

        let eye = above(graph, node, is_eye);
        if let Some(carrier) = carrier(graph, node, eye) {
            wiring::gather_own(frame, viewer, &mut state.own);
            let probe = state.own.probe(graph);
            let (shift, turn) = state.carry.advance(&tuning.carry, carrier, &probe, dt);
            let scale = frame.now.preferences(wiring::player_of(graph, viewer)).bob
                * lerp(1.0, tuning.sights.carry_factor(), aimed);
            held.position += shift * (scale / unit);
            held.rotation = tilt(turn * scale) * held.rotation;
        }
        let mut overlap = 0.0;
        if *tuning.wall.enabled && eye.is_some() {
            let length = tuning.wall.length();
            overlap = wall_overlap(graph, &state.own, node, eye, held, length).unwrap_or(0.0);
        }
        state.pulled_back = Damp::new(tuning.wall.return_half_life(), dt)
            .chase(state.pulled_back, overlap)
            .max(overlap);

        state.kick.advance(tuning, dt);
        let back = state.kick.push.shown - Vec3::z() * state.pulled_back;
        let shown =
            held.then(Pose { position: back / unit, rotation: tilt(state.kick.turn.shown) });
        frame.commons.loans.borrow_pose(frame.graph, node, shown);
    }
}

fn is_eye(node: &Node) -> bool {
    node.is_camera() || role::of_node::<dyn Rig>(node).is_some_and(Rig::is_eye)
}

/// The view above any shake, and the body under it.
fn carrier(graph: &Graph, gun: NodeHandle, eye: NodeHandle) -> Option<Carrier> {
    hierarchy::node(graph, eye)?;
    let shake = || above(graph, eye, role::has::<dyn Shaker>);
    let over_shake = || link_or(hierarchy::parent(graph, shake()), || eye);
    let view = pose::drawn(graph, link_or(above(graph, gun, wiring::aims), over_shake))?;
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
    own: &Own,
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
    let contact =
        own.probe(graph).sweep(origin - forward * ahead, forward, reach, BARREL_RADIUS)?;
    Some(reach - contact.distance)
}
