//! Connects a free camera to the scene.

use super::flight::{self, Flight, FlightInput, FlightLimits};
use super::{FlightKey, FreeCamera, FreeCameraMessage, FreeCameraTuning, State};
use crate::input::key_map::{CameraAction, InputButton};
use crate::prelude::*;
use crate::view::look::{input::shaped, input::AimAssist, input::LookModifiers};
use crate::view::takeovers::{TakeoverKind, ViewRequest};
use crate::view::writer::ShownLens;
use fyrox::keyboard::KeyCode;

impl FreeCamera {
    fn fly(&mut self, tick: &mut TickContext) -> Option<()> {
        let graph = &*tick.graph;
        let dt = tick.time.wall_dt;
        let view = tick.shared.views.of(*self.player);
        let camera = hierarchy::link_or(*self.camera, || view.camera);
        let own_lens = Lens::of(graph, camera, tick.screen)?;
        let lens = tick.shared.writer.lens(camera, own_lens);
        let shown = tick.shared.writer.pose(graph, camera)?;
        let fov = flight::fov_of(lens, own_lens);

        let tuning = tuned!(self);
        let State { flight, look, asked, ignore_set, .. } = &mut self.state;
        let player = extent::centre(graph, view.body, look.up_frame * Vec3::y());
        let has_lost_player =
            |flight: Flight| player.is_some_and(|at| flight.has_lost(at, &tuning.flight));
        if flight.is_some_and(|flight| flight.camera != camera || has_lost_player(flight)) {
            *flight = None;
        }
        let flight = flight.get_or_insert_with(|| {
            look.up_frame = wiring::up_frame(graph, view.rig);
            look.face(shown.rotation);
            Flight::new(camera, shown, look.rotation(), fov)
        });

        let input = PlayerInput::ungated(tick, *self.player).with_gamepad(*tuning.input.gamepad);
        // The look speed scales with the zoom.
        let sensitivity = (flight.fov / fov).min(1.0);
        let modifiers = LookModifiers { sensitivity, aimed: 0.0, assist: AimAssist::default() };
        look.read_input(&tuning.input, &input, true, modifiers, dt);
        let turn = flight.rolled_turn(look.take_players_turn());
        look.add_look(turn.x, turn.y);
        look.advance((-90.0, 90.0), 0.0, tick.time);
        let held = read_devices(tuning, input, dt);
        let controls = FlightInput {
            travel: asked.travel + held.travel,
            roll: asked.roll + held.roll,
            notches: asked.notches + held.notches,
        };
        asked.notches = 0.0;

        wiring::collect_ignored(tick, view.rig, tick.node, ignore_set);
        let tether = player.unwrap_or(flight.start);
        let limits = FlightLimits { probe: ignore_set.probe(graph), lens, tether };
        let flown = flight.advance(&tuning.flight, controls, look.rotation(), &limits, dt);
        let writer = &mut tick.shared.writer;
        let fov_or_size = flight.fov_or_size(own_lens);
        writer.show(camera, ShownLens { fov_or_size, ..writer.steady_lens(camera, own_lens) });
        writer.remove_shake(camera);
        writer.take_over(camera, flown);
        Some(())
    }

    fn land(&mut self) {
        let state = &mut self.state;
        state.is_wanted = false;
        state.look.discard_input();
        state.asked.notches = 0.0;
        if state.flight.take().is_some() {
            state.look = Default::default();
            state.asked = Default::default();
        }
    }
}

impl CameraScript for FreeCamera {
    fn run(&mut self, stage: TickStage, tick: &mut TickContext) {
        let views = &tick.shared.views;
        if stage == TickStage::Actions {
            // The key that ends another free camera's flight must not start this one's.
            if is_toggled(tuned!(self), PlayerInput::ungated(tick, *self.player)) {
                self.state.is_wanted =
                    !self.state.is_wanted && !views.takeovers.is_flying(*self.player);
            }
        } else if !views.takeovers.is_held_by(tick.node, tick.script_index)
            || self.fly(tick).is_none()
        {
            self.land();
        }
    }

    fn view_request(&self) -> Option<ViewRequest> {
        if !self.state.is_wanted {
            return None;
        }
        let capture_mode = tuned!(self).input.capture_mode();
        let kind = TakeoverKind::FreeCamera { capture_mode, is_fading: self.is_fading() };
        let camera = self.state.flight.map(|flight| flight.camera).unwrap_or_default();
        Some(ViewRequest { kind, player: *self.player, camera })
    }

    fn on_message(&mut self, message: &dyn ScriptMessagePayload, _: &mut ScriptMessageContext) {
        match message.downcast_ref() {
            Some(FreeCameraMessage::SetFlying(flying)) => self.set_flying(*flying),
            Some(FreeCameraMessage::SetMove(right, up, forward)) => {
                self.set_move(*right, *up, *forward)
            }
            Some(FreeCameraMessage::SetStick(right, up)) => self.set_stick(*right, *up),
            Some(FreeCameraMessage::AddMouse(right, down)) => self.add_mouse(*right, *down),
            Some(FreeCameraMessage::SetRoll(fraction)) => self.set_roll(*fraction),
            Some(FreeCameraMessage::Zoom(steps)) => self.zoom(*steps),
            Some(FreeCameraMessage::SetFading(fading)) => self.set_fading(*fading),
            None => {}
        }
    }

    /// A copy of a flying camera doesn't fly.
    fn on_attach(&mut self, _: &mut Graph, _: NodeHandle, _: &mut Overrides) {
        if self.state.flight.is_some() {
            self.land();
        }
    }

    fn shift_origin(&mut self, by: Vec3) {
        if let Some(flight) = &mut self.state.flight {
            flight.shift_origin(by);
        }
    }

    fn on_disabled(&mut self) {
        self.land();
    }
}

/// A designer who has chosen no key has left it to calls, whatever the player binds.
fn is_toggled(tuning: &FreeCameraTuning, input: PlayerInput) -> bool {
    let key = match *tuning.flight.key {
        FlightKey::None => return false,
        FlightKey::F8 => KeyCode::F8,
        FlightKey::F9 => KeyCode::F9,
        FlightKey::F10 => KeyCode::F10,
    };
    input
        .with_gamepad(*tuning.input.gamepad)
        .was_pressed(CameraAction::ToggleFlight, Some(InputButton::Key(key)))
}

fn read_devices(tuning: &FreeCameraTuning, input: PlayerInput, dt: f32) -> FlightInput {
    let buttons = input.with_keys(*tuning.flight.keyboard);
    let keyed = Vec3::new(
        buttons.axis(CameraAction::FlyRight, CameraAction::FlyLeft),
        buttons.axis(CameraAction::FlyUp, CameraAction::FlyDown),
        buttons.axis(CameraAction::FlyForward, CameraAction::FlyBack),
    );
    let dead_zone = input.preferences.dead_zone.unwrap_or(tuning.input.dead_zone());
    let stick = shaped(buttons.gamepad.left_stick, dead_zone, tuning.input.stick_curve());
    let hurry =
        if buttons.held(CameraAction::FlyFaster) > 0.5 { tuning.flight.hurry() } else { 1.0 };
    FlightInput {
        travel: (keyed.cap_magnitude(1.0) + Vec3::new(stick.x, 0.0, stick.y)) * hurry,
        roll: buttons.axis(CameraAction::RollRight, CameraAction::RollLeft),
        notches: input.mouse_delta(tuning.input.capture_mode()).notches + input.button_zoom(dt),
    }
}
