//! The move from one rig's view to another's.

use super::way::{Subject, Way};
use super::{pace::Pace, turn::Turn};
use crate::motion::blend::lerp;
use crate::motion::{Pose, Quat, Vec3};
use crate::seam::{lens::Optics, probe::Probe, NodeHandle};
use crate::settings::director::DirectorTuning;

/// A pose and a field of view.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Picture {
    pub pose: Pose,
    /// A factor of the camera's authored one.
    pub fov: f32,
}

impl Picture {
    /// Whether a subject is in it, and it is not in the subject.
    fn watches(&self, subject: Subject, optics: Optics) -> bool {
        let local = self.pose.inverse().apply(subject.at.position);
        let edge = (optics.fov * self.fov / 2.0).min(1.5).tan() * local.z;
        local.z > subject.half_height
            && local.y.abs() < edge
            && local.x.abs() < edge * optics.aspect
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
    pub way: Way,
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
        self.start = Picture { pose, fov: rig.fov * self.widening };
    }

    /// Chooses its way to `end`, and says whether there is one.
    pub fn plan(
        &mut self,
        end: Picture,
        anchors: [Option<Vec3>; 2],
        tuning: &DirectorTuning,
        optics: Option<Optics>,
        probe: &Probe,
        radius: f32,
    ) -> bool {
        let (ends, subject) = ([self.start.pose.position, end.pose.position], self.subject);
        let is_in_both = self.spot.is_none()
            && subject.zip(optics).is_some_and(|(it, optics)| {
                self.start.watches(it, optics) && end.watches(it, optics)
            });
        let arcs = subject.filter(|_| *tuning.arc).and_then(|it| Way::arcs(ends, it, is_in_both));
        let is_clear =
            |arc: &Way| !*tuning.avoid_walls || arc.is_clear(ends, subject, probe, radius);
        let way = match arcs {
            Some(arcs) => arcs.into_iter().find(is_clear),
            None if *tuning.avoid_walls => {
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
    pub fn advance(&mut self, end: Picture, tuning: &DirectorTuning, dt: f32) -> Option<Picture> {
        let pace = self.pace.unwrap_or_else(|| Pace::of(tuning));
        self.progress += if pace.duration > 0.0 { dt / pace.duration } else { 1.0 };
        let share = (!self.is_over()).then(|| pace.ease(self.progress))?;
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
        Some(Picture {
            pose: Pose { position, rotation },
            fov: lerp(self.start.fov, end.fov, share.clamp(0.0, 1.0)),
        })
    }
}
