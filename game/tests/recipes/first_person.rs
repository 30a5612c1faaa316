//! A first-person shooter: a first-person rig, with the weapon's model under its Gun node.

use fyrox_camera_rig::{CameraShake, FirstPersonLook, GunKickback};

pub fn tune(head: &mut FirstPersonLook, shake: &mut CameraShake, gun: &mut GunKickback) {
    *head.tuning.rotation.turn_body = true;
    (*shake.tuning.walk.bob, *shake.tuning.walk.dip) = (0.03, 0.03);
    *gun.tuning.kick.fov_punch = 0.02;
}
