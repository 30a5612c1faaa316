//! How long a blend takes and how it eases, and whose word counts on that.

use crate::motion::blend::{lerp, smoothstep};
use crate::rig::roles::Rig;
use crate::seam::{role, NodeHandle};
use crate::settings::blend::{BlendRule, Easing};
use crate::settings::{director::DirectorTuning, Ranged};
use fyrox::core::math::curve::Curve;
use fyrox::scene::graph::Graph;

/// A curve is kept as this many straight pieces, so that a blend needs no allocation.
const PIECES: usize = 64;
/// A curve may overshoot each end by this share of the way.
const OVERSHOOT: f32 = 0.5;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    pub duration: f32,
    easing: Easing,
    curve: [f32; PIECES + 1],
}

impl Pace {
    pub fn new(seconds: f32, easing: Easing, curve: &Curve) -> Self {
        let curve = std::array::from_fn(|index| {
            let time = index as f32 / PIECES as f32;
            let is_used = easing == Easing::Curve && !curve.is_empty();
            if is_used {
                curve.value_at(time).within(time, -OVERSHOOT, 1.0 + OVERSHOOT)
            } else {
                time
            }
        });
        Self { duration: 0.0, easing, curve }.over(seconds)
    }

    pub fn over(self, seconds: f32) -> Self {
        Self { duration: seconds.within(0.0, 0.0, 600.0), ..self }
    }

    pub fn of(tuning: &DirectorTuning) -> Self {
        Self::new(tuning.duration(), *tuning.easing, &tuning.curve)
    }

    /// A rule for the pair, else one for the new rig, else that rig's own, else any rule that fits.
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
        let own = || {
            let own = Some(role::get::<dyn Rig>(graph, to)?.blend()).filter(|own| *own.enabled)?;
            Some(Self::new(own.duration(), *own.easing, &own.curve))
        };
        let any = NodeHandle::NONE;
        (rule(from, to).or_else(|| rule(any, to)).or_else(own))
            .or_else(|| rule(from, any))
            .or_else(|| rule(any, any))
    }

    /// The share of the way that is made, at a share of the time below 1.
    pub fn ease(&self, time: f32) -> f32 {
        match self.easing {
            Easing::InOut => smoothstep(time),
            Easing::In => time * time,
            Easing::Out => time * (2.0 - time),
            Easing::Linear => time,
            Easing::Curve => {
                let (piece, within) =
                    ((time * PIECES as f32) as usize, (time * PIECES as f32).fract());
                lerp(self.curve[piece], self.curve[piece + 1], within)
            }
        }
    }
}
