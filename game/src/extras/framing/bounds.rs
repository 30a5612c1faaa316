//! Confines the view to its rooms, and glides when those change.

use super::{follow::FramingSetup, outline::OutlineFit, rooms::Rooms};
use crate::math::confiner::Confiner;
use crate::math::frustum::{ScreenZones, CORNERS};
use crate::prelude::*;

/// The floor around the subject that stays in view, as a fraction of half the view.
const MARGIN: f32 = 0.2;

#[derive(Clone, Debug, Default)]
pub(crate) struct RoomConfiner {
    pub rooms: Rooms,
    pub confiner: Option<Confiner>,
    /// The walls of an outline that the view touched in the last tick.
    touched: Option<Confiner>,
    pub glide: Spring<3>,
    /// The leader, and its screen position in the last tick. `None` after a snap.
    on_screen: Option<(NodeHandle, Vec2)>,
}

/// The view before it is confined.
#[derive(Clone, Copy)]
pub(super) struct UnconfinedView<'a> {
    pub setup: &'a FramingSetup,
    pub eye: Pose,
    pub subject: Vec3,
    /// The target that a glide must not lose, and where it is. A panned view has none.
    pub leader: (NodeHandle, Vec3),
    /// The subject's height in metres. `None` if the bounds never give way.
    pub height: Option<f32>,
}

impl UnconfinedView<'_> {
    /// The move that brings the view inside a confiner. A tilted or turned view can't reach every
    /// corner of it, so it comes back out far enough to show the subject's head and the floor
    /// around it.
    fn correction(&self, confiner: Confiner) -> Vec3 {
        let Self { setup, eye, .. } = self;
        let Confiner { plane, low, high, .. } = confiner;
        let strict = confiner.correction(*eye, setup.frustum);
        let Some(height) = self.height else { return strict };
        let feet = plane.inverse().apply(self.subject).xy();
        let margin = setup.half().min() * MARGIN;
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
        self.on_screen = None;
        self.glide = Default::default();
        self.touched = None;
        self.rooms.snap();
    }

    /// Narrows a room's box to the part of its outline that the view is to be in. If that is another
    /// part than in the last tick, it also returns the old one.
    fn fit_outline(
        &mut self,
        whole: Confiner,
        view: UnconfinedView,
    ) -> (Confiner, Option<Confiner>) {
        let last = self.touched.take().filter(|_| !self.rooms.has_changed);
        let edges = self.rooms.outline();
        if edges.is_empty() {
            return (whole, None);
        }
        let subject = whole.plane.inverse().apply(view.subject).xy();
        let fit =
            OutlineFit::new(edges, whole, subject, whole.footprint(view.eye, view.setup.frustum));
        let (room, left) = fit.choose(last);
        self.touched = Some(fit.touched(room));
        (fit.with_near_walls(room), left)
    }

    /// Returns the move of the eye.
    pub(super) fn advance(
        &mut self,
        confiner: Option<Confiner>,
        unconfined: UnconfinedView,
        half_life: f32,
        dt: f32,
    ) -> Vec3 {
        let UnconfinedView { setup, eye, leader: (leader, subject), .. } = unconfined;
        let correction = |confiner: Option<Confiner>| {
            confiner.map(|it| unconfined.correction(it)).unwrap_or_default()
        };
        let (confiner, left) = confiner.map(|whole| self.fit_outline(whole, unconfined)).unzip();
        let before = std::mem::replace(&mut self.confiner, confiner);
        let left = left.flatten();
        let shift = correction(confiner);
        if (self.rooms.has_changed || left.is_some()) && self.on_screen.is_some() {
            self.glide.left += correction(left.or(before)) - shift;
        }
        let confined = eye.position + shift;
        let is_gliding = self.glide.advance(half_life, dt) != Vec3::zeros();
        let is_same_leader = |(node, _): &(NodeHandle, Vec2)| *node == leader && leader.is_some();
        if let Some((_, last)) = self.on_screen.filter(|it| is_gliding && is_same_leader(it)) {
            // A subject that runs on into the next room must not outrun the glide.
            let settled = setup.screen_position(confined, subject);
            let low = setup.zones.low.inf(&last).inf(&settled);
            let high = setup.zones.high.sup(&last).sup(&settled);
            self.glide.left += setup.hold(
                confined + self.glide.left,
                subject,
                &ScreenZones { low, high, ..setup.zones },
            );
        }
        self.on_screen = Some((leader, setup.screen_position(confined + self.glide.left, subject)));
        shift + self.glide.left
    }
}
