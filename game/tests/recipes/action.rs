//! An action game: a third-person rig whose shake has the `hit` preset, and a `LockTarget` on each
//! enemy.

use fyrox::core::algebra::Vector3;
use fyrox_camera_rig::{tuning::RecentreOn, OrbitCamera, View};

pub fn tune(orbit: &mut OrbitCamera) {
    let tuning = &mut orbit.tuning;
    (*tuning.pivot.shoulder, *tuning.zoom.distance) = (0.0, 6.0);
    *tuning.follow.separate_vertical = true;
    (*tuning.recentre.enabled, *tuning.recentre.on) = (true, RecentreOn::Travel);
}

pub fn take_a_blow(view: &mut View, towards_attacker: Vector3<f32>) {
    view.shake().kick_from(towards_attacker, 1.0);
    view.add_trauma(0.4);
}
