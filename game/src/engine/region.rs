//! The bounding box that a node stands for: a collider's, a tile map's, a mesh's, or else its own
//! scale.

use super::{placement::Placement, prelude::*, shape, shape::Shape};
use crate::math::is_usable;
use fyrox::scene::tilemap;

/// A box in the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WorldBox {
    pub pose: Pose,
    pub half: Vec3,
}

/// A box in a node's own axes. A tile map counts all its tiles for this, so it is worth keeping.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LocalBox {
    node: NodeHandle,
    centre: Vec3,
    half: Vec3,
    /// Physics takes no notice of scale.
    is_scaled: bool,
}

impl LocalBox {
    /// A body uses its first collider. A collider that is built from another node uses that node.
    pub fn of(graph: &Graph, handle: NodeHandle) -> Option<Self> {
        let is_body = hierarchy::body_above(graph, handle) == handle;
        let node =
            if is_body { hierarchy::below(graph, handle, shape::is_collider) } else { handle };
        if !shape::is_collider(hierarchy::node(graph, node)?) {
            return Self::of_content(graph, node);
        }
        match shape::of(&graph[node])? {
            Shape::Primitive(it) => {
                Some(Self { node, centre: it.centre, half: it.half_extents(), is_scaled: false })
            }
            Shape::Mesh(source) | Shape::Level(source) => Self::of_content(graph, source),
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

    pub fn region(&self, graph: &Graph) -> Option<WorldBox> {
        hierarchy::enabled_depth(graph, self.node)?;
        let Placement { pose, scale } = Placement::of(&pose::drawn_matrix(graph, self.node));
        let scale = if self.is_scaled { scale } else { Vec3::repeat(1.0) };
        let pose = Pose { position: pose.apply(self.centre.component_mul(&scale)), ..pose };
        let half = self.half.component_mul(&scale).abs();
        (pose.is_usable() && is_usable(half)).then_some(WorldBox { pose, half })
    }
}
