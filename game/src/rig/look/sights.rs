//! What guns' sights do to the view that carries them.

use crate::motion::blend::{lerp, Fade};
use crate::seam::NodeHandle;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sights {
    pub fov_factor: f32,
    pub sensitivity: f32,
}

impl Default for Sights {
    fn default() -> Self {
        Self { fov_factor: 1.0, sensitivity: 1.0 }
    }
}

impl Sights {
    /// With the sights this far up, from 0 to 1.
    pub fn raised(self, share: f32) -> Self {
        let [fov_factor, sensitivity] =
            [self.fov_factor, self.sensitivity].map(|full| lerp(1.0, full, share));
        Self { fov_factor, sensitivity }
    }

    fn strength(self) -> f32 {
        (1.0 - self.fov_factor).abs() + (1.0 - self.sensitivity).abs() * 1e-3
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Offer {
    pub gun: NodeHandle,
    pub sights: Sights,
    /// Seconds that the gun takes to lower them.
    pub duration: f32,
}

/// The strongest sights count. Those of a gun that goes are lowered as it would have done.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sighting {
    next: Offer,
    last: Offer,
    is_renewed: bool,
    abandoned: (Offer, Fade),
}

impl Sighting {
    /// For this tick.
    pub fn offer(&mut self, offer: Offer) {
        self.is_renewed |= offer.gun == self.last.gun;
        if offer.sights.strength() > self.next.sights.strength() {
            self.next = offer;
        }
    }

    pub fn advance(&mut self, dt: f32) -> Sights {
        let last = std::mem::replace(&mut self.last, std::mem::take(&mut self.next));
        let (left, fade) = &mut self.abandoned;
        let is_gone = !std::mem::take(&mut self.is_renewed);
        if is_gone && last.sights.strength() > left.sights.raised(fade.weight()).strength() {
            (*left, *fade) = (last, Fade::FULL);
        }
        let left = left.sights.raised(fade.advance(false, left.duration, dt));
        if left.strength() > self.last.sights.strength() {
            left
        } else {
            self.last.sights
        }
    }
}
