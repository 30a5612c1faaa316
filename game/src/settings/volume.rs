//! The settings of a [`CameraVolume`](crate::CameraVolume).

use super::{choice, prelude::*, settings, tuning};
use fyrox::core::algebra::Vector3;

choice! {
    /// Where a volume has its effect.
    VolumeShape "ca3e7a00-010b-4c6e-9d1b-5f0a1c2e3b0b" {
        /// In a box around its node.
        #[default]
        Box,
        /// In a sphere around its node, whose diameter is the size's X.
        Ball,
        /// Everywhere, for a volume that code or the view's pitch switches.
        Everywhere,
    }
}

settings! {
    /// Where and how strongly a volume acts.
    AreaSettings {
        /// The shape in which the volume has its effect.
        shape: VolumeShape = VolumeShape::Box;
        /// The volume's size in metres, along its node's axes. The node's scale multiplies it.
        size: Vector3<f32> = Vector3::new(6.0, 4.0, 6.0), [0.0, 100000.0, 0.1];
        /// The volume's strength, from 0 to 1, until `set_weight` sets another.
        weight: f32 = 1.0, [0.0, 1.0, 0.05];
        /// Seconds for the volume's effect to fade in or out.
        fade_time: f32 = 0.8, [0.0, 60.0, 0.05];
        /// The blend distance: metres in from the volume's sides at which it has its full effect.
        fade_depth: f32 = 0.0, [0.0, 1000.0, 0.1];
        /// Scales the volume's strength by the view's pitch.
        by_pitch: bool = false;
        /// The view's pitch at which the volume has no effect, in degrees down.
        none_at_pitch: f32 = 0.0, [-90.0, 90.0, 1.0];
        /// The view's pitch at which the volume has its full effect, in degrees down.
        full_at_pitch: f32 = -30.0, [-90.0, 90.0, 1.0];
    }

    /// The rig's settings that the volume overrides.
    ChangeSettings {
        /// Overrides the camera's distance.
        set_distance: bool = true;
        /// The distance inside the volume: metres from the shoulder to the camera.
        distance: f32 = 2.5, [0.0, 1000.0, 0.1];
        /// Overrides the shoulder offset.
        set_shoulder: bool = false;
        /// The shoulder offset inside the volume: metres that the arm sits to the right of the pivot.
        shoulder: f32 = 0.0, [-100.0, 100.0, 0.05];
        /// Raises or lowers the pivot.
        set_height: bool = false;
        /// Metres that the pivot is raised by. Negative lowers it.
        height: f32 = 0.0, [-1000.0, 1000.0, 0.05];
        /// Overrides the pitch limits.
        set_pitch: bool = false;
        /// How far up the view can look, in degrees. Up is negative.
        min_pitch: f32 = -10.0, [-90.0, 90.0, 1.0];
        /// How far down the view can look, in degrees.
        max_pitch: f32 = 30.0, [-90.0, 90.0, 1.0];
        /// Scales the field of view.
        set_fov: bool = false;
        /// Multiplies the field of view inside the volume.
        fov_factor: f32 = 1.1, [0.02, 2.0, 0.01];
        /// Turns the view to the direction that the volume's node faces, its +Z, when there is no
        /// look input.
        set_heading: bool = false;
        /// The half-life in seconds of the turn to the volume's heading.
        heading_half_life: f32 = 0.6, [0.0, 60.0, 0.05];
        /// Seconds without look input before the view turns to the volume's heading.
        heading_delay: f32 = 0.8, [0.0, 60.0, 0.1];
    }
}

tuning! {
    /// All the settings of a [`CameraVolume`](crate::CameraVolume).
    VolumeTuning {
        /// The volume's shape, weight and fading.
        area: AreaSettings,
        /// The rig's settings that the volume overrides.
        change: ChangeSettings,
    }
}
