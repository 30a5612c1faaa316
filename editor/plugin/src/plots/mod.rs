//! Kicks, trauma, impulses and the spray pattern, from the library's own motion code.

pub(crate) mod chart;

use fyrox::core::algebra::Vector2;
use fyrox_camera_rig::tuning::{GunTuning, ImpulseTuning, RecoilSettings, ShakeTuning};
use fyrox_camera_rig::{tooling, PresetTuning};

const KICK_SECONDS: f32 = 0.8;
const SAMPLES: usize = 240;
/// Shots shown past the pattern's end.
const EXTRA_SHOTS: usize = 6;
/// A burst has this many shots, with a tenth of a second between them.
const BURST_SHOTS: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Plot {
    pub name: &'static str,
    /// What is measured across, and what upwards.
    pub axes: [&'static str; 2],
    pub points: Vec<Vector2<f32>>,
    /// Whether each point is marked, and both axes have one scale.
    pub is_map: bool,
}

fn over_time(
    name: &'static str,
    up: &'static str,
    dt: f32,
    values: impl Iterator<Item = f32>,
) -> Plot {
    let points = values
        .take(SAMPLES + 1)
        .zip(0..)
        .map(|(value, step)| Vector2::new(step as f32 * dt, value));
    Plot { name, axes: ["seconds", up], points: points.collect(), is_map: false }
}

pub fn of(tuning: &PresetTuning) -> Vec<Plot> {
    let mut plots = match tuning {
        PresetTuning::Gun(gun) => of_gun(gun),
        PresetTuning::Shake(shake) => of_shake(shake),
        PresetTuning::Impulse(impulse) => of_impulse(impulse),
        _ => Vec::new(),
    };
    let is_switched_off = |plot: &Plot| plot.points.iter().all(|point| point.y == 0.0);
    plots.retain(|plot| !["Rumble", "Delay"].contains(&plot.name) || !is_switched_off(plot));
    plots
}

fn of_gun(gun: &GunTuning) -> Vec<Plot> {
    let dt = KICK_SECONDS / SAMPLES as f32;
    let shot = || tooling::gun_response(gun, dt);
    let burst = tooling::burst_response(gun, BURST_SHOTS, (0.1 / dt).round() as usize, dt);
    let plots = [
        over_time("Turn", "degrees, after one shot", dt, shot().map(|(_, turn)| turn)),
        over_time("Push", "centimetres, after one shot", dt, shot().map(|(push, _)| push * 100.0)),
        over_time("Burst", "centimetres that the muzzle rises", dt, burst.map(|rise| rise * 100.0)),
        over_time("Pose", "degrees, as it is lowered", dt, tooling::lowering(gun, dt)),
        over_time("Rumble", "a motor's strength, after one shot", dt, tooling::gun_rumble(gun, dt)),
    ];
    plots.into_iter().chain(spray(&gun.recoil)).collect()
}

fn of_shake(shake: &ShakeTuning) -> Vec<Plot> {
    let dt = KICK_SECONDS / SAMPLES as f32;
    // `max` takes NaN to the least, where `clamp` would keep it.
    let slow = 1.2 * 60f32.min(shake.trauma.duration.max(0.01)) / SAMPLES as f32;
    let trauma = || tooling::trauma_response(shake, slow);
    vec![
        over_time(
            "Kick",
            "degrees, after the largest kick",
            dt,
            tooling::shake_response(shake, dt),
        ),
        over_time("Trauma", "trauma that is left, from 1", slow, trauma().map(|(left, _)| left)),
        over_time("Noise", "degrees, from full trauma", slow, trauma().map(|(_, turn)| turn)),
        over_time(
            "Rumble",
            "a motor's strength, from a kick and full trauma",
            slow,
            tooling::shake_rumble(shake, slow),
        ),
    ]
}

fn of_impulse(impulse: &ImpulseTuning) -> Vec<Plot> {
    let plot = |name, axes: [&'static str; 2], end: f32, value: &dyn Fn(f32) -> f32| {
        let step = 1.2 * 1e4f32.min(end.max(0.01)) / SAMPLES as f32;
        let values = (0..).map(|index| value(index as f32 * step));
        Plot { axes, ..over_time(name, axes[1], step, values) }
    };
    let at = |metres: f32| tooling::impulse_response(impulse, metres, None);
    let of_hit = |speed: f32| tooling::impulse_response(impulse, 0.0, Some(speed)).0;
    let mut plots = vec![
        plot("Falloff", ["metres", "trauma"], *impulse.radius, &|metres| at(metres).0),
        plot("Delay", ["metres", "seconds until it is felt"], *impulse.radius, &|metres| {
            at(metres).1
        }),
    ];
    let axes = ["metres a second of the hit", "trauma at the centre"];
    plots.extend(impulse.on_collision.then(|| plot("Impact", axes, *impulse.full_impact, &of_hit)));
    plots
}

fn spray(recoil: &RecoilSettings) -> Option<Plot> {
    let shots = recoil.pattern.len().min(256) + EXTRA_SHOTS;
    // Positive yaw is left, and positive pitch is down.
    let points: Vec<Vector2<f32>> = tooling::spray(recoil).take(shots).map(|aim| -aim).collect();
    let axes = ["degrees right", "degrees up, for each shot of a burst"];
    points.iter().any(|point| point.norm() > 0.0).then_some(Plot {
        name: "Spray",
        axes,
        points,
        is_map: true,
    })
}
