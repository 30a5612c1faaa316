//! Collision for a framing camera or a shot.

use super::{choice, orbit::CollisionSettings, prelude::*, settings};
use fyrox::scene::collider::BitMask;

choice! {
    /// How a camera keeps its subject in sight.
    KeepInSight "ca3e7a00-0121-4c6e-9d1b-5f0a1c2e3b21" {
        /// It moves towards the subject, until it is in front of the obstacle.
        #[default]
        ComeForward,
        /// It swings up and looks over the obstacle. Under a roof it comes forward too.
        Rise,
    }
}

/// A framing camera and a shot differ only in what `enabled` means.
macro_rules! collision_settings {
    ($group:ident, $(#[$($tip:tt)*])* enabled: $enabled:literal) => {
        settings! {
            /// Collision: keeps the camera out of solids and above terrain, and its subject in sight.
            $group {
                $(#[$($tip)*])*
                enabled: bool = $enabled;
                /// How it keeps its subject in sight.
                keep_in_sight: KeepInSight = KeepInSight::ComeForward;
                /// By Rise: the steepest that it looks down, in degrees.
                max_pitch: f32 = 85.0, [0.0, 89.0, 1.0];
                /// The collision probe's radius, in metres. It grows automatically if the near plane needs
                /// more.
                radius: f32 = 0.2, [0.01, 10.0, 0.01];
                /// A collider blocks the camera only if it is a member of one of these groups.
                blocking_groups: BitMask = BitMask::all();
                /// Seconds ahead that collisions are predicted, so that the camera eases before an obstacle
                /// arrives. 0 turns it off.
                look_ahead: f32 = 0.42, [0.0, 2.0, 0.05];
                /// Seconds that an obstacle may hide the subject before the camera cuts in front of it.
                grace: f32 = 0.5, [0.0, 5.0, 0.05];
                /// The half-life in seconds with which the camera returns once an obstacle has passed.
                return_half_life: f32 = 0.15, [0.0, 10.0, 0.05];
                /// The fastest that the camera eases in or out, in metres a second.
                max_speed: f32 = 20.0, [0.1, 1000.0, 0.5];
            }
        }

        impl $group {
            pub(crate) fn values(&self) -> RigCollision {
                RigCollision {
                    keep_in_sight: *self.keep_in_sight,
                    max_pitch: self.max_pitch(),
                    radius: self.radius(),
                    blocking_groups: self.blocking_groups.0,
                    look_ahead: self.look_ahead(),
                    grace: self.grace(),
                    return_half_life: self.return_half_life(),
                    max_speed: self.max_speed(),
                }
            }
        }
    };
}

collision_settings! {
    RigCollisionSettings,
    /// Keeps the camera out of obstacles, and its subject from being occluded. An orthographic
    /// camera is left alone.
    enabled: true
}

collision_settings! {
    ShotCollisionSettings,
    /// Lets obstacles move a shot that was placed by hand or rides a rail. A dialogue's shots always
    /// keep out of them.
    enabled: false
}

/// The values of either group, within their ranges.
#[derive(Clone, Copy)]
pub(crate) struct RigCollision {
    pub keep_in_sight: KeepInSight,
    pub max_pitch: f32,
    pub radius: f32,
    pub blocking_groups: u32,
    pub look_ahead: f32,
    pub grace: f32,
    pub return_half_life: f32,
    pub max_speed: f32,
}

impl RigCollision {
    /// With the orbit's defaults for the rest.
    pub fn for_arm(&self) -> CollisionSettings {
        CollisionSettings {
            radius: self.radius.into(),
            look_ahead: self.look_ahead.into(),
            grace: self.grace.into(),
            return_half_life: self.return_half_life.into(),
            max_speed: self.max_speed.into(),
            ..CollisionSettings::default()
        }
    }
}
