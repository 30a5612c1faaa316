//! What the crosshair is on.

use crate::motion::{bounded, Vec3};
use crate::rig::view::View;
use crate::seam::probe::{Contact, Probe};
use fyrox::core::algebra::Vector3;
use fyrox::core::pool::Handle;
use fyrox::scene::node::Node;

/// Keeps the muzzle's ray from hitting the very surface that it is aimed at.
const SHORT_OF_TARGET: f32 = 0.02;

/// The line through the middle of the view, in world space and free of shake.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AimRay {
    /// The eye.
    pub origin: Vector3<f32>,
    /// One metre long.
    pub direction: Vector3<f32>,
}

/// A place on a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AimHit {
    /// In world space.
    pub position: Vector3<f32>,
    /// Points out of the surface.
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

pub(crate) fn aim_ray(view: View) -> AimRay {
    AimRay { origin: view.pose.position, direction: view.pose.forward() }
}

pub(crate) fn aim_point(probe: &Probe, view: &View, muzzle: Vec3, range: f32) -> AimPoint {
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
