//! A sequence's picture, after the game's own is made.

use super::timeline::{self, Span, TIME_SLACK};
use super::CameraSequence;
use crate::motion::{blend::smoothstep, Pose, Quat, Vec3};
use crate::rig::blend::{pace::Pace, way::Subject, Blend, Course, Picture};
use crate::rig::roles::{Rig, Steered};
use crate::rig::{frame::Frame, takeover, view::View, wiring};
use crate::seam::{hierarchy, lens::Optics, loan, pose, role, NodeHandle};
use crate::settings::sequence::SequenceShot;
use fyrox::scene::graph::Graph;

/// The way to one shot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Passage {
    index: usize,
    /// None once it is over, or blocked.
    blend: Option<Blend>,
    /// Where the eye was in the last tick.
    eye: Option<Vec3>,
}

/// One end of a blend.
#[derive(Clone, Copy)]
struct End {
    rig: NodeHandle,
    view: Option<View>,
    picture: Picture,
}

/// Where a camera is, with no shake or lean.
fn steady_pose(graph: &Graph, camera: NodeHandle) -> Pose {
    let matrices = hierarchy::upward(graph, camera).map(|(_, node)| loan::own_matrix(node));
    pose::without_scale(&matrices.reduce(|below, above| above * below).unwrap_or_default())
}

impl CameraSequence {
    pub(super) fn show(&mut self, frame: &mut Frame) -> Option<()> {
        let (graph, camera, time) = (&*frame.graph, self.state.camera, self.time());
        let span = timeline::at(&self.shots, self.tuned().return_time(), time)?;
        let (optics, shaken) =
            (Optics::of(graph, camera, frame.now.screen)?, pose::drawn(graph, camera)?);
        let view_of = |rig: NodeHandle| role::get::<dyn Rig>(graph, rig)?.shot().view;
        let view = wiring::shown(graph, wiring::viewer_above(graph, camera));
        let (pose, fov) = (steady_pose(graph, camera), frame.commons.lenses.steady(camera));
        let is_framed = view.is_some_and(|view| view.framing.is_some());
        let game = End { rig: self.state.rig, view, picture: Picture { pose, fov, is_framed } };
        // A shot whose rig is gone or disabled shows the game.
        let end_of = |shot: Option<&SequenceShot>| {
            let found = shot.and_then(|shot| Some((shot.rig, view_of(shot.rig)?)));
            found.map_or(game, |(rig, view)| End {
                rig,
                view: Some(view),
                picture: Picture::of(view, Some(optics)),
            })
        };
        let (from, to) = (end_of(span.from), end_of(span.to));

        let state = &mut self.state;
        state.own.clear();
        for rig in
            [game, from, to].into_iter().filter_map(|end| role::get::<dyn Rig>(graph, end.rig))
        {
            state.own.add_all(&rig.shot().own);
        }
        let (avoid_walls, probe) =
            (*state.slot.or(&self.tuning).avoid_walls, state.own.probe(graph));
        let course = Course { arc: true, avoid_walls, optics: Some(optics), probe };
        let has_jumped = std::mem::take(&mut state.has_jumped);
        let is_new = state.passage.take_if(|it| has_jumped || it.index != span.index).is_some()
            || state.passage.is_none();
        let upright =
            role::get::<dyn Steered>(graph, game.rig).map(|it| it.look().frame).unwrap_or_default();
        let subject = subject(graph, [from, to, game].map(|end| end.rig), upright);
        let passage = state.passage.get_or_insert_with(|| {
            let mut blend = Blend::new(from.rig, from.picture, from.picture, upright, None);
            blend.subject = subject;
            let anchors = [to, from].map(|end| end.view.map(|view| view.anchor));
            let blend = blend.plan(to.picture, anchors, &course).then_some(blend);
            Passage { index: span.index, blend, eye: None }
        });
        let is_blending = time - span.start + TIME_SLACK < span.blend;
        let between = passage.blend.as_mut().filter(|_| is_blending).and_then(|blend| {
            blend.follow_source(from.picture);
            blend.subject = subject.or(blend.subject);
            let next = blend.at(to.picture, eased(span, time));
            passage.eye.is_none_or(|eye| blend.has_clear_step(eye, next, &course)).then_some(next)
        });
        let is_blocked = passage.blend.take_if(|_| between.is_none()).is_some() && is_blending;
        let is_cut = has_jumped
            || is_blocked
            || between.is_none() && (is_new || to.view.is_some_and(|it| it.is_cut));
        let shown = between.unwrap_or(to.picture);
        passage.eye = Some(shown.pose.position);

        // The player's shake goes on, short of any wall here.
        let mut eye = shown.pose.then(game.picture.pose.inverse().then(shaken));
        if eye.position != shown.pose.position && optics.is_perspective() {
            let share =
                probe.clear_share(shown.pose.position, eye.position, course.radius(shown.fov));
            eye.position = shown.pose.position.lerp(&eye.position, share);
        }
        frame.commons.lenses.scale(camera, shown.fov / game.picture.fov);
        frame.commons.smoothing.taken.push((camera, is_cut));
        takeover::move_camera(frame, camera, eye);
        Some(())
    }
}

/// Whoever both ends watch, or else the player.
fn subject(graph: &Graph, rigs: [NodeHandle; 3], upright: Quat) -> Option<Subject> {
    let [from, to, player] = rigs.map(|rig| wiring::subject_of(graph, rig));
    let is_shared = from == to && from.is_some();
    Subject::of(graph, if is_shared { from } else { player }, upright, is_shared)
}

fn eased(span: Span, time: f32) -> f32 {
    let share = ((time - span.start) / span.blend).max(0.0);
    span.to.map_or(smoothstep(share), |to| {
        Pace::new(span.blend, to.easing, &to.curve).ease(share.min(1.0 - f32::EPSILON))
    })
}
