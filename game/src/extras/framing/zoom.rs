//! A framing camera's zoom: what the player asks for, or wider to fit a group.

use super::settings::RangeSettings;
use crate::prelude::*;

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
            self.goal = factor.clamp(1e-3, 1e3).ln();
            self.notches = 0.0;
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
        time: TickTime,
    ) -> f32 {
        let half_life = if is_snap { 0.0 } else { settings.half_life() };
        // The bounds limit only a zoom out from the tuned view. If they are smaller than that, they
        // centre it.
        let room = needs.most.max(1.0);
        self.take_input(settings, room / of_volumes);
        let resting = self.resting_zoom(of_volumes, room);
        self.shown = Damping::new(half_life, time.real_dt).approach(self.shown, resting);
        self.is_easing = self.shown != resting;

        let damping = Damping::new(half_life, time.dt);
        let asked = self.shown.exp() * of_volumes;
        let most = room.min(settings.furthest().max(asked));
        let limit = self.limit.map_or(most, |last| damping.approach(last, most));
        let is_limited = needs.most.is_finite() || limit != most;
        self.limit = is_limited.then_some(limit);
        self.widen_for_group(asked.min(limit), needs, settings.furthest().min(limit), damping)
    }

    /// Moves the goal by the wheel and by a pinch. `room` is the zoom that fills the bounds.
    fn take_input(&mut self, settings: &RangeSettings, room: f32) {
        let before = self.goal;
        let step = self.step_of_notches(settings) + self.pinch;
        self.goal = bounded(before - step, settings.closest().ln(), settings.furthest().ln());
        // The wheel has no slack to wind back.
        if step < 0.0 {
            self.goal = self.goal.min(room.ln().max(self.goal + step));
        }
        if self.pinch != 0.0 {
            self.shown += self.goal - before;
        }
        self.notches = 0.0;
        self.pinch = 0.0;
    }

    /// Zooms out from `zoom` as far as the group needs, up to `widest`. Damping never lets it lose one.
    fn widen_for_group(
        &mut self,
        zoom: f32,
        needs: GroupZoom,
        widest: f32,
        damping: Damping,
    ) -> f32 {
        let extra_for = |needed: f32| (needed.min(widest) / zoom).max(1.0).ln();
        let extra = extra_for(needs.wanted);
        let lag = settle(damping.lag_after(self.lag, extra - self.extra));
        self.lag = lag.min(extra - extra_for(needs.least));
        self.extra = extra;
        zoom * (extra - self.lag).exp()
    }
}
