//! The settings of a [`CameraDirector`](crate::CameraDirector).

use super::blend::{even_curve, Easing};
use super::inspector::{self, Editors, Inspectable};
use super::{prelude::*, settings};
use fyrox::core::{math::curve::Curve, pool::Handle};
use fyrox::scene::node::Node;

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

/// A rig that a [`CameraDirector`](crate::CameraDirector) shows during some animation states.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "ca3e7a00-0120-4c6e-9d1b-5f0a1c2e3b20")]
#[visit(optional)]
#[non_exhaustive]
pub struct StateRule {
    /// The names of the states, with commas between them.
    pub states: String,
    /// The rig to show while the state machine is in one of them.
    pub rig: Handle<Node>,
}

impl StateRule {
    /// Shows `rig` during `states`, whose names have commas between them.
    pub fn new(states: impl Into<String>, rig: Handle<Node>) -> Self {
        Self { states: states.into(), rig }
    }
}

impl Inspectable for Vec<StateRule> {
    fn register_editors(editors: &Editors) {
        inspector::list::<StateRule>(editors);
    }
}
