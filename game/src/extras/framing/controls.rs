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
/// The width of the edges, where the player wants them to scroll and the designer has given them none.
const USUAL_EDGE: f32 = 0.02;
/// Degrees that a drag across the whole view turns it by.
const TURN_ACROSS: f32 = 270.0;

/// One tick's input.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PanInput {
    /// From the keys, the stick and the edges: right and up, as a fraction of the tuned speed.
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
        let turning = pointer.and_then(|it| it.turning_drag(*tuning.turn.drag));
        if let Some(drag) = turning.filter(|drag| drag.has_moved) {
            let Preferences { sensitivity, invert_x, mouse, .. } = input.preferences;
            let gain = sensitivity * mouse.factors(1.0).x * if invert_x { -1.0 } else { 1.0 };
            state.heading.turn_at_once((drag.from.x - drag.to.x) / 2.0 * TURN_ACROSS * gain);
        }

        let mut pan = PanInput::default();
        if *tuning.pan.enabled {
            let input = input.with_gamepad(*tuning.pan.gamepad);
            pan = PanInput::read(&tuning.pan, &input, pointer, turning.is_some(), lens.aspect);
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
        is_turning: bool,
        aspect: f32,
    ) -> Self {
        let dead_zone = input.preferences.dead_zone.unwrap_or(DEAD_ZONE);
        let stick = shaped(input.gamepad.left_stick, dead_zone, 1.0);
        let drag = pointer
            .and_then(|it| it.drag(*settings.drag, if *settings.one_finger { 1 } else { 2 }));
        let width = match input.preferences.edge_scrolling {
            Some(true) if settings.edge() == 0.0 => USUAL_EDGE,
            Some(false) => 0.0,
            _ => settings.edge(),
        };
        let edges = match pointer.and_then(ViewPointer::cursor_inside) {
            Some(cursor) if drag.is_none() && !is_turning => at_edges(cursor, width, aspect),
            _ => Vec2::zeros(),
        };
        let direction = (keys(input, *settings.keys) + stick + edges).cap_magnitude(1.0);
        Self { direction: direction * input.preferences.pan_speed, drag }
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
