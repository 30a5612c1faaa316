//! The move from one rig's view to another's.

pub(crate) mod pace;
mod turn;
pub(crate) mod way;

use self::way::{Subject, Way};
use self::{pace::Pace, turn::Turn};
use super::view::View;
use crate::motion::blend::lerp;
use crate::motion::{Pose, Quat, Vec3};
use crate::seam::{lens::Optics, probe::Probe, NodeHandle};

/// Metres kept between the near plane and a wall in a blend. Less than an arm keeps, so that a
/// blend can start from one that is held by a wall.
const MARGIN: f32 = 0.005;
/// The cosine of the largest angle between views that count as parallel.
const PARALLEL: f32 = 0.999;

/// What a blend steers clear of.
#[derive(Clone, Copy)]
pub(crate) struct Course<'a> {
    pub arc: bool,
    pub avoid_walls: bool,
    pub optics: Option<Optics>,
    pub probe: Probe<'a>,
}

impl Course<'_> {
    pub fn radius(&self, factor: f32) -> f32 {
        self.optics.map_or(0.0, |it| it.near_radius(it.fov * factor * it.widening)) + MARGIN
    }

    /// An orthographic eye is as wide as its picture, so no way keeps it out of walls.
    fn has_walls(&self) -> bool {
        self.avoid_walls && self.optics.is_none_or(|it| it.is_perspective())
    }
}

/// A pose and a field of view.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Picture {
    pub pose: Pose,
    /// A factor of the camera's authored one, or of its orthographic size.
    pub fov: f32,
    pub is_framed: bool,
}

impl Picture {
    pub fn of(view: View, optics: Option<Optics>) -> Self {
        Self { pose: view.pose, fov: view.factor(optics), is_framed: view.framing.is_some() }
    }

    /// Whether a subject is in it, and it is not in the subject.
    fn watches(&self, subject: Subject, optics: Optics) -> bool {
        let local = self.pose.inverse().apply(subject.at.position);
        local.z > subject.half_height && optics.frustum(self.fov).place_of(local).amax() < 1.0
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Blend {
    /// The start keeps moving with the rig that was live.
    pub source: NodeHandle,
    start: Picture,
    /// How the view differed from that rig's, if it was in mid-blend.
    shift: Vec3,
    turn: Quat,
    widening: f32,
    way_round: Option<Turn>,
    /// What the crosshair is on at both ends.
    spot: Option<Vec3>,
    /// Turns world up into the player's up.
    pub frame: Quat,
    way: Way,
    /// Who it goes round, as last seen, and whether both ends watch them.
    pub subject: Option<Subject>,
    is_watching: bool,
    /// Without one of its own, it has the director's.
    pub pace: Option<Pace>,
    progress: f32,
    /// The share of the way that is made.
    pub weight: f32,
}

impl Blend {
    /// `shown` and `rig` are both as of the last tick.
    pub fn new(
        source: NodeHandle,
        shown: Picture,
        rig: Picture,
        frame: Quat,
        spot: Option<Vec3>,
    ) -> Self {
        Self {
            source,
            start: shown,
            shift: shown.pose.position - rig.pose.position,
            turn: shown.pose.rotation * rig.pose.rotation.inverse(),
            widening: shown.fov / rig.fov,
            way_round: None,
            spot,
            frame,
            way: Way::Straight,
            subject: None,
            is_watching: false,
            pace: None,
            progress: 0.0,
            weight: 0.0,
        }
    }

    pub fn follow_source(&mut self, rig: Picture) {
        let pose = Pose {
            position: rig.pose.position + self.shift,
            rotation: self.turn * rig.pose.rotation,
        };
        self.start = Picture { pose, fov: rig.fov * self.widening, ..rig };
    }

    /// Chooses its way to `end`, and says whether there is one.
    pub fn plan(&mut self, end: Picture, anchors: [Option<Vec3>; 2], course: &Course) -> bool {
        let Course { optics, probe, .. } = course;
        let (ends, radius) = (
            [self.start.pose.position, end.pose.position],
            course.radius(self.start.fov.max(end.fov)),
        );
        // Views from a fixed direction only slide, wherever the subject is.
        let is_fixed =
            self.start.is_framed || end.is_framed || optics.is_some_and(|it| !it.is_perspective());
        let slides = is_fixed && self.start.pose.forward().dot(&end.pose.forward()) > PARALLEL;
        let subject = self.subject.filter(|_| !slides);
        let is_in_both = self.spot.is_none()
            && subject.zip(*optics).is_some_and(|(it, optics)| {
                self.start.watches(it, optics) && end.watches(it, optics)
            });
        let arcs = subject.filter(|_| course.arc).and_then(|it| Way::arcs(ends, it, is_in_both));
        let is_clear =
            |arc: &Way| !course.has_walls() || arc.is_clear(ends, subject, probe, radius);
        let way = match arcs {
            Some(arcs) => arcs.into_iter().find(is_clear),
            None if course.has_walls() => {
                Way::round_walls(ends, anchors, self.frame * Vec3::y(), probe, radius)
            }
            None => Some(Way::Straight),
        };
        // Shots that only happen to see the player turn as they would without them.
        let is_shared = subject.is_some_and(|subject| subject.is_shared);
        self.is_watching = is_in_both && (is_shared || matches!(way, Some(Way::Arc(_))));
        way.map(|way| self.way = way).is_some()
    }

    pub fn is_new(&self) -> bool {
        self.progress == 0.0
    }

    pub fn is_over(&self) -> bool {
        self.progress >= 1.0 - 1e-4
    }

    /// Nothing, once it is over.
    pub fn advance(
        &mut self,
        end: Picture,
        usual: impl FnOnce() -> Pace,
        dt: f32,
    ) -> Option<Picture> {
        let pace = self.pace.unwrap_or_else(usual);
        self.progress += if pace.duration > 0.0 { dt / pace.duration } else { 1.0 };
        (!self.is_over()).then(|| self.at(end, pace.ease(self.progress)))
    }

    pub fn has_clear_step(&self, from: Vec3, to: Picture, course: &Course) -> bool {
        !course.has_walls()
            || self.way.has_clear_step(from, to.pose.position, &course.probe, course.radius(to.fov))
    }

    /// The picture at a share of the way.
    pub fn at(&mut self, end: Picture, share: f32) -> Picture {
        self.weight = share;
        let (start, finish) = (self.start.pose.position, end.pose.position);
        let position = self.way.point([start, finish], self.subject, share);
        // The nearer the eye is to the spot, the faster it must turn to stay on it.
        let turned = self.spot.map_or(share, |spot| {
            let (before, after) = ((spot - start).norm(), (spot - finish).norm());
            share * after / lerp(before, after, share).max(1e-6)
        });
        let (from, to) = (self.start.pose.rotation, end.pose.rotation);
        let turn = self.way_round.get_or_insert_with(|| Turn::between(from, to, self.frame));
        let mut rotation = turn.advance(from, to, self.frame, turned);
        if let Some(point) = self.subject.filter(|_| self.is_watching).map(|it| it.at.position) {
            let [before, after] =
                [self.start, end].map(|it| it.pose.inverse().apply(point).normalize());
            rotation =
                turn.onto(rotation, before.lerp(&after, share), point - position, self.frame);
        }
        Picture {
            pose: Pose { position, rotation },
            fov: lerp(self.start.fov, end.fov, share.clamp(0.0, 1.0)),
            is_framed: self.start.is_framed || end.is_framed,
        }
    }
}
