//! The way that a blend's eye takes: straight, by a corner round a wall, or in an arc round the player.

use crate::motion::angles::{self, wrap};
use crate::motion::{blend::lerp, Pose, Quat, Vec3};
use crate::seam::{extent, pose, probe::Probe, NodeHandle};
use fyrox::scene::graph::Graph;

/// Metres to each side of the straight way at which to look for a way round.
const DETOURS: [f32; 3] = [1.0, 2.0, 3.5];
/// Metres of extra room that a way must have when it is chosen, as its ends may move.
const ROOM: f32 = 0.05;
/// In half heights of the subject: a way that comes nearer to its middle passes through it.
const THROUGH: f32 = 1.3;
/// A way that comes in to this share of its ends' distance whips round a subject that it watches.
const WHIPS: f32 = 0.5;
const ARC_PIECES: usize = 12;

/// Who a blend goes round.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Subject {
    /// Its middle, and the turn from world up to its own.
    pub at: Pose,
    pub half_height: f32,
    /// Whether it is the subject of both rigs.
    pub is_shared: bool,
}

impl Subject {
    pub fn of(graph: &Graph, body: NodeHandle, upright: Quat, is_shared: bool) -> Option<Self> {
        /// Metres, for one with no collider.
        const HALF_HEIGHT: f32 = 0.9;
        let at = pose::drawn(graph, body)?;
        let extent = extent::of(graph, body, at, upright * Vec3::y());
        let (position, half_height) =
            extent.map_or((at.position, HALF_HEIGHT), |it| (it.centre, it.half_height));
        Some(Self { at: Pose { position, rotation: upright }, half_height, is_shared })
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Way {
    Straight,
    Via(Vec3),
    /// By these degrees. They are carried along, so that it can't swap sides at 180°.
    Arc(f32),
}

impl Way {
    /// The arcs that avoid a subject, shortest first. There are none if the straight way does.
    pub fn arcs(ends: [Vec3; 2], subject: Subject, is_watched: bool) -> Option<[Self; 2]> {
        let [start, end] = ends.map(|end| subject.at.inverse().apply(end));
        let way = end - start;
        let share = -start.xz().dot(&way.xz()) / way.xz().norm_squared().max(1e-6);
        let (nearest, reach) = (start + way * share, subject.half_height * THROUGH);
        let radius = start.xz().norm().min(end.xz().norm());
        let is_too_near =
            nearest.norm() < reach || is_watched && nearest.xz().norm() < radius * WHIPS;
        let short = wrap(angles::of_direction(end).x - angles::of_direction(start).x);
        ((0.0..1.0).contains(&share) && radius > reach && is_too_near)
            .then(|| [short, short - 360f32.copysign(short)].map(Self::Arc))
    }

    pub fn is_clear(
        mut self,
        ends: [Vec3; 2],
        subject: Option<Subject>,
        probe: &Probe,
        radius: f32,
    ) -> bool {
        let mut last = ends[0];
        (1..=ARC_PIECES).all(|piece| {
            let next = self.point(ends, subject, piece as f32 / ARC_PIECES as f32);
            let room = if piece == 1 || piece == ARC_PIECES { 0.0 } else { ROOM };
            probe.sweep_to(std::mem::replace(&mut last, next), next, radius + room).is_none()
        })
    }

    /// A clear way that is straight, or has one corner.
    pub fn round_walls(
        [start, end]: [Vec3; 2],
        anchors: [Option<Vec3>; 2],
        up: Vec3,
        probe: &Probe,
        radius: f32,
    ) -> Option<Self> {
        if probe.sweep_to(start, end, radius).is_none() {
            return Some(Self::Straight);
        }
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
        let corners = anchors.into_iter().flatten().chain(detours).filter(is_clear);
        corners.min_by(|a, b| length(a).total_cmp(&length(b))).map(Self::Via)
    }

    /// A step that spans the corner of a way round is judged by that corner, not cut short.
    pub fn has_clear_step(self, from: Vec3, to: Vec3, probe: &Probe, radius: f32) -> bool {
        let is_clear = |from: Vec3, to: Vec3| probe.sweep_to(from, to, radius).is_none();
        is_clear(from, to)
            || matches!(self, Self::Via(via)
                if (via - to).norm() < (from - to).norm() && is_clear(from, via) && is_clear(via, to))
    }

    pub fn point(&mut self, [start, end]: [Vec3; 2], subject: Option<Subject>, share: f32) -> Vec3 {
        match (self, subject) {
            (Self::Via(via), _) => {
                let (first, second) = ((*via - start).norm(), (end - *via).norm());
                let corner = first / (first + second).max(1e-6);
                if share < corner {
                    start.lerp(via, share / corner.max(1e-6))
                } else {
                    via.lerp(&end, (share - corner) / (1.0 - corner).max(1e-6))
                }
            }
            (Self::Arc(sweep), Some(subject)) => {
                let [start, end] = [start, end].map(|end| subject.at.inverse().apply(end));
                let from = angles::of_direction(start).x;
                *sweep += wrap(angles::of_direction(end).x - from - *sweep);
                let radius = lerp(start.xz().norm(), end.xz().norm(), share);
                let local = Vec3::new(0.0, lerp(start.y, end.y, share), radius);
                subject.at.apply(angles::turn(from + *sweep * share) * local)
            }
            _ => start.lerp(&end, share),
        }
    }
}
