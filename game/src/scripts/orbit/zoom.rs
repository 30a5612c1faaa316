//! The distance that the player asks for.

use super::tuning::ZoomSettings;
use crate::motion::damp::{settle, Damp};
use crate::motion::{bounded, ordered};
use fyrox::core::visitor::prelude::*;

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct Zoom {
    goal: f32,
    /// The tuned distance that the goal started from. When that is retuned, the goal follows it.
    tuned: Option<f32>,
    #[visit(skip)]
    notches: f32,
    #[visit(skip)]
    lag: f32,
}

impl ZoomSettings {
    pub(crate) fn limits(&self) -> (f32, f32) {
        let (near, far) = ordered(self.min_distance(), self.max_distance());
        (near.min(self.distance()), far.max(self.distance()))
    }
}

impl Zoom {
    pub fn add(&mut self, notches: f32) {
        self.notches += bounded(notches, -1e6, 1e6);
    }

    pub fn advance(&mut self, settings: &ZoomSettings, snap: bool, dt: f32) -> f32 {
        let before = self.goal;
        if self.tuned.replace(settings.distance()) != self.tuned {
            self.goal = settings.distance();
        }
        let (near, far) = settings.limits();
        self.goal =
            (self.goal - std::mem::take(&mut self.notches) * settings.step()).clamp(near, far);
        let lag = if snap { 0.0 } else { self.lag + (self.goal - before) };
        self.lag =
            if lag == 0.0 { 0.0 } else { settle(lag * Damp::new(settings.half_life(), dt).keep) };
        (self.goal - self.lag).max(0.0)
    }
}
