//! How a look answered the player in its last tick, so that its next one can be foreseen.

use super::input::{Gains, Relay};
use super::Look;
use crate::motion::Vec2;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Habits {
    /// None while the player can't turn it.
    pub gains: Option<Gains>,
    /// Of the pitch.
    pub limits: (f32, f32),
    pub half_life: f32,
    pub has_snapped: bool,
}

impl Look {
    /// The player's turn since the last tick, had a tick of this many seconds taken it in.
    pub fn foresee(&self, counts: Vec2, relay: Relay, seconds: f32) -> Vec2 {
        let Some(gains) = self.habits.gains else { return Vec2::zeros() };
        let turn = self.pull + self.input.turn(counts, relay, &gains, seconds);
        let (low, high) = self.habits.limits;
        let pitch = self.goal.y.clamp(low, high);
        Vec2::new(turn.x, (pitch + turn.y).clamp(low, high) - pitch)
    }
}
