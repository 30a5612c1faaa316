//! The settings of a [`FixedShot`](crate::FixedShot).

use super::framing::{ComposeSettings, GroupSettings};
use super::{blend::BlendSettings, rail::RideSettings};
use crate::settings::{prelude::*, settings};

settings! {
    /// How a shot zooms by itself.
    AutoZoomSettings {
        /// Zooms in and out, so that the targets always fill the group's share of the picture.
        hold_size: bool = false;
        /// The narrowest field of view, in degrees.
        min_fov: f32 = 5.0, [1.0, 170.0, 1.0];
        /// The widest field of view, in degrees. A group widens the view this far to be held.
        max_fov: f32 = 90.0, [1.0, 170.0, 1.0];
        /// Seconds to make half of a zoom.
        half_life: f32 = 0.25, [0.0, 10.0, 0.01];
    }

    /// All the settings of a [`FixedShot`](crate::FixedShot).
    FixedShotTuning {
        /// Uses the field of view below in place of the camera's.
        own_fov: bool = false;
        /// The vertical field of view, in degrees.
        fov: f32 = 60.0, [1.0, 170.0, 1.0];
        /// With an orthographic camera, uses the size below in place of the camera's.
        own_size: bool = false;
        /// Half the height of an orthographic picture, in metres.
        size: f32 = 5.0, [0.01, 100000.0, 0.1];
        /// Seconds to make half of a turn towards the target, unless it composes.
        half_life: f32 = 0.12, [0.0, 10.0, 0.01];
        /// Turns by the zones under Compose.
        composes: bool = false;
    } +
    /// Where in the picture the subject is kept, if it composes.
    compose: ComposeSettings; +
    /// How several targets are held.
    group: GroupSettings; +
    /// How it zooms by itself.
    zoom: AutoZoomSettings; +
    /// How it rides its rail.
    ride: RideSettings; +
    /// How a director blends to it.
    blend: BlendSettings;
}
