//! Connects a sequence to the scene.

use super::{timeline, CameraSequence, SequenceMessage};
use crate::camera::pipeline;
use crate::camera::player_views::{ShownCamera, TakeoverKind};
use crate::camera::rig_state::{RigBinding, ViewKey};
use crate::collision::trigger;
use crate::runtime::prelude::*;
use crate::settings::sequence::SequenceShot;

/// Seconds before a key skips it, so that the one that started it doesn't.
const SKIP_DELAY: f32 = 0.3;

impl CameraSequence {
    /// Handles autoplay, the trigger zone and the skip keys.
    fn start_or_skip(&mut self, tick: &TickContext) {
        let (graph, state) = (&*tick.graph, &mut self.state);
        let tuning = state.common.tuning(&self.tuning);
        let is_key_or_click =
            tick.input.keyboard.has_key_gone_down() || tick.input.mouse.was_clicked();
        let is_on_pad = tick.input.gamepads.of(*self.player).was_pressed;
        // What was pressed during a pause, or to end it, is the menu's.
        let is_pressed =
            (is_key_or_click && *self.player == 0 || is_on_pad) && !tick.input.mouse.is_resuming();
        if tick.input.is_paused {
            return;
        }
        let mut is_due = *tuning.autoplay && !state.has_played;
        let middle = self
            .zone
            .is_some()
            .then(|| extent::centre(graph, wiring::subject_of(graph, state.rig), Vec3::y()));
        if let Some(middle) = middle.flatten() {
            let is_inside = trigger::contains(graph, *self.zone, middle, state.was_in_zone);
            let has_entered = !std::mem::replace(&mut state.was_in_zone, is_inside) && is_inside;
            is_due |= has_entered && !(*tuning.once && state.has_played);
        }
        let is_pressed =
            is_pressed && tick.shared.views.flight_capture_mode(*self.player).is_none();
        let skips = *tuning.any_key_skips;
        let advances = *tuning.any_key_advances && state.has_view;
        if is_pressed
            && skips
            && (self.state.has_looped || self.is_waiting() || self.time() > SKIP_DELAY)
        {
            self.skip();
        } else if is_pressed
            && advances
            && self.current_shot().is_some_and(|it| self.shots[it].waits)
        {
            self.next_shot();
        } else if is_due && !self.is_playing() {
            self.play();
        }
    }

    /// Learns whether it has the view in this tick, and through which camera.
    fn take_view(&mut self, tick: &mut TickContext) {
        let (views, state) = (&tick.shared.views, &mut self.state);
        let ShownCamera { camera, rig, .. } = views.main(*self.player, *self.camera);
        (state.camera, state.rig) = (camera, rig);
        let had_view =
            std::mem::replace(&mut state.has_view, views.is_held_by(tick.node, tick.script_index));
        if !state.has_view {
            (state.shot_blend, state.shown) = (None, None);
        } else if !had_view {
            self.advance(tick);
        }
    }

    /// Its shots are bound even while it waits, so that cameras of their own stay off. The one whose
    /// camera it borrows works alone until it plays. A player's rig is never bound.
    fn bind_shots(&self, tick: &mut TickContext) {
        let (state, back, time) = (&self.state, self.tuned().return_time(), self.time());
        let current = timeline::at(&self.shots, back, time).filter(|_| state.has_view);
        let binding = RigBinding {
            viewer: tick.node,
            key: ViewKey { player: *self.player, ..ViewKey::default() },
            lens: Lens::of(tick.graph, state.camera, tick.input.screen),
            player_body: wiring::subject_of(tick.graph, state.rig),
            ..RigBinding::default()
        };
        for rig in self.shots.iter().map(|shot| shot.rig) {
            let Some(info) = wiring::rig_info(tick.graph, rig) else { continue };
            let camera = wiring::screen_camera(tick.graph, rig, info.camera);
            let shown_camera = Some(camera).filter(|it| tick.shared.views.shows(*it));
            if info.kind != RigKind::Shot || shown_camera.is_some() && !state.has_view {
                continue;
            }
            let shows = |span: &timeline::TimelineSpan| span.to.is_some_and(|shot| shot.rig == rig);
            let sequence_time = current.and_then(|current| {
                let last =
                    timeline::spans(&self.shots, back).take(current.index + 1).filter(shows).last();
                Some((time - last?.start).max(0.0))
            });
            let binding = RigBinding {
                is_live: current.as_ref().is_some_and(shows),
                sequence_time,
                ..binding
            };
            pipeline::bind(tick, rig, binding, shown_camera.unwrap_or_default());
        }
    }
}

impl Sequence for CameraSequence {
    fn shots(&self) -> &[SequenceShot] {
        &self.shots
    }

    fn shot(&self) -> Option<NodeHandle> {
        Some(self.span()?.to?.rig)
    }

    fn player(&self) -> u32 {
        *self.player
    }

    fn camera_link(&self) -> NodeHandle {
        *self.camera
    }

    fn camera(&self) -> NodeHandle {
        self.state.camera
    }
}

impl CameraScript for CameraSequence {
    fn run(&mut self, stage: TickStage, tick: &mut TickContext) {
        match stage {
            TickStage::Actions => {
                self.start_or_skip(tick);
                // It has lost the view if it was skipped, or was out of the scene for a while.
                self.state.has_view &=
                    self.is_playing() && tick.shared.views.is_held_by(tick.node, tick.script_index);
                if self.state.has_view {
                    self.advance(tick);
                }
            }
            TickStage::BindShots => {
                self.take_view(tick);
                self.bind_shots(tick);
            }
            _ if self.state.has_view => _ = self.show(tick),
            _ => {}
        }
    }

    fn view_request(&self) -> Option<(TakeoverKind, u32, NodeHandle)> {
        self.is_playing().then_some((TakeoverKind::Sequence, *self.player, self.state.camera))
    }

    fn on_message(&mut self, message: &dyn ScriptMessagePayload, _: &mut ScriptMessageContext) {
        match message.downcast_ref() {
            Some(SequenceMessage::Play) => self.play(),
            Some(SequenceMessage::Skip) => self.skip(),
            Some(SequenceMessage::Seek(seconds)) => self.seek(*seconds),
            Some(SequenceMessage::NextShot) => self.next_shot(),
            None => {}
        }
    }

    /// A copy of a playing sequence doesn't play.
    fn on_attach(&mut self, _: &mut Graph, _: NodeHandle, _: &mut Overrides) {
        if self.state.has_view {
            self.on_disabled();
        }
    }

    fn shift_origin(&mut self, by: Vec3) {
        let blend = self.state.shot_blend.as_mut().and_then(|it| it.blend.as_mut());
        blend.into_iter().for_each(|blend| blend.shift_origin(by));
        self.state.shown.iter_mut().for_each(|shown| shown.pose.position += by);
    }

    fn on_disabled(&mut self) {
        let state = &mut self.state;
        (state.time, state.has_view, state.shot_blend) = Default::default();
    }

    fn draw_gizmo(&self, graph: &Graph, _: NodeHandle, lines: &mut SceneDrawingContext) {
        let views = self.shots.iter().filter_map(|it| wiring::rig_state(graph, it.rig)?.view);
        gizmo::polyline(lines, views.clone().map(|view| view.pose.position), gizmo::VIOLET);
        for view in views {
            lines.draw_wire_sphere(view.pose.position, 0.25, 12, gizmo::VIOLET);
            gizmo::polyline(lines, [view.pose.position, view.pose.apply(Vec3::z())], gizmo::TEAL);
        }
    }

    fn explain(&self, explainer: &mut Explainer) {
        let (time, Some(span)) = (self.time(), self.span()) else { return };
        let rig_of = |shot: Option<&SequenceShot>| shot.map_or(self.state.rig, |shot| shot.rig);
        let part = match span.to {
            Some(_) => format!("shot {} of {}", span.index + 1, self.shots.len()),
            None => "the way back".to_owned(),
        };
        let (name, duration) = (explainer.own_name(), self.duration());
        let reason = format!("the cutscene {name} is at {part}, {time:.1} of {duration:.1} s");
        let waiting = if self.is_waiting() { ", and waits to go on" } else { "" };
        explainer.live(rig_of(span.to), reason + waiting);
        let blend = self.state.shot_blend.and_then(|it| it.blend);
        explainer.blend(blend.map(|blend| (rig_of(span.from), blend.weight)));
    }

    fn check_wiring(&self, check: &mut WiringCheck) {
        check.report_if(self.shots.is_empty(), Problem::NoShots);
        for (shot, place) in self.shots.iter().zip(1..) {
            let has_rig = role::get::<dyn Rig>(check.graph, shot.rig).is_some();
            check.report_if(!has_rig, Problem::ShotWithoutRig(place));
        }
        check.links(&[*self.zone]);
        check.zone(*self.zone);
        check.can_borrow(*self.camera, *self.player, Problem::NoSequenceView);
    }
}
