//! Finds the ground under a character.

use crate::engine::{hierarchy, probe::Probe, NodeHandle};
use crate::math::Vec3;

/// Metres below a character that the ground still counts as theirs, as in a high jump.
pub(crate) const MAX_GROUND_DEPTH: f32 = 10.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ground {
    /// Metres down to it.
    pub distance: f32,
    pub collider: NodeHandle,
    pub body: NodeHandle,
}

/// The nearest solid within `depth` metres below a point, in 3D or else in 2D.
pub(crate) fn below(probe: &Probe, from: Vec3, up: Vec3, depth: f32) -> Option<Ground> {
    let in_3d = probe.ray(from, -up, depth).map(|hit| (hit.distance, hit.collider));
    let in_2d = || probe.ray_2d(from, -up.xy().try_normalize(0.5)?, depth);
    let (distance, collider) = in_3d.or_else(in_2d)?;
    Some(Ground { distance, collider, body: hierarchy::parent(probe.graph, collider) })
}
