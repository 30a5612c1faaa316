//! The settings of a [`CameraDirector`](crate::CameraDirector).

use crate::files::inspector::{self, Editors, Inspectable};
use crate::prelude::*;
use crate::view::blend::{curve::BlendCurve, settings::even_curve, settings::Easing};
use fyrox::core::math::curve::Curve;

settings! {
    /// All the settings of a [`CameraDirector`](crate::CameraDirector).
    DirectorTuning {
        /// The default blend's duration in seconds. 0 makes every switch a cut.
        duration: f32 = 0.6, [0.0, 600.0, 0.05, "s"];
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

/// A custom blend, which a [`CameraDirector`](crate::CameraDirector) uses between two rigs.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "ca3e7a00-010a-4c6e-9d1b-5f0a1c2e3b0a")]
#[visit(optional)]
#[non_exhaustive]
pub struct BlendRule {
    /// The rig that the blend leaves. Left empty, the rule matches any rig.
    pub from: Handle<Node>,
    /// The rig that the blend goes to. Left empty, the rule matches any rig.
    pub to: Handle<Node>,
    /// The blend's duration in seconds. 0 is a cut.
    #[reflect(
        min_value = 0.0,
        max_value = 600.0,
        step = 0.05,
        tag = "s",
        display_name = "Duration, s"
    )]
    pub duration: f32,
    /// The blend's easing: how its speed changes from start to end.
    pub easing: Easing,
    /// For the Curve easing: the blend's weight over its time, both from 0 to 1.
    pub curve: Curve,
}

impl BlendRule {
    /// A rule that eases in and out.
    pub fn new(from: Handle<Node>, to: Handle<Node>, seconds: f32) -> Self {
        Self { from, to, duration: seconds, easing: Easing::InOut, curve: even_curve() }
    }
}

impl Default for BlendRule {
    fn default() -> Self {
        Self::new(Handle::NONE, Handle::NONE, 0.6)
    }
}

impl Inspectable for Vec<BlendRule> {
    fn register_editors(editors: &Editors) {
        inspector::list::<BlendRule>(editors);
    }
}

impl DirectorTuning {
    pub(super) fn to_curve(&self) -> BlendCurve {
        BlendCurve::new(self.duration(), *self.easing, &self.curve)
    }
}
