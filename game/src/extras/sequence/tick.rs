//! Connects a sequence to the scene.

use super::{timeline, CameraSequence, SequenceMessage};
use crate::view::player_views::{PlayerViews, ShotListing};
use crate::view::rig::{RigBinding, ViewKey};
use crate::view::takeovers::{TakeoverKind, ViewRequest};
use crate::view::{blend::Blender, pipeline};
use crate::{input::key_map::CameraAction, physics::zone, prelude::*};

/// Seconds before a key skips it, so that the one that started it doesn't.
const SKIP_DELAY: f32 = 0.3;

impl CameraSequence {
    /// Handles autoplay, the trigger zone and the skip keys.
    fn start_or_skip(&mut self, tick: &TickContext) {
        if tick.time.is_paused {
            return;
        }
        let has_entered = self.has_player_entered_zone(tick.graph);
        let has_played = self.state.has_played;
        let is_spent = *tuned!(self).once && has_played;
        let is_due = *tuned!(self).autoplay && !has_played || has_entered && !is_spent;

        if self.is_playing() {
            self.read_keys(tick);
        } else if is_due {
            self.play();
        }
    }

    fn read_keys(&mut self, tick: &TickContext) {
        // What was pressed to end a pause is the menu's, and in a flight it is the free camera's.
        if tick.devices.mouse.is_resuming() || tick.shared.views.takeovers.is_flying(*self.player) {
            return;
        }
        let tuning = tuned!(self);
        let input = PlayerInput::ungated(tick, *self.player);
        let is_pressed = input.was_anything_pressed();
        // A designer who has chosen no key has left it unskippable, whatever the player binds.
        let skip_key = tuning.skip_key.button();
        let is_skip_key = skip_key.is_some() && input.was_pressed(CameraAction::Skip, skip_key);
        let wants_skip = is_skip_key || is_pressed && *tuning.any_key_skips;
        let may_skip = self.state.has_looped || self.is_waiting() || self.time() > SKIP_DELAY;
        let may_advance =
            self.state.has_view && self.current_shot().is_some_and(|it| self.shots[it].waits);
        if wants_skip && may_skip {
            self.skip();
            if is_skip_key && input.was_pressed(CameraAction::FreeCursor, None) {
                tick.devices.undo_escape();
            }
        } else if is_pressed && *tuning.any_key_advances && may_advance {
            self.next_shot();
        }
    }

    fn has_player_entered_zone(&mut self, graph: &Graph) -> bool {
        if self.zone.is_none() {
            return false;
        }
        // With the game's own camera, the player is the body that carries it.
        let view = self.state.view;
        let body = hierarchy::link_or(wiring::subject_of(graph, view.rig), || {
            hierarchy::body_above(graph, view.camera)
        });
        let Some(middle) = extent::centre(graph, body, Vec3::y()) else { return false };
        let was_inside = self.state.was_in_zone;
        self.state.was_in_zone = zone::contains(graph, *self.zone, middle, was_inside);
        self.state.was_in_zone && !was_inside
    }

    pub(crate) fn lists(&self, rig: NodeHandle) -> bool {
        self.shots.iter().any(|shot| shot.rig == rig)
    }

    /// Learns whether it has the view in this tick, and through which camera.
    fn take_view(&mut self, tick: &mut TickContext) {
        let views = &tick.shared.views;
        let state = &mut self.state;
        state.view = views.of(*self.player);
        state.view.camera = hierarchy::link_or(*self.camera, || state.view.camera);
        let had_view = state.has_view;
        state.has_view = views.takeovers.is_held_by(tick.node, tick.script_index);
        if !state.has_view {
            state.blender = Blender::default();
            state.blended_shot = None;
        } else if !had_view {
            self.advance(tick);
        }
    }

    /// Its shots are bound even while it waits, so that cameras of their own stay off. The one whose
    /// camera it borrows works alone until it plays. A player's rig is never bound.
    fn bind_shots(&self, tick: &mut TickContext) {
        let state = &self.state;
        let back = tuned!(self).return_time();
        let time = self.time();
        let current = if state.has_view { self.span() } else { None };
        let lens = current.and_then(|_| Lens::of(tick.graph, state.view.camera, tick.screen));
        let binding = RigBinding {
            viewer: tick.node,
            key: ViewKey { player: *self.player, ..ViewKey::default() },
            lens,
            player_body: state.view.body,
            ..RigBinding::default()
        };
        for shot in self.shots.iter() {
            let rig = shot.rig;
            let viewer = tick.shared.viewers.of(rig);
            let camera = viewer.screen_camera(tick.graph);
            let shown_camera = Some(camera).filter(|it| tick.shared.views.shows(*it));
            if viewer.kind != Some(RigKind::Shot) || shown_camera.is_some() && !state.has_view {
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
                is_blend_source: current.and_then(|it| it.from).is_some_and(|it| it.rig == rig),
                sequence_time,
                letterbox: lens.map_or(0.0, |lens| shot.bar_height(lens.aspect)),
                ..binding
            };
            pipeline::bind(tick, rig, binding, shown_camera.unwrap_or_default());
        }
    }
}

impl CameraScript for CameraSequence {
    fn run(&mut self, stage: TickStage, tick: &mut TickContext) {
        match stage {
            TickStage::Actions => {
                self.start_or_skip(tick);
                // It has lost the view if it was skipped, or was out of the scene for a while.
                self.state.has_view &= self.is_playing()
                    && tick.shared.views.takeovers.is_held_by(tick.node, tick.script_index);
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

    fn begin_tick(&self, graph: &Graph, views: &mut PlayerViews, is_enabled: bool) {
        let listing = ShotListing { player: *self.player, camera_link: *self.camera };
        for shot in self.shots.iter().filter(|shot| wiring::is_shot(graph, shot.rig)) {
            views.list_shot(shot.rig, is_enabled.then_some(listing));
        }
    }

    fn view_request(&self) -> Option<ViewRequest> {
        if !self.is_playing() {
            return None;
        }
        let kind = TakeoverKind::Sequence { shot: self.span().and_then(|span| Some(span.to?.rig)) };
        Some(ViewRequest { kind, player: *self.player, camera: self.state.view.camera })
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
        self.state.blender.shift_origin(by);
    }

    fn on_disabled(&mut self) {
        self.state.time = None;
        self.state.has_view = false;
        self.state.blended_shot = None;
    }
}
