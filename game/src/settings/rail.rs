//! The settings of a [`CameraRail`](crate::CameraRail), and of the shots that ride one.

use crate::settings::{choice, prelude::*, settings};

choice! {
    /// What moves a shot along its rail.
    RideBy "ca3e7a00-010f-4c6e-9d1b-5f0a1c2e3b0f" {
        /// An even speed, from when the shot becomes live.
        #[default]
        Speed,
        /// Only its rail position, which an animation can key.
        Position,
        /// It keeps to the point nearest its target, or else the player.
        Nearest,
    }
}

choice! {
    /// Which way a shot on a rail looks, when it has no target.
    RideFacing "ca3e7a00-0110-4c6e-9d1b-5f0a1c2e3b10" {
        /// The way that it travels.
        #[default]
        AlongRail,
        /// As the rail's points are turned.
        AsPoints,
        /// As its own node is turned.
        AsNode,
    }
}

settings! {
    /// How a shot rides its rail.
    RideSettings {
        /// What moves it along.
        by: RideBy = RideBy::Speed;
        /// Which way it looks, when it has no target.
        facing: RideFacing = RideFacing::AlongRail;
        /// By Speed: metres a second. Negative goes backwards.
        speed: f32 = 2.0, [-10000.0, 10000.0, 0.1];
        /// By Nearest: metres along the rail to keep ahead of that point. Negative is behind.
        ahead: f32 = 0.0, [-10000.0, 10000.0, 0.1];
        /// By Nearest: seconds to make up half of the way there.
        half_life: f32 = 0.25, [0.0, 10.0, 0.01];
        /// By Nearest: the fastest that it goes, in metres a second.
        max_speed: f32 = 20.0, [0.01, 10000.0, 0.5];
    }

    /// All the settings of a [`CameraRail`](crate::CameraRail).
    RailTuning {
        /// Joins the last point to the first.
        closed: bool = false;
    }
}
