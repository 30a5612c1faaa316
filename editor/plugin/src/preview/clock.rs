//! Keeps the preview at the game's speed. The editor ticks only once in a frame, however slow that is.

use fyroxed_base::FIXED_TIMESTEP;
use std::time::Instant;

/// Ticks. It keeps in step with the editor's own until it is this far out, as catching up would judder.
const SLACK: f32 = 1.5;
/// Ticks. After a longer stall, the rest is dropped.
const LONGEST_STALL: f32 = 45.0;

#[derive(Default)]
pub struct PreviewClock {
    last: Option<Instant>,
    ticks_owed: f32,
}

impl PreviewClock {
    /// How many ticks to run, in one tick of the editor.
    pub fn take_ticks(&mut self) -> usize {
        let now = Instant::now();
        let seconds = self.last.map_or(FIXED_TIMESTEP, |last| (now - last).as_secs_f32());
        self.last = Some(now);
        self.advance(seconds)
    }

    pub(crate) fn advance(&mut self, seconds: f32) -> usize {
        self.ticks_owed = (self.ticks_owed + seconds / FIXED_TIMESTEP).min(LONGEST_STALL);
        let is_in_step = (self.ticks_owed - 1.0).abs() < SLACK;
        let ticks = if is_in_step { 1.0 } else { self.ticks_owed.floor().max(0.0) };
        self.ticks_owed -= ticks;
        ticks as usize
    }
}
