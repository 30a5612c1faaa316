//! A blend's duration and easing.

use crate::files::{inspector::Inspectable, settings::FileValue};
use crate::prelude::*;
use form::WrittenKey;
use fyrox::core::math::{curve::Curve, curve::CurveKey, curve::CurveKeyKind};
use serde::{Deserialize, Serialize};

choice! {
    /// The easing of a blend: how its speed changes from start to end.
    Easing "ca3e7a00-0108-4c6e-9d1b-5f0a1c2e3b08" {
        /// Eases in and out: it starts and ends slowly.
        #[default]
        InOut,
        /// Eases in: it starts slowly.
        In,
        /// Eases out: it ends slowly.
        Out,
        /// A constant speed.
        Linear,
        /// Follows the custom curve beside this setting.
        Curve,
    }
}

settings! {
    /// The blend that a director uses when it switches to this rig.
    BlendSettings {
        /// Uses this blend, in place of the director's default, when a director switches to this
        /// rig.
        enabled: bool = false;
        /// The blend's duration in seconds. 0 is a cut.
        duration: f32 = 0.6, [0.0, 600.0, 0.05, "s"];
        /// The blend's easing: how its speed changes from start to end.
        easing: Easing = Easing::InOut;
        /// For the Curve easing: the blend's weight over its time, both from 0 to 1.
        curve: Curve = even_curve();
    }
}

impl Inspectable for Curve {}

/// Holds the type that only files see.
mod form {
    /// A time and a value, and for a cubic key its two slopes.
    #[derive(super::Serialize, super::Deserialize)]
    pub(crate) enum WrittenKey {
        Constant(f32, f32),
        Linear(f32, f32),
        Cubic(f32, f32, f32, f32),
    }
}

pub(crate) fn even_curve() -> Curve {
    curve([WrittenKey::Linear(0.0, 0.0), WrittenKey::Linear(1.0, 1.0)])
}

/// A sharp rise, and a return that goes a little past the rest.
pub(crate) fn kick_curve() -> Curve {
    let keys = [(0.0, 0.0), (0.1, 1.0), (0.55, -0.12), (1.0, 0.0)];
    curve(keys.map(|(time, size)| WrittenKey::Cubic(time, size, 0.0, 0.0)))
}

/// The engine gives curves and keys random ids, which would make equal curves differ.
fn curve(keys: impl IntoIterator<Item = WrittenKey>) -> Curve {
    let key = |(key, number): (WrittenKey, u128)| {
        let (location, value, kind) = match key {
            WrittenKey::Constant(time, value) => (time, value, CurveKeyKind::Constant),
            WrittenKey::Linear(time, value) => (time, value, CurveKeyKind::Linear),
            WrittenKey::Cubic(time, value, left_tangent, right_tangent) => {
                (time, value, CurveKeyKind::Cubic { left_tangent, right_tangent })
            }
        };
        CurveKey { id: Uuid::from_u128(number), location, value, kind }
    };
    let mut keys: Vec<CurveKey> = keys.into_iter().zip(1..).map(key).collect();
    keys.sort_by(|a, b| a.location.total_cmp(&b.location));
    Curve { id: Uuid::nil(), name: String::new(), keys }
}

impl FileValue for Curve {
    type Form = Vec<WrittenKey>;

    fn to_form(&self) -> Vec<WrittenKey> {
        let key = |key: &CurveKey| match key.kind {
            CurveKeyKind::Constant => WrittenKey::Constant(key.location, key.value),
            CurveKeyKind::Linear => WrittenKey::Linear(key.location, key.value),
            CurveKeyKind::Cubic { left_tangent, right_tangent } => {
                WrittenKey::Cubic(key.location, key.value, left_tangent, right_tangent)
            }
        };
        self.keys.iter().map(key).collect()
    }

    fn from_form(keys: Vec<WrittenKey>) -> Result<Self, String> {
        Ok(curve(keys))
    }
}
