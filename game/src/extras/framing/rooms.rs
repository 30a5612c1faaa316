//! Chooses among a framing camera's bounds: the room that its subject is in, or all those that a
//! group is spread over.

use super::{outline, outline::Edge, settings::BoundsShape, silhouette};
use crate::math::{confiner::Confiner, frustum::CORNERS};
use crate::physics::region::{self, LocalBox, WorldBox};
use crate::prelude::*;

/// Seconds between counts of a tile map's tiles, or of a folder's children.
const RECOUNT: f32 = 1.0;
/// Metres that the subject may be outside its room, so that a doorway doesn't flicker.
const HYSTERESIS: f32 = 0.1;

#[derive(Clone, Debug, Default)]
struct Room {
    node: NodeHandle,
    local_box: Option<LocalBox>,
    /// Its outline in the plane that faces the camera. It is empty for a box.
    edges: Vec<Edge>,
    /// Of what the outline was made from.
    fingerprint: Option<u64>,
    was_in_use: bool,
    is_in_use: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Rooms {
    rooms: Vec<Room>,
    age: f32,
    /// The Z of the camera's axes.
    normal: Vec3,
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
            slants: Default::default(),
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

/// A list of points is a polygon, whatever the setting.
fn has_outline(graph: &Graph, node: NodeHandle, shape: BoundsShape) -> bool {
    shape == BoundsShape::Outline || region::points(graph, node).next().is_some()
}

pub(crate) fn local_box(graph: &Graph, node: NodeHandle, shape: BoundsShape) -> Option<LocalBox> {
    match shape {
        BoundsShape::Box => LocalBox::of(graph, node),
        BoundsShape::Outline => LocalBox::around_all(graph, node),
    }
}

impl Room {
    /// Returns whether it has changed.
    fn measure(
        &mut self,
        graph: &Graph,
        node: NodeHandle,
        shape: BoundsShape,
        normal: Vec3,
        has_turned: bool,
    ) -> bool {
        let local_box = local_box(graph, node, shape);
        let region =
            local_box.and_then(|it| it.region(graph)).filter(|_| has_outline(graph, node, shape));
        let fingerprint = region.map(|_| silhouette::fingerprint(graph, node));
        let mut has_changed = local_box != self.local_box;
        if fingerprint != self.fingerprint || has_turned || node != self.node {
            let edges = region.map(|it| silhouette::edges(graph, node, facing(it, normal).0));
            let edges = edges.unwrap_or_default();
            has_changed |= !is_same_outline(&edges, &self.edges);
            self.edges = edges;
        }
        self.local_box = local_box;
        self.fingerprint = fingerprint;
        has_changed
    }
}

impl Rooms {
    pub fn snap(&mut self) {
        for room in &mut self.rooms {
            room.is_in_use = false;
        }
        self.age = RECOUNT;
    }

    pub fn measure(
        &mut self,
        tick: &TickContext,
        nodes: &[NodeHandle],
        shape: BoundsShape,
        normal: Vec3,
    ) {
        let has_turned = std::mem::replace(&mut self.normal, normal).iamax() != normal.iamax();
        let graph = &*tick.graph;
        let is_stale = self.age >= RECOUNT || has_turned;
        self.age = if is_stale { 0.0 } else { self.age + tick.time.dt };
        self.has_changed = self.rooms.iter().skip(nodes.len()).any(|room| room.is_in_use);
        self.rooms.resize(nodes.len(), Room::default());
        for (room, node) in self.rooms.iter_mut().zip(nodes.iter().copied()) {
            let is_kept =
                room.node == node && !is_stale && room.local_box.is_some_and(|it| it.is_costly);
            if !is_kept {
                let has_changed = room.measure(graph, node, shape, normal, has_turned);
                self.has_changed |= room.is_in_use && has_changed;
            }
            room.was_in_use = std::mem::take(&mut room.is_in_use) && room.node == node;
            room.node = node;
        }
    }

    /// Each room that has a size, with its index.
    pub fn regions<'a>(&'a self, graph: &'a Graph) -> impl Iterator<Item = (usize, WorldBox)> + 'a {
        let rooms = self.rooms.iter().enumerate();
        rooms.filter_map(|(index, room)| Some((index, room.local_box?.region(graph)?)))
    }

    /// The edges of a room's outline, in the world.
    pub fn edges(&self, index: usize, region: WorldBox) -> impl Iterator<Item = [Vec3; 2]> + '_ {
        let (plane, _) = facing(region, self.normal);
        self.rooms[index].edges.iter().map(move |edge| edge.map(|end| plane.apply(end.push(0.0))))
    }

    /// The outline of the room that is in use. It is empty if that is a box, or if several are in use.
    pub fn outline(&self) -> &[Edge] {
        let mut in_use = self.rooms.iter().filter(|room| room.is_in_use);
        in_use.next().filter(|_| in_use.next().is_none()).map_or(&[], |room| &room.edges)
    }

    /// The box around the rooms of all the `targets`.
    pub(super) fn choose(
        &mut self,
        graph: &Graph,
        targets: impl Iterator<Item = Vec3>,
    ) -> Option<Enclosure> {
        let mut all: Option<Enclosure> = None;
        for target in targets {
            let Some((index, room)) = self.room_of(graph, target) else { continue };
            if !std::mem::replace(&mut self.rooms[index].is_in_use, true) {
                all = Some(all.map_or(room, |all| all.joined_with(room)));
            }
        }
        self.has_changed |= self.rooms.iter().any(|room| room.is_in_use != room.was_in_use);
        all
    }

    /// A room that the point is in, else one that was in use, else the nearest. Of floors above each
    /// other, it is the nearest too.
    fn room_of(&self, graph: &Graph, point: Vec3) -> Option<(usize, Enclosure)> {
        let candidates = self.regions(graph).map(|(index, region)| {
            let (plane, half) = facing(region, self.normal);
            let was_in_use = self.rooms[index].was_in_use;
            let local = plane.inverse().apply(point);
            let outside = (local.abs() - half).sup(&Vec3::zeros());
            let off_outline =
                outline::nearest_inside(&self.rooms[index].edges, local.xy()) - local.xy();
            let aside = outside.xy().norm().max(off_outline.norm());
            let slack = HYSTERESIS * f32::from(was_in_use);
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

/// A room that moves is measured with other rounding each time.
fn is_same_outline(a: &[Edge], b: &[Edge]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| (a[0] - b[0]).amax() < 0.01)
}
