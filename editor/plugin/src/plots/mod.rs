//! Kicks, trauma and the spray pattern, from the library's own motion code.

pub(crate) mod chart;

use fyrox::core::algebra::Vector2;
use fyrox_camera_rig::{tooling, tuning::RecoilSettings, PresetTuning};

const KICK_SECONDS: f32 = 0.8;
const SAMPLES: usize = 240;
/// Shots shown past the pattern's end.
const EXTRA_SHOTS: usize = 6;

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
    let dt = KICK_SECONDS / SAMPLES as f32;
    match tuning {
        PresetTuning::Gun(gun) => {
            let shot = || tooling::gun_response(gun, dt);
            let turn =
                over_time("Turn", "degrees, after one shot", dt, shot().map(|(_, turn)| turn));
            let push = over_time(
                "Push",
                "centimetres, after one shot",
                dt,
                shot().map(|(push, _)| push * 100.0),
            );
            [turn, push].into_iter().chain(spray(&gun.recoil)).collect()
        }
        PresetTuning::Shake(shake) => {
            // `max` takes NaN to the least, where `clamp` would keep it.
            let slow = 1.2 * 60f32.min(shake.trauma.duration.max(0.01)) / SAMPLES as f32;
            let rumble = || tooling::trauma_response(shake, slow);
            vec![
                over_time(
                    "Kick",
                    "degrees, after the largest kick",
                    dt,
                    tooling::shake_response(shake, dt),
                ),
                over_time(
                    "Trauma",
                    "trauma that is left, from 1",
                    slow,
                    rumble().map(|(trauma, _)| trauma),
                ),
                over_time(
                    "Rumble",
                    "degrees, from full trauma",
                    slow,
                    rumble().map(|(_, turn)| turn),
                ),
            ]
        }
        _ => Vec::new(),
    }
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
