//! A confiner: keeps the edges of the screen inside a rectangle in the world, whose corners may be cut off.

use super::frustum::{Frustum, CORNERS};
use super::{Pose, Vec2, Vec3};

/// Each round halves how far a view is across the slanted walls.
const ROUNDS: usize = 24;

/// The lowest and highest corners of what a view sees of a plane.
pub(crate) type Footprint = (Vec2, Vec2);

/// A line that a view must stay on one side of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Wall {
    /// A unit vector to that side, and how far along it the line is.
    pub normal: Vec2,
    pub distance: f32,
}

impl Wall {
    /// Metres by which a footprint crosses it. It is negative if there is room.
    pub fn overlap(self, (low, high): Footprint) -> f32 {
        self.distance - self.normal.component_mul(&low).inf(&self.normal.component_mul(&high)).sum()
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Confiner {
    /// The rectangle lies in this pose's XY plane.
    pub plane: Pose,
    pub low: Vec2,
    pub high: Vec2,
    pub slants: [Option<Wall>; 4],
    /// Metres of depth that count, for a corner that looks past the horizon.
    pub reach: f32,
}

impl Confiner {
    pub fn footprint(&self, eye: Pose, frustum: Frustum) -> Footprint {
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
        self.plane.rotation * self.shift(self.footprint(eye, frustum)).push(0.0)
    }

    /// As `correction`, in the plane.
    pub fn shift(&self, (low, high): Footprint) -> Vec2 {
        let within = |shift: Vec2| {
            shift.zip_zip_map(&(self.low - low), &(self.high - high), |shift, least, most| {
                if least <= most {
                    shift.clamp(least, most)
                } else {
                    (least + most) / 2.0
                }
            })
        };
        let rounds = if self.slants.iter().any(Option::is_some) { ROUNDS } else { 0 };
        (0..rounds).fold(within(Vec2::zeros()), |shift, _| {
            let push =
                |wall: &Wall| wall.normal * wall.overlap((low + shift, high + shift)).max(0.0);
            within(shift + self.slants.iter().flatten().map(push).sum::<Vec2>() / 2.0)
        })
    }

    pub fn walls(&self) -> impl Iterator<Item = Wall> + '_ {
        let sides =
            (0..2).flat_map(|axis| [(axis, 1.0, self.low[axis]), (axis, -1.0, -self.high[axis])]);
        let sides =
            sides.map(|(axis, sign, distance)| Wall { normal: Vec2::ith(axis, sign), distance });
        sides.chain(self.slants.into_iter().flatten())
    }

    /// With one more wall, unless that is slanted and there are too many of those.
    pub fn with(mut self, wall: Wall) -> Self {
        let axis = wall.normal.iamax();
        if wall.normal[1 - axis] != 0.0 {
            if let Some(free) = self.slants.iter_mut().find(|it| it.is_none()) {
                *free = Some(wall);
            }
        } else if wall.normal[axis] > 0.0 {
            self.low[axis] = self.low[axis].max(wall.distance);
        } else {
            self.high[axis] = self.high[axis].min(-wall.distance);
        }
        self
    }

    /// This confiner, grown until it contains a view.
    pub fn grown_around(self, eye: Pose, frustum: Frustum) -> Self {
        let (low, high) = self.footprint(eye, frustum);
        let loosened = |wall: Wall| Wall {
            distance: wall.distance - wall.overlap((low, high)).max(0.0),
            ..wall
        };
        let slants = self.slants.map(|slant| slant.map(loosened));
        Self { low: self.low.inf(&low), high: self.high.sup(&high), slants, ..self }
    }

    /// The multiple of a view's width and height that there is room for.
    pub fn room_for(&self, eye: Pose, frustum: Frustum) -> f32 {
        let (low, high) = self.footprint(eye, frustum);
        (self.high - self.low).component_div(&(high - low)).min()
    }
}
