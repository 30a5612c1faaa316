//! The settings of a [`FreeCamera`](crate::FreeCamera).

use super::{choice, look::InputSettings, prelude::*, settings, tuning};

choice! {
    /// A key that starts and ends a flight.
    FlightKey "ca3e7a00-010c-4c6e-9d1b-5f0a1c2e3b0c" {
        /// No key: only a call starts and ends a flight.
        #[default]
        None,
        /// The F8 key.
        F8,
        /// The F9 key.
        F9,
        /// The F10 key.
        F10,
    }
}

settings! {
    /// The free camera's keys, speed, zoom range and collision.
    FlightSettings {
        /// The key that starts and ends a flight, for the first player. With None, only a call does.
        key: FlightKey = FlightKey::None;
        /// Enables the keys: WASD to fly, E and Q to rise and sink, Z and C to roll, and Shift to
        /// go faster.
        keyboard: bool = true;
        /// The flying speed, in metres a second.
        speed: f32 = 4.0, [0.0, 1000.0, 0.5];
        /// Multiplies the speed while Shift is held.
        hurry: f32 = 3.0, [0.0, 100.0, 0.5];
        /// Damping: the half-life of a change of speed or zoom, in seconds.
        half_life: f32 = 0.08, [0.0, 10.0, 0.01];
        /// The roll speed, in degrees a second.
        roll_speed: f32 = 45.0, [0.0, 1000.0, 5.0];
        /// The narrowest field of view that the wheel zooms to, in degrees.
        min_fov: f32 = 10.0, [1.0, 170.0, 1.0];
        /// The widest field of view that the wheel zooms to, in degrees.
        max_fov: f32 = 110.0, [1.0, 170.0, 1.0];
        /// Collides with walls and slides along them. Off, the camera flies through them.
        collide: bool = true;
        /// The furthest that the camera can fly from the player, in metres.
        max_distance: f32 = 15.0, [0.0, 100000.0, 1.0];
        /// Lets meshes fade in its view, as they do in the player's. Off, all are drawn whole.
        fading: bool = true;
    }
    - follow_roll;
}

tuning! {
    /// All the settings of a [`FreeCamera`](crate::FreeCamera).
    FreeCameraTuning {
        /// The free camera's keys, speed, zoom range and collision.
        flight: FlightSettings,
        /// How mouse and stick turn the view.
        input: InputSettings,
    }
}
