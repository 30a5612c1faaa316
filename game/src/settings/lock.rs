//! The settings for enemies: of a [`LockTarget`](crate::LockTarget), and of aim assist.

use super::{prelude::*, settings};
use fyrox::core::algebra::Vector3;

settings! {
    /// All the settings of a [`LockTarget`](crate::LockTarget).
    LockTargetTuning {
        /// Puts the aim point at the centre of the node's collider, if it has one, in place of the
        /// node's origin.
        from_collider: bool = true;
        /// Moves the aim point, in metres: to the node's left, up and forward.
        offset: Vector3<f32> = Vector3::zeros(), [-1000.0, 1000.0, 0.05];
        /// The height in metres that lock-on keeps on the screen around the aim point, if the enemy
        /// has no collider.
        height: f32 = 1.8, [0.0, 1000.0, 0.1];
        /// Lets aim assist act on this target.
        assisted: bool = true;
        /// Lock-on chooses it as if it were this many degrees nearer the centre of the screen.
        priority: f32 = 0.0, [-360.0, 360.0, 1.0];
    }

    /// Aim assist for a gamepad's stick, near a [`LockTarget`](crate::LockTarget). The mouse gets
    /// none.
    AssistSettings {
        /// Turns on aim assist, which slows the stick near a lock target and pulls the aim towards
        /// it.
        enabled: bool = false;
        /// Degrees from a target's edge at which aim assist starts.
        angle: f32 = 6.0, [0.1, 45.0, 0.5];
        /// Friction: multiplies the stick's speed while the crosshair is on the target.
        slow_down: f32 = 0.45, [0.0, 1.0, 0.05];
        /// Magnetism: degrees a second that the aim is pulled towards the target, at full tilt.
        pull: f32 = 15.0, [0.0, 360.0, 1.0];
        /// The range of aim assist, in metres.
        max_distance: f32 = 50.0, [0.0, 10000.0, 1.0];
    }
}
