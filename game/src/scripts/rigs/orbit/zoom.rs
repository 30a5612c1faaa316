//! The distance that the player asks for.

use crate::math::weighted::WeightedValue;
use crate::runtime::prelude::*;
use crate::settings::orbit::ZoomSettings;

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct OrbitZoom {
    goal: f32,
    /// The tuned distance that the goal started from. When that is retuned, the goal follows it.
    tuned: Option<f32>,
    #[visit(skip)]
    pub notches: f32,
    #[visit(skip)]
    asked: Option<f32>,
    #[visit(skip)]
    lag: f32,
    /// Metres that the player has zoomed by while a volume holds the distance: the goal, and as shown.
    loose_goal: f32,
    loose: f32,
    /// The logarithm of what a fit multiplies every distance by, and how far behind that is shown.
    scale: f32,
    #[visit(skip)]
    scale_lag: f32,
}

impl ZoomSettings {
    pub(crate) fn limits(&self) -> (f32, f32) {
        let (near, far) = ordered(self.min_distance(), self.max_distance());
        (near.min(self.distance()), far.max(self.distance()))
    }

    /// A distance after some notches.
    fn zoomed(&self, metres: f32, notches: f32) -> f32 {
        match self.ratio() > 0.0 && notches != 0.0 {
            true => metres.max(0.01) * (-notches * self.ratio().ln_1p()).min(20.0).exp(),
            false => metres - notches * self.step(),
        }
    }
}

impl OrbitZoom {
    pub fn add(&mut self, notches: f32) {
        self.notches += finite(notches, 1e6);
    }

    pub fn set(&mut self, metres: f32) {
        if !metres.is_nan() {
            (self.asked, self.notches) = (Some(metres / self.scale()), 0.0);
        }
    }

    /// Goes back to the tuned distance, and multiplies that and its limits.
    pub fn rescale(&mut self, scale: f32, distance: f32) {
        let scale = bounded(scale, 1e-6, 1e6).ln();
        self.scale_lag += scale - std::mem::replace(&mut self.scale, scale);
        (self.asked, self.notches) = (Some(distance), 0.0);
    }

    pub fn reset_scale(&mut self) {
        self.scale_lag -= std::mem::take(&mut self.scale);
    }

    pub fn scale(&self) -> f32 {
        self.scale.exp()
    }

    pub fn is_easing(&self) -> bool {
        self.lag != 0.0
    }

    /// Whether it was at its closest before this tick's notches.
    pub fn is_closest(&self, settings: &ZoomSettings) -> bool {
        Self { notches: 0.0, ..*self }.goal(settings) <= settings.limits().0
    }

    /// The distance to zoom to, with all the calls since the last tick and without the scale.
    pub fn goal(&self, settings: &ZoomSettings) -> f32 {
        let kept =
            if self.tuned == Some(settings.distance()) { self.goal } else { settings.distance() };
        let (near, far) = settings.limits();
        let start = self.asked.map_or(kept, |asked| asked.clamp(near, far));
        settings.zoomed(start, self.notches).clamp(near, far)
    }

    /// In a volume the wheel moves the volume's distance, so the player's own is kept for later.
    pub fn advance(
        &mut self,
        settings: &ZoomSettings,
        held: WeightedValue,
        snap: bool,
        dt: f32,
    ) -> f32 {
        if held.weight == 0.0 {
            (self.loose_goal, self.loose) = (0.0, 0.0);
            return self.advance_own(settings, snap, dt);
        }
        let ((near, far), theirs) = (settings.limits(), held.over(0.0) / held.weight);
        let notches = if held.weight >= 0.5 { std::mem::take(&mut self.notches) } else { 0.0 };
        self.loose_goal = (settings.zoomed(theirs + self.loose_goal, notches) - theirs)
            .clamp((near - theirs).min(0.0), (far - theirs).max(0.0));
        self.loose = Damping::new(settings.half_life(), dt).approach(self.loose, self.loose_goal);
        (held.over(self.advance_own(settings, snap, dt)) + self.loose * held.weight).max(0.0)
    }

    fn advance_own(&mut self, settings: &ZoomSettings, snap: bool, dt: f32) -> f32 {
        let (before, goal) = (self.goal, self.goal(settings));
        *self = Self { goal, tuned: Some(settings.distance()), notches: 0.0, asked: None, ..*self };
        let lag = if snap { 0.0 } else { self.lag + (self.goal - before) };
        self.lag = if lag == 0.0 {
            0.0
        } else {
            settle(lag * Damping::new(settings.half_life(), dt).keep)
        };
        let easing = Damping::new(settings.half_life() * f32::from(!snap), dt);
        self.scale_lag = easing.approach(self.scale_lag, 0.0);
        (self.goal - self.lag).max(0.0) * (self.scale - self.scale_lag).exp()
    }
}
