//! The size of a collider, in 3D or in 2D.

use crate::engine::prelude::*;
use dim2::collider::ColliderShape::*;
use fyrox::scene::collider::{Collider, ColliderShape};
use fyrox::scene::dim2;

pub(crate) enum Shape {
    Primitive(Primitive),
    /// A 3D triangle mesh or convex hull, built from this node.
    Mesh(NodeHandle),
    /// A heightfield, a tile map or a 2D mesh, built from this node.
    Level(NodeHandle),
}

/// Any primitive, as the sum of a box, a line segment and an ellipsoid, in the collider's axes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Primitive {
    pub centre: Vec3,
    half_box: Vec3,
    half_segment: Vec3,
    radii: Vec3,
}

impl Primitive {
    /// Half the size of its bounding box.
    pub fn half_extents(&self) -> Vec3 {
        self.half_box + self.half_segment.abs() + self.radii
    }

    /// Metres from its centre to its furthest point along a unit direction.
    pub fn reach(&self, direction: Vec3) -> f32 {
        self.half_box.dot(&direction.abs())
            + self.half_segment.dot(&direction).abs()
            + self.radii.component_mul(&direction).norm()
    }

    fn cuboid(centre: Vec3, half_box: Vec3) -> Shape {
        Shape::Primitive(Self { centre, half_box, ..Self::default() })
    }

    fn capsule(begin: Vec3, end: Vec3, radii: Vec3) -> Shape {
        let half_segment = (end - begin) / 2.0;
        Shape::Primitive(Self {
            centre: begin + half_segment,
            half_segment,
            radii,
            ..Self::default()
        })
    }
}

pub(crate) fn is_collider(node: &Node) -> bool {
    node.cast::<Collider>().is_some() || node.cast::<dim2::collider::Collider>().is_some()
}

pub(crate) fn is_sensor(node: &Node) -> bool {
    node.cast().is_some_and(Collider::is_sensor)
        || node.cast().is_some_and(dim2::collider::Collider::is_sensor)
}

/// The shape of a collider node. A cone counts as a cylinder.
pub(crate) fn of(node: &Node) -> Option<Shape> {
    let Some(collider) = node.cast::<Collider>() else { return of_2d(node.cast()?) };
    let upright = |half_height: f32, radii: Vec3| {
        Primitive::capsule(Vec3::y() * -half_height, Vec3::y() * half_height, radii)
    };
    let disc = |radius: f32| Vec3::new(radius, 0.0, radius);
    Some(match collider.shape() {
        ColliderShape::Cuboid(it) => Primitive::cuboid(Vec3::zeros(), it.half_extents),
        ColliderShape::Ball(it) => upright(0.0, Vec3::repeat(it.radius)),
        ColliderShape::Cylinder(it) => upright(it.half_height, disc(it.radius)),
        ColliderShape::Cone(it) => upright(it.half_height, disc(it.radius)),
        ColliderShape::Capsule(it) => Primitive::capsule(it.begin, it.end, Vec3::repeat(it.radius)),
        ColliderShape::Trimesh(it) => Shape::Mesh(it.sources.first()?.0),
        ColliderShape::Polyhedron(it) => Shape::Mesh(it.geometry_source.0),
        ColliderShape::Heightfield(it) => Shape::Level(it.geometry_source.0),
        _ => return None,
    })
}

fn of_2d(collider: &dim2::collider::Collider) -> Option<Shape> {
    let capsule = |begin: Vec2, end: Vec2, radius: f32| {
        Primitive::capsule(begin.push(0.0), end.push(0.0), Vec3::new(radius, radius, 0.0))
    };
    Some(match collider.shape() {
        Cuboid(it) => Primitive::cuboid(Vec3::zeros(), it.half_extents.push(0.0)),
        Ball(it) => capsule(Vec2::zeros(), Vec2::zeros(), it.radius),
        Capsule(it) => capsule(it.begin, it.end, it.radius),
        Segment(it) => capsule(it.begin, it.end, 0.0),
        Triangle(it) => {
            let low = it.a.inf(&it.b).inf(&it.c);
            let high = it.a.sup(&it.b).sup(&it.c);
            Primitive::cuboid((low + high).push(0.0) / 2.0, (high - low).push(0.0) / 2.0)
        }
        TileMap(it) => Shape::Level(it.tile_map.0),
        Trimesh(it) => Shape::Level(it.sources.first()?.0),
        Heightfield(it) => Shape::Level(it.geometry_source.0),
    })
}
