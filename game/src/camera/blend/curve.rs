//! A blend's duration and easing, and how a director chooses them for a pair of rigs.

use crate::camera::prelude::*;
use crate::math::easing::smoothstep;
use crate::settings::blend::{BlendRule, Easing};
use crate::settings::{director::DirectorTuning, Ranged};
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

    pub fn of(tuning: &DirectorTuning) -> Self {
        Self::new(tuning.duration(), *tuning.easing, &tuning.curve)
    }

    /// Chooses the blend from one rig to another: a rule for the pair, else a rule for the new rig,
    /// else that rig's own `blend` settings, else any rule that fits. `None` leaves it to the
    /// director's tuning.
    pub fn between(
        graph: &Graph,
        rules: &[BlendRule],
        from: NodeHandle,
        to: NodeHandle,
    ) -> Option<Self> {
        let rule = |from: NodeHandle, to: NodeHandle| {
            let rule = rules.iter().find(|rule| (rule.from, rule.to) == (from, to))?;
            Some(Self::new(rule.duration, rule.easing, &rule.curve))
        };
        let rigs_own = || {
            let rigs_own =
                Some(wiring::rig_info(graph, to)?.blend).filter(|rigs_own| *rigs_own.enabled)?;
            Some(Self::new(rigs_own.duration(), *rigs_own.easing, &rigs_own.curve))
        };
        let any = NodeHandle::NONE;
        (rule(from, to).or_else(|| rule(any, to)).or_else(rigs_own))
            .or_else(|| rule(from, any))
            .or_else(|| rule(any, any))
    }

    /// The blend's weight at a normalised `time`, which must be below 1.
    pub fn ease(&self, time: f32) -> f32 {
        match self.easing {
            Easing::InOut => smoothstep(time),
            Easing::In => time * time,
            Easing::Out => time * (2.0 - time),
            Easing::Linear => time,
            Easing::Curve => {
                let (piece, within) =
                    ((time * PIECES as f32) as usize, (time * PIECES as f32).fract());
                lerp(self.samples[piece], self.samples[piece + 1], within)
            }
        }
    }
}
