//! Aim recoil: a gun's place in its spray pattern, the turn that shots give the aim, and the
//! recovery from it.

use super::settings::{PatternEnd, RecoilSettings, RecoilStep, MAX_PATTERN_STEPS};
use crate::{math::random::SeededRng, prelude::*};
use fyrox::fxhash::FxHasher64;
use std::hash::Hasher;

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct Recoil {
    #[visit(rename = "Dice")]
    rng: SeededRng,
    burst: Burst,
}

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
struct Burst {
    since_shot: f32,
    /// Fired, and not yet added to the aim.
    pending: Vec2,
    /// Added to the aim, and not yet shown.
    rising: Vec2,
    /// What recovery would take back if the player did nothing.
    kicked: Vec2,
    /// The player's own turning, since recovery last ran.
    pulled: Vec2,
    /// From the settings of the last shot.
    rise_half_life: f32,
    recovery: f32,
    delay: f32,
    half_life: f32,
    compensate: bool,
}

impl Recoil {
    /// `step` is the spray pattern's.
    pub fn shoot(&mut self, step: Vec2, settings: &RecoilSettings, seed: u32) {
        let Self { rng, burst } = self;
        let spread = Vec2::new(
            rng.within(seed, settings.spread_yaw()),
            rng.within(seed, settings.spread_pitch()),
        );
        *burst = Burst {
            since_shot: 0.0,
            pending: burst.pending + step + spread,
            rise_half_life: settings.rise_half_life(),
            recovery: settings.recovery(),
            delay: settings.recovery_delay(),
            half_life: settings.recovery_half_life(),
            compensate: *settings.compensate,
            ..*burst
        };
    }

    pub fn take_pending(&mut self) -> Vec2 {
        std::mem::take(&mut self.burst.pending)
    }

    /// Takes the kick that the pitch limits let through and the player's own turn, and returns the
    /// turn that recovery makes.
    pub fn advance(&mut self, kick: Vec2, pull: Vec2, dt: f32) -> Vec2 {
        let burst = &mut self.burst;
        burst.since_shot += dt;
        burst.kicked += kick * burst.recovery;
        burst.rising += kick;
        if burst.kicked == Vec2::zeros() && burst.rising == Vec2::zeros() {
            burst.pulled = Vec2::zeros();
            return Vec2::zeros();
        }
        burst.rising = (burst.rising * Damping::new(burst.rise_half_life, dt).keep).map(settle);
        if burst.compensate {
            burst.pulled += pull;
        }
        let recovering = (burst.since_shot - burst.delay).min(dt);
        if recovering <= 0.0 {
            return Vec2::zeros();
        }
        // What the player has pulled back against the kick is no longer for recovery to undo.
        let owed = burst.kicked.zip_map(&burst.pulled, |kicked, pulled| {
            (kicked + pulled).clamp(kicked.min(0.0), kicked.max(0.0))
        });
        burst.kicked = (owed * Damping::new(burst.half_life, recovering).keep).map(settle);
        burst.pulled = Vec2::zeros();
        burst.kicked - owed
    }

    pub fn not_yet_shown(&self) -> Vec2 {
        self.burst.rising
    }

    /// The aim was set outright, so there is nothing to return to.
    pub fn forget(&mut self) {
        self.burst.kicked = Vec2::zeros();
        self.burst.rising = Vec2::zeros();
    }

    /// Continues another look's burst, from as much of it as was shown.
    pub fn take_over(&mut self, other: &Self) {
        let Burst { kicked, rising, recovery, .. } = other.burst;
        self.burst =
            Burst { kicked: kicked - rising * recovery, rising: Vec2::zeros(), ..other.burst };
    }

    pub fn snap(&mut self) {
        self.burst.rising = Vec2::zeros();
    }
}

impl RecoilSettings {
    pub(crate) fn moves_the_aim(&self) -> bool {
        !self.pattern.is_empty() || self.spread_yaw() > 0.0 || self.spread_pitch() > 0.0
    }
}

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
        let steps = steps(settings);
        let shot = self.next_shot(settings);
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
