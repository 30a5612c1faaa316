//! Tests whether the player is in a trigger zone.

use crate::engine::{physics_2d, prelude::*, sweep};

/// Metres. The test sphere is larger on the way out, so that the edge of a zone doesn't flicker.
const ENTER_RADIUS: f32 = 0.02;
const LEAVE_RADIUS: f32 = 0.3;

/// Whether a point is in a 3D or 2D collider at or below `zone`. The engine's own sensor pairs
/// leave out kinematic bodies, so this is a query.
pub(crate) fn contains(graph: &Graph, zone: NodeHandle, point: Vec3, was_inside: bool) -> bool {
    let radius = if was_inside { LEAVE_RADIUS } else { ENTER_RADIUS };
    sweep::overlaps(graph, point, radius, &|handle, _| hierarchy::is_within(graph, handle, zone))
        || physics_2d::touches(graph, zone, point, radius)
}
