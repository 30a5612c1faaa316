//! Rotates a shot to keep its subject in the dead zone and the soft zone, as Cinemachine's rotation
//! composer does.

use crate::math::easing::{inverse_lerp, slerp};
use crate::math::{angles, damping::lag_with_dead_zone, Quat, Vec2, Vec3};
use crate::settings::framing::ComposeSettings;

/// Sines of the angle from the vertical. Inside the first, no level view can keep a subject off
/// centre.
const NEAR_POLE: (f32, f32) = (0.1, 0.4);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Composer {
    view: Option<Quat>,
    /// Radians from the anchor to the subject, right and up.
    lag: Vec2,
}

impl Composer {
    /// `facing` is the rotation that centres the subject. `slopes` are the tangents of the half
    /// field of view.
    pub fn advance(
        &mut self,
        settings: &ComposeSettings,
        facing: Quat,
        slopes: Vec2,
        dt: f32,
    ) -> Quat {
        // Measured against the last view, so that it stays perfectly still for a subject in the
        // dead zone.
        let seen = self.view.map(|view| view.inverse() * facing * Vec3::z());
        let seen = seen.map(|direction| {
            Vec2::new((-direction.x).atan2(direction.z), direction.y.atan2(direction.z.abs()))
        });
        let (zones, half_lives) = (settings.screen_zones(), settings.half_lives());
        let place = Vec2::from_fn(|axis, _| {
            let angle = |place: f32| (place * slopes[axis]).atan();
            let (anchor, dead) = (zones.anchor[axis], zones.dead[axis]);
            let off_anchor = |radians: f32| radians - angle(anchor);
            let off = |place: f32| off_anchor(angle(place));
            let lag = lag_with_dead_zone(
                self.lag[axis],
                seen.map_or(0.0, |seen| off_anchor(seen[axis]) - self.lag[axis]),
                (off(anchor - dead), off(anchor + dead)),
                half_lives[axis],
                dt,
            );
            self.lag[axis] = lag.max(off(zones.low[axis])).min(off(zones.high[axis]));
            (angle(anchor) + self.lag[axis]).tan()
        });
        *self.view.insert(with_subject_at(facing, Vec3::new(-place.x, place.y, 1.0).normalize()))
    }
}

/// The view that sees the subject along `local`, with a level horizon where there can be one.
fn with_subject_at(facing: Quat, local: Vec3) -> Quat {
    let direction = facing * Vec3::z();
    let ahead = (1.0 - local.x * local.x - direction.y * direction.y).max(0.0).sqrt();
    let yaw = direction.x.atan2(direction.z) - local.x.atan2(ahead);
    let pitch = local.y.atan2(local.z) - direction.y.atan2(ahead);
    let level = angles::rotation(Vec2::new(yaw, pitch).map(f32::to_degrees));
    let tipped = facing * Quat::rotation_between(&local, &Vec3::z()).unwrap_or_default();
    slerp(tipped, level, inverse_lerp(NEAR_POLE.0, NEAR_POLE.1, ahead))
}
