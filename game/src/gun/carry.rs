//! How the gun is carried: sway, bob, the landing dip, and its lowered and raised poses.

use super::settings::{CarrySettings, PoseSettings};
use crate::math::{angles::rotation_vector, head_bob::HeadBobParams};
use crate::{physics::ground::WalkBob, prelude::*};

/// Who carries the gun, as drawn in this tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GunHolder {
    pub body: NodeHandle,
    pub position: Vec3,
    pub up: Vec3,
    pub view: Quat,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GunSway {
    last: Option<GunHolder>,
    /// Degrees that the gun lags behind the view, about the view's own axes.
    trail: Vec3,
    pub walker: WalkBob,
}

impl GunSway {
    /// Returns a shift in metres and a turn in degrees, both along the view's axes.
    pub fn advance(
        &mut self,
        settings: &CarrySettings,
        holder: GunHolder,
        probe: &Probe,
        dt: f32,
    ) -> (Vec3, Vec3) {
        let last = self.last.replace(holder).unwrap_or(holder);
        let turned = rotation_vector(last.view.inverse() * holder.view).map(f32::to_degrees);
        self.trail =
            Damping::new(settings.sway_half_life(), dt).lag_after(self.trail, turned).map(settle);

        let steps = HeadBobParams {
            bob: settings.bob(),
            stride: settings.stride(),
            bob_speed: settings.bob_speed(),
            dip: settings.dip(),
            max_dip: settings.max_dip(),
        };
        let shift = self.walker.advance(&steps, probe, holder.body, holder.position, holder.up, dt);
        (shift, (-self.trail * settings.sway()).cap_magnitude(settings.max_sway()))
    }
}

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
        self.rest.left[pose] += self.asked[pose] - weight;
        self.asked[pose] = weight;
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
        let lowered = self.weight(Self::LOWERED);
        let raised = self.weight(Self::RAISED);
        (
            settings.lowered_offset() * lowered + settings.raised_offset() * raised,
            settings.lowered_rotation() * lowered + settings.raised_rotation() * raised,
        )
    }
}
