//! The settings of a [`FixedShot`](crate::FixedShot).

use super::blend::BlendSettings;
use crate::settings::{prelude::*, settings};

settings! {
    /// All the settings of a [`FixedShot`](crate::FixedShot).
    FixedShotTuning {
        /// Uses the field of view below in place of the camera's.
        own_fov: bool = false;
        /// The vertical field of view, in degrees.
        fov: f32 = 60.0, [1.0, 170.0, 1.0];
        /// Seconds to make half of a turn towards the target.
        half_life: f32 = 0.12, [0.0, 10.0, 0.01];
    } +
    /// How a director blends to it.
    blend: BlendSettings;
}
