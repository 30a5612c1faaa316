//! Sway, bob and the landing dip.

use crate::motion::angles::rotation_vector;
use crate::motion::damp::{settle, Damp};
use crate::motion::gait::Steps;
use crate::motion::{Quat, Vec3};
use crate::rig::carrier::Walker;
use crate::seam::probe::Probe;
use crate::settings::gun::CarrySettings;

/// Who carries the gun, as drawn in this tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Carrier {
    pub position: Vec3,
    pub up: Vec3,
    pub view: Quat,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Carry {
    last: Option<Carrier>,
    /// Degrees that the view is ahead, about its own axes.
    trail: Vec3,
    walker: Walker,
}

impl Carry {
    /// Gives a shift in metres and a turn in degrees, both along the view's axes.
    pub fn advance(
        &mut self,
        settings: &CarrySettings,
        carrier: Carrier,
        probe: &Probe,
        dt: f32,
    ) -> (Vec3, Vec3) {
        let last = self.last.replace(carrier).unwrap_or(carrier);
        let turned = rotation_vector(last.view.inverse() * carrier.view).map(f32::to_degrees);
        self.trail = Damp::new(settings.sway_half_life(), dt).trail(self.trail, turned).map(settle);

        let steps = Steps {
            bob: settings.bob(),
            stride: settings.stride(),
            bob_speed: settings.bob_speed(),
            dip: settings.dip(),
            max_dip: settings.max_dip(),
        };
        let shift = self.walker.advance(&steps, probe, carrier.position, carrier.up, dt);
        (shift, (-self.trail * settings.sway()).cap_magnitude(settings.max_sway()))
    }
}
