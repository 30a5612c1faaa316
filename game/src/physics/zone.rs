//! Whether the player is in a trigger zone. The engine's own sensor pairs leave out kinematic bodies,
//! so these are queries.

use super::region::{self, LocalBox};
use super::{physics_2d, shape, sweep};
use crate::engine::{hierarchy::node, prelude::*};
use fyrox::scene::collider::{Collider, ColliderShape};

/// Metres. The test sphere is larger on the way out, so that the edge of a zone doesn't flicker.
const ENTER_RADIUS: f32 = 0.02;
const LEAVE_RADIUS: f32 = 0.3;

/// Whether a point is in a 3D or 2D collider at or below `zone`.
pub(crate) fn contains(graph: &Graph, zone: NodeHandle, point: Vec3, was_inside: bool) -> bool {
    let radius = if was_inside { LEAVE_RADIUS } else { ENTER_RADIUS };
    sweep::overlaps(graph, point, radius, &|handle, _| hierarchy::is_within(graph, handle, zone))
        || physics_2d::touches(graph, zone, point, radius)
        || is_missed_by_physics(graph, zone, point, radius)
}

/// Physics knows nothing of a collider that has no body, or of the inside of a triangle mesh.
fn is_missed_by_physics(graph: &Graph, handle: NodeHandle, point: Vec3, radius: f32) -> bool {
    let Some(found) = node(graph, handle) else { return false };
    let has_body = node(graph, found.parent()).is_some_and(hierarchy::is_body);
    let is_inside = if has_body {
        is_enclosed_by_mesh(graph, handle, point)
    } else {
        shape::is_collider(found) && touches_shape(graph, handle, point, radius)
    };
    let is_in_child = |child: &NodeHandle| is_missed_by_physics(graph, *child, point, radius);
    is_inside || found.children().iter().any(is_in_child)
}

fn touches_shape(graph: &Graph, collider: NodeHandle, point: Vec3, radius: f32) -> bool {
    let is_2d = graph[collider].cast::<Collider>().is_none();
    let depth = pose::drawn(graph, collider).map_or(0.0, |at| at.position.z);
    let point = if is_2d { point.xy().push(depth) } else { point };
    let nearest = region::nearest_point(graph, collider, point);
    nearest.is_some_and(|nearest| (nearest - point).norm() <= radius)
}

/// Whether a collider is a triangle mesh that lies on all six sides of a point.
fn is_enclosed_by_mesh(graph: &Graph, collider: NodeHandle, point: Vec3) -> bool {
    let Some(ColliderShape::Trimesh(mesh)) = graph[collider].cast().map(Collider::shape) else {
        return false;
    };
    let mut boxes = mesh.sources.iter().filter_map(|it| LocalBox::of(graph, it.0)?.region(graph));
    let Some(around) = boxes.find(|it| it.distance_to(point) == 0.0) else { return false };
    let diagonal = 2.0 * around.half.norm();
    let is_mesh: sweep::ColliderFilter = &|handle, _| handle == collider;
    let meets_mesh = |direction: Vec3| {
        sweep::cast_sphere(graph, point, direction, diagonal, ENTER_RADIUS, is_mesh).is_some()
    };
    [Vec3::x(), Vec3::y(), Vec3::z()].into_iter().all(|axis| meets_mesh(axis) && meets_mesh(-axis))
}
