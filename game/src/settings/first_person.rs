//! The settings of a [`FirstPersonLook`](crate::FirstPersonLook).

use super::look::{HeadingSettings, InputSettings};
use super::prelude::*;
use super::{
    blend::BlendSettings, lens::LensSettings, lens::RenderSettings, lock::AssistSettings, settings,
    tuning,
};

settings! {
    /// The head's pitch limits and look damping.
    HeadSettings {
        /// How far up the view can look, in degrees. Up is negative.
        min_pitch: f32 = -85.0, [-90.0, 90.0, 1.0];
        /// How far down the view can look, in degrees.
        max_pitch: f32 = 85.0, [-90.0, 90.0, 1.0];
        /// Look damping: the half-life of a turn, in seconds. At 0 the view follows the mouse
        /// exactly.
        half_life: f32 = 0.0, [0.0, 10.0, 0.005];
        /// Turns the player's body to the view's yaw.
        turn_body: bool = false;
    }
}

tuning! {
    /// All the settings of a [`FirstPersonLook`](crate::FirstPersonLook).
    FirstPersonTuning {
        /// How mouse and stick turn the view.
        input: InputSettings,
        /// The head's pitch limits and look damping.
        rotation: HeadSettings,
        /// The rig's own field of view or orthographic size.
        lens: LensSettings,
        /// The rig's own exposure, and near and far planes.
        render: RenderSettings,
        /// Turning with a vehicle, and yaw limits for cockpits and turrets.
        heading: HeadingSettings,
        /// Aim assist for a gamepad's stick.
        assist: AssistSettings,
        /// The blend that a director uses when it switches to this rig.
        blend: BlendSettings,
    }
}
