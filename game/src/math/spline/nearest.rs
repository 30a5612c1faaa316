//! The position on a spline that is nearest to a point.

use super::Spline;
use crate::math::{bisect, Vec3};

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
