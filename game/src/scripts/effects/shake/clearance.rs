//! Keeps shake and leans out of walls.

use crate::math::{angles::offset_rotation, bisect};
use crate::runtime::prelude::*;

/// Metres kept between the near plane and a wall.
const MARGIN: f32 = 0.01;
const HALVINGS: usize = 6;

/// The space around a shaken camera.
pub(crate) struct ShakeClearance<'a> {
    pub probe: Probe<'a>,
    pub lens: Lens,
    /// The offset from the shake's node to the camera, along the node's axes.
    pub lever: Vec3,
}

impl ShakeClearance<'_> {
    fn radius(&self, fov_factor: f32) -> f32 {
        self.lens.near_radius(self.lens.fov * fov_factor) + MARGIN
    }

    fn eye(&self, node: Pose) -> Vec3 {
        node.position + node.rotation * self.lever
    }

    /// A wider view has a larger near plane. Returns as much of `wanted` as fits.
    pub fn widen(&self, node: Pose, before: f32, wanted: f32) -> f32 {
        let eye = self.eye(node);
        let fits = |factor: f32| self.probe.sweep_to(eye, eye, self.radius(factor)).is_none();
        if wanted <= before || fits(wanted) {
            return wanted;
        }
        bisect(before, wanted, HALVINGS, fits).0
    }

    /// An offset with its whole rotation, and with the camera stopped short of any wall.
    pub fn lean(&self, node: Pose, offset: Pose, fov_factor: f32) -> Pose {
        let (from, to) = (self.eye(node), self.eye(node.then(offset)));
        let fraction = self.probe.clear_fraction(from, to, self.radius(fov_factor));
        let short = node.rotation.inverse() * (to - from) * (1.0 - fraction);
        Pose { position: offset.position - short, ..offset }
    }

    /// As much of a shift and a turn as fits, and whether there was any room at all.
    pub fn shake(&self, node: Pose, shift: Vec3, turn: Vec3, fov_factor: f32) -> (Pose, bool) {
        let to = self.eye(node.then(Pose { position: shift, rotation: offset_rotation(turn) }));
        let fraction = self.probe.clear_fraction(self.eye(node), to, self.radius(fov_factor));
        // A turn about the eye itself stays inside the sphere.
        let turn = if self.lever.norm() > MARGIN { turn * fraction } else { turn };
        (Pose { position: shift * fraction, rotation: offset_rotation(turn) }, fraction > 0.0)
    }
}
