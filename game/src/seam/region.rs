//! The box that a node stands for: a collider's, a tile map's, a mesh's, or else its own scale.

use super::{flat, hierarchy, placement::Placement, pose, NodeHandle};
use crate::motion::{is_usable, Pose, Vec3};
use fyrox::scene::collider::{Collider, ColliderShape};
use fyrox::scene::{dim2, graph::Graph, node::Node, tilemap};

/// A box in the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Region {
    pub pose: Pose,
    pub half: Vec3,
}

/// A box in a node's own axes. A tile map counts all its tiles for this, so it is worth keeping.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Outline {
    node: NodeHandle,
    centre: Vec3,
    half: Vec3,
    /// Physics takes no notice of scale.
    is_scaled: bool,
}

impl Outline {
    /// A body stands for its first collider, and a collider that is made of a node for that node.
    pub fn of(graph: &Graph, handle: NodeHandle) -> Option<Self> {
        let is_collider = |node: &Node| {
            node.cast::<Collider>().is_some() || node.cast::<dim2::collider::Collider>().is_some()
        };
        let is_body = hierarchy::body_above(graph, handle) == handle;
        let handle = if is_body { hierarchy::below(graph, handle, is_collider) } else { handle };
        let shaped = |centre, half| Some(Self { node: handle, centre, half, is_scaled: false });
        let round = |radius, height| shaped(Vec3::zeros(), Vec3::new(radius, height, radius));
        if let Some(collider) = flat::collider(graph, handle) {
            use dim2::collider::ColliderShape::{Heightfield, TileMap, Trimesh};
            return match collider.shape() {
                TileMap(it) => Self::of_content(graph, it.tile_map.0),
                Trimesh(it) => Self::of_content(graph, it.sources.first()?.0),
                Heightfield(it) => Self::of_content(graph, it.geometry_source.0),
                _ => flat::outline(collider).and_then(|it| shaped(it.0.push(0.0), it.1.push(0.0))),
            };
        }
        let Some(collider) = hierarchy::node(graph, handle)?.cast::<Collider>() else {
            return Self::of_content(graph, handle);
        };
        match collider.shape() {
            ColliderShape::Cuboid(it) => shaped(Vec3::zeros(), it.half_extents),
            ColliderShape::Ball(it) => round(it.radius, it.radius),
            ColliderShape::Cylinder(it) => round(it.radius, it.half_height),
            ColliderShape::Cone(it) => round(it.radius, it.half_height),
            ColliderShape::Capsule(it) => {
                let half = (it.end - it.begin) / 2.0;
                shaped(it.begin + half, half.abs().add_scalar(it.radius))
            }
            ColliderShape::Trimesh(it) => Self::of_content(graph, it.sources.first()?.0),
            ColliderShape::Heightfield(it) => Self::of_content(graph, it.geometry_source.0),
            ColliderShape::Polyhedron(it) => Self::of_content(graph, it.geometry_source.0),
            _ => None,
        }
    }

    fn of_content(graph: &Graph, node: NodeHandle) -> Option<Self> {
        let bounds = hierarchy::node(graph, node)?.local_bounding_box();
        let (centre, half) = (bounds.center(), bounds.half_extents());
        (half.min() >= 0.0).then_some(Self { node, centre, half, is_scaled: true })
    }

    pub fn is_of_tiles(&self, graph: &Graph) -> bool {
        hierarchy::node(graph, self.node)
            .is_some_and(|node| node.cast::<tilemap::TileMap>().is_some())
    }

    pub fn region(&self, graph: &Graph) -> Option<Region> {
        hierarchy::enabled_depth(graph, self.node)?;
        let Placement { pose, scale } = Placement::of(&pose::drawn_matrix(graph, self.node));
        let scale = if self.is_scaled { scale } else { Vec3::repeat(1.0) };
        let pose = Pose { position: pose.apply(self.centre.component_mul(&scale)), ..pose };
        let half = self.half.component_mul(&scale).abs();
        (pose.is_usable() && is_usable(half)).then_some(Region { pose, half })
    }
}
