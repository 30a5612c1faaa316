//! Finds the pitch and the distance that keep both the player and the enemy on the screen.

use crate::{math::bisect, prelude::*};

/// How near to the screen's edge either may come, as a fraction of its half height.
const ON_SCREEN: f32 = 0.85;
/// The fraction of the pivot's height that the eye is expected to keep above the floor.
const OFF_FLOOR: f32 = 0.15;
const HALVINGS: usize = 12;

/// The two characters, seen from the side. Points are metres ahead of the pivot, and above it.
pub(super) struct LockFraming {
    pub points: [Vec2; 5],
    /// The pivot's height above the feet.
    pub height: f32,
    /// In radians.
    pub fov: f32,
    pub pitch_limits: (f32, f32),
}

/// The value nearest to `from`, on the way to `to`, that is good. It is `to` if none is.
fn nearest(from: f32, to: f32, is_good: impl Fn(f32) -> bool) -> f32 {
    if is_good(from) {
        from
    } else {
        bisect(from, to, HALVINGS, |value| !is_good(value)).1
    }
}

impl LockFraming {
    /// The pitch nearest to `wanted`, and the fewest metres to back off by, up to `most`.
    pub fn fit(&self, wanted: f32, distance: f32, most: f32) -> (f32, f32) {
        let fits = |back: f32| {
            let (above, below) =
                self.overflow(self.pitch(wanted, distance + back), distance + back);
            above.max(below) < 1e-3
        };
        let back = nearest(0.0, most, fits);
        (self.pitch(wanted, distance + back), back)
    }

    fn pitch(&self, wanted: f32, distance: f32) -> f32 {
        let (low, high) = self.pitch_limits;
        let wanted = wanted.clamp(low, high);
        let (above, below) = self.overflow(wanted, distance);
        let (limit, direction) = if above > below { (low, 1.0) } else { (high, -1.0) };
        nearest(wanted, limit, |pitch| {
            let (above, below) = self.overflow(pitch, distance);
            (above - below) * direction <= 0.0
        })
    }

    /// Radians by which the points are beyond the top of the screen, and beyond the bottom.
    fn overflow(&self, pitch: f32, distance: f32) -> (f32, f32) {
        let pitch = pitch.to_radians();
        let floor = -self.height * (1.0 - OFF_FLOOR);
        let eye = Vec2::new(-pitch.cos() * distance, (pitch.sin() * distance).max(floor));
        let edge = ((self.fov / 2.0).tan() * ON_SCREEN).atan();
        self.points.iter().fold((0.0, 0.0), |(above, below): (f32, f32), point| {
            let angle = (point.y - eye.y).atan2(point.x - eye.x) + pitch;
            (above.max(angle - edge), below.max(-angle - edge))
        })
    }
}
