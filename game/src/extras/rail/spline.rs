//! A cubic spline through poses, addressed by metres along it.

use super::roll;
use crate::{math::bisect, prelude::*};
use fyrox::core::algebra::{Quaternion, SVector, Vector4};

/// Each segment between two points is measured in this many pieces.
const PIECES: usize = 16;
/// Metres. Points that are closer count as one.
const APART: f32 = 1e-3;

/// A rotation overshoots by at most this multiple of the turns on both sides of its point.
const MOST_OVERSHOOT: f32 = 2.0;
/// The direction of travel is taken over this fraction of the mean segment, ahead and behind, so
/// that it ignores a tiny kink.
const DIRECTION_WINDOW: f32 = 0.025;

/// A position, and then a rotation's four numbers.
type Knot = SVector<f32, 7>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Spline {
    poses: Vec<Pose>,
    is_closed: bool,
    /// The coefficients of each segment's cubic, lowest power first.
    segments: Vec<[Knot; 4]>,
    /// Metres from the start to the end of each piece.
    distances: Vec<f32>,
    /// At the start, and at the end of each piece: the position, and which way is up for a rider.
    samples: Vec<Vec3>,
    ups: Vec<Vec3>,
}

impl Spline {
    /// Sets the points. The spline is measured again only if they have changed.
    pub fn set(&mut self, poses: impl Iterator<Item = Pose>, is_closed: bool) {
        let mut count = 0_usize;
        let mut is_same = is_closed == self.is_closed;
        for pose in poses {
            let last = count.checked_sub(1).map(|last| self.poses[last].position);
            if last.is_some_and(|last| (last - pose.position).norm() < APART) {
                continue;
            }
            if self.poses.get(count) != Some(&pose) {
                self.poses.truncate(count);
                self.poses.push(pose);
                is_same = false;
            }
            count += 1;
        }
        if !is_same || count != self.poses.len() {
            self.poses.truncate(count);
            self.is_closed = is_closed;
            self.measure();
        }
    }

    fn measure(&mut self) {
        self.segments.clear();
        self.distances.clear();
        self.samples.clear();
        self.samples.extend(self.poses.first().map(|pose| pose.position));
        let poses = match &self.poses[..] {
            [first, .., last]
                if self.is_closed && (first.position - last.position).norm() < APART =>
            {
                &self.poses[..self.poses.len() - 1]
            }
            poses => poses,
        };
        let count = poses.len();
        let segments = if self.is_closed && count > 1 { count } else { count.saturating_sub(1) };
        for index in 0..segments {
            let pose = |ahead: usize| {
                let index = (index + ahead + count - 1).checked_sub(count);
                let index = index.or(self.is_closed.then_some(count - 1))?;
                poses.get(if self.is_closed { index % count } else { index }).copied()
            };
            let start = knot(poses[index], Vector4::w());
            let end = knot(poses[(index + 1) % count], turn_of(&start));
            let before = pose(0).map(|it| knot(it, turn_of(&start)));
            let after = pose(3).map(|it| knot(it, turn_of(&end)));
            self.segments.push(cubic(before, start, end, after));
        }
        let mut length = 0.0;
        for piece in 0..self.segments.len() * PIECES {
            length += self.length_of(piece, 1.0);
            self.distances.push(length);
            self.samples.push(position_of(&self.knot_at(piece, 1.0)));
        }
        roll::find_ups(&self.samples, self.is_closed, self.direction_window(), &mut self.ups);
    }

    pub fn length(&self) -> f32 {
        self.distances.last().copied().unwrap_or(0.0)
    }

    /// Wraps a distance round a closed spline, or clamps it to an open one.
    pub fn within(&self, metres: f32) -> f32 {
        if self.is_closed && self.length() > 0.0 {
            metres.rem_euclid(self.length())
        } else {
            metres.clamp(0.0, self.length())
        }
    }

    /// The pose at some metres along it, and the unit tangent there.
    pub fn at(&self, metres: f32) -> Option<(Pose, Vec3)> {
        let Some((piece, fraction)) = self.piece_at(metres) else {
            return self.poses.first().map(|pose| (*pose, pose.forward()));
        };
        let knot = self.knot_at(piece, fraction);
        let rotation = Quat::try_new(Quaternion::from(turn_of(&knot)), 1e-6).unwrap_or_default();
        let direction = self.velocity(piece, fraction).try_normalize(1e-9).unwrap_or(Vec3::z());
        Some((Pose { position: position_of(&knot), rotation }, direction))
    }

    /// The rotation of a rider who faces along it. The horizon is level, except in a loop.
    pub fn facing_at(&self, metres: f32) -> Option<Quat> {
        let (pose, tangent) = self.at(metres)?;
        let Some((piece, fraction)) = self.piece_at(metres) else { return Some(pose.rotation) };
        let metres = self.within(metres);
        let window = self.direction_window();
        let chord = self.at(metres + window)?.0.position - self.at(metres - window)?.0.position;
        let direction = chord.try_normalize(window / 4.0).unwrap_or(tangent);
        Some(roll::facing(direction, self.ups[piece].lerp(&self.ups[piece + 1], fraction)))
    }

    fn direction_window(&self) -> f32 {
        DIRECTION_WINDOW * self.length() / self.segments.len().max(1) as f32
    }

    /// The piece at some metres along it, and the fraction of that piece.
    fn piece_at(&self, metres: f32) -> Option<(usize, f32)> {
        let last = self.distances.len().checked_sub(1)?;
        let metres = self.within(metres);
        let piece = self.distances.partition_point(|mark| *mark < metres).min(last);
        let start = self.distance_to_sample(piece);
        let wanted = metres - start;
        let whole = (self.distances[piece] - start).max(1e-9);
        let closer = |fraction: f32, _| {
            let speed = self.velocity(piece, fraction).norm().max(whole / 2.0);
            (fraction - (self.length_of(piece, fraction) - wanted) / speed).clamp(0.0, 1.0)
        };
        Some((piece, (0..2).fold(wanted / whole, closer)))
    }

    fn distance_to_sample(&self, sample: usize) -> f32 {
        sample.checked_sub(1).map_or(0.0, |piece| self.distances[piece])
    }

    fn knot_at(&self, piece: usize, fraction: f32) -> Knot {
        let ([a, b, c, d], time) = self.locate(piece, fraction);
        a + (b + (c + d * time) * time) * time
    }

    fn locate(&self, piece: usize, fraction: f32) -> (&[Knot; 4], f32) {
        (&self.segments[piece / PIECES], ((piece % PIECES) as f32 + fraction) / PIECES as f32)
    }

    /// In metres for each piece.
    fn velocity(&self, piece: usize, fraction: f32) -> Vec3 {
        let (cubic, time) = self.locate(piece, fraction);
        let [_, b, c, d] = cubic.map(|it| Vec3::from(it.fixed_rows::<3>(0)));
        (b + (c * 2.0 + d * (3.0 * time)) * time) / PIECES as f32
    }

    /// Of the first fraction of a piece, by Simpson's rule.
    fn length_of(&self, piece: usize, fraction: f32) -> f32 {
        let [start, middle, end] =
            [0.0, fraction / 2.0, fraction].map(|it| self.velocity(piece, it).norm());
        (start + 4.0 * middle + end) * fraction / 6.0
    }
}

/// A rotation has two quaternions. This takes the one that is nearer to its neighbour's.
fn knot(Pose { position, rotation }: Pose, neighbour: Vector4<f32>) -> Knot {
    let turn = rotation.coords * rotation.coords.dot(&neighbour).signum();
    Knot::from_iterator(position.iter().chain(&turn).copied())
}

fn position_of(knot: &Knot) -> Vec3 {
    knot.fixed_rows::<3>(0).into()
}

/// The rate of change for each metre, at the point between two chords. The shorter counts for more,
/// as on a circle.
fn tangent(a: Knot, b: Knot) -> Knot {
    let span = |chord: &Knot| position_of(chord).norm().max(APART);
    let (long, short) = if span(&a) >= span(&b) { (a, b) } else { (b, a) };
    let long_span = span(&long);
    let short_span = span(&short);
    let bend = (short * (long_span / short_span) - long) * (long_span / (long_span + short_span));
    // Points that are close together must not make a long segment bulge. Even ones are not affected.
    let moved = position_of(&bend).cap_magnitude(short_span * (short_span / long_span).sqrt());
    let turned = turn_of(&bend)
        .cap_magnitude(MOST_OVERSHOOT * (turn_of(&short).norm() + turn_of(&long).norm()));
    (long + Knot::from_iterator(moved.iter().chain(&turned).copied())) / long_span
}

fn turn_of(knot: &Knot) -> Vector4<f32> {
    knot.fixed_rows::<4>(3).into()
}

fn cubic(before: Option<Knot>, start: Knot, end: Knot, after: Option<Knot>) -> [Knot; 4] {
    let whole = end - start;
    let slope = |other: Knot| tangent(whole, other) * position_of(&whole).norm();
    let leaving = before.map(|it| slope(start - it));
    let arriving = after.map(|it| slope(it - end));
    // An open end bends as its neighbour does.
    let mirror = |other: Option<Knot>| other.map_or(whole, |other| whole * 2.0 - other);
    let (leaving, arriving) =
        (leaving.unwrap_or_else(|| mirror(arriving)), arriving.unwrap_or_else(|| mirror(leaving)));
    [start, leaving, whole * 3.0 - leaving * 2.0 - arriving, leaving + arriving - whole * 2.0]
}

const HALVINGS: usize = 20;

impl Spline {
    /// Metres along it to the position nearest a point, if that is less than `within` metres from it.
    pub fn nearest(&self, point: Vec3, within: f32) -> Option<f32> {
        let squares = self.samples.iter().map(|sample| (sample - point).norm_squared()).enumerate();
        let (sample, square) = squares.min_by(|a, b| a.1.total_cmp(&b.1))?;
        (square.sqrt() < within).then(|| self.nearest_from(point, self.distance_to_sample(sample)))
    }

    /// Metres to travel from one distance along it to another, the shorter way round.
    pub fn travel(&self, from: f32, to: f32) -> f32 {
        let half = self.length() / 2.0;
        if self.is_closed {
            self.within(to - from + half) - half
        } else {
            to - from
        }
    }

    /// Walks from `start` for as long as that comes nearer to the point, and so keeps to its branch.
    /// It may pass the end of a closed spline.
    pub fn nearest_from(&self, point: Vec3, start: f32) -> f32 {
        let slope = |metres| {
            self.at(metres).map_or(0.0, |(at, direction)| (point - at.position).dot(&direction))
        };
        let side = slope(start).signum();
        let stride = side * self.length() / self.distances.len().max(1) as f32;
        let is_short = |metres: f32| slope(metres) * side > 0.0;
        let mut reached = start;
        for _ in 0..self.distances.len() {
            let next =
                if self.is_closed { reached + stride } else { self.within(reached + stride) };
            if !is_short(next) {
                return bisect(reached, next, HALVINGS, is_short).0;
            } else if next == reached {
                break;
            }
            reached = next;
        }
        reached
    }
}
