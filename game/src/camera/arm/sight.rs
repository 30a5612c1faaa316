//! Two cures for an occluded head: a step to the side, and following the trail that the player
//! took.

use super::root::ArmRoot;
use crate::camera::prelude::*;

/// The head's last places are kept, this many radii of the probe apart.
const SPACING: f32 = 2.0;
const PLACES: usize = 12;
/// In radii of the probe: a line of sight this thick shows the head, and not just a sliver of it.
const SIGHT: f32 = 0.36;
/// In radii of the probe: the steps that are tried, nearest first.
const STEPS: [f32; 3] = [1.5, 3.0, 6.0];

/// The smallest step, in the view's axes, to a position that sees the head. `None` if none is
/// needed or found.
pub(super) fn step_to_sight(probe: &Probe, root: ArmRoot, eye: Vec3, view: Quat) -> Option<Vec3> {
    let sees = |from: Vec3| probe.sweep_to(root.anchor, from, root.radius * SIGHT).is_none();
    let directions = [Vec3::x(), -Vec3::x(), -Vec3::y(), Vec3::y()];
    let mut steps =
        STEPS.into_iter().flat_map(|far| directions.map(|direction| direction * far * root.radius));
    (!sees(eye)).then(|| steps.find(|step| sees(eye + view * step)))?
}

/// The newest place is first.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct HeadTrail([Option<Vec3>; PLACES]);

impl HeadTrail {
    pub fn shift(&mut self, by: Vec3) {
        self.0.iter_mut().flatten().for_each(|place| *place += by);
    }

    pub fn advance(&mut self, head: Vec3, carried: Vec3, radius: f32) {
        self.shift(carried);
        if self.0[0].is_none_or(|last| (head - last).norm() > SPACING * radius) {
            self.0.rotate_right(1);
            self.0[0] = Some(head);
        }
    }

    pub fn newest_in_sight(&self, probe: &Probe, eye: Vec3) -> Option<Vec3> {
        self.0.into_iter().flatten().find(|place| probe.ray_to(eye, *place).is_none())
    }
}
