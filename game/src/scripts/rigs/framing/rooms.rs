//! Chooses among a framing camera's bounds: the room that its subject is in, or all those that a
//! group is spread over.

use crate::engine::region::{LocalBox, WorldBox};
use crate::math::{confiner::Confiner, frustum::CORNERS};
use crate::runtime::prelude::*;

/// Seconds between counts of a tile map's tiles, or of a folder's children.
const RECOUNT: f32 = 1.0;
/// Metres that the subject may be outside its room, so that a doorway doesn't flicker.
const HYSTERESIS: f32 = 0.1;

#[derive(Clone, Copy, Debug, Default)]
struct Room {
    node: NodeHandle,
    local_box: Option<LocalBox>,
    was_in_use: bool,
    is_in_use: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Rooms {
    rooms: Vec<Room>,
    age: f32,
    /// Whether this tick's rooms are not those of the last.
    pub has_changed: bool,
}

/// The box that the view is confined to, with its Z along the camera's.
#[derive(Clone, Copy, Debug)]
pub(super) struct Enclosure {
    plane: Pose,
    low: Vec2,
    high: Vec2,
    half_depth: f32,
}

impl Enclosure {
    /// Its cross-section at the depth of a point.
    pub fn confiner(self, through: Vec3, reach: f32) -> Confiner {
        let Self { plane, low, high, half_depth } = self;
        let depth = plane.inverse().apply(through).z.clamp(-half_depth, half_depth);
        Confiner {
            plane: Pose { position: plane.apply(Vec3::z() * depth), ..plane },
            low,
            high,
            reach,
        }
    }

    fn joined_with(self, other: Self) -> Self {
        let to_local = self.plane.inverse().then(other.plane);
        let corners =
            CORNERS.map(|corner| to_local.apply(corner.component_mul(&other.high).push(0.0)).xy());
        corners.iter().fold(self, |all, it| Self {
            low: all.low.inf(it),
            high: all.high.sup(it),
            ..all
        })
    }
}

impl Rooms {
    pub fn snap(&mut self) {
        self.rooms.clear();
    }

    pub fn measure(&mut self, tick: &TickContext, nodes: &[NodeHandle]) {
        let (graph, is_stale) = (&*tick.graph, self.age >= RECOUNT);
        self.age = if is_stale { 0.0 } else { self.age + tick.input.dt };
        self.has_changed = self.rooms.iter().skip(nodes.len()).any(|room| room.is_in_use);
        self.rooms.resize(nodes.len(), Room::default());
        for (room, node) in self.rooms.iter_mut().zip(nodes.iter().copied()) {
            let node = wiring::outside_link(graph, tick.node, node);
            let kept = room.local_box.filter(|it| room.node == node && !is_stale && it.is_costly);
            let local_box = kept.or_else(|| LocalBox::of(graph, node));
            self.has_changed |= room.is_in_use && local_box != room.local_box;
            *room = Room {
                node,
                local_box,
                was_in_use: room.is_in_use && room.node == node,
                is_in_use: false,
            };
        }
    }

    /// Each room that has a size, with its index.
    pub fn regions<'a>(&'a self, graph: &'a Graph) -> impl Iterator<Item = (usize, WorldBox)> + 'a {
        let rooms = self.rooms.iter().enumerate();
        rooms.filter_map(|(index, room)| Some((index, room.local_box?.region(graph)?)))
    }

    /// The box around the rooms of all the `targets`. `normal` is the Z of the camera's axes.
    pub fn choose(
        &mut self,
        graph: &Graph,
        targets: impl Iterator<Item = Vec3>,
        normal: Vec3,
    ) -> Option<Enclosure> {
        let mut all: Option<Enclosure> = None;
        for target in targets {
            let Some((index, room)) = self.room_of(graph, target, normal) else { continue };
            if !std::mem::replace(&mut self.rooms[index].is_in_use, true) {
                all = Some(all.map_or(room, |all| all.joined_with(room)));
            }
        }
        self.has_changed |= self.rooms.iter().any(|room| room.is_in_use != room.was_in_use);
        all
    }

    /// A room that the point is in, else one that was in use, else the nearest. Of floors above each
    /// other, it is the nearest too.
    fn room_of(&self, graph: &Graph, point: Vec3, normal: Vec3) -> Option<(usize, Enclosure)> {
        let candidates = self.regions(graph).map(|(index, region)| {
            let ((plane, half), was_in_use) =
                (facing(region, normal), self.rooms[index].was_in_use);
            let outside = (plane.inverse().apply(point).abs() - half).sup(&Vec3::zeros());
            let (aside, slack) = (outside.xy().norm(), HYSTERESIS * f32::from(was_in_use));
            let rank = match (aside <= slack, was_in_use) {
                (true, _) => (0, outside.z - slack),
                (false, true) => (1, aside),
                (false, false) => (2, aside),
            };
            (rank, index, Enclosure { plane, low: -half.xy(), high: half.xy(), half_depth: half.z })
        });
        let best = candidates.min_by(|(a, ..), (b, ..)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        best.map(|(_, index, room)| (index, room))
    }
}

/// A box, with the axis that is nearest to `normal` as its Z.
fn facing(WorldBox { pose, half }: WorldBox, normal: Vec3) -> (Pose, Vec3) {
    let (turn, half) = match (pose.rotation.inverse() * normal).iamax() {
        0 => (angles::yaw_rotation(90.0), half.zyx()),
        1 => (angles::rotation(Vec2::new(0.0, 90.0)), half.xzy()),
        _ => (Quat::identity(), half),
    };
    (Pose { rotation: pose.rotation * turn, ..pose }, half)
}
