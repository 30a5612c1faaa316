//! Poses the gun, at the end of the tick.

use super::barrel::Barrel;
use super::{carry::GunHolder, kick, settings::ModelSettings, GunKickback};
use crate::engine::overrides;
use crate::{math::angles::offset_rotation, prelude::*};

/// Metres: the thickness of the barrel, as walls see it.
const BARREL_RADIUS: f32 = 0.04;

impl GunKickback {
    pub(super) fn pose(&mut self, tick: &mut TickContext) {
        let graph = &*tick.graph;
        let dt = tick.time.dt;
        let model = self.model(graph, &tick.shared.viewers, tick.node);
        let viewer = self.viewer(graph, tick.shared, tick.node);
        let eye = self.eye(graph, &tick.shared.viewers, tick.node);
        let holding_player = self.player(graph, tick.shared, tick.node);
        let player = holding_player.unwrap_or(0);
        let bob = tick.preferences(player).bob;
        let holder = holder(tick, model, eye, viewer);
        self.measure(tick, model, eye, viewer);
        let mount =
            GunMount::of(graph, tick.node, model, self.state.barrel.turn).unwrap_or_default();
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
        if let Some(holder) = holder {
            wiring::collect_ignored(tick, viewer, model, &mut state.ignore_set);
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

        if state.kick.motors() != Vec2::zeros() && (holding_player.is_some() || eye.is_some()) {
            tick.shared.rumble.push((player, state.kick.motors()));
        }
    }

    /// The node whose origin is the gun's: its own if that is on or below the model.
    pub(super) fn origin(graph: &Graph, node: NodeHandle, model: NodeHandle) -> NodeHandle {
        if hierarchy::is_within(graph, node, model) {
            node
        } else {
            model
        }
    }

    /// It keeps the last measure during a kick, when a muzzle flash may show.
    fn measure(
        &mut self,
        tick: &TickContext,
        model: NodeHandle,
        eye: NodeHandle,
        viewer: NodeHandle,
    ) {
        let is_kicked =
            self.state.kick.push.shown.norm() + self.state.kick.turn.shown.norm() > 1e-4;
        if is_kicked && self.state.barrel.length.is_some() {
            return;
        }
        let graph = &*tick.graph;
        let character = tick.shared.viewers.of(tick.shared.views.rig_of(viewer)).subject;
        let facing =
            pose::drawn(graph, hierarchy::link_or(eye, || character)).map(|at| at.rotation);
        let origin = Self::origin(graph, tick.node, model);
        self.state.barrel =
            Barrel::measure(graph, origin, model, facing, eye.is_some()).unwrap_or_default();
    }
}

/// Where a gun and its model rest, in the axes of the model's parent.
#[derive(Default)]
struct GunMount {
    gun: Pose,
    model: Pose,
    /// An imported model may have one, which comes before its own rotation.
    pre_rotation: Quat,
}

impl GunMount {
    /// `to_barrel` turns the gun's own axes so that +Z is the barrel.
    fn of(graph: &Graph, gun: NodeHandle, model: NodeHandle, to_barrel: Quat) -> Option<Self> {
        let node = hierarchy::node(graph, model)?;
        let rest = overrides::original_pose(node);
        let transform = node.local_transform();
        let pre_rotation = **transform.pre_rotation();
        let rotation = pre_rotation * rest.rotation * transform.post_rotation().inverse();
        let mut at = Pose { rotation, ..rest };
        if gun != model && hierarchy::is_within(graph, gun, model) {
            let below_model = hierarchy::upward(graph, gun).take_while(|(it, _)| *it != model);
            let matrices = below_model.map(|(_, it)| it.local_transform().matrix());
            let in_model = matrices.reduce(|below, above| above * below)?;
            at = pose::without_scale(&(overrides::original_matrix(node) * in_model));
        }
        at.rotation *= to_barrel;
        Some(Self { gun: at, model: rest, pre_rotation })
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

/// The pose of the view without shake, and of the body that carries it.
fn holder(
    tick: &TickContext,
    gun: NodeHandle,
    eye: NodeHandle,
    viewer: NodeHandle,
) -> Option<GunHolder> {
    let graph = &*tick.graph;
    hierarchy::node(graph, eye)?;
    let of_rig = wiring::rig_state(graph, viewer).and_then(|rig| rig.view);
    let of_viewer = of_rig.or_else(|| tick.shared.views.aim_of(graph, viewer));
    let view = of_viewer.map(|state| state.pose).or_else(|| pose::at_rest(graph, eye))?;
    let character = tick.shared.viewers.of(viewer).subject;
    let is_first_person = tick.shared.viewers.of(viewer).kind == Some(RigKind::FirstPerson);
    let mut body_node = hierarchy::body_above(graph, gun);
    if body_node.is_none() && is_first_person {
        body_node = character;
    }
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
