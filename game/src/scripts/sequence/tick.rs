//! Connects a sequence to the scene.

use super::{timeline, CameraSequence, SequenceMessage};
use crate::motion::Vec3;
use crate::rig::frame::{Frame, Showing, Stage};
use crate::rig::roles::{Rig, Sequence};
use crate::rig::{check::Check, part::Part, problem::Problem, shot::Seat};
use crate::rig::{routine, sketch, takeover, wiring};
use crate::seam::{extent, lens::Optics, loan::Loans, probe, role, NodeHandle};
use fyrox::engine::input::InputState;
use fyrox::scene::{debug::SceneDrawingContext, graph::Graph};
use fyrox::script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload};

/// Seconds before a key skips it, so that the one that started it doesn't.
const SKIP_DELAY: f32 = 0.3;
/// Metres. Leaving takes a longer step than entering, so that the edge of a zone doesn't flicker.
const ENTER_RADIUS: f32 = 0.02;
const LEAVE_RADIUS: f32 = 0.3;

impl CameraSequence {
    /// Starts and skips it, by all but calls.
    fn listen(&mut self, frame: &Frame) {
        let (graph, state) = (&*frame.graph, &mut self.state);
        let tuning = state.slot.or(&self.tuning);
        let presses = frame.now.pads.of(*self.player).presses;
        let is_pressed = std::mem::take(&mut state.is_key_down)
            | (presses > std::mem::replace(&mut state.pad_presses, presses));
        if frame.now.is_paused {
            return;
        }
        let mut is_due = *tuning.autoplay && !state.has_played;
        let middle = self
            .zone
            .is_some()
            .then(|| extent::centre(graph, wiring::subject_of(graph, state.rig), Vec3::y()));
        if let Some(middle) = middle.flatten() {
            let radius = if state.was_in_zone { LEAVE_RADIUS } else { ENTER_RADIUS };
            let is_inside = probe::touches(graph, *self.zone, middle, radius);
            let has_entered = !std::mem::replace(&mut state.was_in_zone, is_inside) && is_inside;
            is_due |= has_entered && !(*tuning.once && state.has_played);
        }
        let skips =
            is_pressed && *tuning.any_key_skips && frame.commons.flier(*self.player).is_none();
        if skips && self.time() > SKIP_DELAY {
            self.skip();
        } else if is_due && !self.is_playing() {
            self.play();
        }
    }

    fn advance(&mut self, frame: &mut Frame) {
        let cutscenes = &mut frame.commons.cutscenes;
        let has_view = self.is_playing() && cutscenes.claim(frame.node, *self.player);
        self.state.had_view = std::mem::replace(&mut self.state.has_view, has_view);
        if !has_view {
            self.state.passage = None;
            return;
        }
        self.state.time = self.state.time.map(|time| time + f64::from(frame.now.dt));
        if timeline::at(&self.shots, self.tuned().return_time(), self.time()).is_none() {
            cutscenes.complete(frame.node);
            // After a blend back, the last step is no cut.
            self.state.had_view &= self.tuned().return_time() == 0.0;
            (self.state.time, self.state.has_view, self.state.passage) = (None, false, None);
        }
    }

    /// Its shots are seated even while it waits, as a camera of their own must never show. A
    /// player's own rig keeps its camera.
    fn seat_shots(&self, frame: &mut Frame) {
        let (state, back, time) = (&self.state, self.tuned().return_time(), self.time());
        let optics = Optics::of(frame.graph, state.camera, frame.now.screen);
        let now = timeline::at(&self.shots, back, time).filter(|_| state.has_view);
        let body = wiring::subject_of(frame.graph, state.rig);
        for rig in self.shots.iter().map(|shot| shot.rig) {
            let is_a_shot = role::get::<dyn Rig>(frame.graph, rig).is_some_and(|it| {
                it.owner().is_none()
                    && (self.camera.is_none()
                        || wiring::camera(frame.graph, rig, it.camera_link()) != *self.camera)
            });
            let shows = |span: &timeline::Span| span.to.is_some_and(|shot| shot.rig == rig);
            let cue = now.and_then(|now| {
                let last =
                    timeline::spans(&self.shots, back).take(now.index + 1).filter(shows).last();
                Some((time - last?.start).max(0.0))
            });
            let is_live = now.as_ref().is_some_and(shows);
            if is_a_shot {
                let seat = Seat {
                    director: frame.node,
                    optics,
                    is_live,
                    is_looking: false,
                    body,
                    view: None,
                    cue,
                };
                routine::seat(frame, rig, seat, *self.camera);
            }
        }
    }
}

impl Sequence for CameraSequence {
    fn lists(&self, rig: NodeHandle) -> bool {
        self.shots.iter().any(|shot| shot.rig == rig)
    }

    fn camera(&self) -> NodeHandle {
        self.state.camera
    }
}

impl Part for CameraSequence {
    fn stages(&self) -> &'static [Stage] {
        &[Stage::Act, Stage::Play]
    }

    fn moves_its_node(&self) -> bool {
        false
    }

    fn run(&mut self, stage: Stage, frame: &mut Frame) {
        if stage == Stage::Act {
            self.listen(frame);
            self.advance(frame);
            return self.seat_shots(frame);
        }
        let Showing { camera, rig, .. } = takeover::view_of(frame, *self.camera, *self.player);
        (self.state.camera, self.state.rig) = (camera, rig);
        if self.state.has_view {
            self.show(frame);
        } else if self.state.had_view {
            frame.commons.smoothing.taken.push((camera, true));
        }
    }

    fn hear_keys(&mut self, input: &InputState) {
        let is_any =
            !input.keyboard.pressed_keys.is_empty() || !input.mouse.pressed_buttons.is_empty();
        self.state.is_key_down = is_any && *self.player == 0;
    }

    fn subscribe(&self, ctx: &mut ScriptContext) {
        ctx.message_dispatcher.subscribe_to::<SequenceMessage>(ctx.handle);
    }

    fn obey(&mut self, message: &dyn ScriptMessagePayload, _: &mut ScriptMessageContext) {
        match message.downcast_ref() {
            Some(SequenceMessage::Play) => self.play(),
            Some(SequenceMessage::Skip) => self.skip(),
            Some(SequenceMessage::Seek(seconds)) => self.seek(*seconds),
            None => {}
        }
    }

    /// A copy leaves the view to its original.
    fn arrive(&mut self, _: &mut Graph, _: NodeHandle, _: &mut Loans) {
        if self.state.has_view {
            self.rest();
        }
    }

    fn rest(&mut self) {
        let state = &mut self.state;
        (state.time, state.has_view, state.had_view, state.passage) = Default::default();
    }

    fn sketch(&self, graph: &Graph, _: NodeHandle, lines: &mut SceneDrawingContext) {
        let views =
            self.shots.iter().filter_map(|it| role::get::<dyn Rig>(graph, it.rig)?.shot().view);
        sketch::polyline(lines, views.clone().map(|view| view.pose.position), sketch::VIOLET);
        for view in views {
            lines.draw_wire_sphere(view.pose.position, 0.25, 12, sketch::VIOLET);
            sketch::polyline(lines, [view.pose.position, view.pose.apply(Vec3::z())], sketch::TEAL);
        }
    }

    fn problems(&self, check: &mut Check) {
        let has_rig = |rig: NodeHandle| role::get::<dyn Rig>(check.graph, rig).is_some();
        let has_rigs = self.shots.iter().all(|shot| has_rig(shot.rig));
        check.report_if(self.shots.is_empty(), Problem::NoShots);
        check.report_if(!has_rigs, Problem::ShotWithoutRig);
        check.links(&[*self.zone]);
        check.zone(*self.zone);
        check.can_borrow(*self.camera, *self.player, Problem::NoSequenceView);
    }
}
