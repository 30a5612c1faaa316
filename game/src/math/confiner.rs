//! A confiner: keeps the edges of the screen inside a rectangle in the world.

use super::frustum::{Frustum, CORNERS};
use super::{Pose, Vec2, Vec3};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Confiner {
    /// The rectangle lies in this pose's XY plane.
    pub plane: Pose,
    pub low: Vec2,
    pub high: Vec2,
    /// Metres of depth that count, for a corner that looks past the horizon.
    pub reach: f32,
}

impl Confiner {
    /// The lowest and highest corners of what a view sees of the plane.
    fn footprint(&self, eye: Pose, frustum: Frustum) -> (Vec2, Vec2) {
        let eye = self.plane.inverse().then(eye);
        let seen = CORNERS.map(|corner| {
            let start = eye.apply(frustum.point(corner, 0.0));
            let direction =
                eye.rotation * (frustum.point(corner, 1.0) - frustum.point(corner, 0.0));
            let depth = -start.z / direction.z;
            let meets = depth.abs() < self.reach && (depth >= 0.0 || frustum.slope == 0.0);
            (start + direction * if meets { depth } else { self.reach }).xy()
        });
        seen.iter().fold((seen[0], seen[0]), |(low, high), it| (low.inf(it), high.sup(it)))
    }

    /// The smallest move that brings a view inside. On an axis where the view is too large, it is
    /// centred.
    pub fn correction(&self, eye: Pose, frustum: Frustum) -> Vec3 {
        let (low, high) = self.footprint(eye, frustum);
        let shift = (self.low - low).zip_map(&(self.high - high), |least, most| {
            if least <= most {
                0f32.clamp(least, most)
            } else {
                (least + most) / 2.0
            }
        });
        self.plane.rotation * shift.push(0.0)
    }

    /// This confiner, grown until it contains a view.
    pub fn grown_around(self, eye: Pose, frustum: Frustum) -> Self {
        let (low, high) = self.footprint(eye, frustum);
        Self { low: self.low.inf(&low), high: self.high.sup(&high), ..self }
    }

    /// The multiple of a view's width and height that there is room for.
    pub fn room_for(&self, eye: Pose, frustum: Frustum) -> f32 {
        let (low, high) = self.footprint(eye, frustum);
        (self.high - self.low).component_div(&(high - low)).min()
    }
}
