//! A framing camera's zoom: what the player asks for, or wider to fit a group.

use crate::runtime::prelude::*;
use crate::settings::framing::RangeSettings;

/// Zooms are kept as logarithms, so that each notch looks alike.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct FramingZoom {
    goal: f32,
    #[visit(skip)]
    pub notches: f32,
    /// The logarithm of the factor that fingers have spread by. It is not damped.
    #[visit(skip)]
    pub pinch: f32,
    /// For pixel art: the screen's pixels to each of the art's, at no zoom.
    #[visit(skip)]
    pub pixel_scale: Option<f32>,
    #[visit(skip)]
    shown: f32,
    #[visit(skip)]
    is_easing: bool,
    /// What the group adds to that zoom, and its damping lag.
    #[visit(skip)]
    extra: f32,
    #[visit(skip)]
    lag: f32,
    /// The zoom's upper limit, as it eases from one room's to the next.
    #[visit(skip)]
    limit: Option<f32>,
}

/// The zooms at which a group fills its fraction of the view, and at which it only just fits.
#[derive(Clone, Copy)]
pub(super) struct GroupZoom {
    pub wanted: f32,
    pub least: f32,
    /// The zoom at which the view fills its bounds.
    pub most: f32,
}

impl RangeSettings {
    /// Degrees of pitch that are added at a zoom.
    pub(super) fn tilt_at(&self, factor: f32) -> f32 {
        let (limit, tilt) = match factor < 1.0 {
            true => (self.closest(), self.tilt_closest()),
            false => (self.furthest(), self.tilt_furthest()),
        };
        tilt * finite(factor.ln() / limit.ln(), 1.0).max(0.0)
    }
}

impl FramingZoom {
    /// The factor that it is zooming to, with all the calls since the last tick.
    pub fn goal(&self, settings: &RangeSettings) -> f32 {
        let goal = (self.goal - self.step_of_notches(settings)).exp();
        bounded(goal, settings.closest(), settings.furthest())
    }

    /// The logarithm of how much closer the notches zoom. In pixel art, each adds a screen pixel.
    fn step_of_notches(&self, settings: &RangeSettings) -> f32 {
        match self.pixel_scale {
            Some(unzoomed) if settings.step() > 0.0 && self.notches != 0.0 => {
                let scale = unzoomed / self.goal.exp();
                ((scale + self.notches).max(1.0) / scale).ln()
            }
            _ => self.notches * settings.step().ln_1p(),
        }
    }

    /// The zoom to come to rest at. In pixel art, that is the nearest with whole pixels that is no
    /// wider than `most`.
    fn resting_zoom(&self, of_volumes: f32, most: f32) -> f32 {
        /// Screen pixels.
        const ROUNDING: f32 = 1e-3;
        let Some(unzoomed) = self.pixel_scale else { return self.goal };
        let fewest = (unzoomed / most - ROUNDING).ceil().max(1.0);
        let scale = (unzoomed / (self.goal.exp() * of_volumes)).round().max(fewest);
        (unzoomed / (scale * of_volumes)).ln()
    }

    pub fn set(&mut self, factor: f32) {
        if !factor.is_nan() {
            (self.goal, self.notches) = (factor.clamp(1e-3, 1e3).ln(), 0.0);
        }
    }

    pub fn is_easing(&self) -> bool {
        self.is_easing
    }

    /// Returns a multiple of the tuned distance or size. `of_volumes` is one too.
    pub fn advance(
        &mut self,
        settings: &RangeSettings,
        of_volumes: f32,
        needs: GroupZoom,
        is_snap: bool,
        now: (f32, f32),
    ) -> f32 {
        let ((dt, real_dt), half_life) = (now, settings.half_life() * f32::from(!is_snap));
        let (pinch, before) = (std::mem::take(&mut self.pinch), self.goal);
        let step = self.step_of_notches(settings) + pinch;
        self.notches = 0.0;
        self.goal = bounded(self.goal - step, settings.closest().ln(), settings.furthest().ln());
        // The wheel has no slack to wind back.
        if step < 0.0 {
            self.goal =
                self.goal.min((needs.most.max(1.0) / of_volumes).ln().max(self.goal + step));
        }
        if pinch != 0.0 {
            self.shown += self.goal - before;
        }
        let resting = self.resting_zoom(of_volumes, needs.most.max(1.0));
        self.shown = Damping::new(half_life, real_dt).approach(self.shown, resting);
        self.is_easing = self.shown != resting;

        // The bounds limit only a zoom out from the tuned view. If they are smaller than that, they centre it.
        let most = needs.most.max(1.0).min(settings.furthest().max(self.shown.exp() * of_volumes));
        let eased =
            self.limit.map_or(most, |last| Damping::new(half_life, dt).approach(last, most));
        self.limit = Some(eased).filter(|_| needs.most.is_finite() || eased != most);
        let requested = (self.shown.exp() * of_volumes).min(eased);
        let beyond =
            |zoom: f32| (zoom.min(settings.furthest()).min(eased) / requested).max(1.0).ln();
        let step = beyond(needs.wanted) - std::mem::replace(&mut self.extra, beyond(needs.wanted));
        self.lag = settle(Damping::new(half_life, dt).lag_after(self.lag, step))
            .min(self.extra - beyond(needs.least));
        requested * (self.extra - self.lag).exp()
    }
}
