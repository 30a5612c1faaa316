//! Where a character's head is, going by its collider.

use super::hierarchy::node;
use super::{flat, pose, NodeHandle};
use crate::motion::{across, Pose, Vec3};
use fyrox::scene::collider::{Collider, ColliderShape, GeometrySource};
use fyrox::scene::{dim2, graph::Graph};

/// A shape's middle, and how far it reaches from there along an up direction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    pub centre: Vec3,
    pub half_height: f32,
}

/// The tallest solid collider that is the node itself or one of its children.
pub(crate) fn of(graph: &Graph, owner: NodeHandle, at: Pose, up: Vec3) -> Option<Extent> {
    if let Some(extent) = of_solid(graph, owner, at, up) {
        return Some(extent);
    }
    let children = node(graph, owner)?.children().iter();
    children
        .filter(|child| node(graph, **child).is_some_and(|child| child.is_enabled()))
        // Physics takes no notice of scale, so neither does this.
        .filter_map(|child| of_solid(graph, *child, at.then(pose::local(graph, *child)), up))
        .max_by(|a, b| a.half_height.total_cmp(&b.half_height))
}

fn of_solid(graph: &Graph, handle: NodeHandle, at: Pose, up: Vec3) -> Option<Extent> {
    if let Some(collider) = node(graph, handle)?.cast::<Collider>() {
        return (!collider.is_sensor()).then(|| of_collider(graph, collider, at, up))?;
    }
    let collider = flat::collider(graph, handle).filter(|it| !it.is_sensor())?;
    let (centre, half) = flat::outline(collider)?;
    let half_height = match collider.shape() {
        dim2::collider::ColliderShape::Ball(ball) => ball.radius,
        _ => half.dot(&(at.rotation.inverse() * up).xy().abs()),
    };
    (half_height > 0.0).then(|| Extent { centre: at.apply(centre.push(0.0)), half_height })
}

/// The middle of a node's tallest collider, or else where the node is.
pub(crate) fn centre(graph: &Graph, owner: NodeHandle, up: Vec3) -> Option<Vec3> {
    let at = pose::drawn(graph, owner)?;
    Some(of(graph, owner, at, up).map_or(at.position, |extent| extent.centre))
}

fn of_collider(graph: &Graph, collider: &Collider, at: Pose, up: Vec3) -> Option<Extent> {
    let local_up = at.rotation.inverse() * up;
    let upright = |half_height: f32, radius: f32| {
        half_height * local_up.y.abs() + radius * across(local_up, Vec3::y()).norm()
    };
    let of_mesh = |source: &GeometrySource| {
        let mesh = node(graph, source.0)?;
        let to_collider = pose::without_scale(&pose::drawn_matrix(graph, collider.handle()));
        let bounds = mesh.local_bounding_box().transform(&pose::drawn_matrix(graph, source.0));
        let centre = to_collider.rotation.inverse() * (bounds.center() - to_collider.position);
        Some((centre, bounds.half_extents().dot(&up.abs())))
    };
    let (centre, half_height) = match collider.shape() {
        ColliderShape::Ball(ball) => (Vec3::zeros(), ball.radius),
        ColliderShape::Cuboid(cuboid) => (Vec3::zeros(), cuboid.half_extents.dot(&local_up.abs())),
        ColliderShape::Cylinder(shape) => (Vec3::zeros(), upright(shape.half_height, shape.radius)),
        ColliderShape::Cone(shape) => (Vec3::zeros(), upright(shape.half_height, shape.radius)),
        ColliderShape::Capsule(capsule) => {
            let half = (capsule.end - capsule.begin) / 2.0;
            (capsule.begin + half, half.dot(&local_up).abs() + capsule.radius)
        }
        ColliderShape::Polyhedron(shape) => of_mesh(&shape.geometry_source)?,
        ColliderShape::Trimesh(shape) => of_mesh(shape.sources.first()?)?,
        _ => return None,
    };
    (half_height > 0.0).then(|| Extent { centre: at.position + at.rotation * centre, half_height })
}
