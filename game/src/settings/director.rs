//! The settings of a [`CameraDirector`](crate::CameraDirector).

use super::blend::{even_curve, Easing};
use crate::settings::{prelude::*, settings};
use fyrox::core::math::curve::Curve;

settings! {
    /// All the settings of a [`CameraDirector`](crate::CameraDirector).
    DirectorTuning {
        /// Seconds that a blend takes. At 0, every change is a cut.
        duration: f32 = 0.6, [0.0, 600.0, 0.05];
        /// The pace of a blend.
        easing: Easing = Easing::InOut;
        /// With the Curve easing: the share of the way that is made, against the time from 0 to 1.
        curve: Curve = even_curve();
        /// Takes a blend round the player, if the straight way would pass through them.
        arc: bool = true;
        /// Takes a blend round a wall, or cuts if there is no way round.
        avoid_walls: bool = true;
        /// Third and first person hand their heading to each other.
        hand_over_heading: bool = true;
    }
}
