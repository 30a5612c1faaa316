//! One blend under way: it follows both of its ends, and finds the pose between them.

use super::path::{BlendPath, BlendSubject};
use super::rotation::{BlendRotation, SpinLimiter};
use super::{BlendInput, BlendPose, MARGIN};
use crate::{physics::collide_and_slide, prelude::*, view::writer::ShownLens};

/// The cosine of the largest angle between views that count as parallel.
const PARALLEL: f32 = 0.999;

#[derive(Clone, Copy, Debug)]
pub(super) struct ActiveBlend {
    /// The rig that is left. The start of the blend keeps following it.
    pub source: NodeHandle,
    start: BlendPose,
    /// The offset from that rig's view, if this blend interrupted another.
    shift: Vec3,
    turn: Quat,
    widening: f32,
    rotation_path: Option<BlendRotation>,
    spin: SpinLimiter,
    /// The point that the crosshair is on at both ends, and stays on in between.
    aim_point: Option<Vec3>,
    /// The rotation from world up to the player's up.
    up_frame: Quat,
    /// `None` until it is planned, in the first step.
    path: Option<BlendPath>,
    /// Where the camera was in the last tick, if it has to come from there without crossing a wall.
    pub last_position: Option<Vec3>,
    /// The character that the path avoids, and whether both ends look at them.
    subject: Option<BlendSubject>,
    looks_at_subject: bool,
    /// From 0 at the start to 1 at the end, after easing.
    pub weight: f32,
}

impl ActiveBlend {
    /// `shown` is what was on the screen in the last tick, and `rig` the source rig's own pose
    /// then.
    pub fn new(
        source: NodeHandle,
        shown: BlendPose,
        rig: BlendPose,
        up_frame: Quat,
        aim_point: Option<Vec3>,
    ) -> Self {
        Self {
            source,
            start: shown,
            shift: shown.pose.position - rig.pose.position,
            turn: shown.pose.rotation * rig.pose.rotation.inverse(),
            widening: shown.lens.fov_or_size / rig.lens.fov_or_size,
            rotation_path: None,
            spin: SpinLimiter::default(),
            aim_point,
            up_frame,
            path: None,
            last_position: None,
            subject: None,
            looks_at_subject: false,
            weight: 0.0,
        }
    }

    /// Moves the blend to a `weight`, from 0 at its start to 1 at its end. Returns `None` if a wall
    /// is in the way, and the caller must then cut.
    pub fn step(&mut self, input: &BlendInput, weight: f32) -> Option<BlendPose> {
        let graph = input.probe.graph;
        if let Some(from) = input.from {
            self.follow_source(from.blend_pose, input);
        }
        // It goes round whoever both ends look at, or else round the player.
        let [left, arriving] =
            [self.source, input.to.rig].map(|rig| wiring::subject_of(graph, rig));
        let is_shared = left == arriving && left.is_some();
        let body = if is_shared { left } else { input.player_body };
        self.subject = BlendSubject::of(graph, body, self.up_frame, is_shared).or(self.subject);

        let mut path = self.path.or_else(|| self.plan(input))?;
        let next = self.at(&mut path, input.to.blend_pose, weight);
        self.path = Some(path);
        let to = next.pose.position;
        let is_clear = match self.last_position {
            Some(from) if input.has_walls() => {
                path.has_clear_step(from, to, &input.probe, input.radius(next.lens.fov_or_size))
            }
            _ => true,
        };
        self.last_position = Some(to);
        is_clear.then_some(next)
    }

    pub fn shift_origin(&mut self, by: Vec3) {
        self.start.pose.position += by;
        for point in self.aim_point.iter_mut().chain(&mut self.last_position) {
            *point += by;
        }
        if let Some(subject) = &mut self.subject {
            subject.at.position += by;
        }
        if let Some(BlendPath::Via(corner)) = &mut self.path {
            *corner += by;
        }
    }

    fn follow_source(&mut self, rig: BlendPose, input: &BlendInput) {
        let mut position = rig.pose.position + self.shift;
        // The rig keeps out of walls, but a point at an offset from it needs a sweep of its own.
        if self.shift != Vec3::zeros() && input.has_walls() {
            let last = self.start.pose.position;
            let radius = input.radius(self.start.lens.fov_or_size) + MARGIN;
            position =
                collide_and_slide::slide(&input.probe, last, position, radius).unwrap_or(position);
        }
        let pose = Pose { position, rotation: self.turn * rig.pose.rotation };
        let lens =
            ShownLens { fov_or_size: rig.lens.fov_or_size * self.widening, ..self.start.lens };
        self.start = BlendPose { pose, lens, ..rig };
    }

    /// Chooses a path that avoids the subject and walls, if there is one.
    fn plan(&mut self, input: &BlendInput) -> Option<BlendPath> {
        let BlendInput { lens, probe, .. } = input;
        let end = input.to.blend_pose;
        let anchors = [Some(input.to), input.from].map(|end| Some(end?.view?.anchor));
        let ends = [self.start.pose.position, end.pose.position];
        let radius = input.radius(self.start.lens.fov_or_size.max(end.lens.fov_or_size));
        // Between parallel views from a fixed direction, the camera just slides and ignores the
        // subject.
        let is_fixed =
            self.start.is_framed || end.is_framed || lens.is_some_and(|it| !it.is_perspective());
        let slides = is_fixed && self.start.pose.forward().dot(&end.pose.forward()) > PARALLEL;
        let subject = if slides { None } else { self.subject };
        let is_in_both = self.aim_point.is_none()
            && subject
                .zip(*lens)
                .is_some_and(|(it, lens)| self.start.sees(it, lens) && end.sees(it, lens));
        let arcs = match subject {
            Some(subject) if input.arc => BlendPath::arcs(ends, subject, is_in_both),
            _ => None,
        };
        let is_clear =
            |arc: &BlendPath| !input.has_walls() || arc.is_clear(ends, subject, probe, radius);
        let path = match arcs {
            Some(arcs) => arcs.into_iter().find(is_clear),
            None if input.has_walls() => {
                BlendPath::round_walls(ends, anchors, self.up_frame * Vec3::y(), probe, radius)
            }
            None => Some(BlendPath::Straight),
        };
        // Shots that only happen to have the player on the screen don't keep them there.
        let is_shared = subject.is_some_and(|subject| subject.is_shared);
        self.looks_at_subject =
            is_in_both && (is_shared || matches!(path, Some(BlendPath::Arc(_))));
        path
    }

    fn at(&mut self, path: &mut BlendPath, end: BlendPose, fraction: f32) -> BlendPose {
        self.weight = fraction;
        let (start, finish) = (self.start.pose.position, end.pose.position);
        let position = path.point([start, finish], self.subject, fraction);
        // The nearer the camera is to the aim point, the faster it must turn to stay on it.
        let turned = self.aim_point.map_or(fraction, |aim_point| {
            let before = (aim_point - start).norm();
            let after = (aim_point - finish).norm();
            fraction * after / lerp(before, after, fraction).max(1e-6)
        });
        let (from, to) = (self.start.pose.rotation, end.pose.rotation);
        let turn = self
            .rotation_path
            .get_or_insert_with(|| BlendRotation::between(from, to, self.up_frame));
        let mut rotation = turn.advance(from, to, self.up_frame, turned);
        if let (true, Some(subject)) = (self.looks_at_subject, self.subject) {
            let point = subject.at.position;
            let [before, after] =
                [self.start, end].map(|it| it.pose.inverse().apply(point).normalize());
            rotation =
                turn.onto(rotation, before.lerp(&after, fraction), point - position, self.up_frame);
            rotation = self.spin.advance(rotation, point - position, fraction);
        }
        BlendPose {
            pose: Pose { position, rotation },
            lens: self.start.lens.towards(end.lens, fraction.clamp(0.0, 1.0)),
            is_framed: self.start.is_framed || end.is_framed,
        }
    }
}
