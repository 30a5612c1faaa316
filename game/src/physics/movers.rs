//! Bodies that a script or an animation has moved in this tick.
//!
//! Queries still see such a body where it was. So it is queried on its own, with the query moved
//! back by the body's motion.

use super::{passers_by, physics_lag, probe::Probe, sweep, sweep::Contact};
use crate::engine::prelude::*;
use fyrox::core::algebra::Matrix4;
use fyrox::scene::rigidbody::{RigidBody, RigidBodyType};

/// Enough for a lift whose every wall is a body, and its doors. More are seen a tick late.
const MOST: usize = 8;
/// A smaller change in any element of a transform is rounding error.
const STILL: f32 = 1e-4;

/// Where queries see a body, and where it is drawn.
type BodyTransforms<'a> =
    &'a dyn Fn(NodeHandle, &RigidBody) -> Option<(Matrix4<f32>, Matrix4<f32>)>;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Mover {
    pub body: NodeHandle,
    pub is_passer_by: bool,
    /// From where queries see it to where it will be drawn.
    moved: Pose,
}

impl Mover {
    /// Runs a query, given by its start and direction, against the body as it will be drawn.
    pub fn query_moved(
        &self,
        from: Vec3,
        direction: Vec3,
        query: impl FnOnce(Vec3, Vec3) -> Option<Contact>,
    ) -> Option<Contact> {
        let back = self.moved.inverse();
        let contact = query(back.apply(from), back.rotation * direction)?;
        let point = self.moved.apply(contact.point);
        let normal = self.moved.rotation * contact.normal;
        Some(Contact { point, normal, ..contact })
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Movers([Option<Mover>; MOST]);

impl Movers {
    /// The moved bodies within a sphere, except those that a probe ignores.
    pub fn near(probe: &Probe, centre: Vec3, radius: f32) -> Self {
        let graph = probe.graph;
        Self::find(probe, centre, radius, &|handle, body| {
            // A body that physics moves is already in the right place for queries.
            (is_placed(body) && !physics_lag::covers(graph, handle))
                .then(|| (body.global_transform(), pose::drawn_matrix(graph, handle)))
        })
    }

    /// As `near`, for a frame that draws some bodies at `world`. By then, physics has taken the
    /// bodies that it moves a step further than they are drawn.
    pub fn between_ticks(
        probe: &Probe,
        centre: Vec3,
        radius: f32,
        world: &dyn Fn(NodeHandle) -> Option<Matrix4<f32>>,
    ) -> Self {
        let graph = probe.graph;
        Self::find(probe, centre, radius, &|handle, body| {
            let last = body.global_transform();
            let seen = if is_placed(body) { last } else { pose::drawn_matrix(graph, handle) };
            Some((seen, world(handle).unwrap_or(last)))
        })
    }

    fn find(probe: &Probe, centre: Vec3, radius: f32, places: BodyTransforms) -> Self {
        let Probe { graph, ignored, player_height, .. } = *probe;
        let mut all = Self::default();
        sweep::each_near(graph, centre, radius, |collider| {
            let body = collider.parent();
            let Some(mover) = mover(graph, body, places) else { return };
            let is_new = all.iter().all(|known| known.body != body)
                && !hierarchy::upward(graph, body).any(|(above, _)| ignored.contains(&above));
            if is_new {
                let passes = |it| passers_by::includes(graph, collider, it);
                all.insert(Mover { is_passer_by: player_height.is_some_and(passes), ..mover });
            }
        });
        all
    }

    /// A crowd must not take the place of a door.
    fn insert(&mut self, mover: Mover) {
        let free = self.0.iter().position(Option::is_none);
        let of_passer_by = self.iter().position(|it| it.is_passer_by && !mover.is_passer_by);
        if let Some(index) = free.or(of_passer_by) {
            self.0[index] = Some(mover);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Mover> {
        self.0.iter().map_while(Option::as_ref)
    }
}

fn is_placed(body: &RigidBody) -> bool {
    [RigidBodyType::Static, RigidBodyType::KinematicPositionBased].contains(&body.body_type())
}

fn mover(graph: &Graph, handle: NodeHandle, places: BodyTransforms) -> Option<Mover> {
    let body = hierarchy::node(graph, handle)?.cast::<RigidBody>()?;
    let (seen, drawn) =
        places(handle, body).filter(|(seen, drawn)| (drawn - seen).amax() > STILL)?;
    let moved = pose::without_scale(&drawn).then(pose::without_scale(&seen).inverse());
    moved.is_usable().then_some(Mover { body: handle, is_passer_by: false, moved })
}
