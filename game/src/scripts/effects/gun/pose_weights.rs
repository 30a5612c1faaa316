//! How far the gun is into its lowered and its raised pose.

use crate::settings::gun::PoseSettings;
use crate::{math::damping::Spring, runtime::prelude::*};

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct PoseWeights {
    /// What calls have asked for: lowered, and raised.
    asked: Vec2,
    #[visit(skip)]
    rest: Spring<2>,
}

impl PoseWeights {
    pub const LOWERED: usize = 0;
    pub const RAISED: usize = 1;

    pub fn set(&mut self, pose: usize, weight: f32) {
        let weight = bounded(weight, 0.0, 1.0);
        self.rest.left[pose] += std::mem::replace(&mut self.asked[pose], weight) - weight;
    }

    pub fn weight(&self, pose: usize) -> f32 {
        (self.asked[pose] + self.rest.left[pose]).clamp(0.0, 1.0)
    }

    pub fn snap(&mut self) {
        self.rest = Spring::default();
    }

    /// Returns a shift in metres and a turn in degrees.
    pub fn advance(&mut self, settings: &PoseSettings, dt: f32) -> (Vec3, Vec3) {
        self.rest.advance(settings.half_life(), dt);
        let (lowered, raised) = (self.weight(Self::LOWERED), self.weight(Self::RAISED));
        (
            settings.lowered_offset() * lowered + settings.raised_offset() * raised,
            settings.lowered_rotation() * lowered + settings.raised_rotation() * raised,
        )
    }
}
