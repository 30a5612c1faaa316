//! The orbit's distance: the player's own zoom, their zoom inside a volume, and a model viewer's scale.

use super::settings::ZoomSettings;
use crate::math::{damping::SETTLED, WeightedValue};
use crate::prelude::*;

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
    /// Whether that is as close as it goes. `None` unless the wheel moves this zoom.
    is_closest: Option<bool>,
}

/// What a model viewer multiplies every distance by.
#[derive(Clone, Copy, Debug, Default)]
struct FitScale {
    /// Its logarithm.
    goal: f32,
    is_new: bool,
    /// Metres that are left of the glide to a new fit. They die away as the pivot's glide does, so that
    /// the eye heads for the model.
    lag: f32,
    /// The distance that was shown in the last tick.
    shown: f32,
}

/// What the zoom goes by in one tick.
#[derive(Clone, Copy)]
pub(super) struct ZoomInput<'a> {
    pub settings: &'a ZoomSettings,
    /// The distance that volumes hold.
    pub of_volumes: WeightedValue,
    /// Metres. The wheel stops here, outside a fitted model.
    pub nearest: f32,
    pub glide: Damping,
    pub is_snap: bool,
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
    /// Returns the distance to show.
    pub(super) fn advance(&mut self, input: ZoomInput, dt: f32) -> f32 {
        let ZoomInput { settings, of_volumes, is_snap, .. } = input;
        let notches = self.notches;
        self.notches = 0.0;
        let (own_notches, volumes_notches) =
            if of_volumes.weight < 0.5 { (notches, 0.0) } else { (0.0, notches) };
        let damping = Damping::new(if is_snap { 0.0 } else { settings.half_life() }, dt);
        if self.fit.is_new {
            self.own.settle(settings);
        }
        let own = self.own.advance(settings, own_notches, input.nearest / self.scale(), damping);
        let own = self.fit.advance(own * self.scale(), input);
        if of_volumes.weight == 0.0 {
            self.in_volume = VolumeZoom::default();
            return own;
        }
        let held = of_volumes.over(0.0) / of_volumes.weight;
        let in_volume = self.in_volume.advance(settings, held, volumes_notches, dt);
        if of_volumes.weight < 0.5 {
            self.in_volume.is_closest = None;
        }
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

    /// At once, and with the player's own zoom kept.
    pub fn multiply_scale(&mut self, factor: f32) {
        self.fit.goal = bounded(self.scale() * factor, 1e-6, 1e6).ln();
    }

    pub fn is_gliding_to_fit(&self) -> bool {
        self.fit.lag != 0.0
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
        self.in_volume.is_closest.unwrap_or(self.own.goal_after(settings, 0.0) <= closest)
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

    /// Goes to its goal at once.
    fn settle(&mut self, settings: &ZoomSettings) {
        self.goal = self.goal_after(settings, 0.0);
        self.lag = 0.0;
    }

    fn advance(
        &mut self,
        settings: &ZoomSettings,
        notches: f32,
        nearest: f32,
        damping: Damping,
    ) -> f32 {
        let mut goal = self.goal_after(settings, notches);
        if notches != 0.0 && nearest > 0.0 {
            // The wheel has no slack to wind back.
            let start = self.goal_after(settings, 0.0).max(nearest);
            let (near, far) = settings.limits();
            goal = settings.zoomed(start, notches).max(nearest).clamp(near, far);
        }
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
        let closest = (near - held).min(0.0);
        self.goal = goal.clamp(closest, (far - held).max(0.0));
        self.is_closest = Some(self.goal <= closest + SETTLED);
        self.shown = Damping::new(settings.half_life(), dt).approach(self.shown, self.goal);
        self.shown
    }
}

impl FitScale {
    fn set(&mut self, goal: f32) {
        self.goal = goal;
        self.is_new = true;
    }

    /// Returns the distance to show, on the way to `distance`.
    fn advance(&mut self, distance: f32, input: ZoomInput) -> f32 {
        if self.is_new {
            self.lag = self.shown - distance;
            self.is_new = false;
        }
        self.lag = if input.is_snap { 0.0 } else { input.glide.approach(self.lag, 0.0) };
        self.shown = (distance + self.lag).max(0.0);
        self.shown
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
