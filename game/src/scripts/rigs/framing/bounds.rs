//! Confines the view to the room that the subject is in, and glides from one room to the next.

use super::follow::FramingSetup;
use crate::engine::region::{LocalBox, WorldBox};
use crate::math::frustum::{ScreenZones, CORNERS};
use crate::math::{confiner::Confiner, damping::Spring};
use crate::runtime::prelude::*;

/// Seconds between counts of a tile map's tiles.
const RECOUNT: f32 = 1.0;
/// Metres that the subject may be outside its room, so that a doorway doesn't flicker.
const ROOM_HYSTERESIS: f32 = 0.1;
/// The floor around the subject that stays in view, as a fraction of half the view.
const MARGIN: f32 = 0.2;

#[derive(Clone, Debug, Default)]
pub(super) struct RoomConfiner {
    rooms: Vec<(NodeHandle, Option<LocalBox>)>,
    age: f32,
    current: Option<(NodeHandle, LocalBox)>,
    pub confiner: Option<Confiner>,
    glide: Spring<3>,
    /// The subject's screen position in the last tick. `None` after a snap.
    place: Option<Vec2>,
}

/// The view before it is confined.
#[derive(Clone, Copy)]
pub(super) struct UnconfinedView<'a> {
    pub setup: &'a FramingSetup,
    pub eye: Pose,
    pub subject: Vec3,
    /// A point in the plane in which the view's edges are measured.
    pub ground: Vec3,
    /// The subject's height in metres. `None` if the bounds never give way.
    pub height: Option<f32>,
}

impl UnconfinedView<'_> {
    /// The move that brings the view inside a confiner. A tilted or turned view can't reach every
    /// corner of it, so it comes back out far enough to show the subject's head and the floor
    /// around it.
    fn correction(&self, confiner: Confiner) -> Vec3 {
        let (Self { setup, eye, .. }, Confiner { plane, low, high, .. }) = (self, confiner);
        let strict = confiner.correction(*eye, setup.frustum);
        let Some(height) = self.height else { return strict };
        let (feet, margin) =
            (plane.inverse().apply(self.subject).xy(), setup.half().min() * MARGIN);
        let up = (plane.rotation.inverse() * Vec3::y()).z * eye.forward().xz().norm();
        let whole = ScreenZones::new(Vec2::zeros(), Vec2::zeros(), Vec2::repeat(1.0));
        let floor = CORNERS.map(|corner| (feet + corner * margin).sup(&low).inf(&high));
        let points = floor.into_iter().flat_map(|at| [at.push(0.0), at.push(up * height)]);
        points.fold(strict, |shift, at| {
            shift + setup.hold(eye.position + shift, plane.apply(at), &whole)
        })
    }
}

impl RoomConfiner {
    pub fn snap(&mut self) {
        (self.current, self.place, self.glide, self.age) = (None, None, Spring::default(), RECOUNT);
    }

    pub fn measure(&mut self, graph: &Graph, nodes: &[NodeHandle], dt: f32) {
        let is_stale = self.age >= RECOUNT;
        self.age = if is_stale { 0.0 } else { self.age + dt };
        self.rooms.resize(nodes.len(), Default::default());
        for (room, node) in self.rooms.iter_mut().zip(nodes.iter().copied()) {
            let kept = room.1.filter(|it| room.0 == node && !is_stale && it.is_of_tiles(graph));
            *room = (node, kept.or_else(|| LocalBox::of(graph, node)));
        }
    }

    pub fn regions<'a>(
        &'a self,
        graph: &'a Graph,
    ) -> impl Iterator<Item = ((NodeHandle, LocalBox), WorldBox)> + 'a {
        self.rooms.iter().filter_map(|(node, local_box)| {
            Some(((*node, (*local_box)?), local_box.as_ref()?.region(graph)?))
        })
    }

    /// Returns the move of the eye.
    pub fn advance(
        &mut self,
        graph: &Graph,
        unconfined: UnconfinedView,
        half_life: f32,
        dt: f32,
    ) -> Vec3 {
        let UnconfinedView { setup, eye, subject, .. } = unconfined;
        let chosen = self.choose(graph, &unconfined);
        let correction = |confiner: Option<Confiner>| {
            confiner.map(|it| unconfined.correction(it)).unwrap_or_default()
        };
        let before = std::mem::replace(&mut self.confiner, chosen.map(|(_, confiner)| confiner));
        let (room, shift) = (chosen.map(|(room, _)| room), correction(self.confiner));
        if std::mem::replace(&mut self.current, room) != room && self.place.is_some() {
            self.glide.left += correction(before) - shift;
        }
        let confined = eye.position + shift;
        if let Some(last) =
            self.place.filter(|_| self.glide.advance(half_life, dt) != Vec3::zeros())
        {
            // A subject that runs on into the next room must not outrun the glide.
            let settled = setup.place_of(confined, subject);
            let (low, high) = (
                setup.zones.low.inf(&last).inf(&settled),
                setup.zones.high.sup(&last).sup(&settled),
            );
            self.glide.left += setup.hold(
                confined + self.glide.left,
                subject,
                &ScreenZones { low, high, ..setup.zones },
            );
        }
        self.place = Some(setup.place_of(confined + self.glide.left, subject));
        shift + self.glide.left
    }

    /// Chooses a room: one that the subject is in, else the one that it was in last, else the
    /// nearest. Of floors above each other, it is the nearest too.
    fn choose(
        &self,
        graph: &Graph,
        unconfined: &UnconfinedView,
    ) -> Option<((NodeHandle, LocalBox), Confiner)> {
        let candidates = self.regions(graph).map(|(room, region)| {
            let (plane, half) = facing(region, unconfined.setup.normal());
            let outside =
                (plane.inverse().apply(unconfined.subject).abs() - half).sup(&Vec3::zeros());
            let is_current = self.current.is_some_and(|(node, _)| node == room.0);
            let (aside, slack) = (outside.xy().norm(), ROOM_HYSTERESIS * f32::from(is_current));
            let rank = match (aside <= slack, is_current) {
                (true, _) => (0, outside.z - slack),
                (false, true) => (1, 0.0),
                (false, false) => (2, aside),
            };
            let depth = plane.inverse().apply(unconfined.ground).z.clamp(-half.z, half.z);
            let plane = Pose { position: plane.apply(Vec3::z() * depth), ..plane };
            (
                rank,
                room,
                Confiner {
                    plane,
                    low: -half.xy(),
                    high: half.xy(),
                    reach: unconfined.setup.reach(),
                },
            )
        });
        let best = candidates.min_by(|(a, ..), (b, ..)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        best.map(|(_, room, confiner)| (room, confiner))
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
