//! The orbit's distance: the player's own zoom, their zoom inside a volume, and a model viewer's scale.

use super::settings::ZoomSettings;
use crate::{math::WeightedValue, prelude::*};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct OrbitZoom {
    /// Notches since the last tick. Positive is closer.
    pub notches: f32,
    own: PlayerZoom,
    in_volume: VolumeZoom,
    fit: FitScale,
}

/// The distance that the player has chosen, in metres.
#[derive(Clone, Copy, Debug, Default)]
struct PlayerZoom {
    goal: f32,
    /// The tuned distance that the goal started from. When that is retuned, the goal follows it.
    tuned: Option<f32>,
    /// What a call has set since the last tick.
    asked: Option<f32>,
    lag: f32,
}

/// Metres that the player has zoomed by while a volume holds the distance. Their own is kept for later.
#[derive(Clone, Copy, Debug, Default)]
struct VolumeZoom {
    goal: f32,
    shown: f32,
}

/// The logarithm of what a fit multiplies every distance by, and how far behind that is shown.
#[derive(Clone, Copy, Debug, Default)]
struct FitScale {
    goal: f32,
    lag: f32,
}

impl Visit for OrbitZoom {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut region = visitor.enter_region(name)?;
        _ = self.own.goal.visit("Goal", &mut region);
        _ = self.own.tuned.visit("Tuned", &mut region);
        _ = self.in_volume.goal.visit("LooseGoal", &mut region);
        _ = self.in_volume.shown.visit("Loose", &mut region);
        _ = self.fit.goal.visit("Scale", &mut region);
        Ok(())
    }
}

impl OrbitZoom {
    /// Returns the distance to show. `of_volumes` is the one that volumes hold.
    pub fn advance(
        &mut self,
        settings: &ZoomSettings,
        of_volumes: WeightedValue,
        is_snap: bool,
        dt: f32,
    ) -> f32 {
        let notches = self.notches;
        self.notches = 0.0;
        let (own_notches, volumes_notches) =
            if of_volumes.weight < 0.5 { (notches, 0.0) } else { (0.0, notches) };
        let damping = Damping::new(if is_snap { 0.0 } else { settings.half_life() }, dt);
        let own = self.own.advance(settings, own_notches, damping) * self.fit.advance(damping);
        if of_volumes.weight == 0.0 {
            self.in_volume = VolumeZoom::default();
            return own;
        }
        let held = of_volumes.over(0.0) / of_volumes.weight;
        let in_volume = self.in_volume.advance(settings, held, volumes_notches, dt);
        (of_volumes.over(own) + in_volume * of_volumes.weight).max(0.0)
    }

    pub fn add(&mut self, notches: f32) {
        self.notches += finite(notches, 1e6);
    }

    pub fn set(&mut self, metres: f32) {
        if !metres.is_nan() {
            self.own.asked = Some(metres / self.scale());
            self.notches = 0.0;
        }
    }

    /// Goes back to the tuned distance, and multiplies that and its limits.
    pub fn rescale(&mut self, scale: f32, distance: f32) {
        self.fit.set(bounded(scale, 1e-6, 1e6).ln());
        self.own.asked = Some(distance);
        self.notches = 0.0;
    }

    pub fn reset_scale(&mut self) {
        self.fit.set(0.0);
    }

    pub fn scale(&self) -> f32 {
        self.fit.goal.exp()
    }

    pub fn is_easing(&self) -> bool {
        self.own.lag != 0.0
    }

    /// Whether it was at its closest before this tick's notches.
    pub fn is_closest(&self, settings: &ZoomSettings) -> bool {
        let (closest, _) = settings.limits();
        self.own.goal_after(settings, 0.0) <= closest
    }

    /// The distance to zoom to, with all the calls since the last tick and without the scale.
    pub fn goal(&self, settings: &ZoomSettings) -> f32 {
        self.own.goal_after(settings, self.notches)
    }
}

impl PlayerZoom {
    fn goal_after(&self, settings: &ZoomSettings, notches: f32) -> f32 {
        let (near, far) = settings.limits();
        let start = match self.asked {
            Some(asked) => asked.clamp(near, far),
            None if self.tuned == Some(settings.distance()) => self.goal,
            None => settings.distance(),
        };
        settings.zoomed(start, notches).clamp(near, far)
    }

    fn advance(&mut self, settings: &ZoomSettings, notches: f32, damping: Damping) -> f32 {
        let goal = self.goal_after(settings, notches);
        let lag = settle((self.lag + (goal - self.goal)) * damping.keep);
        *self = Self { goal, tuned: Some(settings.distance()), asked: None, lag };
        (goal - lag).max(0.0)
    }
}

impl VolumeZoom {
    /// `held` is the volume's own distance.
    fn advance(&mut self, settings: &ZoomSettings, held: f32, notches: f32, dt: f32) -> f32 {
        let (near, far) = settings.limits();
        let goal = settings.zoomed(held + self.goal, notches) - held;
        self.goal = goal.clamp((near - held).min(0.0), (far - held).max(0.0));
        self.shown = Damping::new(settings.half_life(), dt).approach(self.shown, self.goal);
        self.shown
    }
}

impl FitScale {
    fn set(&mut self, goal: f32) {
        self.lag += goal - self.goal;
        self.goal = goal;
    }

    /// Returns the factor to show.
    fn advance(&mut self, damping: Damping) -> f32 {
        self.lag = damping.approach(self.lag, 0.0);
        (self.goal - self.lag).exp()
    }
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
