//! Sway, bob and the landing dip.

use crate::collision::platform::WalkBob;
use crate::math::{angles::rotation_vector, head_bob::HeadBobParams};
use crate::runtime::prelude::*;
use crate::settings::gun::CarrySettings;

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
