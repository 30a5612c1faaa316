//! Blends: the move from one rig's view to another's. Directors and sequences both use
//! [`ActiveBlend`].

pub(crate) mod curve;
mod path;
mod rotation;

use self::path::{BlendPath, BlendSubject};
use self::{curve::BlendCurve, rotation::BlendRotation, rotation::SpinLimiter};
use super::{prelude::*, render_values::RenderValues};
use crate::collision::collide_and_slide;

/// Metres kept between the near plane and a wall in a blend. Less than an arm keeps, so that a
/// blend can start from one that is held by a wall.
const MARGIN: f32 = 0.005;
/// The cosine of the largest angle between views that count as parallel.
const PARALLEL: f32 = 0.999;

/// One end of a blend, in this tick.
#[derive(Clone, Copy)]
pub(crate) struct BlendEnd {
    pub rig: NodeHandle,
    /// The rig's camera state. The game's own view may have none.
    pub view: Option<CameraState>,
    pub blend_pose: BlendPose,
}

impl BlendEnd {
    /// A rig, as the running director or sequence is to show it. `None` if it has nothing to show.
    pub fn of_rig(tick: &TickContext, rig: NodeHandle, lens: Option<Lens>) -> Option<Self> {
        let view = wiring::rig_state(tick.graph, rig)?.view_for(tick.node)?;
        let (pose, fov, is_framed) = (view.pose, view.factor(lens), view.framing.is_some());
        Some(Self {
            rig,
            view: Some(view),
            blend_pose: BlendPose { pose, fov, render: view.render, is_framed },
        })
    }
}

/// What a blend works with in one tick.
#[derive(Clone, Copy)]
pub(crate) struct BlendInput<'a> {
    /// `None` once the rig that is left has nothing to show. The start then holds still.
    pub from: Option<BlendEnd>,
    pub to: BlendEnd,
    pub player_body: NodeHandle,
    pub arc: bool,
    pub avoid_walls: bool,
    pub lens: Option<Lens>,
    pub probe: Probe<'a>,
}

impl BlendInput<'_> {
    pub fn radius(&self, factor: f32) -> f32 {
        let near_of = |end: BlendEnd, lens: Lens| end.blend_pose.render.near.over(lens.near);
        let radius = |lens: Lens| {
            let near = near_of(self.to, lens).max(near_of(self.from.unwrap_or(self.to), lens));
            Lens { near, ..lens }.near_radius(lens.fov * factor * lens.widening)
        };
        self.lens.map_or(0.0, radius) + MARGIN
    }

    /// An orthographic camera's near plane is as wide as its view, so it is never kept out of
    /// walls.
    fn has_walls(&self) -> bool {
        self.avoid_walls && self.lens.is_none_or(|it| it.is_perspective())
    }
}

/// What a blend interpolates: a pose, a field of view, the exposure and the planes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BlendPose {
    pub pose: Pose,
    /// Multiplies the camera's original field of view, or its orthographic size.
    pub fov: f32,
    pub render: RenderValues,
    pub is_framed: bool,
}

impl BlendPose {
    /// Whether the subject is on the screen, with the camera outside it.
    fn sees(&self, subject: BlendSubject, lens: Lens) -> bool {
        let local = self.pose.inverse().apply(subject.at.position);
        local.z > subject.half_height && lens.frustum(self.fov).place_of(local).amax() < 1.0
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ActiveBlend {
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
    /// `None` uses the director's tuning.
    pub curve: Option<BlendCurve>,
    progress: f32,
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
            widening: shown.fov / rig.fov,
            rotation_path: None,
            spin: SpinLimiter::default(),
            aim_point,
            up_frame,
            path: None,
            last_position: None,
            subject: None,
            looks_at_subject: false,
            curve: None,
            progress: 0.0,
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
        let (to, radius) = (next.pose.position, input.radius(next.fov));
        self.path = Some(path);
        let from = self.last_position.replace(to).filter(|_| input.has_walls());
        from.is_none_or(|from| path.has_clear_step(from, to, &input.probe, radius)).then_some(next)
    }

    pub fn shift_origin(&mut self, by: Vec3) {
        self.start.pose.position += by;
        self.aim_point.iter_mut().chain(&mut self.last_position).for_each(|point| *point += by);
        self.subject.iter_mut().for_each(|subject| subject.at.position += by);
        if let Some(BlendPath::Via(corner)) = &mut self.path {
            *corner += by;
        }
    }

    fn follow_source(&mut self, rig: BlendPose, input: &BlendInput) {
        let mut position = rig.pose.position + self.shift;
        // The rig keeps out of walls, but a point at an offset from it needs a sweep of its own.
        if self.shift != Vec3::zeros() && input.has_walls() {
            let (last, radius) = (self.start.pose.position, input.radius(self.start.fov) + MARGIN);
            position =
                collide_and_slide::slide(&input.probe, last, position, radius).unwrap_or(position);
        }
        let pose = Pose { position, rotation: self.turn * rig.pose.rotation };
        self.start =
            BlendPose { pose, fov: rig.fov * self.widening, render: self.start.render, ..rig };
    }

    /// Chooses a path that avoids the subject and walls, if there is one.
    fn plan(&mut self, input: &BlendInput) -> Option<BlendPath> {
        let (BlendInput { lens, probe, .. }, end) = (input, input.to.blend_pose);
        let anchors = [Some(input.to), input.from].map(|end| Some(end?.view?.anchor));
        let (ends, radius) = (
            [self.start.pose.position, end.pose.position],
            input.radius(self.start.fov.max(end.fov)),
        );
        // Between parallel views from a fixed direction, the camera just slides and ignores the
        // subject.
        let is_fixed =
            self.start.is_framed || end.is_framed || lens.is_some_and(|it| !it.is_perspective());
        let slides = is_fixed && self.start.pose.forward().dot(&end.pose.forward()) > PARALLEL;
        let subject = self.subject.filter(|_| !slides);
        let is_in_both = self.aim_point.is_none()
            && subject
                .zip(*lens)
                .is_some_and(|(it, lens)| self.start.sees(it, lens) && end.sees(it, lens));
        let arcs =
            subject.filter(|_| input.arc).and_then(|it| BlendPath::arcs(ends, it, is_in_both));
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

    pub fn is_new(&self) -> bool {
        self.progress == 0.0
    }

    pub fn is_over(&self) -> bool {
        self.progress >= 1.0 - 1e-4
    }

    /// Runs a director's blend on by `dt`. Returns its weight, or `None` once it is over.
    pub fn advance(&mut self, usual: impl FnOnce() -> BlendCurve, dt: f32) -> Option<f32> {
        let curve = self.curve.unwrap_or_else(usual);
        self.progress += if curve.duration > 0.0 { dt / curve.duration } else { 1.0 };
        (!self.is_over()).then(|| curve.ease(self.progress))
    }

    fn at(&mut self, path: &mut BlendPath, end: BlendPose, fraction: f32) -> BlendPose {
        self.weight = fraction;
        let (start, finish) = (self.start.pose.position, end.pose.position);
        let position = path.point([start, finish], self.subject, fraction);
        // The nearer the camera is to the aim point, the faster it must turn to stay on it.
        let turned = self.aim_point.map_or(fraction, |aim_point| {
            let (before, after) = ((aim_point - start).norm(), (aim_point - finish).norm());
            fraction * after / lerp(before, after, fraction).max(1e-6)
        });
        let (from, to) = (self.start.pose.rotation, end.pose.rotation);
        let turn = self
            .rotation_path
            .get_or_insert_with(|| BlendRotation::between(from, to, self.up_frame));
        let mut rotation = turn.advance(from, to, self.up_frame, turned);
        if let Some(point) = self.subject.filter(|_| self.looks_at_subject).map(|it| it.at.position)
        {
            let [before, after] =
                [self.start, end].map(|it| it.pose.inverse().apply(point).normalize());
            rotation =
                turn.onto(rotation, before.lerp(&after, fraction), point - position, self.up_frame);
            rotation = self.spin.advance(rotation, point - position, fraction);
        }
        BlendPose {
            pose: Pose { position, rotation },
            fov: lerp(self.start.fov, end.fov, fraction.clamp(0.0, 1.0)),
            render: self.start.render.towards(end.render, fraction.clamp(0.0, 1.0)),
            is_framed: self.start.is_framed || end.is_framed,
        }
    }
}
