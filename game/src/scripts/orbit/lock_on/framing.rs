//! The pitch and the distance at which both fighters are in the frame, seen from the side.

use crate::motion::Vec2;

/// The share of the way to the picture's edge that a fighter may reach.
const IN_FRAME: f32 = 0.85;
/// The share of the pivot's height that the eye is expected to keep above the floor.
const OFF_FLOOR: f32 = 0.15;
const HALVINGS: usize = 12;

/// Points are metres ahead of the pivot, and above it.
pub(super) struct Scene {
    pub points: [Vec2; 5],
    /// Of the pivot, above the feet.
    pub height: f32,
    /// In radians.
    pub fov: f32,
    pub pitch_limits: (f32, f32),
}

/// The value nearest to `from`, on the way to `to`, that is good. It is `to` if none is.
fn nearest(from: f32, to: f32, is_good: impl Fn(f32) -> bool) -> f32 {
    let halve = |(bad, good): (f32, f32), _| {
        let middle = (bad + good) / 2.0;
        if is_good(middle) {
            (bad, middle)
        } else {
            (middle, good)
        }
    };
    if is_good(from) {
        from
    } else {
        (0..HALVINGS).fold((from, to), halve).1
    }
}

impl Scene {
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
        let (limit, way) = if above > below { (low, 1.0) } else { (high, -1.0) };
        nearest(wanted, limit, |pitch| {
            let (above, below) = self.overflow(pitch, distance);
            (above - below) * way <= 0.0
        })
    }

    /// Radians by which the points are beyond the top of the frame, and beyond the bottom.
    fn overflow(&self, pitch: f32, distance: f32) -> (f32, f32) {
        let (pitch, floor) = (pitch.to_radians(), -self.height * (1.0 - OFF_FLOOR));
        let eye = Vec2::new(-pitch.cos() * distance, (pitch.sin() * distance).max(floor));
        let edge = ((self.fov / 2.0).tan() * IN_FRAME).atan();
        self.points.iter().fold((0.0, 0.0), |(above, below): (f32, f32), point| {
            let angle = (point.y - eye.y).atan2(point.x - eye.x) + pitch;
            (above.max(angle - edge), below.max(-angle - edge))
        })
    }
}
