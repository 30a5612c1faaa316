//! How much a framing camera takes in: what the player asks for, or more to hold a group.

use crate::motion::damp::{settle, Damp};
use crate::motion::{bounded, picture::Frustum, Vec2, Vec3};
use crate::settings::framing::RangeSettings;
use fyrox::core::visitor::prelude::*;

/// Zooms are kept as logarithms, so that each notch looks alike.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct Zoom {
    goal: f32,
    #[visit(skip)]
    pub notches: f32,
    #[visit(skip)]
    shown: f32,
    /// What the group adds to that, and how far the picture is behind.
    #[visit(skip)]
    extra: f32,
    #[visit(skip)]
    lag: f32,
}

/// The zooms at which a group fills its share of the picture, and at which it only just fits.
#[derive(Clone, Copy)]
pub(super) struct Needs {
    pub wanted: f32,
    pub least: f32,
}

impl Zoom {
    /// Gives a multiple of the tuned distance or size. `of_volumes` is one too.
    pub fn advance(
        &mut self,
        settings: &RangeSettings,
        of_volumes: f32,
        needs: Needs,
        is_snap: bool,
        now: (f32, f32),
    ) -> f32 {
        let ((dt, real_dt), half_life) = (now, settings.half_life() * f32::from(!is_snap));
        let step = std::mem::take(&mut self.notches) * settings.step().ln_1p();
        self.goal = bounded(self.goal - step, settings.closest().ln(), settings.furthest().ln());
        self.shown = Damp::new(half_life, real_dt).chase(self.shown, self.goal);

        let own = self.shown.exp() * of_volumes;
        let beyond = |zoom: f32| (zoom.min(settings.furthest()) / own).max(1.0).ln();
        let step = beyond(needs.wanted) - std::mem::replace(&mut self.extra, beyond(needs.wanted));
        self.lag = settle(Damp::new(half_life, dt).trail(self.lag, step))
            .min(self.extra - beyond(needs.least));
        own * (self.extra - self.lag).exp()
    }
}

/// The zoom at which a ball is within `room` of the middle of the picture. Its place is in the
/// view's axes, from the point that is at `distance`.
pub(super) fn to_hold(
    place: Vec3,
    radius: f32,
    room: Vec2,
    frustum: Frustum,
    distance: f32,
) -> f32 {
    let room = room.component_mul(&Vec2::new(frustum.aspect, 1.0)).map(|side| side.max(1e-3));
    let zoom = |aside: f32, room: f32| {
        if frustum.slope == 0.0 {
            return (aside.abs() + radius) / (room * frustum.size);
        }
        let slope = room * frustum.slope;
        ((aside.abs() + radius * slope.hypot(1.0)) / slope - place.z) / distance
    };
    place.xy().zip_map(&room, zoom).max()
}
