//! Aim recoil: the turn that shots give the aim, and the recovery from it.

use crate::camera::prelude::*;
use crate::math::rng::SeededRng;
use crate::settings::look::RecoilSettings;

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
        (self.burst.kicked, self.burst.rising) = Default::default();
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
