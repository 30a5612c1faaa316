//! 2D physics, which is a world of its own. Its sweeps panic when given a filter, so rays stand in.

use super::physics_lag::{self, QueryWorld};
use crate::engine::prelude::*;
use fyrox::scene::dim2::rigidbody::RigidBody;
use fyrox::scene::dim2::{collider::Collider, physics::Intersection};
use fyrox::scene::dim2::{physics::QueryResultsStorage, physics::RayCastOptions};
use std::cmp::Ordering;

pub(crate) fn is_body(node: &Node) -> bool {
    node.cast::<RigidBody>().is_some()
}

/// The distance to the nearest collider that `counts`, and that collider. From inside one, it is 0.
pub(crate) fn ray(
    graph: &Graph,
    from: Vec3,
    direction: Vec2,
    length: f32,
    counts: &dyn Fn(NodeHandle, &Collider) -> bool,
) -> Option<(f32, NodeHandle)> {
    if !is_usable(from) || !length.is_finite() {
        return None;
    }
    let mut hit = None;
    for world in physics_lag::worlds(graph) {
        let options = RayCastOptions {
            ray_origin: (from - world.offset).xy().into(),
            ray_direction: direction,
            max_len: length,
            groups: Default::default(),
            sort_results: false,
        };
        world
            .graph
            .physics2d
            .cast_ray(options, &mut NearestHit2d { graph, world, counts, hit: &mut hit });
    }
    hit
}

/// Whether a cross with arms of this length meets a collider at or below `zone`.
pub(crate) fn touches(graph: &Graph, zone: NodeHandle, centre: Vec3, arm: f32) -> bool {
    [Vec2::x(), Vec2::y()].into_iter().any(|axis| {
        let is_its = |handle, _: &Collider| hierarchy::is_within(graph, handle, zone);
        ray(graph, centre - axis.push(0.0) * arm, axis, 2.0 * arm, &is_its).is_some()
    })
}

struct NearestHit2d<'a> {
    graph: &'a Graph,
    counts: &'a dyn Fn(NodeHandle, &Collider) -> bool,
    world: QueryWorld<'a>,
    hit: &'a mut Option<(f32, NodeHandle)>,
}

impl QueryResultsStorage for NearestHit2d<'_> {
    fn push(&mut self, hit: Intersection) -> bool {
        let handle = self.world.original(hit.collider.transmute());
        let counts = |node: &Node| node.cast().is_some_and(|it| (self.counts)(handle, it));
        if self.hit.is_none_or(|(nearest, _)| hit.toi < nearest)
            && hierarchy::node(self.graph, handle).is_some_and(counts)
        {
            *self.hit = Some((hit.toi, handle));
        }
        true
    }

    /// Each cast starts with this, but the hit from an earlier world must stay.
    fn clear(&mut self) {}

    fn sort_intersections_by<C: FnMut(&Intersection, &Intersection) -> Ordering>(&mut self, _: C) {}
}
