//! The settings of a [`CameraRail`](crate::CameraRail), and of the shots that ride one.

use super::{choice, prelude::*, settings};

choice! {
    /// What moves a shot along its rail.
    RideBy "ca3e7a00-010f-4c6e-9d1b-5f0a1c2e3b0f" {
        /// A constant speed, from when the shot becomes live.
        #[default]
        Speed,
        /// Only the shot's Rail Position, which an animation can key.
        Position,
        /// The point on the rail that is nearest its target, or else the player.
        Nearest,
    }
}

choice! {
    /// Which way a shot on a rail looks, when it has no target.
    RideFacing "ca3e7a00-0110-4c6e-9d1b-5f0a1c2e3b10" {
        /// In its direction of travel.
        #[default]
        AlongRail,
        /// By the rotations of the rail's points, interpolated.
        AsPoints,
        /// In the direction that its own node faces.
        AsNode,
    }
}

settings! {
    /// The dolly: how the shot moves along its rail's spline.
    RideSettings {
        /// What moves the shot along its rail.
        by: RideBy = RideBy::Speed;
        /// Which way the shot looks while it rides, if it has no target.
        facing: RideFacing = RideFacing::AlongRail;
        /// By Speed: the speed along the rail, in metres a second. Negative goes backwards.
        speed: f32 = 2.0, [-10000.0, 10000.0, 0.1];
        /// By Nearest: metres along the rail to stay ahead of the nearest point. Negative is
        /// behind.
        ahead: f32 = 0.0, [-10000.0, 10000.0, 0.1];
        /// By Nearest: the damping along the rail, as a half-life in seconds.
        half_life: f32 = 0.25, [0.0, 10.0, 0.01];
        /// By Nearest: the top speed along the rail, in metres a second.
        max_speed: f32 = 20.0, [0.01, 10000.0, 0.5];
    }

    /// All the settings of a [`CameraRail`](crate::CameraRail).
    RailTuning {
        /// Closes the spline into a loop, from the last point to the first.
        closed: bool = false;
    }
}
