//! Keeps the picture inside the room that the subject is in, and glides from one to the next.

use super::follow::Setup;
use crate::motion::damp::Spring;
use crate::motion::{
    angles,
    fence::Fence,
    picture::{Zones, CORNERS},
    Pose, Quat, Vec2, Vec3,
};
use crate::seam::region::{Outline, Region};
use crate::seam::NodeHandle;
use fyrox::scene::graph::Graph;

/// Seconds between counts of a tile map's tiles.
const RECOUNT: f32 = 1.0;
/// Metres that the subject may be outside its room, so that a doorway doesn't flicker.
const STICK: f32 = 0.1;
/// The floor around the subject that stays in view, as a share of half the picture.
const MARGIN: f32 = 0.2;

#[derive(Clone, Debug, Default)]
pub(super) struct Bounds {
    rooms: Vec<(NodeHandle, Option<Outline>)>,
    age: f32,
    current: Option<(NodeHandle, Outline)>,
    pub fence: Option<Fence>,
    glide: Spring<3>,
    /// Where the subject was in the last picture. There is none after a snap.
    place: Option<Vec2>,
}

/// What is to be fenced in.
#[derive(Clone, Copy)]
pub(super) struct Free<'a> {
    pub setup: &'a Setup,
    pub eye: Pose,
    pub subject: Vec3,
    /// A point in the plane in which the picture's edges are measured.
    pub ground: Vec3,
    /// The subject's, in metres. None if the bounds never give way.
    pub height: Option<f32>,
}

impl Free<'_> {
    /// The move of the eye into a fence. A tilted or turned picture can't reach into every corner of
    /// that, so it comes back out for the floor by the subject, and for its head.
    fn correction(&self, fence: Fence) -> Vec3 {
        let (Self { setup, eye, .. }, Fence { plane, low, high, .. }) = (self, fence);
        let strict = fence.correction(*eye, setup.frustum);
        let Some(height) = self.height else { return strict };
        let (feet, margin) =
            (plane.inverse().apply(self.subject).xy(), setup.half().min() * MARGIN);
        let up = (plane.rotation.inverse() * Vec3::y()).z * eye.forward().xz().norm();
        let whole = Zones::new(Vec2::zeros(), Vec2::zeros(), Vec2::repeat(1.0));
        let floor = CORNERS.map(|corner| (feet + corner * margin).sup(&low).inf(&high));
        let points = floor.into_iter().flat_map(|at| [at.push(0.0), at.push(up * height)]);
        points.fold(strict, |shift, at| {
            shift + setup.hold(eye.position + shift, plane.apply(at), &whole)
        })
    }
}

impl Bounds {
    pub fn snap(&mut self) {
        (self.current, self.place, self.glide, self.age) = (None, None, Spring::default(), RECOUNT);
    }

    pub fn measure(&mut self, graph: &Graph, nodes: &[NodeHandle], dt: f32) {
        let is_stale = self.age >= RECOUNT;
        self.age = if is_stale { 0.0 } else { self.age + dt };
        self.rooms.resize(nodes.len(), Default::default());
        for (room, node) in self.rooms.iter_mut().zip(nodes.iter().copied()) {
            let kept = room.1.filter(|it| room.0 == node && !is_stale && it.is_of_tiles(graph));
            *room = (node, kept.or_else(|| Outline::of(graph, node)));
        }
    }

    pub fn regions<'a>(
        &'a self,
        graph: &'a Graph,
    ) -> impl Iterator<Item = ((NodeHandle, Outline), Region)> + 'a {
        self.rooms.iter().filter_map(|(node, outline)| {
            Some(((*node, (*outline)?), outline.as_ref()?.region(graph)?))
        })
    }

    /// Gives the move of the eye.
    pub fn advance(&mut self, graph: &Graph, free: Free, half_life: f32, dt: f32) -> Vec3 {
        let Free { setup, eye, subject, .. } = free;
        let chosen = self.choose(graph, &free);
        let correction =
            |fence: Option<Fence>| fence.map(|it| free.correction(it)).unwrap_or_default();
        let before = std::mem::replace(&mut self.fence, chosen.map(|(_, fence)| fence));
        let (room, shift) = (chosen.map(|(room, _)| room), correction(self.fence));
        if std::mem::replace(&mut self.current, room) != room && self.place.is_some() {
            self.glide.left += correction(before) - shift;
        }
        let fenced = eye.position + shift;
        if let Some(last) =
            self.place.filter(|_| self.glide.advance(half_life, dt) != Vec3::zeros())
        {
            // A subject that runs on into the next room must not outrun the glide.
            let settled = setup.place_of(fenced, subject);
            let (low, high) = (
                setup.zones.low.inf(&last).inf(&settled),
                setup.zones.high.sup(&last).sup(&settled),
            );
            self.glide.left +=
                setup.hold(fenced + self.glide.left, subject, &Zones { low, high, ..setup.zones });
        }
        self.place = Some(setup.place_of(fenced + self.glide.left, subject));
        shift + self.glide.left
    }

    /// One that the subject is in, else the one that it was in last, else the nearest. Of floors
    /// above each other, it is the nearest too.
    fn choose(&self, graph: &Graph, free: &Free) -> Option<((NodeHandle, Outline), Fence)> {
        let candidates = self.regions(graph).map(|(room, region)| {
            let (plane, half) = facing(region, free.setup.normal());
            let outside = (plane.inverse().apply(free.subject).abs() - half).sup(&Vec3::zeros());
            let is_current = self.current.is_some_and(|(node, _)| node == room.0);
            let (aside, slack) = (outside.xy().norm(), STICK * f32::from(is_current));
            let rank = match (aside <= slack, is_current) {
                (true, _) => (0, outside.z - slack),
                (false, true) => (1, 0.0),
                (false, false) => (2, aside),
            };
            let depth = plane.inverse().apply(free.ground).z.clamp(-half.z, half.z);
            let plane = Pose { position: plane.apply(Vec3::z() * depth), ..plane };
            (
                rank,
                room,
                Fence { plane, low: -half.xy(), high: half.xy(), reach: free.setup.reach() },
            )
        });
        let best = candidates.min_by(|(a, ..), (b, ..)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        best.map(|(_, room, fence)| (room, fence))
    }
}

/// A box, with the axis that is nearest to `normal` as its Z.
fn facing(Region { pose, half }: Region, normal: Vec3) -> (Pose, Vec3) {
    let (turn, half) = match (pose.rotation.inverse() * normal).iamax() {
        0 => (angles::turn(90.0), half.zyx()),
        1 => (angles::rotation(Vec2::new(0.0, 90.0)), half.xzy()),
        _ => (Quat::identity(), half),
    };
    (Pose { rotation: pose.rotation * turn, ..pose }, half)
}
