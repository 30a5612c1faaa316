//! What the crosshair is on.

use crate::{physics::sweep::Contact, prelude::*};

/// Keeps the muzzle's ray from hitting the very surface that it is aimed at.
const SHORT_OF_TARGET: f32 = 0.02;

/// The ray through the crosshair at the centre of the screen, in world space and without shake.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AimRay {
    /// The camera's position.
    pub origin: Vector3<f32>,
    /// The camera's forward direction, as a unit vector.
    pub direction: Vector3<f32>,
}

/// A point where a ray hit a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AimHit {
    /// The point that was hit, in world space.
    pub position: Vector3<f32>,
    /// The surface normal, as a unit vector in world space.
    pub normal: Vector3<f32>,
    /// The collider node.
    pub collider: Handle<Node>,
}

/// What the crosshair is on, and whether a muzzle can reach it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AimPoint {
    /// The point under the crosshair, or the end of the range if nothing is there.
    pub position: Vector3<f32>,
    /// What is under the crosshair.
    pub hit: Option<AimHit>,
    /// What a shot from the muzzle would hit first, if something else is in its way.
    pub obstruction: Option<AimHit>,
}

pub(crate) fn aim_ray(view: CameraState) -> AimRay {
    AimRay { origin: view.pose.position, direction: view.pose.forward() }
}

pub(crate) fn aim_point(probe: &Probe, view: &CameraState, muzzle: Vec3, range: f32) -> AimPoint {
    let hit = |contact: Contact| AimHit {
        position: contact.point,
        normal: contact.normal,
        collider: contact.collider,
    };
    let direction = view.pose.forward();
    // What stands between the camera and the player is behind the gun.
    let start = view.line_start();
    let range = bounded(range, 0.0, 1e5);
    let contact = probe.ray(start, direction, range);
    let position = contact.map_or(start + direction * range, |contact| contact.point);
    // A muzzle that pokes through a wall doesn't get past it.
    let obstruction = probe.ray_to(view.anchor, muzzle).or_else(|| probe.ray_to(muzzle, position));
    let obstruction = obstruction.filter(|first| (first.point - position).norm() > SHORT_OF_TARGET);
    AimPoint { position, hit: contact.map(hit), obstruction: obstruction.map(hit) }
}
