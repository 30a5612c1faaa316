//! The pace of a blend.

use crate::settings::shown::{self, Editors, Shown};
use crate::settings::{choice, prelude::*, settings, Written};
use fyrox::core::math::curve::{Curve, CurveKey, CurveKeyKind};
use fyrox::core::pool::Handle;
use fyrox::scene::node::Node;
use serde::{Deserialize, Serialize};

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
        /// As the curve beside this setting has it.
        Curve,
    }
}

settings! {
    /// How a director blends to a rig.
    BlendSettings {
        /// Uses these in place of the director's.
        enabled: bool = false;
        /// Seconds that the blend takes. At 0 it is a cut.
        duration: f32 = 0.6, [0.0, 600.0, 0.05];
        /// The pace of the blend.
        easing: Easing = Easing::InOut;
        /// With the Curve easing: the share of the way that is made, against the time from 0 to 1.
        curve: Curve = even_curve();
    }
}

/// How a [`CameraDirector`](crate::CameraDirector) blends between two rigs.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "ca3e7a00-010a-4c6e-9d1b-5f0a1c2e3b0a")]
#[visit(optional)]
#[non_exhaustive]
pub struct BlendRule {
    /// The rig that is left. Left empty, it is any.
    pub from: Handle<Node>,
    /// The rig that becomes live. Left empty, it is any.
    pub to: Handle<Node>,
    /// Seconds that the blend takes. At 0 it is a cut.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.05)]
    pub duration: f32,
    /// The pace of the blend.
    pub easing: Easing,
    /// With the Curve easing: the share of the way that is made, against the time from 0 to 1.
    pub curve: Curve,
}

impl BlendRule {
    /// A blend that starts and ends gently.
    pub fn new(from: Handle<Node>, to: Handle<Node>, seconds: f32) -> Self {
        Self { from, to, duration: seconds, easing: Easing::InOut, curve: even_curve() }
    }
}

impl Default for BlendRule {
    fn default() -> Self {
        Self::new(Handle::NONE, Handle::NONE, 0.6)
    }
}

impl Shown for Vec<BlendRule> {
    fn show(editors: &Editors) {
        shown::list::<BlendRule>(editors);
    }
}

impl Shown for Curve {}

/// Holds the type that only files see.
mod form {
    /// A time and a value, and for a cubic key its two slopes.
    #[derive(super::Serialize, super::Deserialize)]
    pub(crate) enum Key {
        Constant(f32, f32),
        Linear(f32, f32),
        Cubic(f32, f32, f32, f32),
    }
}
use form::Key;

pub(crate) fn even_curve() -> Curve {
    curve([Key::Linear(0.0, 0.0), Key::Linear(1.0, 1.0)])
}

/// The engine gives curves and keys random ids, which would make equal curves differ.
fn curve(keys: impl IntoIterator<Item = Key>) -> Curve {
    let key = |(key, number): (Key, u128)| {
        let (location, value, kind) = match key {
            Key::Constant(time, value) => (time, value, CurveKeyKind::Constant),
            Key::Linear(time, value) => (time, value, CurveKeyKind::Linear),
            Key::Cubic(time, value, left_tangent, right_tangent) => {
                (time, value, CurveKeyKind::Cubic { left_tangent, right_tangent })
            }
        };
        CurveKey { id: Uuid::from_u128(number), location, value, kind }
    };
    let mut keys: Vec<CurveKey> = keys.into_iter().zip(1..).map(key).collect();
    keys.sort_by(|a, b| a.location.total_cmp(&b.location));
    Curve { id: Uuid::nil(), name: String::new(), keys }
}

impl Written for Curve {
    type Form = Vec<Key>;

    fn to_form(&self) -> Vec<Key> {
        let key = |key: &CurveKey| match key.kind {
            CurveKeyKind::Constant => Key::Constant(key.location, key.value),
            CurveKeyKind::Linear => Key::Linear(key.location, key.value),
            CurveKeyKind::Cubic { left_tangent, right_tangent } => {
                Key::Cubic(key.location, key.value, left_tangent, right_tangent)
            }
        };
        self.keys.iter().map(key).collect()
    }

    fn from_form(keys: Vec<Key>) -> Result<Self, String> {
        Ok(curve(keys))
    }
}
