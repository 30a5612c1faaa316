//! Takes a tick's input into a look.

use super::input::{Gains, Senses};
use super::Look;
use crate::settings::look::InputSettings;

/// Notches a second, while a pad's zoom is held.
const PAD_ZOOM: f32 = 6.0;

impl Look {
    /// Gives the notches of zoom. A rig that isn't live hears nothing, and lets go of what is held,
    /// as it won't be told when the player does.
    pub fn listen(
        &mut self,
        settings: &InputSettings,
        senses: &Senses,
        sensitivity: f32,
        dt: f32,
    ) -> f32 {
        let input = self.input.take();
        if std::mem::replace(&mut self.was_live, senses.is_live) && !senses.is_live {
            (self.input, self.wants_back) = Default::default();
        }
        if !senses.is_live || senses.is_paused {
            self.habits.gains = None;
            if senses.is_paused {
                self.ignore_player();
            }
            return 0.0;
        }
        // Only now, so that a blend leaves a rig as it was seen.
        self.is_back = self.wants_back || senses.relay.is_back;
        let mut gains = Gains::new(settings, senses, sensitivity);
        let tilt = input.tilt(senses.relay, &gains).norm();
        gains.stick *= self.boost.advance(settings, tilt, dt);
        self.pull += input.turn(senses.heard.counts, senses.relay, &gains, dt);
        self.steer(senses.help.offset.cap_magnitude(senses.help.pull * tilt * dt));
        self.habits.gains = Some(gains);
        senses.heard.notches + senses.pad.zoom() * PAD_ZOOM * dt
    }
}
