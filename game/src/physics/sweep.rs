//! A sphere sweep that can be trusted on terrain and on large faces.
//!
//! The physics library's sweep over a heightfield skips cells as it walks the grid, and stops
//! after the first cells if it is exactly level. It does test every cell within one of its start.

use super::physics_lag;
use crate::engine::{hierarchy::node, prelude::*};
use fyrox::core::algebra::Isometry3;
use fyrox::scene::collider::{Collider, ColliderShape};
use fyrox::scene::{graph::physics::QueryFilter, terrain::Terrain};
use parry3d::shape::Ball;
use std::cell::Cell;

/// A sweep needs some length and direction, even just to test for overlap.
pub(super) const SHORTEST: f32 = 1e-4;
/// A sphere can't sink far into one skipped cell that is less than this fraction of its radius.
const FINE_CELL: f32 = 0.4;
const MOST_PIECES: f32 = 256.0;
/// Metres.
const LARGEST_ERROR: f32 = 0.03;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    /// How far the probe got.
    pub distance: f32,
    /// On the obstacle.
    pub point: Vec3,
    pub normal: Vec3,
    pub collider: NodeHandle,
}

pub(crate) type ColliderFilter<'a> = &'a dyn Fn(NodeHandle, &Collider) -> bool;

/// Whether a sphere overlaps any collider that passes the filter.
pub(crate) fn overlaps(graph: &Graph, centre: Vec3, radius: f32, filter: ColliderFilter) -> bool {
    cast_sphere(graph, centre, Vec3::y(), SHORTEST, radius, filter).is_some()
}

/// Visits each collider whose bounding box is near a sphere.
pub(super) fn each_near(graph: &Graph, centre: Vec3, radius: f32, visit: impl FnMut(&Collider)) {
    let visit = std::cell::RefCell::new(visit);
    // The engine has no such query, but it calls a filter for each of them.
    overlaps(graph, centre, radius, &|_, collider| {
        visit.borrow_mut()(collider);
        false
    });
}

pub(super) fn cast_sphere(
    graph: &Graph,
    from: Vec3,
    direction: Vec3,
    length: f32,
    radius: f32,
    blocks: ColliderFilter,
) -> Option<Contact> {
    if !is_usable(from + direction * length) {
        return None;
    }
    let smallest_cell = Cell::new(f32::INFINITY);
    // This pass leaves terrain out, and only notes that some is near.
    let nearest = cast(graph, from, direction, length, radius, &|handle, collider| {
        if !blocks(handle, collider) {
            return false;
        }
        let Some(cell) = cell_size(graph, collider) else { return true };
        smallest_cell.set(cell.min(smallest_cell.get()));
        false
    });
    let cell = smallest_cell.get();
    if cell == f32::INFINITY {
        return nearest;
    }

    let length = nearest.map_or(length, |contact| contact.distance);
    let pieces = if cell < FINE_CELL * radius {
        1.0
    } else {
        (length / cell).ceil().clamp(1.0, MOST_PIECES)
    };
    let direction = if direction.y == 0.0 { direction - Vec3::y() * 1e-6 } else { direction };
    let on_terrain = (0..pieces as u32).find_map(|piece| {
        let start = length * piece as f32 / pieces;
        let is_terrain: ColliderFilter =
            &|handle, collider| cell_size(graph, collider).is_some() && blocks(handle, collider);
        let contact =
            cast(graph, from + direction * start, direction, length / pieces, radius, is_terrain)?;
        Some(Contact { distance: start + contact.distance, ..contact })
    });
    on_terrain.or(nearest)
}

fn cell_size(graph: &Graph, collider: &Collider) -> Option<f32> {
    let ColliderShape::Heightfield(shape) = collider.shape() else { return None };
    let terrain = node(graph, shape.geometry_source.0)?.cast::<Terrain>()?;
    Some(terrain.height_grid_scale().component_mul(&terrain.local_transform().scale().xz()).amin())
}

fn cast(
    graph: &Graph,
    from: Vec3,
    direction: Vec3,
    length: f32,
    radius: f32,
    blocks: ColliderFilter,
) -> Option<Contact> {
    let hits = physics_lag::worlds(graph).filter_map(|world| {
        let blocks = |collider, _: &Collider| {
            let original = world.original(collider);
            node(graph, original).and_then(Node::cast).is_some_and(|it| blocks(original, it))
        };
        let filter = QueryFilter { predicate: Some(&blocks), ..Default::default() };
        let ball = Ball::new(radius);
        let start = Isometry3::from(from - world.offset);
        let (collider, hit) = world.graph.physics.cast_shape(
            world.graph,
            &ball,
            &start,
            &direction,
            length.max(SHORTEST),
            true,
            filter,
        )?;
        Some((world.original(collider), hit.witness1.coords + world.offset, hit))
    });
    let (collider, point, hit) = hits.min_by(|(.., a), (.., b)| a.toi.total_cmp(&b.toi))?;
    let normal = *hit.normal1;
    // On a large face the distance is off by millimetres that change from tick to tick, which would
    // make a camera tremble along a wall. The plane of the contact is far more precise.
    let gap = (from + direction * hit.toi - point).dot(&normal) - radius;
    let correction =
        (gap / (-direction.dot(&normal)).max(0.1)).clamp(-LARGEST_ERROR, LARGEST_ERROR);
    let distance =
        if hit.toi > 0.0 && correction.is_finite() { hit.toi + correction } else { hit.toi };
    Some(Contact { distance: distance.clamp(0.0, length), point, normal, collider })
}
