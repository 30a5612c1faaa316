//! Looking ahead. It goes by the metres travelled and not by speed, so it holds at a stop, and a
//! turn-round changes nothing until the target has gone some way back.

use crate::motion::{damp::Damp, Vec2};
use crate::settings::framing::LeadSettings;
use fyrox::core::visitor::prelude::*;

/// Both are along the axes of the plane that the camera moves in.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct Lead {
    /// From a point that the target drags along, to the target.
    leash: Vec2,
    /// Up to 1 long.
    way: Vec2,
}

impl Lead {
    /// Takes the target's move, and gives metres.
    pub fn advance(&mut self, settings: &LeadSettings, step: Vec2) -> Vec2 {
        let ahead = Vec2::new(settings.ahead_x(), settings.ahead_y());
        // A jump must not use up a lead that is only sideways.
        let pulled = self.leash + step.zip_map(&ahead, |step, ahead| step * f32::from(ahead > 0.0));
        self.leash = pulled.cap_magnitude(settings.slack() / 2.0);
        let dragged = pulled - self.leash;
        if let Some(way) = dragged.try_normalize(1e-9) {
            self.way = way.lerp(&self.way, Damp::new(settings.build_up(), dragged.norm()).keep);
        }
        self.way.component_mul(&ahead)
    }
}
