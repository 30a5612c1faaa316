//! Look-ahead. It goes by the metres travelled and not by speed, so it holds at a stop, and turning
//! round changes nothing until the target has gone some way back.

use crate::runtime::prelude::*;
use crate::settings::framing::LeadSettings;

/// Both are along the axes of the plane that the camera moves in.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct LookAhead {
    /// The offset from a point that the target drags behind it, to the target.
    leash: Vec2,
    /// The direction of travel, up to 1 long.
    #[visit(rename = "Way")]
    direction: Vec2,
}

impl LookAhead {
    /// Takes the target's move, and returns the look-ahead in metres.
    pub fn advance(&mut self, settings: &LeadSettings, step: Vec2) -> Vec2 {
        let ahead = Vec2::new(settings.ahead_x(), settings.ahead_y());
        // A jump must not use up a lead that is only sideways.
        let pulled = self.leash + step.zip_map(&ahead, |step, ahead| step * f32::from(ahead > 0.0));
        self.leash = pulled.cap_magnitude(settings.slack() / 2.0);
        let dragged = pulled - self.leash;
        if let Some(direction) = dragged.try_normalize(1e-9) {
            self.direction = direction
                .lerp(&self.direction, Damping::new(settings.build_up(), dragged.norm()).keep);
        }
        self.direction.component_mul(&ahead)
    }
}
