//! An over-the-shoulder shooter: a third-person rig with the `shoulder` preset, and a `GunKickback` on
//! the weapon in the hand.

use fyrox::{core::algebra::Vector3, scene::graph::Graph};

/// Gives the point where the bullet lands.
pub fn shoot(graph: &mut Graph) -> Option<Vector3<f32>> {
    let mut view = fyrox_camera_rig::view(graph, 0)?;
    let muzzle = view.gun()?.muzzle_position()?;
    let aim = view.aim_point(muzzle, 200.0)?;
    view.fire();
    Some(aim.obstruction.map_or(aim.position, |cover| cover.position))
}
