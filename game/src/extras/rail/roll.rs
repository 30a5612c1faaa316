//! Which way is up for a rider on a spline.
//!
//! A level horizon would flip where the spline is vertical. So up is carried along by parallel
//! transport, and is rolled towards level at a limited rate where the spline is not steep.

use crate::prelude::*;

/// Sines of the angle from the vertical, between which levelling sets in.
const STEEP: (f32, f32) = (0.2, 0.45);
/// The fastest roll: radians for each radian that the spline turns, plus radians for each metre.
const ROLL_RATE: (f32, f32) = (2.0, 0.15);
/// Radians for each metre. An upside-down rider stays so while the spline curves up this sharply.
const LOOPING: f32 = 0.002;
/// The cosine of the largest roll that is only an error of interpolation.
const LEVEL: f32 = 0.9998;

fn level_up(direction: Vec3) -> Vec3 {
    angles::rotation(angles::of_direction(direction)) * Vec3::y()
}

/// Fills `ups` with a unit vector for each of the `samples`. Directions are taken over at least
/// `window` metres each way.
pub(super) fn find_ups(samples: &[Vec3], is_closed: bool, window: f32, ups: &mut Vec<Vec3>) {
    let direction = |index: usize| {
        let here = &samples[index];
        let is_far = |other: &&Vec3| (*other - here).norm() >= window;
        let ahead = samples[index..].iter().find(is_far);
        let behind = samples[..index].iter().rfind(is_far);
        (ahead.unwrap_or(here) - behind.unwrap_or(here)).try_normalize(1e-9).unwrap_or(Vec3::z())
    };
    // A vertical start takes its heading from the first part that has one.
    let heading =
        (0..samples.len()).map(direction).find(|it| it.xz().norm() > STEEP.0).unwrap_or(Vec3::z());
    let mut frame = angles::rotation(angles::of_direction(heading));
    // A closed spline's second lap starts as its first ended, so that the ends meet.
    for _ in 0..=u8::from(is_closed) {
        ups.clear();
        for index in 0..samples.len() {
            let metres = (samples[index] - samples[index.saturating_sub(1)]).norm();
            frame = carry(frame, direction(index), metres);
            ups.push(frame * Vec3::y());
        }
    }
}

/// Turns a rider's frame to a new direction, over some metres.
fn carry(frame: Quat, direction: Vec3, metres: f32) -> Quat {
    let turn = direction - frame * Vec3::z();
    let carried =
        Quat::rotation_between(&(frame * Vec3::z()), &direction).unwrap_or_default() * frame;
    let up = project_on_plane(carried * Vec3::y(), direction)
        .try_normalize(1e-3)
        .unwrap_or_else(|| level_up(direction));
    let level = level_up(direction);
    let is_looping = up.dot(&level) < 0.0 && turn.dot(&up).abs() >= LOOPING * metres;
    let goal = if is_looping { -level } else { level };
    let roll = up.cross(&goal).dot(&direction).atan2(up.dot(&goal));
    let most = (ROLL_RATE.0 * turn.norm() + ROLL_RATE.1 * metres)
        * inverse_lerp(STEEP.0, STEEP.1, direction.xz().norm());
    Quat::from_scaled_axis(direction * roll.max(-most).min(most))
        * Quat::face_towards(&direction, &up)
}

/// The rotation that faces a unit direction, with its top as near to `up` as it can be.
pub(super) fn facing(direction: Vec3, up: Vec3) -> Quat {
    let rolled = project_on_plane(up, direction)
        .try_normalize(1e-3)
        .filter(|up| up.dot(&level_up(direction)) < LEVEL);
    rolled.map_or_else(
        || angles::rotation(angles::of_direction(direction)),
        |up| Quat::face_towards(&direction, &up),
    )
}
