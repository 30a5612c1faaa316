//! The settings of an [`ImpulseSource`](crate::ImpulseSource).

use crate::settings::{prelude::*, settings};

settings! {
    /// All the settings of an [`ImpulseSource`](crate::ImpulseSource).
    ImpulseTuning {
        /// The trauma at the centre. Above 1, the full effect reaches further out.
        strength: f32 = 1.0, [0.0, 10.0, 0.05];
        /// Metres at which it has faded to nothing.
        radius: f32 = 20.0, [0.0, 10000.0, 0.5];
        /// Goes off once, as soon as its node is in the scene and enabled.
        autoplay: bool = true;
    }
}
