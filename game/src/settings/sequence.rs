//! The settings of a [`CameraSequence`](crate::CameraSequence).

use super::blend::{even_curve, Easing};
use super::shown::{self, Editors, Shown};
use crate::settings::{prelude::*, settings, Ranged};
use fyrox::core::{math::curve::Curve, pool::Handle};
use fyrox::scene::node::Node;

settings! {
    /// All the settings of a [`CameraSequence`](crate::CameraSequence).
    SequenceTuning {
        /// Plays when the scene starts.
        autoplay: bool = false;
        /// Its zone starts it only the first time.
        once: bool = true;
        /// Any key or button skips it.
        any_key_skips: bool = false;
        /// Seconds to blend back to the game's view, after the last shot. At 0 it is a cut.
        return_time: f32 = 1.0, [0.0, 600.0, 0.05];
        /// Takes a blend round a wall, or cuts if there is no way round.
        avoid_walls: bool = true;
    }
}

/// One shot of a [`CameraSequence`](crate::CameraSequence).
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "ca3e7a00-0111-4c6e-9d1b-5f0a1c2e3b11")]
#[visit(optional)]
#[non_exhaustive]
pub struct SequenceShot {
    /// A fixed shot, or any other rig.
    pub rig: Handle<Node>,
    /// Seconds to blend to it. At 0 it is a cut.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.05)]
    pub blend: f32,
    /// Seconds to stay on it after that.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1)]
    pub hold: f32,
    /// The pace of the blend.
    pub easing: Easing,
    /// With the Curve easing: the share of the way that is made, against the time from 0 to 1.
    pub curve: Curve,
}

impl SequenceShot {
    /// With a blend that starts and ends gently. Both times are in seconds.
    pub fn new(rig: Handle<Node>, blend: f32, hold: f32) -> Self {
        Self { rig, blend, hold, easing: Easing::InOut, curve: even_curve() }
    }

    /// Of the blend and of the hold, within their ranges.
    pub(crate) fn seconds(&self) -> (f32, f32) {
        (self.blend.within(0.0, 0.0, 600.0), self.hold.within(0.0, 0.0, 3600.0))
    }
}

impl Default for SequenceShot {
    fn default() -> Self {
        Self::new(Handle::NONE, 1.0, 2.0)
    }
}

impl Shown for Vec<SequenceShot> {
    fn show(editors: &Editors) {
        shown::list::<SequenceShot>(editors);
    }
}
