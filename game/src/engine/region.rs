//! The bounding box that a node stands for: a collider's, a tile map's or a mesh's. A pivot stands
//! for its scale, or if it has none, for all that is below it.

use super::{placement::Placement, prelude::*, shape, shape::Shape};
use crate::math::is_usable;
use fyrox::core::math::aabb::AxisAlignedBoundingBox;
use fyrox::scene::{
    dim2::rectangle::Rectangle, mesh::Mesh, pivot::Pivot, terrain::Terrain, tilemap,
};

/// A box in the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WorldBox {
    pub pose: Pose,
    pub half: Vec3,
}

/// A box in a node's own axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LocalBox {
    node: NodeHandle,
    centre: Vec3,
    half: Vec3,
    /// Physics takes no notice of scale.
    is_scaled: bool,
    /// Whether it took a count of tiles or of children, and so is worth keeping for a while.
    pub is_costly: bool,
}

impl LocalBox {
    /// A body uses its first collider. A collider that is built from another node uses that node.
    pub fn of(graph: &Graph, handle: NodeHandle) -> Option<Self> {
        if is_folder(hierarchy::node(graph, handle)?) {
            return Self::of_children(graph, handle);
        }
        let is_body = hierarchy::body_above(graph, handle) == handle;
        let node =
            if is_body { hierarchy::below(graph, handle, shape::is_collider) } else { handle };
        if !shape::is_collider(hierarchy::node(graph, node)?) {
            return Self::of_content(graph, node);
        }
        match shape::of(&graph[node])? {
            Shape::Primitive(it) => Some(Self {
                node,
                centre: it.centre,
                half: it.half_extents(),
                is_scaled: false,
                is_costly: false,
            }),
            Shape::Mesh(source) | Shape::Level(source) => Self::of_content(graph, source),
        }
    }

    fn of_content(graph: &Graph, node: NodeHandle) -> Option<Self> {
        let bounds = hierarchy::node(graph, node)?.local_bounding_box();
        let (centre, half) = (bounds.center(), bounds.half_extents());
        let is_costly = graph[node].cast::<tilemap::TileMap>().is_some();
        (half.min() >= 0.0).then_some(Self { node, centre, half, is_scaled: true, is_costly })
    }

    /// The box around the scenery below a folder: its meshes, sprites, tile maps and colliders.
    fn of_children(graph: &Graph, folder: NodeHandle) -> Option<Self> {
        let to_local = pose::drawn_matrix(graph, folder).try_inverse()?;
        let mut bounds = AxisAlignedBoundingBox::default();
        let mut pending = graph[folder].children().to_vec();
        while let Some(handle) = pending.pop() {
            let Some(node) = hierarchy::node(graph, handle) else { continue };
            // Characters and cameras move about, and must not stretch the level.
            if node.is_camera() || hierarchy::is_body(node) && !hierarchy::is_static_body(node) {
                continue;
            }
            pending.extend(node.children());
            let region = is_scenery(node).then(|| Self::of(graph, handle)?.region(graph));
            if let Some(WorldBox { pose, half }) = region.flatten() {
                let placed = to_local * Placement { pose, scale: half * 2.0 }.matrix();
                bounds.add_box(AxisAlignedBoundingBox::unit().transform(&placed));
            }
        }
        let (centre, half) = (bounds.center(), bounds.half_extents());
        bounds.is_valid().then_some(Self {
            node: folder,
            centre,
            half,
            is_scaled: true,
            is_costly: true,
        })
    }

    /// `None` if it is disabled, or has no area.
    pub fn region(&self, graph: &Graph) -> Option<WorldBox> {
        hierarchy::enabled_depth(graph, self.node)?;
        let Placement { pose, scale } = Placement::of(&pose::drawn_matrix(graph, self.node));
        let scale = if self.is_scaled { scale } else { Vec3::repeat(1.0) };
        let pose = Pose { position: pose.apply(self.centre.component_mul(&scale)), ..pose };
        let half = self.half.component_mul(&scale).abs();
        let has_area = half.iter().filter(|side| **side > 0.0).count() >= 2;
        (pose.is_usable() && is_usable(half) && has_area).then_some(WorldBox { pose, half })
    }
}

fn is_folder(node: &Node) -> bool {
    node.cast::<Pivot>().is_some() && **node.local_transform().scale() == Vec3::repeat(1.0)
}

fn is_scenery(node: &Node) -> bool {
    shape::is_collider(node)
        || node.cast::<Mesh>().is_some()
        || node.cast::<tilemap::TileMap>().is_some()
        || node.cast::<Rectangle>().is_some()
        || node.cast::<Terrain>().is_some()
}
