//! The settings of a [`FreeCamera`](crate::FreeCamera).

use super::look::InputSettings;
use crate::settings::{choice, prelude::*, settings, tuning};

choice! {
    /// A key that starts and ends a flight.
    FlightKey "ca3e7a00-010c-4c6e-9d1b-5f0a1c2e3b0c" {
        /// Only a call does.
        None,
        /// The F8 key.
        #[default]
        F8,
        /// The F9 key.
        F9,
        /// The F10 key.
        F10,
    }
}

settings! {
    /// How a free camera flies.
    FlightSettings {
        /// Starts and ends a flight, for the first player.
        key: FlightKey = FlightKey::F8;
        /// Flies by WASD, rises by E and sinks by Q, rolls by Z and C, and hurries by Shift.
        keyboard: bool = true;
        /// Metres a second.
        speed: f32 = 4.0, [0.0, 1000.0, 0.5];
        /// Multiplies the speed while Shift is held.
        hurry: f32 = 3.0, [0.0, 100.0, 0.5];
        /// Seconds to make half of a change of speed or zoom.
        half_life: f32 = 0.08, [0.0, 10.0, 0.01];
        /// Degrees of roll a second.
        roll_speed: f32 = 45.0, [0.0, 1000.0, 5.0];
        /// The narrowest field of view, in degrees.
        min_fov: f32 = 10.0, [1.0, 170.0, 1.0];
        /// The widest field of view, in degrees.
        max_fov: f32 = 110.0, [1.0, 170.0, 1.0];
        /// Slides along walls. Off, it flies through them.
        collide: bool = true;
        /// It keeps within this many metres of the player.
        max_distance: f32 = 15.0, [0.0, 100000.0, 1.0];
    }
}

tuning! {
    /// All the settings of a [`FreeCamera`](crate::FreeCamera).
    FreeCameraTuning {
        /// How it flies.
        flight: FlightSettings,
        /// How mouse and stick turn the view.
        input: InputSettings,
    }
}
