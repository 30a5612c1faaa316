//! A character's centre and height, from its collider.

use super::{hierarchy::node, prelude::*, shape, shape::Shape};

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
    (half_height > 0.0).then_some(Extent { centre, half_height })
}

/// The middle of a node's tallest collider, or else where the node is.
pub(crate) fn centre(graph: &Graph, owner: NodeHandle, up: Vec3) -> Option<Vec3> {
    let at = pose::drawn(graph, owner)?;
    Some(of(graph, owner, at, up).map_or(at.position, |extent| extent.centre))
}
