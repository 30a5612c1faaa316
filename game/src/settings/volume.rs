//! The settings of a [`CameraVolume`](crate::CameraVolume).

use crate::settings::{choice, prelude::*, settings, tuning};
use fyrox::core::algebra::Vector3;

choice! {
    /// Where a volume has its effect.
    VolumeShape "ca3e7a00-010b-4c6e-9d1b-5f0a1c2e3b0b" {
        /// In a box about its node.
        #[default]
        Box,
        /// In a ball about its node, as wide as the size's X.
        Ball,
        /// Everywhere, for one that code or the pitch switches.
        Everywhere,
    }
}

settings! {
    /// Where and how strongly a volume acts.
    AreaSettings {
        /// Where it has its effect.
        shape: VolumeShape = VolumeShape::Box;
        /// Metres across, along the node's axes. The node's scale multiplies it.
        size: Vector3<f32> = Vector3::new(6.0, 4.0, 6.0), [0.0, 100000.0, 0.1];
        /// Its strength, from 0 to 1, until a call sets another.
        weight: f32 = 1.0, [0.0, 1.0, 0.05];
        /// Seconds to fade in or out.
        fade_time: f32 = 0.8, [0.0, 60.0, 0.05];
        /// Metres in from its sides at which it has its full effect.
        fade_depth: f32 = 0.0, [0.0, 1000.0, 0.1];
        /// Has its strength go by the view's pitch too.
        by_pitch: bool = false;
        /// The pitch at which it has no effect, in degrees down.
        none_at_pitch: f32 = 0.0, [-90.0, 90.0, 1.0];
        /// The pitch at which it has its full effect, in degrees down.
        full_at_pitch: f32 = -30.0, [-90.0, 90.0, 1.0];
    }

    /// What a volume does to an orbit.
    ChangeSettings {
        /// Changes the distance.
        set_distance: bool = true;
        /// Metres from the shoulder to the camera.
        distance: f32 = 2.5, [0.0, 1000.0, 0.1];
        /// Changes the shoulder.
        set_shoulder: bool = false;
        /// Metres that the arm sits to the right of the pivot.
        shoulder: f32 = 0.0, [-100.0, 100.0, 0.05];
        /// Changes the pivot's height.
        set_height: bool = false;
        /// Metres that the pivot is raised by. Negative lowers it.
        height: f32 = 0.0, [-1000.0, 1000.0, 0.05];
        /// Changes the pitch limits.
        set_pitch: bool = false;
        /// How far up the view can look, in degrees. Up is negative.
        min_pitch: f32 = -10.0, [-90.0, 90.0, 1.0];
        /// How far down the view can look, in degrees.
        max_pitch: f32 = 30.0, [-90.0, 90.0, 1.0];
        /// Changes the field of view.
        set_fov: bool = false;
        /// Multiplies the field of view.
        fov_factor: f32 = 1.1, [0.02, 2.0, 0.01];
        /// Has the view drift to the way that the volume's node faces: its +Z.
        set_heading: bool = false;
        /// Seconds to make half of that drift.
        heading_half_life: f32 = 0.6, [0.0, 60.0, 0.05];
        /// Seconds without look input before it drifts.
        heading_delay: f32 = 0.8, [0.0, 60.0, 0.1];
    }
}

tuning! {
    /// All the settings of a [`CameraVolume`](crate::CameraVolume).
    VolumeTuning {
        /// Where and how strongly it acts.
        area: AreaSettings,
        /// What it does to an orbit.
        change: ChangeSettings,
    }
}
