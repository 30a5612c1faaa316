//! A blend's duration and easing.

use super::settings::{BlendSettings, Easing};
use crate::prelude::*;
use fyrox::core::math::curve::Curve;

/// A curve is kept as this many straight pieces, so that a blend needs no allocation.
const PIECES: usize = 64;
/// A custom curve may overshoot each end of the blend by this fraction.
const OVERSHOOT: f32 = 0.5;

#[derive(Clone, Copy, Debug)]
pub(crate) struct BlendCurve {
    pub duration: f32,
    easing: Easing,
    samples: [f32; PIECES + 1],
}

impl BlendCurve {
    pub fn new(seconds: f32, easing: Easing, curve: &Curve) -> Self {
        let samples = std::array::from_fn(|index| {
            let time = index as f32 / PIECES as f32;
            let is_used = easing == Easing::Curve && !curve.is_empty();
            if is_used {
                curve.value_at(time).within(time, -OVERSHOOT, 1.0 + OVERSHOOT)
            } else {
                time
            }
        });
        Self { duration: 0.0, easing, samples }.over(seconds)
    }

    pub fn over(self, seconds: f32) -> Self {
        Self { duration: seconds.within(0.0, 0.0, 600.0), ..self }
    }

    /// The blend's weight at a normalised `time`, which must be below 1.
    pub fn ease(&self, time: f32) -> f32 {
        match self.easing {
            Easing::InOut => smoothstep(time),
            Easing::In => time * time,
            Easing::Out => time * (2.0 - time),
            Easing::Linear => time,
            Easing::Curve => {
                let piece = (time * PIECES as f32) as usize;
                let within = (time * PIECES as f32).fract();
                lerp(self.samples[piece], self.samples[piece + 1], within)
            }
        }
    }
}

impl BlendSettings {
    pub(crate) fn to_curve(&self) -> Option<BlendCurve> {
        self.enabled.then(|| BlendCurve::new(self.duration(), *self.easing, &self.curve))
    }
}
