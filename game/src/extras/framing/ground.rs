//! The height of the ground that a panned view rides on.

use super::follow::FramingSetup;
use crate::prelude::*;

/// In distances of the camera: a hole or a spire that is narrower than twice this is passed over.
const BRIDGE: f32 = 0.15;
/// The fraction of its usual height that the eye keeps above the ground that is under it.
const LEAST_HEIGHT: f32 = 0.25;

/// How far a focus must rise to be on the ground. It is 0 over the void.
pub(super) fn rise_to_ground(focus: Vec3, setup: &FramingSetup, ground: &Probe) -> f32 {
    let up = -setup.normal();
    let reach = setup.reach();
    let height_at = |point: Vec3| {
        let hit = ground.ray(point + up * reach, -up, 2.0 * reach)?;
        Some((hit.point - focus).dot(&up))
    };
    let Some(mut rise) = height_at(focus) else { return 0.0 };

    // A slope lies between the ground on either side of it, and a hill or a valley nearly so.
    let span = setup.distance * BRIDGE;
    for axis in [Vec3::x(), Vec3::y()] {
        let step = setup.axes * axis * span;
        let Some((a, b)) = height_at(focus - step).zip(height_at(focus + step)) else { continue };
        let between = rise.clamp(a.min(b), a.max(b));
        if (between - rise).abs() > span {
            rise = between;
        }
    }

    // In a wide pit, the eye may still be over the rim.
    let eye = setup.onto(focus).position;
    let eye_height = (eye - focus).dot(&up);
    let under_eye = height_at(eye - up * eye_height).filter(|_| up.y > 0.99);
    under_eye.map_or(rise, |ground| rise.max(ground - eye_height * (1.0 - LEAST_HEIGHT)))
}
