//! The settings of a [`FirstPersonLook`](crate::FirstPersonLook).

use super::look::{HeadingSettings, InputSettings};
use super::{blend::BlendSettings, lens::LensSettings, lock::AssistSettings};
use crate::settings::{prelude::*, settings, tuning};

settings! {
    /// How the head turns.
    HeadSettings {
        /// How far up the view can look, in degrees. Up is negative.
        min_pitch: f32 = -85.0, [-90.0, 90.0, 1.0];
        /// How far down the view can look, in degrees.
        max_pitch: f32 = 85.0, [-90.0, 90.0, 1.0];
        /// Seconds for the view to make half of a turn. At 0 it follows the mouse exactly.
        half_life: f32 = 0.0, [0.0, 10.0, 0.005];
        /// Turns the body with the view's yaw.
        turn_body: bool = false;
    }
}

tuning! {
    /// All the settings of a [`FirstPersonLook`](crate::FirstPersonLook).
    FirstPersonTuning {
        /// How mouse and stick turn the view.
        input: InputSettings,
        /// How the head turns.
        rotation: HeadSettings,
        /// How much the picture takes in.
        lens: LensSettings,
        /// What the heading goes by, for vehicles and turrets.
        heading: HeadingSettings,
        /// Help for a stick, near an enemy.
        assist: AssistSettings,
        /// How a director blends to it.
        blend: BlendSettings,
    }
}
