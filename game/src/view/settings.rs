//! The settings that several kinds of rig share: the lens, collision, and further targets.

use crate::files::inspector::{self, Editors, Inspectable};
use crate::{engine::lens::LensOverride, orbit::settings::CollisionSettings, prelude::*};
use fyrox::scene::collider::BitMask;

settings! {
    /// A rig's own field of view or orthographic size, in place of its camera's.
    LensSettings {
        /// Overrides the camera's field of view with Fov.
        own_fov: bool = false;
        /// The vertical field of view, in degrees, if Own Fov is on.
        fov: f32 = 60.0, [1.0, 170.0, 1.0, "°"];
        /// Overrides an orthographic camera's size with Size.
        own_size: bool = false;
        /// Half the height of the orthographic view, in metres, if Own Size is on.
        size: f32 = 5.0, [0.01, 100000.0, 0.1, "m"];
        /// Narrows the field of view so that it is at most this many degrees across, on a wide
        /// screen or pane. Aiming and the game's own zooms apply on top. 180 is no limit.
        max_horizontal_fov: f32 = 125.0, [1.0, 180.0, 1.0, "°"];
    }

    /// The rig's own exposure, and near and far planes.
    RenderSettings {
        /// Overrides the camera's exposure with Exposure.
        own_exposure: bool = false;
        /// Multiplies the light, if Own Exposure is on. The engine's usual is 1.
        exposure: f32 = 1.0, [0.001, 1000.0, 0.1, "×"];
        /// Overrides the camera's near and far clipping planes with Near and Far.
        own_planes: bool = false;
        /// Metres to the near plane, if Own Planes is on.
        near: f32 = 0.025, [0.0001, 100.0, 0.01, "m"];
        /// Metres to the far plane, if Own Planes is on.
        far: f32 = 2048.0, [0.01, 1000000.0, 10.0, "m"];
    }
}

impl LensSettings {
    pub(crate) fn to_override(&self) -> LensOverride {
        let fov = self.own_fov.then(|| self.fov().to_radians());
        LensOverride {
            fov,
            size: self.own_size.then(|| self.size()),
            max_horizontal_fov: fov_limit(self.max_horizontal_fov()),
        }
    }
}

/// A Max Horizontal Fov setting in radians, unless it is no limit.
pub(crate) fn fov_limit(degrees: f32) -> Option<f32> {
    (degrees < 180.0).then(|| degrees.to_radians())
}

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
                max_pitch: f32 = 85.0, [0.0, 89.0, 1.0, "°"];
                /// The collision probe's radius, in metres. It grows automatically if the near plane needs
                /// more.
                radius: f32 = 0.2, [0.01, 10.0, 0.01, "m"];
                /// A collider blocks the camera only if it is a member of one of these groups.
                blocking_groups: BitMask = BitMask::all();
                /// Seconds ahead that collisions are predicted, so that the camera eases before an obstacle
                /// arrives. 0 turns it off.
                look_ahead: f32 = 0.42, [0.0, 2.0, 0.05, "s"];
                /// Seconds that an obstacle may hide the subject before the camera cuts in front of it.
                grace: f32 = 0.5, [0.0, 5.0, 0.05, "s"];
                /// The half-life in seconds with which the camera returns once an obstacle has passed.
                return_half_life: f32 = 0.15, [0.0, 10.0, 0.05, "s"];
                /// The fastest that the camera eases in or out, in metres a second.
                max_speed: f32 = 20.0, [0.1, 1000.0, 0.5, "m/s"];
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

/// A member of a target group: one more node for a [`FramingCamera`](crate::FramingCamera) or a
/// [`FixedShot`](crate::FixedShot) to keep on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "ca3e7a00-010e-4c6e-9d1b-5f0a1c2e3b0e")]
#[visit(optional)]
#[non_exhaustive]
pub struct FramedTarget {
    /// The target. It is left out of the group while it is disabled or gone.
    pub node: Handle<Node>,
    /// Its weight in the group. The heaviest targets are kept wholly on the screen, and a lighter
    /// one only pulls the view towards it.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1, tag = "×")]
    pub weight: f32,
    /// Its radius: metres around it that are kept on the screen.
    #[reflect(
        min_value = 0.0,
        max_value = 10000.0,
        step = 0.1,
        tag = "m",
        display_name = "Radius, m"
    )]
    pub radius: f32,
}

impl FramedTarget {
    /// A target with a weight of 1 and a radius of 1 m.
    pub fn new(node: Handle<Node>) -> Self {
        Self { node, weight: 1.0, radius: 1.0 }
    }
}

impl Default for FramedTarget {
    fn default() -> Self {
        Self::new(Handle::NONE)
    }
}

impl Inspectable for Vec<FramedTarget> {
    fn register_editors(editors: &Editors) {
        inspector::list::<FramedTarget>(editors);
    }
}
