//! Fits a view into a polygon of any shape, by finding a convex part of it round the subject.
//!
//! Each edge that the view would cross gives a wall: the edge's own line, or a level or an upright one
//! through its end, whichever moves the view least. So a view never snags on an inner corner, and in a
//! corridor that is too narrow for it, it is centred.

use crate::math::confiner::{Confiner, Footprint, Wall};
use crate::prelude::*;

/// Metres. Less is rounding.
const TOUCH: f32 = 1e-3;
/// In sizes of the view: how much less other walls must move it, to replace those of the last tick.
const BETTER: f32 = 0.08;
/// What showing something outside counts for, against moving the view by as much.
const OUTSIDE_COST: f32 = 4.0;
/// In sizes of the view: how far round it walls are looked for, for a shake to stay within.
const SHAKE_ROOM: f32 = 0.15;
const MOST_WALLS: usize = 12;

pub(crate) type Edge = [Vec2; 2];

/// One tick's view in an outline.
pub(crate) struct OutlineFit<'a> {
    edges: &'a [Edge],
    /// The box round the outline.
    whole: Confiner,
    subject: Vec2,
    view: Footprint,
}

fn nearest_on([a, b]: Edge, point: Vec2) -> Vec2 {
    a.lerp(&b, ((point - a).dot(&(b - a)) / (b - a).norm_squared().max(1e-12)).clamp(0.0, 1.0))
}

pub(crate) fn contains(edges: &[Edge], point: Vec2) -> bool {
    let crosses = |[a, b]: &&Edge| {
        (a.y > point.y) != (b.y > point.y) && (point - a).perp(&(b - a)) * (b.y - a.y) < 0.0
    };
    edges.iter().filter(crosses).count() % 2 == 1
}

/// A point itself if it is inside, or else the nearest one that is.
pub(crate) fn nearest_inside(edges: &[Edge], point: Vec2) -> Vec2 {
    if contains(edges, point) {
        return point;
    }
    let nudges = [(1.0, 0.9), (-0.9, 1.0), (-1.0, -0.9), (0.9, -1.0)]
        .map(|(x, y)| Vec2::new(x, y) * 10.0 * TOUCH);
    let nearest = edges
        .iter()
        .map(|edge| nearest_on(*edge, point))
        .min_by(|a, b| (a - point).norm().total_cmp(&(b - point).norm()));
    nearest
        .and_then(|on_edge| {
            nudges.into_iter().map(|it| on_edge + it).find(|it| contains(edges, *it))
        })
        .unwrap_or(point)
}

impl<'a> OutlineFit<'a> {
    pub fn new(edges: &'a [Edge], whole: Confiner, subject: Vec2, view: Footprint) -> Self {
        Self { edges, whole, subject: nearest_inside(edges, subject), view }
    }

    /// Returns the room to use. If it has left the walls of `last`, it also returns the room that
    /// those would have made, to glide from.
    pub fn choose(&self, last: Option<Confiner>) -> (Confiner, Option<Confiner>) {
        let fresh = self.close(self.whole);
        // A wall that was found late may have made an earlier one needless.
        let added = fresh.walls().filter(|wall| self.whole.walls().all(|side| side != *wall));
        let rooms = [fresh].into_iter().chain(added.map(|wall| self.close(self.whole.with(wall))));
        let best = rooms.min_by(|a, b| self.cost(a).total_cmp(&self.cost(b))).unwrap_or(fresh);
        let Some(last) = last else { return (best, None) };
        let kept = last.walls().fold(self.whole, Confiner::with);
        let holds_subject =
            kept.walls().all(|wall| wall.overlap((self.subject, self.subject)) < TOUCH);
        let kept = if holds_subject { self.close(kept) } else { kept };
        match holds_subject && self.cost(&kept) < self.cost(&best) + BETTER {
            true => (kept, None),
            false => (best, Some(kept)),
        }
    }

    /// A room with only the walls that the view touches, for the next tick to start from.
    pub fn touched(&self, room: Confiner) -> Confiner {
        let view = self.placed_in(&room);
        room.walls().filter(|wall| wall.overlap(view) > -TOUCH).fold(self.whole, Confiner::with)
    }

    /// A room with the walls that are just outside the view too.
    pub fn with_near_walls(&self, mut room: Confiner) -> Confiner {
        let view = self.placed_in(&room);
        for edge in self.edges {
            let near = self
                .wall(*edge, &room, view)
                .filter(|(_, overlap)| (-SHAKE_ROOM..=0.0).contains(overlap));
            room = near.map_or(room, |(wall, _)| room.with(wall));
        }
        room
    }

    fn placed_in(&self, room: &Confiner) -> Footprint {
        let shift = room.shift(self.view);
        (self.view.0 + shift, self.view.1 + shift)
    }

    /// Adds walls, nearest to the subject first, until the view crosses no edge of the room.
    fn close(&self, mut room: Confiner) -> Confiner {
        for _ in 0..MOST_WALLS {
            let view = self.placed_in(&room);
            let crossed = self.edges.iter().filter_map(|edge| {
                let (wall, _) =
                    self.wall(*edge, &room, view).filter(|(wall, _)| wall.overlap(view) > TOUCH)?;
                Some((wall, (nearest_on(*edge, self.subject) - self.subject).norm()))
            });
            let Some((wall, _)) = crossed.min_by(|a, b| a.1.total_cmp(&b.1)) else { break };
            room = room.with(wall);
        }
        room
    }

    /// The wall between an edge and the subject that a view crosses least, and by how many of its own
    /// sizes. There is none for an edge that is far off, or outside the room already.
    fn wall(&self, [a, b]: Edge, room: &Confiner, view: Footprint) -> Option<(Wall, f32)> {
        let size = view.1 - view.0;
        let is_far =
            (view.0 - a.sup(&b)).sup(&(a.inf(&b) - view.1)).component_div(&size).max() > SHAKE_ROOM;
        if is_far
            || room
                .walls()
                .any(|wall| wall.normal.dot(&a).max(wall.normal.dot(&b)) <= wall.distance + TOUCH)
        {
            return None;
        }
        let is_slanted = (b - a).abs().min() > TOUCH;
        let across = is_slanted.then(|| Vec2::new(a.y - b.y, b.x - a.x).normalize());
        let normals = [Vec2::x(), Vec2::y()].into_iter().chain(across).flat_map(|it| [it, -it]);
        let walls =
            normals.map(|normal| Wall { normal, distance: normal.dot(&a).max(normal.dot(&b)) });
        let between = walls.filter(|wall| wall.normal.dot(&self.subject) >= wall.distance);
        between
            .map(|wall| (wall, wall.overlap(view) / wall.normal.abs().dot(&size)))
            .min_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn cost(&self, room: &Confiner) -> f32 {
        let view = self.placed_in(room);
        let size = self.view.1 - self.view.0;
        let outside: f32 = room
            .walls()
            .map(|wall| wall.overlap(view).max(0.0) / wall.normal.abs().dot(&size))
            .sum();
        (view.0 - self.view.0).component_div(&size).norm() + OUTSIDE_COST * outside
    }
}
