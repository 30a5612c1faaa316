//! A value that replaces another only in part.

use super::easing::lerp;

/// A value, and how much it replaces the one that is there without it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct WeightedValue {
    pub weight: f32,
    /// The value times its weight.
    pub sum: f32,
}

impl WeightedValue {
    /// With a weight of 1, or of 0 for `None`.
    pub fn of(value: Option<f32>) -> Self {
        value.map(|sum| Self { weight: 1.0, sum }).unwrap_or_default()
    }

    /// Lays another value on top.
    pub fn add(&mut self, value: Option<f32>, weight: f32) {
        if let Some(value) = value {
            self.weight += (1.0 - self.weight) * weight;
            self.sum += (value - self.sum) * weight;
        }
    }

    pub fn over(self, unchanged: f32) -> f32 {
        unchanged * (1.0 - self.weight) + self.sum
    }

    pub fn towards(self, other: Self, fraction: f32) -> Self {
        Self {
            weight: lerp(self.weight, other.weight, fraction),
            sum: lerp(self.sum, other.sum, fraction),
        }
    }
}
