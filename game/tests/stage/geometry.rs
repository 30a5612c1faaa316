//! The tests' own model of a level, so that the probe under test never judges itself.

use super::{v, Quat, Vec3};

#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub centre: Vec3,
    pub half: Vec3,
    pub rotation: Quat,
}

impl Block {
    pub fn new(centre: Vec3, size: Vec3) -> Self {
        Self { centre, half: size / 2.0, rotation: Quat::identity() }
    }

    pub fn between(low: [f32; 3], high: [f32; 3]) -> Self {
        let (low, high) = (Vec3::from(low), Vec3::from(high));
        Self::new((low + high) / 2.0, (high - low).abs())
    }

    /// A wide wall behind the origin, with its face at `z`.
    pub fn wall_behind(z: f32) -> Self {
        Self::between([-30.0, -10.0, z - 0.5], [30.0, 20.0, z])
    }

    /// A wide wall to the left of the origin, with its face at `x`.
    pub fn wall_left(x: f32) -> Self {
        Self::between([x, -10.0, -30.0], [x + 0.5, 20.0, 30.0])
    }

    pub fn post(x: f32, z: f32, width: f32) -> Self {
        Self::new(v(x, 3.0, z), v(width, 6.0, width))
    }

    /// The floor, roof and walls of a closed square room, about a point on its floor.
    pub fn room(floor: Vec3, width: f32, height: f32) -> [Self; 6] {
        const THICKNESS: f32 = 0.3;
        let inside = v(width, height, width);
        [0, 1, 2, 3, 4, 5].map(|face| {
            let (axis, side) = (face / 2, [-0.5, 0.5][face % 2]);
            let (mut centre, mut size) =
                (floor + v(0.0, height / 2.0, 0.0), inside.add_scalar(2.0 * THICKNESS));
            centre[axis] += side * (inside[axis] + THICKNESS);
            size[axis] = THICKNESS;
            Self::new(centre, size)
        })
    }

    pub fn floor() -> Self {
        Self::between([-60.0, -1.0, -60.0], [60.0, 0.0, 60.0])
    }

    fn local(&self, point: Vec3) -> Vec3 {
        self.rotation.inverse() * (point - self.centre)
    }

    pub fn nearest(&self, point: Vec3) -> Vec3 {
        self.centre + self.rotation * self.local(point).sup(&-self.half).inf(&self.half)
    }

    pub fn cuts(&self, from: Vec3, to: Vec3) -> bool {
        if (self.centre - from).norm() > self.half.norm() + (to - from).norm() {
            return false;
        }
        let (from, to) = (self.local(from), self.local(to));
        let (mut enter, mut leave) = (0.0f32, 1.0f32);
        for axis in 0..3 {
            let span = to[axis] - from[axis];
            let [a, b] = [-1.0, 1.0].map(|side| (side * self.half[axis] - from[axis]) / span);
            (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
        }
        enter <= leave
    }
}

/// Rolling ground on a grid of one metre. Its height is a ridge along x plus a ridge along z, so
/// each cell is flat whichever way the engine splits it.
pub fn hill_height(x: f32, z: f32) -> f32 {
    let ridge = |at: f32, rate: f32| {
        let [low, high] = [at.floor(), at.floor() + 1.0].map(|corner| (corner * rate).sin());
        low + (high - low) * (at - at.floor())
    };
    1.4 * ridge(x, 0.45) + 1.1 * ridge(z, 0.6)
}

#[derive(Clone, Debug, Default)]
pub struct Geometry {
    pub blocks: Vec<Block>,
    pub has_hills: bool,
}

impl Geometry {
    pub fn cuts(&self, from: Vec3, to: Vec3) -> bool {
        let is_underground = |step: u32| {
            let point = from.lerp(&to, step as f32 / 64.0);
            point.y < hill_height(point.x, point.z)
        };
        self.blocks.iter().any(|block| block.cuts(from, to))
            || (self.has_hills && (0..=64).any(is_underground))
    }

    /// Whether the eye, and the corners, edges and diagonals of a 21:9 near plane, are outside every solid.
    pub fn is_clear(&self, eye: Vec3, rotation: Quat, fov: f32, near: f32) -> bool {
        let height = (fov / 2.0).tan();
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|(x, y)| eye + rotation * v(x * height * 21.0 / 9.0, y * height, 1.0) * near);
        (0..4).all(|index| {
            let others = [eye, corners[(index + 1) % 4], corners[(index + 2) % 4]];
            others.iter().all(|other| !self.cuts(corners[index], *other))
        })
    }

    /// Where a walker ends up who tries to stand at `feet`.
    pub fn stand(&self, mut feet: Vec3, radius: f32) -> Vec3 {
        let near: Vec<&Block> = self
            .blocks
            .iter()
            .filter(|block| (block.centre - feet).norm() < block.half.norm() + 3.0)
            .collect();
        for _ in 0..8 {
            feet.y = if self.has_hills { hill_height(feet.x, feet.z) } else { 0.0 };
            for (block, height) in
                near.iter().flat_map(|block| [0.5, 1.0, 1.5].map(|height| (block, height)))
            {
                let away = feet + v(0.0, height, 0.0) - block.nearest(feet + v(0.0, height, 0.0));
                if let Some(out) = v(away.x, 0.0, away.z).try_normalize(1e-5) {
                    feet += out * (radius - away.norm()).max(0.0);
                }
            }
        }
        feet
    }
}
