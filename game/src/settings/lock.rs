//! The settings for enemies: of a [`LockTarget`](crate::LockTarget), and of aim assist.

use crate::settings::{prelude::*, settings};
use fyrox::core::algebra::Vector3;

settings! {
    /// All the settings of a [`LockTarget`](crate::LockTarget).
    LockTargetTuning {
        /// Aims at the middle of the node's collider, if it has one, and not at the node.
        from_collider: bool = true;
        /// Metres from there to the aim point: to the node's left, up and forward.
        offset: Vector3<f32> = Vector3::zeros(), [-1000.0, 1000.0, 0.05];
        /// Metres to keep in the frame about the aim point, if its body has no collider.
        height: f32 = 1.8, [0.0, 1000.0, 0.1];
        /// Lets aim assist help with it.
        assisted: bool = true;
    }

    /// Help for a stick, near a [`LockTarget`](crate::LockTarget). The mouse gets none.
    AssistSettings {
        /// Slows and pulls the stick near a target.
        enabled: bool = false;
        /// Degrees from a target's edge at which the help starts.
        angle: f32 = 6.0, [0.1, 45.0, 0.5];
        /// Multiplies the stick's speed on the target.
        slow_down: f32 = 0.45, [0.0, 1.0, 0.05];
        /// Degrees a second that the aim is drawn to the target, at full tilt.
        pull: f32 = 15.0, [0.0, 360.0, 1.0];
        /// It helps up to this many metres.
        max_distance: f32 = 50.0, [0.0, 10000.0, 1.0];
    }
}
