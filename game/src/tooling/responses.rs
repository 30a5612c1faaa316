//! The numbers behind the editor's plots.

use crate::camera::{look::recoil::Recoil, look::spray::Spray};
use crate::math::{rng::SeededRng, Vec2};
use crate::scripts::{effects::gun::kick::GunKick, effects::shake::sources::ShakeSources};
use crate::settings::{gun::GunTuning, look::RecoilSettings, shake::ShakeTuning};

/// One shot's push in metres and turn in degrees, at each step of `dt`.
pub fn gun_response(tuning: &GunTuning, dt: f32) -> impl Iterator<Item = (f32, f32)> + '_ {
    let mut kick = GunKick::default();
    kick.fire(tuning, 0.0, &mut SeededRng::default(), 0);
    std::iter::repeat_with(move || {
        let shown = (kick.push.shown.norm(), kick.turn.shown.norm());
        kick.advance(tuning, dt);
        shown
    })
}

/// The turn in degrees of the largest tuned kick, at each step of `dt`.
pub fn shake_response(tuning: &ShakeTuning, dt: f32) -> impl Iterator<Item = f32> + '_ {
    let mut sources = ShakeSources::default();
    sources.kick(tuning, tuning.kick.min().abs().sup(&tuning.kick.max().abs()));
    std::iter::once(0.0)
        .chain(std::iter::repeat_with(move || sources.advance(tuning, false, 0, dt).turn.norm()))
}

/// Where each shot of an unbroken burst goes, as yaw and pitch from the first.
pub fn spray(settings: &RecoilSettings) -> impl Iterator<Item = Vec2> + '_ {
    let (mut recoil, mut spray) = (Recoil::default(), Spray::default());
    std::iter::successors(Some(Vec2::zeros()), move |aim| {
        recoil.shoot(spray.shoot(settings), settings, 0);
        Some(aim + recoil.take_pending())
    })
}

/// From full trauma: what is left of it, and the turn in degrees, at each step of `dt`.
pub fn trauma_response(tuning: &ShakeTuning, dt: f32) -> impl Iterator<Item = (f32, f32)> + '_ {
    let mut sources = ShakeSources::default();
    sources.trauma = 1.0;
    std::iter::repeat_with(move || {
        (sources.trauma, sources.advance(tuning, false, 0, dt).turn.norm())
    })
}
