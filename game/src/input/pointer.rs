//! The cursor and the fingers, as one rig's view sees them. Positions run from −1 to 1, right and up.

use super::mouse::{CaptureMode, Mouse};
use super::touch::PointerDrag;
use crate::prelude::*;
use fyrox::core::math::Rect;

/// A view's part of the window, and the pointer in it. The mouse and the fingers are the first player's.
#[derive(Clone, Copy)]
pub(crate) struct ViewPointer<'a> {
    /// Where the cursor is, in pixels. That is known even while the player's input is gated.
    position: Option<Vec2>,
    mouse: Option<&'a Mouse>,
    window: Vec2,
    pane: Rect<f32>,
}

impl<'a> ViewPointer<'a> {
    /// For the rig that is running.
    pub fn of(tick: &TickContext, rig: &dyn Rig, input: &PlayerInput<'a>) -> Option<Self> {
        if rig.info().player != 0 {
            return None;
        }
        let window = tick.screen?;
        let viewer = tick.shared.views.viewer_showing(tick.node, rig.rig_state());
        let camera = tick.shared.viewers.of(viewer).camera;
        let pane = tick.shared.split.pane_of(camera);
        let has_size = window.component_mul(&pane.size).min() > 0.0;
        let position = tick.devices.mouse.position();
        has_size.then_some(Self { position, mouse: input.mouse, window, pane })
    }

    fn to_screen_position(self, pixels: Vec2) -> Vec2 {
        let fraction = pixels.component_div(&self.window);
        let in_pane = Vec2::new(fraction.x, 1.0 - fraction.y) - self.pane.position;
        in_pane.component_div(&self.pane.size).map(|it| finite(it * 2.0 - 1.0, 1e3))
    }

    /// A cursor that is outside the view counts as being at its edge.
    pub fn cursor(self) -> Option<Vec2> {
        Some(self.to_screen_position(self.position?).map(|it| it.clamp(-1.0, 1.0)))
    }

    pub fn cursor_inside(self) -> Option<Vec2> {
        let cursor = self.to_screen_position(self.mouse?.position_inside()?);
        (cursor.amax() <= 1.0).then_some(cursor)
    }

    pub fn drag(self, button: PanButton, fewest_fingers: usize) -> Option<PointerDrag> {
        Some(self.in_view(self.mouse?.drag(button.capture_mode(), fewest_fingers)?))
    }

    pub fn turning_drag(self, button: PanButton) -> Option<PointerDrag> {
        Some(self.in_view(self.mouse?.turning_drag(button.capture_mode())?))
    }

    fn in_view(self, drag: PointerDrag) -> PointerDrag {
        let from = self.to_screen_position(drag.from);
        let to = self.to_screen_position(drag.to);
        PointerDrag { from, to, ..drag }
    }
}

impl PanButton {
    /// The mode in which the same button turns a view.
    pub(crate) fn capture_mode(self) -> CaptureMode {
        match self {
            Self::Middle => CaptureMode::HoldMiddle,
            Self::Right => CaptureMode::HoldRight,
            Self::Left => CaptureMode::HoldLeft,
            Self::Off => CaptureMode::Never,
        }
    }
}

choice! {
    /// The mouse button that drags the view.
    PanButton "ca3e7a00-0124-4c6e-9d1b-5f0a1c2e3b24" {
        /// The middle button.
        #[default]
        Middle,
        /// The right button.
        Right,
        /// The left button.
        Left,
        /// None.
        Off,
    }
}
