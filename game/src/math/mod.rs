//! Camera maths on plain numbers. Every time step is in closed form, so any `dt` is exact and
//! stable.

pub(crate) mod angles;
pub(crate) mod confiner;
pub(crate) mod damping;
pub(crate) mod easing;
pub(crate) mod frustum;
pub(crate) mod head_bob;
pub(crate) mod kick_response;
pub(crate) mod pixel_snap;
pub(crate) mod random;
pub(crate) mod teleport;

use self::easing::lerp;
use fyrox::core::algebra::{UnitQuaternion, Vector2, Vector3};

pub(crate) type Vec2 = Vector2<f32>;
pub(crate) type Vec3 = Vector3<f32>;
pub(crate) type Quat = UnitQuaternion<f32>;

/// Beyond this many metres from the origin, an `f32` no longer holds a usable position.
const WORLD_LIMIT: f32 = 1e7;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pose {
    pub position: Vec3,
    pub rotation: Quat,
}

impl Pose {
    pub fn forward(&self) -> Vec3 {
        self.rotation * Vec3::z()
    }

    /// The pose of something that stands at `local` in this one's axes, as a child's is. So
    /// `a.then(b.inverse())` is the move in world space from `b` to `a`.
    pub fn then(&self, local: Self) -> Self {
        Self { position: self.apply(local.position), rotation: self.rotation * local.rotation }
    }

    /// Where a point in this pose's axes is.
    pub fn apply(&self, point: Vec3) -> Vec3 {
        self.position + self.rotation * point
    }

    pub fn inverse(&self) -> Self {
        let rotation = self.rotation.inverse();
        Self { position: rotation * -self.position, rotation }
    }

    pub fn is_usable(&self) -> bool {
        is_usable(self.position) && (self.rotation.norm_squared() - 1.0).abs() < 0.1
    }
}

pub(crate) fn is_usable(point: Vec3) -> bool {
    point.iter().all(|axis| axis.abs() < WORLD_LIMIT)
}

/// Clamps a number from a caller. NaN counts as 0.
pub(crate) fn bounded(value: f32, min: f32, max: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value }.clamp(min, max)
}

/// Clamps input from a caller to `limit` either way. NaN and infinity count as 0.
pub(crate) fn finite(value: f32, limit: f32) -> f32 {
    if value.is_finite() { value } else { 0.0 }.clamp(-limit, limit)
}

/// Limits, lowest first, whichever way round they were typed.
pub(crate) fn ordered(a: f32, b: f32) -> (f32, f32) {
    (a.min(b), a.max(b))
}

/// The part of `vector` at right angles to the unit `axis`.
pub(crate) fn project_on_plane(vector: Vec3, axis: Vec3) -> Vec3 {
    vector - axis * vector.dot(&axis)
}

/// Narrows down where `is_before` turns false between two values, and returns the last interval.
pub(crate) fn bisect(
    from: f32,
    to: f32,
    steps: usize,
    is_before: impl Fn(f32) -> bool,
) -> (f32, f32) {
    (0..steps).fold((from, to), |(before, after), _| {
        let middle = (before + after) / 2.0;
        if is_before(middle) {
            (middle, after)
        } else {
            (before, middle)
        }
    })
}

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
