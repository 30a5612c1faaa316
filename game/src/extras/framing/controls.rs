//! Reads what the player does to pan, zoom and turn a framing camera.

use super::settings::{PanKeys, PanSettings};
use super::FramingCamera;
use crate::input::key_map::{CameraAction, InputButton};
use crate::input::touch::PointerDrag;
use crate::input::{mouse::NOTCHES_PER_PINCH, player_input::InputGate, pointer::ViewPointer};
use crate::{prelude::*, view::look::input::shaped};
use fyrox::keyboard::KeyCode;

/// The stick's dead zone, unless the player has chosen one.
const DEAD_ZONE: f32 = 0.15;

/// One tick's input.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PanInput {
    /// From the keys, the stick and the edges: right and up, with a length of at most 1.
    pub direction: Vec2,
    pub drag: Option<PointerDrag>,
}

impl FramingCamera {
    /// Takes in the wheel, the keys and the cursor, and returns what pans the view.
    pub(super) fn read_input(
        &mut self,
        tick: &TickContext,
        input: PlayerInput,
        lens: Lens,
    ) -> PanInput {
        let pointer = ViewPointer::of(tick, self, &input);
        let cursor = pointer.and_then(ViewPointer::cursor);
        let tuning = tuned!(self);
        let state = &mut self.state;
        if cursor != state.cursor && state.lead == Some(Vec2::zeros()) {
            state.lead = None;
        }
        state.cursor = cursor;
        if input.gate != InputGate::Open {
            return PanInput::default();
        }
        state.lean_point = state.lead.or(cursor).unwrap_or_default();
        if *tuning.turn.keys && input.was_pressed(CameraAction::TurnLeft, None) {
            state.heading.steps += 1.0;
        }
        if *tuning.turn.keys && input.was_pressed(CameraAction::TurnRight, None) {
            state.heading.steps -= 1.0;
        }

        let mut pan = PanInput::default();
        if *tuning.pan.enabled {
            let input = input.with_gamepad(*tuning.pan.gamepad);
            pan = PanInput::read(&tuning.pan, &input, pointer, lens.aspect);
            state.zoom.notches += input.button_zoom(tick.time.real_dt);
            state.pan.is_asked_for |= pan.moves_view();
        }
        // Fingers that hold the ground must zoom by just as much as they spread.
        let pinch = pan.drag.map_or(0.0, |drag| drag.pinch);
        if tuning.zoom.step() > 0.0 {
            state.zoom.pinch += pinch;
        }
        let wheel = settle(input.wheel() - pinch * NOTCHES_PER_PINCH);
        state.zoom.notches += wheel;
        if wheel != 0.0 && *tuning.zoom.at_cursor && state.pan.focus.point().is_some() {
            state.pan.zoom_position = cursor;
        }
        pan
    }
}

impl PanInput {
    fn read(
        settings: &PanSettings,
        input: &PlayerInput,
        pointer: Option<ViewPointer>,
        aspect: f32,
    ) -> Self {
        let dead_zone = input.preferences.dead_zone.unwrap_or(DEAD_ZONE);
        let stick = shaped(input.gamepad.left_stick, dead_zone, 1.0);
        let drag = pointer
            .and_then(|it| it.drag(*settings.drag, if *settings.one_finger { 1 } else { 2 }));
        let cursor = pointer.and_then(|it| it.cursor_inside()).filter(|_| drag.is_none());
        let edges =
            cursor.map(|cursor| at_edges(cursor, settings.edge(), aspect)).unwrap_or_default();
        Self { direction: (keys(input, *settings.keys) + stick + edges).cap_magnitude(1.0), drag }
    }

    fn moves_view(&self) -> bool {
        self.direction != Vec2::zeros() || self.drag.is_some_and(|drag| drag.has_moved)
    }
}

fn keys(buttons: &PlayerInput, keys: PanKeys) -> Vec2 {
    let held = |action: CameraAction, letter: KeyCode| {
        let arrow = buttons.held(action);
        let letter = buttons.held_or(action, Some(InputButton::Key(letter)));
        match keys {
            PanKeys::Both => arrow.max(letter),
            PanKeys::Arrows => arrow,
            PanKeys::Wasd => letter,
            PanKeys::Off => 0.0,
        }
    };
    Vec2::new(
        held(CameraAction::PanRight, KeyCode::KeyD) - held(CameraAction::PanLeft, KeyCode::KeyA),
        held(CameraAction::PanUp, KeyCode::KeyW) - held(CameraAction::PanDown, KeyCode::KeyS),
    )
}

/// `width` is a fraction of the screen's height.
fn at_edges(cursor: Vec2, width: f32, aspect: f32) -> Vec2 {
    let margins = Vec2::new(width / aspect, width) * 2.0;
    cursor.zip_map(&margins, |on_screen, margin| {
        on_screen.signum() * f32::from(on_screen.abs() > 1.0 - margin)
    })
}
