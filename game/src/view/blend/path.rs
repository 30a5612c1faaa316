//! The path of the camera in a blend: straight, round a wall by one corner, or in an arc round the
//! player.

use crate::{math::angles::wrap, prelude::*};

/// Metres to each side of the straight line at which to try a detour.
const DETOURS: [f32; 3] = [1.0, 2.0, 3.5];
/// Metres of extra clearance that a path must have when it is planned, as its ends may move.
const ROOM: f32 = 0.05;
/// A path that comes within this many half heights of the subject's centre passes through it.
const THROUGH: f32 = 1.3;
/// A path that comes within this fraction of its ends' distance would whip round a subject that it
/// looks at.
const WHIPS: f32 = 0.5;
const ARC_PIECES: usize = 12;

/// The character that a blend must not pass through.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BlendSubject {
    /// Its centre, and the rotation from world up to its own up.
    pub at: Pose,
    pub half_height: f32,
    /// Whether it is the subject of both rigs.
    pub is_shared: bool,
}

impl BlendSubject {
    pub fn of(graph: &Graph, body: NodeHandle, upright: Quat, is_shared: bool) -> Option<Self> {
        /// Metres, for a character with no collider.
        const HALF_HEIGHT: f32 = 0.9;
        let at = pose::drawn(graph, body)?;
        let extent = extent::of(graph, body, at, upright * Vec3::y());
        let (position, half_height) =
            extent.map_or((at.position, HALF_HEIGHT), |it| (it.centre, it.half_height));
        Some(Self { at: Pose { position, rotation: upright }, half_height, is_shared })
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum BlendPath {
    Straight,
    Via(Vec3),
    /// An arc of this many degrees. The angle is tracked from tick to tick, so that it can't swap
    /// sides at 180°.
    Arc(f32),
}

impl BlendPath {
    /// The two arcs round a subject, shortest first. `None` if the straight line already avoids it.
    pub fn arcs(ends: [Vec3; 2], subject: BlendSubject, is_watched: bool) -> Option<[Self; 2]> {
        let [start, end] = ends.map(|end| subject.at.inverse().apply(end));
        let direction = end - start;
        let fraction = -start.xz().dot(&direction.xz()) / direction.xz().norm_squared().max(1e-6);
        let nearest = start + direction * fraction;
        let reach = subject.half_height * THROUGH;
        let radius = start.xz().norm().min(end.xz().norm());
        let is_too_near =
            nearest.norm() < reach || is_watched && nearest.xz().norm() < radius * WHIPS;
        let short = wrap(angles::of_direction(end).x - angles::of_direction(start).x);
        ((0.0..1.0).contains(&fraction) && radius > reach && is_too_near)
            .then(|| [short, short - 360f32.copysign(short)].map(Self::Arc))
    }

    pub fn is_clear(
        mut self,
        ends: [Vec3; 2],
        subject: Option<BlendSubject>,
        probe: &Probe,
        radius: f32,
    ) -> bool {
        let mut last = ends[0];
        (1..=ARC_PIECES).all(|piece| {
            let next = self.point(ends, subject, piece as f32 / ARC_PIECES as f32);
            let room = if piece == 1 || piece == ARC_PIECES { 0.0 } else { ROOM };
            let is_clear = probe.sweep_to(last, next, radius + room).is_none();
            last = next;
            is_clear
        })
    }

    /// The shortest path that is clear of walls, and is straight or has one corner.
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
        let detours = DETOURS
            .into_iter()
            .flat_map(|far| [side, -side, up].map(|direction| middle + direction * far));
        let is_clear = |via: &Vec3| {
            probe.sweep_to(*via, *via, radius + ROOM).is_none()
                && probe.sweep_to(start, *via, radius).is_none()
                && probe.sweep_to(*via, end, radius).is_none()
        };
        let length = |via: &Vec3| (via - start).norm() + (end - via).norm();
        let corners = anchors.into_iter().flatten().chain(detours).filter(is_clear);
        corners.min_by(|a, b| length(a).total_cmp(&length(b))).map(Self::Via)
    }

    /// Whether one tick's move is clear. A move past a detour's corner is tested by way of that
    /// corner.
    pub fn has_clear_step(self, from: Vec3, to: Vec3, probe: &Probe, radius: f32) -> bool {
        let is_clear = |from: Vec3, to: Vec3| probe.sweep_to(from, to, radius).is_none();
        is_clear(from, to)
            || matches!(self, Self::Via(via)
                if (via - to).norm() < (from - to).norm() && is_clear(from, via) && is_clear(via, to))
    }

    pub fn point(
        &mut self,
        [start, end]: [Vec3; 2],
        subject: Option<BlendSubject>,
        fraction: f32,
    ) -> Vec3 {
        match (self, subject) {
            (Self::Via(via), _) => {
                let first = (*via - start).norm();
                let second = (end - *via).norm();
                let corner = first / (first + second).max(1e-6);
                if fraction < corner {
                    start.lerp(via, fraction / corner.max(1e-6))
                } else {
                    via.lerp(&end, (fraction - corner) / (1.0 - corner).max(1e-6))
                }
            }
            (Self::Arc(sweep), Some(subject)) => {
                let [start, end] = [start, end].map(|end| subject.at.inverse().apply(end));
                let from = angles::of_direction(start).x;
                *sweep += wrap(angles::of_direction(end).x - from - *sweep);
                let radius = lerp(start.xz().norm(), end.xz().norm(), fraction);
                let local = Vec3::new(0.0, lerp(start.y, end.y, fraction), radius);
                subject.at.apply(angles::yaw_rotation(from + *sweep * fraction) * local)
            }
            _ => start.lerp(&end, fraction),
        }
    }
}
