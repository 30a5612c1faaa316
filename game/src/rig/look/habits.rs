//! How a look answered the player in its last tick, so that its next one can be foreseen.

use super::input::{Gains, Relay};
use super::Look;
use crate::motion::Vec2;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Habits {
    /// None while the player can't turn it.
    pub gains: Option<Gains>,
    /// Of the pitch.
    pub limits: (f32, f32),
    pub half_life: f32,
    pub has_snapped: bool,
}

impl Default for Habits {
    fn default() -> Self {
        Self { gains: None, limits: (-90.0, 90.0), half_life: 0.0, has_snapped: false }
    }
}

impl Look {
    /// The player's turn since the last tick, had a tick of this many seconds taken it in.
    pub fn foresee(&self, counts: Vec2, relay: Relay, seconds: f32) -> Vec2 {
        let Some(gains) = self.habits.gains else { return Vec2::zeros() };
        let turn = self.pull + self.input.turn(counts, relay, &gains, seconds);
        self.allowed(turn)
    }
}
