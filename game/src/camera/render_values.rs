//! A rig's own exposure, and near and far planes.

use super::prelude::*;
use crate::engine::overrides::NodeProperty;
use crate::{math::weighted::WeightedValue, settings::lens::RenderSettings};

/// The engine's automatic exposure is 1 over the luminance times this.
const LUMINANCE_SCALE: f32 = 9.6;

/// Each is weighted against the camera's own, so that a blend from a rig that has none is smooth.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct RenderValues {
    pub near: WeightedValue,
    pub far: WeightedValue,
    /// As a logarithm, so that a blend goes through its stops evenly.
    pub exposure: WeightedValue,
}

impl RenderValues {
    pub fn of(settings: &RenderSettings) -> Self {
        let planes = settings.own_planes.then(|| ordered(settings.near(), settings.far()));
        Self {
            near: WeightedValue::of(planes.map(|(near, _)| near)),
            far: WeightedValue::of(planes.map(|(_, far)| far)),
            exposure: WeightedValue::of(settings.own_exposure.then(|| settings.exposure().ln())),
        }
    }

    pub fn towards(self, other: Self, fraction: f32) -> Self {
        Self {
            near: self.near.towards(other.near, fraction),
            far: self.far.towards(other.far, fraction),
            exposure: self.exposure.towards(other.exposure, fraction),
        }
    }

    /// Shows them through a camera in this tick, in place of what an earlier stage showed.
    pub fn write(self, tick: &mut TickContext, camera: NodeHandle) {
        let (graph, overrides) = (&mut *tick.graph, &mut tick.shared.overrides);
        if self.near.weight > 0.0 || overrides.is_renewed(camera, NodeProperty::Planes) {
            overrides.set(graph, camera, NodeProperty::Planes, |[near, far, ..]| {
                let near = self.near.over(near);
                // The engine panics if the two planes meet.
                [near, self.far.over(far).max(near + 1e-3), 0.0, 0.0]
            });
        }
        if self.exposure.weight > 0.0 || overrides.is_renewed(camera, NodeProperty::Exposure) {
            overrides.set(graph, camera, NodeProperty::Exposure, |[is_automatic, low, high, _]| {
                let blended = |own: f32| self.exposure.over(own.max(1e-6).ln()).exp();
                // An automatic exposure narrows its range to the one luminance that gives ours.
                let luminance = |own: f32| {
                    1.0 / (LUMINANCE_SCALE * blended(1.0 / (LUMINANCE_SCALE * own.max(1e-6))))
                };
                match is_automatic != 0.0 {
                    _ if self.exposure.weight == 0.0 => [is_automatic, low, high, 0.0],
                    true => [is_automatic, luminance(low), luminance(high), 0.0],
                    false => [is_automatic, blended(low), 0.0, 0.0],
                }
            });
        }
    }
}
