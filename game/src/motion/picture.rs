//! The shape of a picture. Places in it run from −1 to 1, to the right and up.

use super::{Vec2, Vec3};

pub(crate) const CORNERS: [Vec2; 4] =
    [Vec2::new(-1.0, -1.0), Vec2::new(1.0, -1.0), Vec2::new(1.0, 1.0), Vec2::new(-1.0, 1.0)];

/// A perspective picture has no `size`, and an orthographic one no `slope`.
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

    /// The place of a point that is given in the view's axes.
    pub fn place_of(self, point: Vec3) -> Vec2 {
        Vec2::new(-point.x, point.y).component_div(&self.half(point.z))
    }

    /// The point that shows at a place, in the view's axes.
    pub fn point(self, place: Vec2, depth: f32) -> Vec3 {
        let height = self.size + self.slope * depth;
        Vec3::new(-place.x * height * self.aspect, place.y * height, depth)
    }
}

/// Where in a picture a subject is kept.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Zones {
    pub anchor: Vec2,
    /// How far from the anchor it may go before the camera moves.
    pub dead: Vec2,
    /// The corners of the hard edge.
    pub low: Vec2,
    pub high: Vec2,
}

impl Zones {
    /// Sizes are shares of the picture's. An anchor off the middle takes the hard edge along, but
    /// only as near to the picture's edge as it must.
    pub fn new(anchor: Vec2, dead: Vec2, soft: Vec2) -> Self {
        let dead = dead.inf(&soft);
        let limit = soft.sup(&(anchor.abs() + dead)).inf(&Vec2::repeat(1.0));
        Self { anchor, dead, low: (anchor - soft).sup(&-limit), high: (anchor + soft).inf(&limit) }
    }

    /// The nearest place inside the hard edge.
    pub fn hold(&self, place: Vec2) -> Vec2 {
        place.sup(&self.low).inf(&self.high)
    }

    /// From the anchor to the nearest hard edge, each way.
    pub fn room(&self) -> Vec2 {
        (self.anchor - self.low).inf(&(self.high - self.anchor))
    }
}
