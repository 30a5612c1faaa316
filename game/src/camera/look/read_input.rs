//! Applies a tick's input to a look.

use super::input::{LookGains, LookInput};
use super::Look;
use crate::settings::look::InputSettings;

/// Notches a second, while a button that zooms is held.
pub(crate) const BUTTON_ZOOM: f32 = 6.0;

impl Look {
    /// Returns the notches of zoom. A rig that isn't live reads nothing, and releases held input,
    /// as it would miss the player's release.
    pub fn read_input(
        &mut self,
        settings: &InputSettings,
        look_input: &LookInput,
        sensitivity: f32,
        dt: f32,
    ) -> f32 {
        let input = self.input.take();
        self.is_unsmoothed = !look_input.preferences.look_smoothing;
        if std::mem::replace(&mut self.was_live, look_input.is_live) && !look_input.is_live {
            (self.input, self.wants_back) = Default::default();
        }
        if !look_input.is_live || look_input.is_paused {
            self.snapshot.gains = None;
            if look_input.is_paused {
                self.ignore_player();
            }
            return 0.0;
        }
        // This is updated only while live, so that a blend away from the rig starts from what was
        // seen.
        self.is_back = self.wants_back || look_input.relayed.is_back;
        let mut gains = LookGains::new(settings, look_input, sensitivity);
        let tilt = input.tilt(look_input.relayed, &gains).norm();
        gains.stick *= self.boost.advance(settings, tilt, dt);
        self.pull += input.turn(look_input.mouse.counts, look_input.relayed, &gains, dt);
        let pull = look_input.assist.pull * look_input.preferences.aim_assist;
        self.steer(look_input.assist.offset.cap_magnitude(pull * tilt * dt));
        self.snapshot.gains = Some(gains);
        look_input.mouse.notches + look_input.zoom_buttons * BUTTON_ZOOM * dt
    }
}
