//! The move from one rig's view to another's.

use super::tuning::DirectorTuning;
use super::turn::Turn;
use crate::motion::blend::lerp;
use crate::motion::{Pose, Quat, Vec3};
use crate::seam::{probe::Probe, NodeHandle};

/// Metres to each side of the straight way at which to look for a way round.
const DETOURS: [f32; 3] = [1.0, 2.0, 3.5];
/// Metres of extra room that a way must have when it is chosen, as its ends may move.
const ROOM: f32 = 0.05;

/// A pose and a field of view.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Picture {
    pub pose: Pose,
    /// A factor of the camera's authored one.
    pub fov: f32,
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
    frame: Quat,
    via: Option<Vec3>,
    progress: f32,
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
            via: None,
            progress: 0.0,
        }
    }

    pub fn follow_source(&mut self, rig: Picture) {
        let pose = Pose {
            position: rig.pose.position + self.shift,
            rotation: self.turn * rig.pose.rotation,
        };
        self.start = Picture { pose, fov: rig.fov * self.widening };
    }

    /// Looks for a clear way to `end`: straight, or by one corner. Says whether there is one.
    pub fn find_way(
        &mut self,
        end: Vec3,
        anchors: [Option<Vec3>; 2],
        probe: &Probe,
        radius: f32,
    ) -> bool {
        let start = self.start.pose.position;
        if probe.sweep_to(start, end, radius).is_none() {
            return true;
        }
        let up = self.frame * Vec3::y();
        let side = (end - start).cross(&up).try_normalize(1e-4).unwrap_or(Vec3::x());
        let middle = (start + end) / 2.0;
        let detours =
            DETOURS.into_iter().flat_map(|far| [side, -side, up].map(|way| middle + way * far));
        let is_clear = |via: &Vec3| {
            probe.sweep_to(*via, *via, radius + ROOM).is_none()
                && probe.sweep_to(start, *via, radius).is_none()
                && probe.sweep_to(*via, end, radius).is_none()
        };
        let length = |via: &Vec3| (via - start).norm() + (end - via).norm();
        self.via = anchors
            .into_iter()
            .flatten()
            .chain(detours)
            .filter(is_clear)
            .min_by(|a, b| length(a).total_cmp(&length(b)));
        self.via.is_some()
    }

    /// A step that spans the corner of a way round is judged by that corner, not cut short.
    pub fn has_clear_step(&self, from: Vec3, to: Vec3, probe: &Probe, radius: f32) -> bool {
        let is_clear = |from: Vec3, to: Vec3| probe.sweep_to(from, to, radius).is_none();
        is_clear(from, to)
            || self.via.is_some_and(|via| {
                (via - to).norm() < (from - to).norm() && is_clear(from, via) && is_clear(via, to)
            })
    }

    pub fn is_new(&self) -> bool {
        self.progress == 0.0
    }

    pub fn is_over(&self) -> bool {
        self.progress >= 1.0 - 1e-4
    }

    pub fn weight(&self, tuning: &DirectorTuning) -> f32 {
        tuning.easing.apply(self.progress.min(1.0))
    }

    /// Nothing, once it is over.
    pub fn advance(&mut self, end: Picture, tuning: &DirectorTuning, dt: f32) -> Option<Picture> {
        self.progress += dt / tuning.duration();
        let share = (!self.is_over()).then(|| self.weight(tuning))?;
        let (start, finish) = (self.start.pose.position, end.pose.position);
        let position = match self.via {
            None => start.lerp(&finish, share),
            Some(via) => {
                let corner =
                    (via - start).norm() / ((via - start).norm() + (finish - via).norm()).max(1e-6);
                if share < corner {
                    start.lerp(&via, share / corner)
                } else {
                    via.lerp(&finish, (share - corner) / (1.0 - corner).max(1e-6))
                }
            }
        };
        // The nearer the eye is to the spot, the faster it must turn to stay on it.
        let turned = self.spot.map_or(share, |spot| {
            let (before, after) = ((spot - start).norm(), (spot - finish).norm());
            share * after / lerp(before, after, share).max(1e-6)
        });
        let (from, to) = (self.start.pose.rotation, end.pose.rotation);
        let turn = self.way_round.get_or_insert_with(|| Turn::between(from, to, self.frame));
        let rotation = turn.advance(from, to, self.frame, turned);
        Some(Picture {
            pose: Pose { position, rotation },
            fov: lerp(self.start.fov, end.fov, share),
        })
    }
}
