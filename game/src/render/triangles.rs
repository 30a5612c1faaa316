//! Queries against the triangles that a mesh draws. The engine has none for a mesh with no collider.

use crate::engine::prelude::*;
use fyrox::core::{algebra::Matrix4, math::aabb::AxisAlignedBoundingBox};
use fyrox::fxhash::FxHashMap;
use fyrox::scene::mesh::{buffer::VertexAttributeUsage, buffer::VertexReadTrait};
use fyrox::scene::mesh::{surface::Surface, surface::SurfaceResource};
use fyrox::scene::terrain::{BrushTarget, Terrain};
use parry3d::bounding_volume::Aabb;
use parry3d::query::{PointQuery, Ray, RayCast};
use parry3d::shape::{TriMesh, Triangle};

/// The points along a line at which it is compared with a terrain's height.
const TERRAIN_SAMPLES: u32 = 48;

pub(super) fn to_aabb(bounds: AxisAlignedBoundingBox) -> Aabb {
    Aabb::new(bounds.min.into(), bounds.max.into())
}

/// From one end to the other in a time of 1.
pub(super) fn ray([from, to]: [Vec3; 2], inward: &Matrix4<f32>) -> Ray {
    let origin = inward.transform_point(&from.into()).coords;
    Ray::new(origin.into(), inward.transform_vector(&(to - from)).into())
}

/// A surface's triangles, in its mesh's own axes.
pub(crate) fn of(surface: &Surface) -> Vec<[Vec3; 3]> {
    let state = surface.data_ref().state();
    let Some(data) = state.data_ref() else { return Vec::new() };
    let corner = |index: u32| {
        data.vertex_buffer.get(index as usize)?.read_3_f32(VertexAttributeUsage::Position).ok()
    };
    let triangles = data
        .geometry_buffer
        .iter()
        .filter_map(|it| Some([corner(it[0])?, corner(it[1])?, corner(it[2])?]));
    triangles.filter(|corners| corners.iter().sum::<Vec3>().sum().is_finite()).collect()
}

/// How often a surface's vertices and its triangles have been changed.
pub(crate) fn edit_counts(surface: &Surface) -> Option<[u64; 2]> {
    let state = surface.data_ref().state();
    let data = state.data_ref()?;
    Some([data.vertex_buffer.modifications_count(), data.geometry_buffer.modifications_count()])
}

#[derive(Debug)]
struct CachedSurface {
    data: SurfaceResource,
    edits: [u64; 2],
    triangles: Option<TriMesh>,
}

/// A search tree for each surface that a line has come near. Meshes that share a surface share that.
#[derive(Debug, Default)]
pub(crate) struct TriangleCache(FxHashMap<u64, CachedSurface>);

impl TriangleCache {
    fn triangles(&mut self, surface: &Surface) -> Option<&TriMesh> {
        let data = surface.data_ref();
        let edits = edit_counts(surface)?;
        if self.0.get(&data.key()).is_none_or(|cached| cached.edits != edits) {
            // Forget those that only we still hold.
            self.0.retain(|_, cached| cached.data.use_count() > 1);
            let corners: Vec<_> = of(surface).into_iter().flatten().map(Into::into).collect();
            let indices =
                (0..corners.len() as u32).step_by(3).map(|it| [it, it + 1, it + 2]).collect();
            self.0.insert(
                data.key(),
                CachedSurface {
                    data: data.clone(),
                    edits,
                    triangles: TriMesh::new(corners, indices).ok(),
                },
            );
        }
        self.0.get(&data.key())?.triangles.as_ref()
    }

    /// Whether a mesh or a terrain comes between the ends of any of these lines.
    pub fn crosses(&mut self, node: &Node, to_world: &Matrix4<f32>, lines: &[[Vec3; 2]]) -> bool {
        let Some(inward) = to_world.try_inverse() else { return false };
        let bounds = to_aabb(node.local_bounding_box());
        let mut rays = lines.iter().map(|line| ray(*line, &inward));
        if let Some(terrain) = node.cast::<Terrain>() {
            return rays.any(|ray| is_under(terrain, &bounds, ray));
        }
        rays.filter(|ray| bounds.intersects_local_ray(ray, 1.0)).any(|ray| {
            // A skinned mesh is not drawn where its vertices are stored, so its box must do.
            node.as_mesh().surfaces().iter().any(|surface| {
                !surface.bones().is_empty()
                    || self.triangles(surface).is_some_and(|it| it.intersects_local_ray(&ray, 1.0))
            })
        })
    }

    /// A point of a mesh that is within a sphere.
    pub fn point_within(
        &mut self,
        node: &Node,
        to_world: &Matrix4<f32>,
        centre: Vec3,
        radius: f32,
    ) -> Option<Vec3> {
        let sphere = AxisAlignedBoundingBox::from_min_max(
            centre.add_scalar(-radius),
            centre.add_scalar(radius),
        );
        let around = sphere.transform(&to_world.try_inverse()?);
        (node.is_mesh() && around.is_intersects_aabb(&node.local_bounding_box())).then_some(())?;
        node.as_mesh().surfaces().iter().filter(|surface| surface.bones().is_empty()).find_map(
            |surface| {
                let triangles = self.triangles(surface)?;
                let around = to_aabb(around);
                let nearest = |index: u32| {
                    let corners = triangles
                        .triangle(index)
                        .vertices()
                        .map(|it| to_world.transform_point(&Vec3::from(it).into()).coords.into());
                    Vec3::from(
                        Triangle::from(corners).project_local_point(centre.into(), false).point,
                    )
                };
                let mut points = triangles.bvh().intersect_aabb(&around).map(nearest);
                points.find(|point| (point - centre).norm() < radius)
            },
        )
    }
}

/// The engine's own ray tests every cell of each chunk that it meets.
fn is_under(terrain: &Terrain, bounds: &Aabb, ray: Ray) -> bool {
    let Some((enters, leaves)) =
        bounds.clip_ray_parameters(&ray).filter(|(enters, _)| *enters < 1.0)
    else {
        return false;
    };
    let point = |sample: u32| {
        let at =
            ray.point_at(lerp(enters, leaves.min(1.0), sample as f32 / TERRAIN_SAMPLES as f32));
        (Vec2::new(at.x, at.z), at.y)
    };
    let is_below = |sample: u32| {
        let (at, height) = point(sample);
        height < terrain.interpolate_value(at, BrushTarget::HeightMap) - 1e-3
    };
    if !terrain.holes_enabled() {
        return (0..=TERRAIN_SAMPLES).any(is_below);
    }
    // A line may go below the ground through a hole, as into a cave.
    let is_solid =
        |sample: u32| terrain.interpolate_value(point(sample).0, BrushTarget::HoleMask) >= 0.5;
    (0..TERRAIN_SAMPLES)
        .any(|it| is_below(it) != is_below(it + 1) && (is_solid(it) || is_solid(it + 1)))
}
