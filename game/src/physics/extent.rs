//! A character's centre and height, from its collider or its meshes.

use super::shape::{self, Shape};
use crate::engine::{hierarchy::node, prelude::*};
use fyrox::core::algebra::Matrix4;
use fyrox::core::math::aabb::AxisAlignedBoundingBox;

/// A shape's centre, and half its height along an up direction.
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
    let collider = node(graph, handle).filter(|node| !shape::is_sensor(node))?;
    let (centre, half_height) = match shape::of(collider)? {
        Shape::Primitive(it) => (at.apply(it.centre), it.reach(at.rotation.inverse() * up)),
        Shape::Mesh(mesh) => {
            let to_world = pose::drawn_matrix(graph, mesh);
            let bounds = node(graph, mesh)?.local_bounding_box().transform(&to_world);
            (bounds.center(), bounds.half_extents().dot(&up.abs()))
        }
        Shape::Level(_) => return None,
    };
    (half_height > 0.0 && is_usable(centre.add_scalar(half_height)))
        .then_some(Extent { centre, half_height })
}

/// The middle of a node's tallest collider, or else where the node is.
pub(crate) fn centre(graph: &Graph, owner: NodeHandle, up: Vec3) -> Option<Vec3> {
    let at = pose::drawn(graph, owner)?;
    Some(of(graph, owner, at, up).map_or(at.position, |extent| extent.centre))
}

/// The height of a node's tallest collider, along the node's own up.
pub(crate) fn height(graph: &Graph, owner: NodeHandle) -> Option<f32> {
    let at = pose::drawn(graph, owner)?;
    Some(of(graph, owner, at, at.rotation * Vec3::y())?.half_height * 2.0)
}

/// The box around the visible meshes at and below a node, along the world's axes.
pub(crate) fn mesh_bounds(graph: &Graph, owner: NodeHandle) -> Option<AxisAlignedBoundingBox> {
    mesh_bounds_in(graph, owner, &Matrix4::identity())
}

/// As [`mesh_bounds`], in the space that a matrix takes the world to.
pub(crate) fn mesh_bounds_in(
    graph: &Graph,
    owner: NodeHandle,
    space: &Matrix4<f32>,
) -> Option<AxisAlignedBoundingBox> {
    let mut all = AxisAlignedBoundingBox::default();
    hierarchy::each_mesh(graph, owner, &mut |handle, mesh| {
        let own = mesh.local_bounding_box();
        let mut from_owner = hierarchy::upward(graph, handle).take_while(|(it, _)| *it != owner);
        if own.is_valid() && from_owner.all(|(_, node)| node.visibility()) {
            all.add_box(own.transform(&(space * pose::drawn_matrix(graph, handle))));
        }
    });
    (all.is_valid() && is_usable(all.max - all.min)).then_some(all)
}

/// The point at a height on a node, from 0 at the bottom to 1 at the top of its collider, or else of
/// its meshes. With `None` it is the node's [`centre`].
pub(crate) fn at_height(graph: &Graph, owner: NodeHandle, height: Option<f32>) -> Option<Vec3> {
    let Some(height) = height else { return centre(graph, owner, Vec3::y()) };
    let at = pose::drawn(graph, owner)?;
    let of_meshes = || {
        let bounds = mesh_bounds(graph, owner)?;
        Some(Extent { centre: bounds.center(), half_height: bounds.half_extents().y })
    };
    let extent = of(graph, owner, at, Vec3::y()).or_else(of_meshes);
    Some(
        extent.map_or(at.position, |it| {
            it.centre + Vec3::y() * it.half_height * (2.0 * height - 1.0)
        }),
    )
}
