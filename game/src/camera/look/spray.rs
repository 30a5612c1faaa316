//! A gun's place in its spray pattern.

use crate::camera::prelude::*;
use crate::settings::look::{PatternEnd, RecoilSettings, RecoilStep, MAX_PATTERN_STEPS};
use fyrox::fxhash::FxHasher64;
use std::hash::Hasher;

/// Keeps a shot that comes exactly at a deadline on one side of it, at any tick rate.
const TIME_SLACK: f32 = 1e-4;

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct Spray {
    shots: u32,
    since_shot: f32,
    /// A hash of the pattern. A different pattern restarts from its first step.
    pattern: u64,
}

impl Spray {
    /// The next shot's place in its burst. The first is 0.
    pub fn next_shot(&self, settings: &RecoilSettings) -> u32 {
        let is_soon = self.since_shot <= settings.reset_time() + TIME_SLACK;
        if is_soon && hash(steps(settings)) == self.pattern {
            self.shots
        } else {
            0
        }
    }

    /// The turn of the next shot.
    pub fn shoot(&mut self, settings: &RecoilSettings) -> Vec2 {
        let (steps, shot) = (steps(settings), self.next_shot(settings));
        *self = Self { shots: shot.wrapping_add(1), since_shot: 0.0, pattern: hash(steps) };

        let step = steps.get(shot as usize).or_else(|| match *settings.pattern_end {
            PatternEnd::RepeatLast => steps.last(),
            PatternEnd::Loop => steps.get((shot as usize).checked_rem(steps.len())?),
            PatternEnd::Stop => None,
        });
        step.map_or_else(Vec2::zeros, |step| {
            Vec2::new(step.yaw, step.pitch).map(|turn| bounded(turn, -90.0, 90.0))
        })
    }

    pub fn wait(&mut self, dt: f32) {
        self.since_shot += dt;
    }
}

fn steps(settings: &RecoilSettings) -> &[RecoilStep] {
    &settings.pattern[..settings.pattern.len().min(MAX_PATTERN_STEPS)]
}

fn hash(steps: &[RecoilStep]) -> u64 {
    let mut hasher = FxHasher64::default();
    for turn in steps.iter().flat_map(|step| [step.yaw, step.pitch]) {
        hasher.write_u32(turn.to_bits());
    }
    hasher.finish()
}
