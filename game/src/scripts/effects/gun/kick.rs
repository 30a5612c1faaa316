//! A shot's push and turn.

use crate::math::{easing::lerp, kick_response::KickResponse, rng::SeededRng, Vec3};
use crate::settings::{gun::GunTuning, shake::Stacking};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GunKick {
    pub push: KickResponse,
    pub turn: KickResponse,
}

impl GunKick {
    /// `aimed` is how far the sights are up. Returns the shot's turn, in degrees.
    pub fn fire(&mut self, tuning: &GunTuning, aimed: f32, rng: &mut SeededRng, seed: u32) -> Vec3 {
        let GunTuning { kick, sights, .. } = tuning;
        let push = -Vec3::z() * kick.push() * lerp(1.0, sights.push_factor(), aimed);
        let turn =
            Vec3::new(-kick.rise(), rng.within(seed, kick.yaw()), rng.within(seed, kick.roll()));
        let turn = turn * lerp(1.0, sights.turn_factor(), aimed);
        let stack = match *kick.stacking {
            Stacking::Add => KickResponse::add,
            Stacking::Replace => KickResponse::replace,
        };
        stack(&mut self.push, push, kick.max_push());
        stack(&mut self.turn, turn, kick.max_angle());
        turn
    }

    pub fn advance(&mut self, GunTuning { kick, .. }: &GunTuning, dt: f32) {
        self.push.advance(kick.return_half_life(), kick.snap_half_life(), dt);
        self.turn.advance(kick.return_half_life(), kick.snap_half_life(), dt);
    }
}
