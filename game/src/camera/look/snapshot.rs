//! A look's settings as of its last tick, from which interpolation predicts the next.

use super::input::{DirectorInput, LookGains};
use crate::camera::prelude::*;

#[derive(Clone, Copy, Debug)]
pub(crate) struct LookSnapshot {
    /// None while the player can't turn it.
    pub gains: Option<LookGains>,
    /// The pitch limits, in degrees.
    pub limits: (f32, f32),
    pub half_life: f32,
    pub has_snapped: bool,
}

impl Default for LookSnapshot {
    fn default() -> Self {
        Self { gains: None, limits: (-90.0, 90.0), half_life: 0.0, has_snapped: false }
    }
}

impl Look {
    /// The turn that the input so far would give, if a tick of this many seconds ran now.
    pub fn predict_turn(&self, counts: Vec2, relayed: DirectorInput, seconds: f32) -> Vec2 {
        let Some(gains) = self.snapshot.gains else { return Vec2::zeros() };
        let turn = self.pull + self.input.turn(counts, relayed, &gains, seconds);
        self.allowed(turn)
    }
}
