//! The zoom and the slower look that aiming down a gun's sights gives a rig.

use crate::prelude::*;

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

    /// The zoom decides, then the look speed, and then how far the sights are up.
    fn is_stronger_than(self, other: Self) -> bool {
        let strength =
            |it: Self| [(1.0 - it.fov_factor).abs(), (1.0 - it.sensitivity).abs(), it.weight];
        strength(self) > strength(other)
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
    /// The strongest request of this tick so far, and that of the last.
    strongest: SightsRequest,
    last: SightsRequest,
    /// Whether the gun of `last` has asked again in this tick.
    is_renewed: bool,
    /// The request of a gun that is gone, and how much of it is left.
    abandoned: SightsRequest,
    abandoned_weight: EasedWeight,
}

impl SightsBlender {
    /// A gun calls this in each tick.
    pub fn request(&mut self, request: SightsRequest) {
        if request.gun == self.last.gun {
            self.is_renewed = true;
        }
        if request.sights.is_stronger_than(self.strongest.sights) {
            self.strongest = request;
        }
    }

    pub fn advance(&mut self, dt: f32) -> SightsEffect {
        if !self.is_renewed && self.last.sights.is_stronger_than(self.fading()) {
            self.abandoned = self.last;
            self.abandoned_weight = EasedWeight::FULL;
        }
        self.abandoned_weight.advance(false, self.abandoned.duration, dt);
        self.last = self.strongest;
        self.strongest = SightsRequest::default();
        self.is_renewed = false;
        if self.fading().is_stronger_than(self.last.sights) {
            self.fading()
        } else {
            self.last.sights
        }
    }

    fn fading(&self) -> SightsEffect {
        self.abandoned.sights.raised(self.abandoned_weight.weight())
    }
}
