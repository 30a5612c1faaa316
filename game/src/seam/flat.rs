//! 2D physics, which is a world of its own. Its sweeps panic when given a filter, so rays stand in.

use super::{hierarchy, NodeHandle};
use crate::motion::{is_usable, Vec2, Vec3};
use fyrox::scene::dim2::collider::{Collider, ColliderShape};
use fyrox::scene::dim2::physics::{Intersection, QueryResultsStorage, RayCastOptions};
use fyrox::scene::dim2::rigidbody::RigidBody;
use fyrox::scene::{graph::Graph, node::Node};
use std::cmp::Ordering;

pub(crate) fn is_body(node: &Node) -> bool {
    node.cast::<RigidBody>().is_some()
}

pub(crate) fn collider(graph: &Graph, handle: NodeHandle) -> Option<&Collider> {
    hierarchy::node(graph, handle)?.cast()
}

/// The middle of a shape's box, and half its size. There is none for one that is made of nodes.
pub(crate) fn outline(collider: &Collider) -> Option<(Vec2, Vec2)> {
    let around = |points: &[Vec2], radius: f32| {
        let ends = (points[0], points[0]);
        let (low, high) = points.iter().fold(ends, |(low, high), it| (low.inf(it), high.sup(it)));
        ((low + high) / 2.0, ((high - low) / 2.0).add_scalar(radius))
    };
    Some(match collider.shape() {
        ColliderShape::Ball(it) => (Vec2::zeros(), Vec2::repeat(it.radius)),
        ColliderShape::Cuboid(it) => (Vec2::zeros(), it.half_extents),
        ColliderShape::Capsule(it) => around(&[it.begin, it.end], it.radius),
        ColliderShape::Segment(it) => around(&[it.begin, it.end], 0.0),
        ColliderShape::Triangle(it) => around(&[it.a, it.b, it.c], 0.0),
        _ => return None,
    })
}

/// Metres to the nearest collider that counts. It is 0 from inside one.
pub(crate) fn ray(
    graph: &Graph,
    from: Vec3,
    direction: Vec2,
    length: f32,
    counts: &dyn Fn(NodeHandle, &Collider) -> bool,
) -> Option<f32> {
    (is_usable(from) && length.is_finite()).then_some(())?;
    let options = RayCastOptions {
        ray_origin: from.xy().into(),
        ray_direction: direction,
        max_len: length,
        groups: Default::default(),
        sort_results: false,
    };
    let mut nearest = Nearest { graph, counts, distance: None };
    graph.physics2d.cast_ray(options, &mut nearest);
    nearest.distance
}

/// Whether a cross with arms of this length meets a collider at or below `volume`.
pub(crate) fn touches(graph: &Graph, volume: NodeHandle, centre: Vec3, arm: f32) -> bool {
    [Vec2::x(), Vec2::y()].into_iter().any(|way| {
        let is_its = |handle, _: &Collider| hierarchy::is_within(graph, handle, volume);
        ray(graph, centre - way.push(0.0) * arm, way, 2.0 * arm, &is_its).is_some()
    })
}

struct Nearest<'a> {
    graph: &'a Graph,
    counts: &'a dyn Fn(NodeHandle, &Collider) -> bool,
    distance: Option<f32>,
}

impl QueryResultsStorage for Nearest<'_> {
    fn push(&mut self, hit: Intersection) -> bool {
        let handle: NodeHandle = hit.collider.transmute();
        if collider(self.graph, handle).is_some_and(|found| (self.counts)(handle, found)) {
            self.distance = Some(self.distance.map_or(hit.toi, |known| known.min(hit.toi)));
        }
        true
    }

    fn clear(&mut self) {
        self.distance = None;
    }

    fn sort_intersections_by<C: FnMut(&Intersection, &Intersection) -> Ordering>(&mut self, _: C) {}
}
