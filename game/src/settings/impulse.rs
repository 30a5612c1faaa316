//! The settings of an [`ImpulseSource`](crate::ImpulseSource).

use super::{prelude::*, settings};
use fyrox::scene::collider::BitMask;

settings! {
    /// All the settings of an [`ImpulseSource`](crate::ImpulseSource).
    ImpulseTuning {
        /// The trauma at the centre, from 0 to 1. Above 1, the full effect reaches further out.
        strength: f32 = 1.0, [0.0, 10.0, 0.05];
        /// The distance in metres at which the effect falls to zero.
        radius: f32 = 20.0, [0.0, 10000.0, 0.5];
        /// Emits the impulse once, as soon as its node is in the scene and enabled. Not used with
        /// On Collision.
        autoplay: bool = true;
        /// Metres a second that the impulse travels at. At 0 it is felt everywhere at once.
        speed: f32 = 0.0, [0.0, 10000.0, 5.0];
        /// Only a shake that listens to one of these channels feels it.
        channels: BitMask = BitMask(1);
        /// Emits the impulse when the rigid body at or above its node hits something.
        on_collision: bool = false;
        /// The speed of the softest hit that counts, in metres a second.
        min_impact: f32 = 2.0, [0.0, 1000.0, 0.5];
        /// The speed of a hit that has the full strength, in metres a second.
        full_impact: f32 = 12.0, [0.0, 1000.0, 0.5];
    }
}
