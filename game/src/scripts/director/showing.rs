//! Blending, after the rigs have moved.

use super::CameraDirector;
use crate::motion::Pose;
use crate::rig::blend::{pace::Pace, way::Subject, Course, Picture};
use crate::rig::roles::{Rig, JUMP};
use crate::rig::{
    frame::Frame,
    view::{Framing, View},
    wiring,
};
use crate::seam::{hierarchy, lens::Optics, pose, role, NodeHandle};

fn view_of(frame: &Frame, rig: NodeHandle) -> Option<View> {
    role::get::<dyn Rig>(frame.graph, rig)?.shot().view_for(frame.node)
}

impl CameraDirector {
    pub(super) fn show(&mut self, frame: &mut Frame) {
        // What is left was given while a fixed shot is live.
        self.state.relay.take();
        let has_jumped = self.has_player_jumped(frame);
        let Some(view) = view_of(frame, self.state.live) else {
            self.state.blend = None;
            self.state.last.iter_mut().for_each(|(shown, _)| shown.fov = 1.0);
            return;
        };
        let camera = wiring::camera(frame.graph, frame.node, *self.camera);
        let optics = wiring::optics(frame, camera, self.steering_player(frame.graph));
        let is_new = self.state.blend.is_some_and(|blend| blend.is_new());
        let between = (!has_jumped).then(|| self.blend(frame, view, optics)).flatten();
        let (state, end) = (&mut self.state, Picture::of(view, optics));
        let ended = state.blend.take_if(|_| between.is_none());
        let is_cut = between.is_none()
            && (view.is_cut || state.has_cut || ended.is_some_and(|it| is_new || !it.is_over()));
        state.news.has_arrived = ended.is_some_and(|blend| blend.is_over());
        let is_kept_clear =
            between.map_or(view.is_kept_clear, |_| *state.slot.or(&self.tuning).avoid_walls);
        let shown = between.unwrap_or(end);
        state.last = Some((shown, end));
        pose::write_world(frame.graph, frame.node, shown.pose);
        if shown.fov != 1.0 {
            frame.commons.lenses.scale(camera, shown.fov);
        }

        let lean = wiring::resting(frame.graph, frame.node, camera);
        let is_settled = between.is_none();
        let framing = view.framing.map(|it| Framing { grid: it.grid.filter(|_| is_settled), ..it });
        state.aim =
            Some(View { pose: shown.pose.then(lean), is_cut, is_kept_clear, framing, ..view });
        if lean != Pose::default() {
            wiring::lean_aim(
                frame.graph,
                state.live,
                view.pose.then(lean).then(view.pose.inverse()),
            );
        }
    }

    /// A teleport or a respawn. Going to the rig of another character, far away, is neither.
    fn has_player_jumped(&mut self, frame: &Frame) -> bool {
        let (graph, state) = (&*frame.graph, &mut self.state);
        let rig = hierarchy::link_or(state.players, || state.live);
        let body = wiring::subject_of(graph, rig);
        let Some(now) = pose::drawn(graph, body).map(|at| at.position) else { return false };
        let Some((last_body, last)) = state.body.replace((body, now)) else { return false };
        let far = role::get::<dyn Rig>(graph, rig).map_or(JUMP, Rig::snap_distance);
        let is_source_gone = || state.blend.is_some_and(|it| view_of(frame, it.source).is_none());
        let is_successor = || hierarchy::node(graph, last_body).is_none() || is_source_gone();
        (now - last).norm() >= far && (body == last_body || is_successor())
    }

    /// Nothing, once the blend is over or blocked.
    fn blend(&mut self, frame: &Frame, view: View, optics: Option<Optics>) -> Option<Picture> {
        let state = &mut self.state;
        let tuning = state.slot.or(&self.tuning);
        let (blend, (last, _)) = state.blend.as_mut().zip(state.last)?;
        let (source, end) = (view_of(frame, blend.source), Picture::of(view, optics));
        if let Some(source) = source {
            blend.follow_source(Picture::of(source, optics));
        }
        let watched = [blend.source, state.live].map(|rig| wiring::subject_of(frame.graph, rig));
        let player = state.body.map(|(body, _)| body).unwrap_or_default();
        let is_shared = watched[0] == watched[1] && watched[0].is_some();
        let body = if is_shared { watched[0] } else { player };
        blend.subject = Subject::of(frame.graph, body, blend.frame, is_shared).or(blend.subject);
        state.own.clear();
        let rigs = [state.looking, state.live, blend.source].into_iter();
        for rig in rigs.filter_map(|rig| role::get::<dyn Rig>(frame.graph, rig)) {
            state.own.add_all(&rig.shot().own);
        }
        let probe = state.own.probe(frame.graph);
        let course = Course { arc: *tuning.arc, avoid_walls: *tuning.avoid_walls, optics, probe };
        if blend.is_new() {
            let anchors = [Some(view.anchor), source.map(|source| source.anchor)];
            blend.plan(end, anchors, &course).then_some(())?;
        }
        let next = blend.advance(end, || Pace::of(tuning), frame.now.dt)?;
        blend.has_clear_step(last.pose.position, next, &course).then_some(next)
    }
}
