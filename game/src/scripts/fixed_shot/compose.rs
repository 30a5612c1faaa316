//! Turns a shot by a dead zone and a hard edge.

use crate::motion::blend::{share_between, slerp};
use crate::motion::damp::trail_outside;
use crate::motion::{angles, Quat, Vec2, Vec3};
use crate::settings::framing::ComposeSettings;

/// Sines of the angle from the vertical. Inside the first, no level view can hold a subject aside.
const NEAR_POLE: (f32, f32) = (0.1, 0.4);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Compose {
    view: Option<Quat>,
    /// Radians from the anchor to the subject, right and up.
    lag: Vec2,
}

impl Compose {
    /// `facing` has the subject in the middle, and `slopes` are from there to the picture's edges.
    pub fn advance(
        &mut self,
        settings: &ComposeSettings,
        facing: Quat,
        slopes: Vec2,
        dt: f32,
    ) -> Quat {
        // Against the last view, so that it stays quite still for a subject in the dead zone.
        let seen = self.view.map(|view| view.inverse() * facing * Vec3::z());
        let seen = seen.map(|way| Vec2::new((-way.x).atan2(way.z), way.y.atan2(way.z.abs())));
        let (zones, half_lives) = (settings.zones(), settings.half_lives());
        let place = Vec2::from_fn(|axis, _| {
            let angle = |place: f32| (place * slopes[axis]).atan();
            let (anchor, dead) = (zones.anchor[axis], zones.dead[axis]);
            let off_anchor = |radians: f32| radians - angle(anchor);
            let off = |place: f32| off_anchor(angle(place));
            let lag = trail_outside(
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
    let way = facing * Vec3::z();
    let ahead = (1.0 - local.x * local.x - way.y * way.y).max(0.0).sqrt();
    let yaw = way.x.atan2(way.z) - local.x.atan2(ahead);
    let pitch = local.y.atan2(local.z) - way.y.atan2(ahead);
    let level = angles::rotation(Vec2::new(yaw, pitch).map(f32::to_degrees));
    let tipped = facing * Quat::rotation_between(&local, &Vec3::z()).unwrap_or_default();
    slerp(tipped, level, share_between(NEAR_POLE.0, NEAR_POLE.1, ahead))
}
