//! The settings of a [`CameraDirector`](crate::CameraDirector).

use crate::motion::blend::smoothstep;
use crate::settings::{choice, prelude::*, settings};

choice! {
    /// The pace of a blend.
    Easing "ca3e7a00-0108-4c6e-9d1b-5f0a1c2e3b08" {
        /// Starts and ends gently.
        #[default]
        InOut,
        /// Starts gently.
        In,
        /// Ends gently.
        Out,
        /// An even pace.
        Linear,
    }
}

settings! {
    /// All the settings of a [`CameraDirector`](crate::CameraDirector).
    DirectorTuning {
        /// Seconds that a blend takes. At 0, every change is a cut.
        duration: f32 = 0.6, [0.0, 600.0, 0.05];
        /// The pace of a blend.
        easing: Easing = Easing::InOut;
        /// Takes a blend round a wall, or cuts if there is no way round.
        avoid_walls: bool = true;
        /// Third and first person hand their heading to each other.
        hand_over_heading: bool = true;
    }
}

impl Easing {
    pub(crate) fn apply(self, share: f32) -> f32 {
        match self {
            Self::InOut => smoothstep(share),
            Self::In => share * share,
            Self::Out => share * (2.0 - share),
            Self::Linear => share,
        }
    }
}
