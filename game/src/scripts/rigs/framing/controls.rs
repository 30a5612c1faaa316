//! Reads what the player does to pan, zoom and turn a framing camera.

use super::FramingCamera;
use crate::camera::look::{input::shaped, read_input::BUTTON_ZOOM};
use crate::camera::{player_input::PlayerButtons, pointer, pointer::ViewPointer};
use crate::input::key_map::{CameraAction, InputButton};
use crate::input::{drag::PointerDrag, mouse::NOTCHES_PER_PINCH};
use crate::runtime::prelude::*;
use crate::settings::pan::{PanKeys, PanSettings};
use fyrox::keyboard::KeyCode;

/// The stick's dead zone, unless the player has chosen one.
const DEAD_ZONE: f32 = 0.15;

/// One tick's input.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PanInput {
    /// From the keys, the stick and the edges: right and up, with a length of at most 1.
    pub direction: Vec2,
    pub drag: Option<PointerDrag>,
    /// How far the buttons that zoom in and out are held, from −1 to 1.
    pub zoom_buttons: f32,
}

impl FramingCamera {
    /// Takes in the wheel, the keys and the cursor, and returns what pans the view.
    pub(super) fn read_input(&mut self, tick: &TickContext, lens: Lens) -> PanInput {
        let (pointer, player) = (ViewPointer::of(tick, self), *self.player);
        let cursor = pointer.and_then(|it| it.cursor());
        let state = &mut self.state;
        let tuning = state.common.tuning(&self.tuning);
        let has_moved = std::mem::replace(&mut state.cursor, cursor) != cursor;
        state.lead.take_if(|lead| has_moved && *lead == Vec2::zeros());
        if !state.rig_state.is_live
            || tick.input.is_paused
            || tick.shared.views.is_taken_over(player)
        {
            return PanInput::default();
        }
        let buttons = PlayerButtons::new(tick.input, player, *tuning.turn.keys, *tuning.turn.keys);
        let pressed = |action: CameraAction| f32::from(buttons.was_pressed(action, None));
        state.heading.steps += pressed(CameraAction::TurnLeft) - pressed(CameraAction::TurnRight);
        state.lean_point = state.lead.or(cursor).unwrap_or_default();

        let pan = tuning
            .pan
            .enabled
            .then(|| PanInput::read(tick, &tuning.pan, player, pointer, lens.aspect));
        let pan = pan.unwrap_or_default();
        // Fingers that hold the ground must zoom by just as much as they spread.
        let pinch = pan.drag.map_or(0.0, |drag| drag.pinch);
        let wheel = settle(pointer::wheel(tick, player) - pinch * NOTCHES_PER_PINCH);
        state.zoom.pinch += pinch * f32::from(tuning.zoom.step() > 0.0);
        state.zoom.notches += wheel + pan.zoom_buttons * BUTTON_ZOOM * tick.input.real_dt;
        if wheel != 0.0 && *tuning.zoom.at_cursor && state.pan.focus.is_some() {
            state.pan.zoom_place = cursor;
        }
        state.pan.is_wanted |= pan.moves_view();
        pan
    }
}

impl PanInput {
    fn read(
        tick: &TickContext,
        settings: &PanSettings,
        player: u32,
        pointer: Option<ViewPointer>,
        aspect: f32,
    ) -> Self {
        if player == 0 && tick.input.is_in_menu {
            return Self::default();
        }
        let buttons = PlayerButtons::new(tick.input, player, true, *settings.gamepad);
        let dead_zone = tick.input.preferences(player).dead_zone.unwrap_or(DEAD_ZONE);
        let stick = shaped(buttons.gamepad.left_stick, dead_zone, 1.0);
        let drag = pointer
            .and_then(|it| it.drag(*settings.drag, if *settings.one_finger { 1 } else { 2 }));
        let cursor = pointer.and_then(|it| it.cursor_inside()).filter(|_| drag.is_none());
        let edges =
            cursor.map(|cursor| at_edges(cursor, settings.edge(), aspect)).unwrap_or_default();
        Self {
            direction: (keys(&buttons, *settings.keys) + stick + edges).cap_magnitude(1.0),
            drag,
            zoom_buttons: buttons.axis(CameraAction::ZoomIn, CameraAction::ZoomOut),
        }
    }

    fn moves_view(&self) -> bool {
        self.direction != Vec2::zeros() || self.drag.is_some_and(|drag| drag.has_moved)
    }
}

fn keys(buttons: &PlayerButtons, keys: PanKeys) -> Vec2 {
    let held = |action: CameraAction, letter: KeyCode| {
        let (arrow, letter) =
            (buttons.held(action), buttons.held_or(action, Some(InputButton::Key(letter))));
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
    cursor.zip_map(&margins, |place, margin| place.signum() * f32::from(place.abs() > 1.0 - margin))
}
