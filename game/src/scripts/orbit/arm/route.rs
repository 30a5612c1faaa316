//! The way from the head to the farthest good place for the eye, at one moment.
//!
//! It runs out along the boom, and where that grazes a wall or a roof, on along that surface.

use super::root::Root;
use super::stance::Stance;
use super::Around;
use crate::motion::{across, blend::share_between, Vec3};
use crate::rig::ball::PRECISION;
use crate::seam::probe::Contact;

/// In widths of the shoulder: how much further the middle must get to be taken, and to be kept.
const GAIN_TO_CENTRE: f32 = 4.0;
const GAIN_TO_STAY: f32 = 1.7;
/// The share of the slide that a route may use. The rest is for being pushed.
const PLANNED_SLIDE: f32 = 0.36;
/// In radii of the probe: the most that a route leaves the boom, however long that is.
const WIDEST_SLIDE: f32 = 5.0;
/// Metres off the boom for each along it, beyond which the player leaves the picture.
const IN_VIEW: f32 = 0.7;
/// Obstacles in a row that can be looked past, such as the two sides of a cage.
const MOST_THIN: usize = 3;
/// In radii of the probe. What is narrower than this hides too little to move the camera for.
const THIN: f32 = 0.75;
/// Metres along the boom that a surface must give for each metre off it: too few, and plenty.
const WORTH_SLIDING: (f32, f32) = (0.5, 0.9);
/// The sine of the angle within which a surface is met head on, and has no side to slide to.
const HEAD_ON: f32 = 0.3;
const MOST_SIGHT_STEPS: usize = 3;

#[derive(Clone, Copy, Debug)]
pub(super) struct Route {
    /// From the unobstructed shoulder to where the boom starts.
    tuck: Vec3,
    /// The length at which the boom meets something.
    bend: f32,
    /// The move off the boom for each metre past the bend.
    slope: Vec3,
    pub length: f32,
    pub hit: Option<Contact>,
    pub is_centred: bool,
}

impl Route {
    /// From the shoulder, or from the middle if that gets much further.
    pub fn find(around: &Around, stance: &Stance, root: Root, was_centred: bool) -> Self {
        let gain = if was_centred { GAIN_TO_STAY } else { GAIN_TO_CENTRE };
        let beside = Self::from(around, stance, root, root.side);
        let width = stance.offset.norm() * root.side;
        let enough = beside.length + width * gain;
        let may_gain = around.slide > 0.0 && width > root.radius / 4.0 && enough < stance.length;
        let middle =
            may_gain.then(|| Self { is_centred: true, ..Self::from(around, stance, root, 0.0) });
        middle.filter(|middle| middle.length > enough).unwrap_or(beside)
    }

    fn from(around: &Around, stance: &Stance, root: Root, side: f32) -> Self {
        let start = stance.eye(root.anchor, side, 0.0);
        let (bend, hit) = boom(around, stance, start, root.radius);
        let tuck = start - stance.free_eye(0.0);
        let mut route =
            Self { tuck, bend, slope: Vec3::zeros(), length: bend, hit, is_centred: false };
        if let Some(hit) = hit {
            route.follow(around, stance, hit.normal, root.radius);
        }
        route.keep_in_sight(around, stance, root);
        route
    }

    fn follow(&mut self, around: &Around, stance: &Stance, normal: Vec3, radius: f32) {
        let along = across(stance.back, normal);
        let slope = across(along, stance.back) / along.dot(&stance.back).max(1e-3);
        let steepness = slope.norm().max(1e-3);
        let in_view = IN_VIEW * self.bend / (steepness - IN_VIEW).max(1e-6);
        let widest = (around.slide * PLANNED_SLIDE).min(radius * WIDEST_SLIDE);
        let worth = share_between(WORTH_SLIDING.0, WORTH_SLIDING.1, 1.0 / steepness);
        let end = stance.length.min(self.bend + (widest / steepness).min(in_view) * worth);
        if along.norm() > HEAD_ON && end - self.bend > radius * PRECISION {
            (self.slope, self.length) = (slope, end);
            let (from, to) = (self.point(stance, self.bend), self.point(stance, end));
            let share = around.probe.clear_share(from, to, radius * (1.0 - 2.5 * PRECISION));
            self.length = end - (end - self.bend) * (1.0 - share);
        }
    }

    /// Beside a clear boom, something may still stand between the eye and the head.
    fn keep_in_sight(&mut self, around: &Around, stance: &Stance, root: Root) {
        for _ in 0..MOST_SIGHT_STEPS {
            let eye = self.point(stance, self.length);
            let Some(contact) = around.probe.ray_to(root.anchor, eye) else { return };
            if is_passed(around, stance, root.anchor, contact.point, root.radius) {
                return;
            }
            let depth = (contact.point - self.point(stance, 0.0)).dot(&stance.back);
            self.length = (depth - root.radius).clamp(0.0, self.length);
        }
    }

    /// How far the eye is off the unobstructed boom, at a length.
    pub fn aside(&self, length: f32) -> Vec3 {
        self.tuck + self.slope * (length.min(self.length) - self.bend).max(0.0)
    }

    pub fn point(&self, stance: &Stance, length: f32) -> Vec3 {
        stance.free_eye(length) + self.aside(length)
    }
}

/// The boom's free length, and what ends it. On the move, it looks past poles and pickets.
fn boom(around: &Around, stance: &Stance, start: Vec3, radius: f32) -> (f32, Option<Contact>) {
    let (precision, mut passed) = (radius * PRECISION, 0.0);
    for count in 0..=MOST_THIN {
        let (from, left) = (start + stance.back * passed, stance.length - passed + precision);
        let Some(hit) = around.probe.sweep(from, stance.back, left, radius) else { break };
        let beyond = (hit.point - start).dot(&stance.back) + radius * (1.0 + THIN);
        let may_pass = count < MOST_THIN && beyond < stance.length;
        if !(may_pass && is_passed(around, stance, start, hit.point, radius)) {
            return ((passed + hit.distance - precision).max(0.0), Some(hit));
        }
        passed = beyond;
    }
    (stance.length, None)
}

/// Whether the player is on the move, and a ray gets past a point on each side of it.
fn is_passed(around: &Around, stance: &Stance, from: Vec3, point: Vec3, radius: f32) -> bool {
    let side = stance.rotation() * Vec3::x() * (radius * THIN);
    let gets_past = |side: Vec3| {
        let way = point + side - from;
        around.probe.ray(from, way.normalize(), way.norm() + 3.0 * radius).is_none()
    };
    around.is_passing() && gets_past(side) && gets_past(-side)
}
