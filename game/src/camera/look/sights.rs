//! The zoom and the slower look that aiming down a gun's sights gives a rig.

use crate::camera::prelude::*;

#[derive(Clone, Copy, Debug)]
pub(crate) struct SightsEffect {
    pub fov_factor: f32,
    pub sensitivity: f32,
    /// How far the sights are up, from 0 to 1.
    pub weight: f32,
}

impl Default for SightsEffect {
    fn default() -> Self {
        Self { fov_factor: 1.0, sensitivity: 1.0, weight: 0.0 }
    }
}

impl SightsEffect {
    /// With the sights this far up, from 0 to 1.
    pub fn raised(self, fraction: f32) -> Self {
        let [fov_factor, sensitivity] =
            [self.fov_factor, self.sensitivity].map(|full| lerp(1.0, full, fraction));
        Self { fov_factor, sensitivity, weight: self.weight * fraction }
    }

    fn strength(self) -> f32 {
        (1.0 - self.fov_factor).abs() + (1.0 - self.sensitivity).abs() * 1e-3 + self.weight * 1e-6
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SightsRequest {
    pub gun: NodeHandle,
    pub sights: SightsEffect,
    /// Seconds that the gun takes to lower them.
    pub duration: f32,
}

/// Of several guns, the strongest zoom applies. If that gun is removed, its zoom fades out over its
/// usual time.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SightsBlender {
    next: SightsRequest,
    last: SightsRequest,
    is_renewed: bool,
    abandoned: (SightsRequest, EasedWeight),
}

impl SightsBlender {
    /// A gun calls this in each tick.
    pub fn request(&mut self, request: SightsRequest) {
        self.is_renewed |= request.gun == self.last.gun;
        if request.sights.strength() > self.next.sights.strength() {
            self.next = request;
        }
    }

    pub fn advance(&mut self, dt: f32) -> SightsEffect {
        let last = std::mem::replace(&mut self.last, std::mem::take(&mut self.next));
        let (left, fade) = &mut self.abandoned;
        let is_gone = !std::mem::take(&mut self.is_renewed);
        if is_gone && last.sights.strength() > left.sights.raised(fade.weight()).strength() {
            (*left, *fade) = (last, EasedWeight::FULL);
        }
        let left = left.sights.raised(fade.advance(false, left.duration, dt));
        if left.strength() > self.last.sights.strength() {
            left
        } else {
            self.last.sights
        }
    }
}
