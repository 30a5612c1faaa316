//! The route from the head to the farthest good position for the camera, at one moment.
//!
//! It runs out along the boom, and where that grazes a wall or a roof, on along that surface.

use super::{ideal::IdealArm, root::ArmRoot, ArmInput};
use crate::physics::{collide_and_slide::PRECISION, sweep::Contact};
use crate::{engine::hierarchy::link_or, prelude::*};

/// How much further a route from the pivot must reach than one from the shoulder, to be taken and
/// to be kept, in shoulder widths.
const GAIN_TO_CENTRE: f32 = 4.0;
const GAIN_TO_STAY: f32 = 1.7;
/// The fraction of the arm's length, beyond which a wider shoulder asks for no more gain. Else a
/// short arm could never gain enough.
const WIDEST_SHOULDER: f32 = 0.17;
/// The fraction of the `slide` setting that a route may plan to use. The rest is a reserve, for when
/// a wall pushes the camera further aside.
const PLANNED_SLIDE: f32 = 0.36;
/// In radii of the probe: the most that a route leaves the boom, however long that is.
const WIDEST_SLIDE: f32 = 5.0;
/// Metres off the boom for each along it, beyond which the player leaves the view.
const IN_VIEW: f32 = 0.7;
/// Obstacles in a row that can be looked past, such as the two sides of a cage.
const MOST_THIN: usize = 3;
/// An obstacle narrower than this many probe radii hides too little to move the camera for.
const THIN: f32 = 0.75;
/// Metres of arm that following a surface gains for each metre that it leaves the boom. Below the
/// first the route doesn't follow it, and above the second it does so fully.
const WORTH_SLIDING: (f32, f32) = (0.5, 0.9);
const MOST_SIGHT_STEPS: usize = 3;

#[derive(Clone, Copy, Debug)]
pub(super) struct ArmRoute {
    /// From the unobstructed shoulder to where the boom starts.
    tuck: Vec3,
    /// The length at which the boom meets something.
    bend: f32,
    /// The move off the boom for each metre past the bend.
    slope: Vec3,
    pub length: f32,
    pub hit: Option<Contact>,
    /// The collider that shortens or bends it, if any.
    pub blocker: NodeHandle,
    /// Whether it gives up some of that offset for length.
    pub is_centred: bool,
}

impl ArmRoute {
    /// From the shoulder, or from the middle if that gets much further.
    pub fn find(input: &ArmInput, ideal: &IdealArm, root: ArmRoot, was_centred: bool) -> Self {
        let gain = if was_centred { GAIN_TO_STAY } else { GAIN_TO_CENTRE };
        let beside = Self::from(input, ideal, root, root.side);
        let width = ideal.offset.norm() * root.side;
        let enough = beside.length + gain * width.min(ideal.length * WIDEST_SHOULDER);
        let may_gain = input.slide > 0.0 && width > root.radius / 4.0 && enough < ideal.length;
        // From the middle, the player's own head would cover the crosshair.
        let fractions: &[f32] = if input.is_mostly_aimed() { &[0.6, 0.3, 0.0] } else { &[0.0] };
        let tucked = fractions
            .iter()
            .filter(|_| may_gain)
            .map(|it| Self::from(input, ideal, root, root.side * it));
        tucked.into_iter().find(|it| it.length > enough).map_or(beside, |it| Self {
            is_centred: true,
            blocker: link_or(it.blocker, || beside.blocker),
            ..it
        })
    }

    fn from(input: &ArmInput, ideal: &IdealArm, root: ArmRoot, side: f32) -> Self {
        let start = ideal.eye(root.anchor, side, 0.0);
        let (bend, hit) = boom(input, ideal, start, root.radius);
        let tuck = start - ideal.free_eye(0.0);
        let slope = Vec3::zeros();
        let blocker = hit.map(|hit| hit.collider).unwrap_or_default();
        let mut route = Self { tuck, bend, slope, length: bend, hit, blocker, is_centred: false };
        if let Some(hit) = hit {
            route.follow(input, ideal, hit.normal, root.radius);
        }
        route.keep_in_sight(input, ideal, root);
        route
    }

    fn follow(&mut self, input: &ArmInput, ideal: &IdealArm, normal: Vec3, radius: f32) {
        let along = project_on_plane(ideal.back, normal);
        let slope = project_on_plane(along, ideal.back) / along.dot(&ideal.back).max(1e-3);
        let steepness = slope.norm().max(1e-3);
        let in_view = IN_VIEW * self.bend / (steepness - IN_VIEW).max(1e-6);
        let widest = (input.slide * PLANNED_SLIDE).min(radius * WIDEST_SLIDE);
        let worth = inverse_lerp(WORTH_SLIDING.0, WORTH_SLIDING.1, 1.0 / steepness);
        // Sliding along a roof would move the crosshair up or down.
        let local = ideal.rotation().inverse() * slope;
        let worth = if local.y.abs() > local.x.abs() { worth * (1.0 - input.aimed) } else { worth };
        let end = ideal.length.min(self.bend + (widest / steepness).min(in_view) * worth);
        if end - self.bend > radius * PRECISION {
            self.slope = slope;
            self.length = end;
            let from = self.point(ideal, self.bend);
            let to = self.point(ideal, end);
            let fraction = input.probe.clear_fraction(from, to, radius * (1.0 - 2.5 * PRECISION));
            self.length = end - (end - self.bend) * (1.0 - fraction);
        }
    }

    /// Beside a clear boom, something may still stand between the eye and the head.
    fn keep_in_sight(&mut self, input: &ArmInput, ideal: &IdealArm, root: ArmRoot) {
        for _ in 0..MOST_SIGHT_STEPS {
            let eye = self.point(ideal, self.length);
            let Some(contact) = input.probe.ray_to(root.anchor, eye) else { return };
            if is_too_thin(input, ideal, root.anchor, contact.point, root.radius) {
                return;
            }
            let depth = (contact.point - self.point(ideal, 0.0)).dot(&ideal.back);
            self.length = (depth - root.radius).clamp(0.0, self.length);
            self.blocker = contact.collider;
        }
    }

    /// How far the eye is off the unobstructed boom, at a length.
    fn aside(&self, length: f32) -> Vec3 {
        self.tuck + self.slope * (length.min(self.length) - self.bend).max(0.0)
    }

    /// How far along it a camera at `eye` is.
    pub fn length_at(&self, ideal: &IdealArm, eye: Vec3) -> f32 {
        let end = ideal.free_eye(ideal.length) + self.tuck;
        (ideal.length - (end - eye).dot(&ideal.back)).clamp(0.0, ideal.length)
    }

    pub fn point(&self, ideal: &IdealArm, length: f32) -> Vec3 {
        ideal.free_eye(length) + self.aside(length)
    }
}

/// The boom's free length, and what it hits. While the player moves, thin obstacles such as poles
/// are ignored.
fn boom(input: &ArmInput, ideal: &IdealArm, start: Vec3, radius: f32) -> (f32, Option<Contact>) {
    let precision = radius * PRECISION;
    let mut passed = 0.0;
    for count in 0..=MOST_THIN {
        let from = start + ideal.back * passed;
        let left = ideal.length - passed + precision;
        let Some(hit) = input.probe.sweep(from, ideal.back, left, radius) else { break };
        let beyond = (hit.point - start).dot(&ideal.back) + radius * (1.0 + THIN);
        let may_pass = count < MOST_THIN && beyond < ideal.length;
        if !(may_pass && is_too_thin(input, ideal, start, hit.point, radius)) {
            return ((passed + hit.distance - precision).max(0.0), Some(hit));
        }
        passed = beyond;
    }
    (ideal.length, None)
}

/// Whether an obstacle is thin enough to ignore: the player is moving, and a ray gets past it on
/// each side.
fn is_too_thin(input: &ArmInput, ideal: &IdealArm, from: Vec3, point: Vec3, radius: f32) -> bool {
    let side = ideal.rotation() * Vec3::x() * (radius * THIN);
    let gets_past = |side: Vec3| {
        let direction = point + side - from;
        input.probe.ray(from, direction.normalize(), direction.norm() + 3.0 * radius).is_none()
    };
    input.is_player_moving() && gets_past(side) && gets_past(-side)
}

/// The head's last positions are kept, this many radii of the probe apart.
const SPACING: f32 = 2.0;
const POSITIONS: usize = 12;

/// The newest position is first.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct HeadTrail([Option<Vec3>; POSITIONS]);

impl HeadTrail {
    pub fn shift(&mut self, by: Vec3) {
        for position in self.0.iter_mut().flatten() {
            *position += by;
        }
    }

    pub fn advance(&mut self, head: Vec3, carried: Vec3, radius: f32) {
        self.shift(carried);
        if self.0[0].is_none_or(|last| (head - last).norm() > SPACING * radius) {
            self.0.rotate_right(1);
            self.0[0] = Some(head);
        }
    }

    pub fn newest_in_sight(&self, probe: &Probe, eye: Vec3) -> Option<Vec3> {
        self.0.into_iter().flatten().find(|position| probe.ray_to(eye, *position).is_none())
    }
}
