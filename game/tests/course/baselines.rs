//! The two usual cameras, to measure ours against. Both get our smoothing, so that only the arm differs.

use crate::stage::{Node, Stage, Vec3, DT};
use fyrox::core::algebra::Isometry3;
use fyrox::scene::collider::Collider;
use fyrox::scene::graph::{physics::QueryFilter, Graph};
use parry3d::shape::Ball;

/// How far a sphere gets towards `to`.
pub fn sweep(graph: &Graph, player: Node, from: Vec3, to: Vec3, radius: f32) -> Vec3 {
    let is_level = |_: Node, collider: &Collider| collider.parent() != player;
    let filter = QueryFilter { predicate: Some(&is_level), ..Default::default() };
    let start = Isometry3::translation(from.x, from.y, from.z);
    let hit = graph.physics.cast_shape(
        graph,
        &Ball::new(radius),
        &start,
        &(to - from),
        1.0,
        true,
        filter,
    );
    from.lerp(&to, hit.map_or(1.0, |(_, hit)| hit.toi))
}

/// A long sweep skips cells of a heightfield. The baselines are spared that, as the orbit is.
fn careful_sweep(stage: &Stage, from: Vec3, to: Vec3, radius: f32) -> Vec3 {
    let pieces = if stage.geometry.has_hills { 8 } else { 1 };
    let stop = (0..pieces).find_map(|piece| {
        let [start, end] =
            [piece, piece + 1].map(|index| from.lerp(&to, index as f32 / pieces as f32));
        Some(sweep(stage.graph(), stage.player, start, end, radius)).filter(|stop| *stop != end)
    });
    stop.unwrap_or(to)
}

/// A sphere to the shoulder and another along the boom, snapping both ways.
pub fn sphere_arm(stage: &Stage, head: Vec3, shoulder: Vec3, boom: Vec3) -> Vec3 {
    let shoulder = careful_sweep(stage, head, shoulder, 0.23);
    careful_sweep(stage, shoulder, shoulder + boom, 0.22)
}

/// One ray to the wanted place, then a lerp towards what it found.
pub fn ray_then_lerp(stage: &Stage, head: Vec3, wanted: Vec3, last: Option<Vec3>) -> Vec3 {
    let hit = careful_sweep(stage, head, wanted, 1e-3);
    let goal = if hit == wanted { hit } else { hit - (hit - head).cap_magnitude(0.2) };
    last.map_or(goal, |last| last.lerp(&goal, 15.0 * DT))
}
