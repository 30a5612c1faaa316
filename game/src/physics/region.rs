//! The bounding box that a node stands for: a collider's, a tile map's or a mesh's. A pivot stands
//! for its scale, or if it has none, for all that is below it.

use super::shape::{self, Shape};
use crate::engine::{pose::Placement, prelude::*};
use fyrox::core::{algebra::Matrix4, math::aabb::AxisAlignedBoundingBox};
use fyrox::scene::collider::{Collider, ColliderShape};
use fyrox::scene::tilemap;
use fyrox::scene::{dim2::rectangle::Rectangle, mesh::Mesh, pivot::Pivot, terrain::Terrain};
use parry3d::query::PointQuery;
use parry3d::shape::{Ball, Capsule, Cuboid, Cylinder};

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

impl WorldBox {
    /// Metres to a point, or 0 if that is inside.
    pub fn distance_to(self, point: Vec3) -> f32 {
        let outside = self.pose.inverse().apply(point).abs() - self.half;
        outside.sup(&Vec3::zeros()).norm()
    }

    /// It takes a cube of one metre to this box.
    pub fn matrix(self) -> Matrix4<f32> {
        Placement { pose: self.pose, scale: self.half * 2.0 }.matrix()
    }
}

impl LocalBox {
    /// A body uses its first collider. A collider that is built from another node uses that node.
    pub fn of(graph: &Graph, handle: NodeHandle) -> Option<Self> {
        if is_folder(hierarchy::node(graph, handle)?) {
            return Self::of_children(graph, handle, false);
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

    /// As `of`, but a body stands for all its colliders, and a folder for the pivots in it too.
    pub fn around_all(graph: &Graph, handle: NodeHandle) -> Option<Self> {
        let node = hierarchy::node(graph, handle)?;
        match is_folder(node) || hierarchy::is_body(node) {
            true => Self::of_children(graph, handle, true),
            false => Some(Self { is_costly: true, ..Self::of(graph, handle)? }),
        }
    }

    fn of_content(graph: &Graph, node: NodeHandle) -> Option<Self> {
        let bounds = hierarchy::node(graph, node)?.local_bounding_box();
        let centre = bounds.center();
        let half = bounds.half_extents();
        let is_costly = graph[node].cast::<tilemap::TileMap>().is_some();
        (half.min() >= 0.0).then_some(Self { node, centre, half, is_scaled: true, is_costly })
    }

    /// The box around the scenery below a folder, or around its points.
    fn of_children(graph: &Graph, folder: NodeHandle, counts_pivots: bool) -> Option<Self> {
        let to_local = pose::drawn_matrix(graph, folder).try_inverse()?;
        let mut bounds = AxisAlignedBoundingBox::default();
        for point in points(graph, folder) {
            bounds.add_point(to_local.transform_point(&point.into()).coords);
        }
        for handle in scenery_below(graph, folder, counts_pivots) {
            if let Some(region) = Self::of(graph, handle).and_then(|it| it.region(graph)) {
                bounds.add_box(
                    AxisAlignedBoundingBox::unit().transform(&(to_local * region.matrix())),
                );
            }
        }
        let centre = bounds.center();
        let half = bounds.half_extents();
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

/// The corners of a polygon: a folder's children, if they are three or more empty pivots.
pub(crate) fn points(graph: &Graph, folder: NodeHandle) -> impl Iterator<Item = Vec3> + '_ {
    let children = hierarchy::node(graph, folder).map_or(&[][..], |node| node.children());
    let is_point = |child: &NodeHandle| {
        hierarchy::node(graph, *child).is_some_and(|it| is_folder(it) && it.children().is_empty())
    };
    let is_polygon = children.len() >= 3 && children.iter().all(is_point);
    children
        .iter()
        .take_while(move |_| is_polygon)
        .filter_map(|child| Some(pose::drawn(graph, *child)?.position))
}

/// The meshes, sprites, tile maps and colliders below a folder, and maybe its scaled pivots.
pub(crate) fn scenery_below(
    graph: &Graph,
    folder: NodeHandle,
    counts_pivots: bool,
) -> Vec<NodeHandle> {
    let mut found = Vec::new();
    let mut pending = graph[folder].children().to_vec();
    while let Some(handle) = pending.pop() {
        let Some(node) = hierarchy::node(graph, handle) else { continue };
        // Characters and cameras move about, and must not stretch the level.
        if node.is_camera() || hierarchy::is_body(node) && !hierarchy::is_static_body(node) {
            continue;
        }
        pending.extend(node.children());
        let is_room =
            node.cast::<Pivot>().is_some() && !is_folder(node) && node.children().is_empty();
        found.extend((is_scenery(node) || counts_pivots && is_room).then_some(handle));
    }
    found
}

/// The nearest point that is inside a node. A ball, a capsule or a cylinder counts as itself, and
/// anything else as its box.
pub(crate) fn nearest_point(graph: &Graph, node: NodeHandle, point: Vec3) -> Option<Vec3> {
    let local_box = LocalBox::of(graph, node)?;
    let WorldBox { pose, half } = local_box.region(graph)?;
    let local = pose.inverse().apply(point).into();
    let nearest = match graph[local_box.node].cast::<Collider>().map(Collider::shape) {
        Some(ColliderShape::Ball(it)) => Ball::new(it.radius).project_local_point(local, true),
        Some(ColliderShape::Cylinder(it)) => {
            Cylinder::new(half.y, it.radius.abs()).project_local_point(local, true)
        }
        Some(ColliderShape::Capsule(it)) => {
            let [begin, end] = [it.begin, it.end].map(|end| (end - local_box.centre).into());
            Capsule::new(begin, end, it.radius).project_local_point(local, true)
        }
        _ => Cuboid::new(half.into()).project_local_point(local, true),
    };
    Some(if nearest.is_inside { point } else { pose.apply(nearest.point.into()) })
}

pub(crate) fn is_folder(node: &Node) -> bool {
    node.cast::<Pivot>().is_some() && **node.local_transform().scale() == Vec3::repeat(1.0)
}

fn is_scenery(node: &Node) -> bool {
    shape::is_collider(node)
        || node.cast::<Mesh>().is_some()
        || node.cast::<tilemap::TileMap>().is_some()
        || node.cast::<Rectangle>().is_some()
        || node.cast::<Terrain>().is_some()
}
