//! The settings of a [`CameraDirector`](crate::CameraDirector).

use super::blend::{even_curve, Easing};
use super::{prelude::*, settings};
use fyrox::core::math::curve::Curve;

settings! {
    /// All the settings of a [`CameraDirector`](crate::CameraDirector).
    DirectorTuning {
        /// The default blend's duration in seconds. 0 makes every switch a cut.
        duration: f32 = 0.6, [0.0, 600.0, 0.05];
        /// The default blend's easing: how its speed changes from start to end.
        easing: Easing = Easing::InOut;
        /// For the Curve easing: the blend's weight over its time, both from 0 to 1.
        curve: Curve = even_curve();
        /// Curves a blend round the player, if a straight line would pass through them.
        arc: bool = true;
        /// Routes a blend round a wall, or cuts if there is no route.
        avoid_walls: bool = true;
        /// Keeps the heading and the crosshair's point when switching between third and first
        /// person.
        hand_over_heading: bool = true;
    }
}
