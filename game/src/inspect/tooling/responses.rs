//! The numbers behind the editor's plots.

use crate::gun::{carry::PoseWeights, kick::GunKick, kick::GunShot, settings::GunTuning};
use crate::shake::{settings::ShakeTuning, sources::ShakeSources};
use crate::view::look::{recoil::Recoil, recoil::Spray, settings::RecoilSettings};
use crate::{extras::impulse_source::ImpulseTuning, math::random::SeededRng, prelude::*};

/// A gun at each step of `dt`, as it fires some shots with `steps` between them.
fn firing(
    tuning: &GunTuning,
    shots: usize,
    steps: usize,
    dt: f32,
) -> impl Iterator<Item = GunKick> + '_ {
    let mut kick = GunKick::default();
    let mut rng = SeededRng::default();
    (0..).map(move |step: usize| {
        if step.is_multiple_of(steps) && step / steps < shots {
            kick.fire(tuning, GunShot { aimed: 0.0, starts_burst: step == 0 }, &mut rng, 0);
        }
        let shown = kick;
        kick.advance(tuning, 1.0, dt);
        shown
    })
}

/// The length of `value`, which is negative once it has swung past its rest.
fn signed(value: Vec3, first: &mut Vec3) -> f32 {
    *first = if *first == Vec3::zeros() { value } else { *first };
    value.norm().copysign(value.dot(first))
}

/// One shot's push in metres and turn in degrees, at each step of `dt`.
pub fn gun_response(tuning: &GunTuning, dt: f32) -> impl Iterator<Item = (f32, f32)> + '_ {
    let mut first = Vec3::zeros();
    firing(tuning, 1, 1, dt)
        .map(move |kick| (-kick.push.shown.z, signed(kick.turn.shown, &mut first)))
}

/// The metres that the muzzle has risen by, at each step of `dt`, in a burst with `steps` between its shots.
pub fn burst_response(
    tuning: &GunTuning,
    shots: usize,
    steps: usize,
    dt: f32,
) -> impl Iterator<Item = f32> + '_ {
    let muzzle = Vec3::z() * tuning.wall.length();
    firing(tuning, shots, steps, dt).map(move |kick| kick.pose(tuning.kick.pivot()).apply(muzzle).y)
}

/// The strength of a gamepad's small motor after one shot, at each step of `dt`.
pub fn gun_rumble(tuning: &GunTuning, dt: f32) -> impl Iterator<Item = f32> + '_ {
    firing(tuning, 1, 1, dt).map(|kick| kick.motors().y)
}

/// The degrees that a gun has turned by as it is lowered, at each step of `dt`.
pub fn lowering(tuning: &GunTuning, dt: f32) -> impl Iterator<Item = f32> + '_ {
    let mut poses = PoseWeights::default();
    poses.set(PoseWeights::LOWERED, 1.0);
    std::iter::once(0.0)
        .chain(std::iter::repeat_with(move || poses.advance(&tuning.poses, dt).1.norm()))
}

fn largest_kick(tuning: &ShakeTuning) -> ShakeSources {
    let mut sources = ShakeSources::default();
    sources.kick(tuning, tuning.kick.min().abs().sup(&tuning.kick.max().abs()));
    sources
}

/// The turn in degrees of the largest tuned kick, at each step of `dt`.
pub fn shake_response(tuning: &ShakeTuning, dt: f32) -> impl Iterator<Item = f32> + '_ {
    let mut sources = largest_kick(tuning);
    let mut first = Vec3::zeros();
    let next = move || signed(sources.advance(tuning, false, 0, dt).turn, &mut first);
    std::iter::once(0.0).chain(std::iter::repeat_with(next))
}

/// The strength of the harder of a gamepad's motors after that kick and full trauma, at each step of `dt`.
pub fn shake_rumble(tuning: &ShakeTuning, dt: f32) -> impl Iterator<Item = f32> + '_ {
    let mut sources = largest_kick(tuning);
    sources.trauma = 1.0;
    std::iter::repeat_with(move || {
        sources.advance(tuning, false, 0, dt);
        sources.motors(tuning).max()
    })
}

/// The trauma that an impulse gives at a distance, and the seconds that it takes to get there. `impact`
/// is the speed of the hit that set it off, if one did.
pub fn impulse_response(tuning: &ImpulseTuning, metres: f32, impact: Option<f32>) -> (f32, f32) {
    let fraction = impact.map_or(1.0, |speed| tuning.fraction_for_impact(speed));
    let impulse = tuning.impulse(Vec3::zeros(), fraction);
    (impulse.strength_at(Vec3::x() * metres), impulse.travel_time(metres))
}

/// Where each shot of an unbroken burst goes, as yaw and pitch from the first.
pub fn spray(settings: &RecoilSettings) -> impl Iterator<Item = Vec2> + '_ {
    let mut recoil = Recoil::default();
    let mut spray = Spray::default();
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
