//! The settings of an [`ImpulseSource`](crate::ImpulseSource).

use super::{prelude::*, settings};

settings! {
    /// All the settings of an [`ImpulseSource`](crate::ImpulseSource).
    ImpulseTuning {
        /// The trauma at the centre, from 0 to 1. Above 1, the full effect reaches further out.
        strength: f32 = 1.0, [0.0, 10.0, 0.05];
        /// The distance in metres at which the effect falls to zero.
        radius: f32 = 20.0, [0.0, 10000.0, 0.5];
        /// Emits the impulse once, as soon as its node is in the scene and enabled.
        autoplay: bool = true;
    }
}
