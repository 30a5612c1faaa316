//! The view frustum, and zones of the screen. Screen positions run from −1 to 1, right and up.

use super::{Vec2, Vec3};

pub(crate) const CORNERS: [Vec2; 4] =
    [Vec2::new(-1.0, -1.0), Vec2::new(1.0, -1.0), Vec2::new(1.0, 1.0), Vec2::new(-1.0, 1.0)];

/// A perspective view has no `size`, and an orthographic one no `slope`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frustum {
    /// Half its height at the eye, and what each metre of depth adds to that.
    pub size: f32,
    pub slope: f32,
    pub aspect: f32,
}

impl Frustum {
    /// Half its width and height, at a depth.
    pub fn half(self, depth: f32) -> Vec2 {
        Vec2::new(self.aspect, 1.0).map(|side| (side * (self.size + self.slope * depth)).max(1e-6))
    }

    /// The screen position of a point that is given in the view's axes.
    pub fn screen_position(self, point: Vec3) -> Vec2 {
        Vec2::new(-point.x, point.y).component_div(&self.half(point.z))
    }

    /// The point at a screen position and a depth, in the view's axes.
    pub fn point(self, place: Vec2, depth: f32) -> Vec3 {
        let height = self.size + self.slope * depth;
        Vec3::new(-place.x * height * self.aspect, place.y * height, depth)
    }
}

/// The dead zone and the soft zone, in which a subject is kept on the screen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ScreenZones {
    pub anchor: Vec2,
    /// Half the size of the dead zone, around the anchor.
    pub dead: Vec2,
    /// The corners of the soft zone, which the subject never leaves.
    pub low: Vec2,
    pub high: Vec2,
}

impl ScreenZones {
    /// Sizes are fractions of the screen's. An off-centre anchor takes the soft zone along, but
    /// only as near to the screen's edge as it must.
    pub fn new(anchor: Vec2, dead: Vec2, soft: Vec2) -> Self {
        let dead = dead.inf(&soft);
        let limit = soft.sup(&(anchor.abs() + dead)).inf(&Vec2::repeat(1.0));
        Self { anchor, dead, low: (anchor - soft).sup(&-limit), high: (anchor + soft).inf(&limit) }
    }

    /// The nearest screen position inside the soft zone.
    pub fn hold(&self, place: Vec2) -> Vec2 {
        place.sup(&self.low).inf(&self.high)
    }

    /// From the anchor to the nearest edge of the soft zone, on each axis.
    pub fn room(&self) -> Vec2 {
        (self.anchor - self.low).inf(&(self.high - self.anchor))
    }
}
