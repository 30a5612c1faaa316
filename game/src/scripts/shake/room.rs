//! Keeps what is added to a view out of walls.

use crate::motion::{angles::tilt, Pose, Vec3};
use crate::seam::{lens::Optics, probe::Probe};

/// Metres kept between the near plane and a wall.
const MARGIN: f32 = 0.01;
const HALVINGS: usize = 6;

/// The space around a shaken camera.
pub(crate) struct Room<'a> {
    pub probe: Probe<'a>,
    pub optics: Optics,
    /// From the shake's node to the camera, along the node's axes.
    pub lever: Vec3,
}

impl Room<'_> {
    fn radius(&self, fov_factor: f32) -> f32 {
        self.optics.near_radius(self.optics.fov * fov_factor) + MARGIN
    }

    fn eye(&self, node: Pose) -> Vec3 {
        node.position + node.rotation * self.lever
    }

    /// A wider view has a larger near plane. Gives as much of `wanted` as fits.
    pub fn widen(&self, node: Pose, before: f32, wanted: f32) -> f32 {
        let eye = self.eye(node);
        let fits = |factor: f32| self.probe.sweep_to(eye, eye, self.radius(factor)).is_none();
        if wanted <= before || fits(wanted) {
            return wanted;
        }
        let halve = |(low, high): (f32, f32), _| {
            let middle = (low + high) / 2.0;
            if fits(middle) {
                (middle, high)
            } else {
                (low, middle)
            }
        };
        (0..HALVINGS).fold((before, wanted), halve).0
    }

    /// The whole of an offset's turn, with the eye stopped short of any wall.
    pub fn lean(&self, node: Pose, offset: Pose, fov_factor: f32) -> Pose {
        let (from, to) = (self.eye(node), self.eye(node.then(offset)));
        let share = self.probe.clear_share(from, to, self.radius(fov_factor));
        let short = node.rotation.inverse() * (to - from) * (1.0 - share);
        Pose { position: offset.position - short, ..offset }
    }

    /// As much of a shift and a turn as fits, and whether there was any room at all.
    pub fn shake(&self, node: Pose, shift: Vec3, turn: Vec3, fov_factor: f32) -> (Pose, bool) {
        let to = self.eye(node.then(Pose { position: shift, rotation: tilt(turn) }));
        let share = self.probe.clear_share(self.eye(node), to, self.radius(fov_factor));
        // A turn about the eye itself stays inside the sphere.
        let turn = if self.lever.norm() > MARGIN { turn * share } else { turn };
        (Pose { position: shift * share, rotation: tilt(turn) }, share > 0.0)
    }
}
