//! Poses the gun, at the end of the tick.

use super::{carry::GunHolder, kick, settings::ModelSettings, GunKickback};
use crate::engine::hierarchy::{above, link_or};
use crate::engine::overrides;
use crate::{math::angles::offset_rotation, prelude::*};

/// Metres: the thickness of the barrel, as walls see it.
const BARREL_RADIUS: f32 = 0.04;

impl GunKickback {
    pub(super) fn pose(&mut self, tick: &mut TickContext) {
        let graph = &*tick.graph;
        let dt = tick.time.dt;
        let model = self.model(tick.node);
        let Some(mount) = GunMount::of(graph, tick.node, model) else { return };
        let viewer = link_or(*self.rig, || wiring::viewer_above(graph, tick.node));
        let player = tick.shared.views.player_of(graph, viewer);
        let bob = tick.preferences(player).bob;
        let eye = above(graph, model, is_first_person);
        let ModelSettings { sights_offset, sights_rotation, pivot, length } = self.model_settings();
        let tuning = tuned!(self);
        let state = &mut self.state;
        let aimed = state.aimed.weight();

        // Where it is held: at the sights, lowered or raised, and swaying.
        let unit = pose::unit_length(graph, model);
        let mut held = Pose {
            position: mount.gun.position + sights_offset * (aimed / unit),
            rotation: offset_rotation(sights_rotation * aimed) * mount.gun.rotation,
        };
        let mut displace = |(shift, turn): (Vec3, Vec3), scale: f32| {
            let turned = kick::about(held.rotation * pivot, turn * scale);
            held.position += (shift * scale + turned.position) / unit;
            held.rotation = turned.rotation * held.rotation;
        };
        displace(state.poses.advance(&tuning.poses, dt), 1.0 - aimed);
        if let Some(holder) = holder(graph, model, eye) {
            wiring::collect_ignored(tick, viewer, &mut state.ignore_set);
            let sway =
                state.carry.advance(&tuning.carry, holder, &state.ignore_set.probe(graph), dt);
            displace(sway, bob * lerp(1.0, tuning.sights.carry_factor(), aimed));
        }

        // A wall pushes it back at once, and it returns with damping.
        let mut overlap = 0.0;
        if *tuning.wall.enabled && eye.is_some() {
            overlap =
                wall_overlap(graph, &state.ignore_set, model, eye, held, length).unwrap_or(0.0);
        }
        let returning = Damping::new(tuning.wall.return_half_life(), dt);
        state.pulled_back = returning.approach(state.pulled_back, overlap).max(overlap);

        // The kick goes on top. A player who turns bob down also loses its swing past the rest.
        state.kick.advance(tuning, bob.min(1.0), dt);
        let mut kicked = state.kick.pose(pivot);
        kicked.position = (kicked.position - Vec3::z() * state.pulled_back) / unit;
        tick.shared.overrides.set_pose(tick.graph, model, mount.model_at(held.then(kicked)));

        // An enemy's gun has neither a rig nor a camera.
        if state.kick.motors() != Vec2::zeros() && (viewer.is_some() || eye.is_some()) {
            tick.shared.rumble.push((player, state.kick.motors()));
        }
    }
}

/// Where a gun and its model rest, in the axes of the model's parent.
struct GunMount {
    gun: Pose,
    model: Pose,
    /// An imported model may have one, which comes before its own rotation.
    pre_rotation: Quat,
}

impl GunMount {
    fn of(graph: &Graph, gun: NodeHandle, model: NodeHandle) -> Option<Self> {
        let node = hierarchy::node(graph, model)?;
        let rest = overrides::original_pose(node);
        if gun == model || !hierarchy::is_within(graph, gun, model) {
            return Some(Self { gun: rest, model: rest, pre_rotation: Quat::identity() });
        }
        let below_model = hierarchy::upward(graph, gun).take_while(|(it, _)| *it != model);
        let matrices = below_model.map(|(_, it)| it.local_transform().matrix());
        let in_model = matrices.reduce(|below, above| above * below)?;
        Some(Self {
            gun: pose::without_scale(&(overrides::original_matrix(node) * in_model)),
            model: rest,
            pre_rotation: **node.local_transform().pre_rotation(),
        })
    }

    /// The model's local pose that puts the gun at `pose`.
    fn model_at(&self, pose: Pose) -> Pose {
        if pose == self.gun {
            return self.model;
        }
        if self.gun == self.model && self.pre_rotation == Quat::identity() {
            return pose;
        }
        let moved = pose.then(self.gun.inverse());
        let turn = self.pre_rotation.inverse() * moved.rotation * self.pre_rotation;
        Pose { position: moved.apply(self.model.position), rotation: turn * self.model.rotation }
    }
}

pub(super) fn is_first_person(node: &Node) -> bool {
    node.is_camera() || wiring::is_first_person(node)
}

/// The pose of the view above any shake, and of the body that carries it.
fn holder(graph: &Graph, gun: NodeHandle, eye: NodeHandle) -> Option<GunHolder> {
    hierarchy::node(graph, eye)?;
    let shake = || above(graph, eye, wiring::has_shake);
    let over_shake = || link_or(hierarchy::parent(graph, shake()), || eye);
    let view =
        pose::drawn(graph, link_or(above(graph, gun, wiring::takes_look_input), over_shake))?;
    let body_node = hierarchy::body_above(graph, gun);
    let body = pose::drawn(graph, body_node);
    Some(GunHolder {
        body: body_node,
        position: body.unwrap_or(view).position,
        up: body.map_or(Vec3::y(), |body| body.rotation * Vec3::y()),
        view: view.rotation,
    })
}

/// How many metres of the gun would be in a wall, at a local pose.
fn wall_overlap(
    graph: &Graph,
    ignore_set: &IgnoreSet,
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
        ignore_set.probe(graph).sweep(origin - forward * ahead, forward, reach, BARREL_RADIUS)?;
    Some(reach - contact.distance)
}
