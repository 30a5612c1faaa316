//! The cursor and the fingers, as one rig's view sees them. Positions run from −1 to 1, right and up.

use super::prelude::*;
use crate::input::{drag::PointerDrag, mouse::CaptureMode};
use crate::settings::pan::PanButton;
use fyrox::core::math::Rect;

/// A view's part of the window. The mouse and the fingers are the first player's.
#[derive(Clone, Copy)]
pub(crate) struct ViewPointer<'a, 'b> {
    tick: &'a TickContext<'b>,
    window: Vec2,
    pane: Rect<f32>,
}

impl<'a, 'b> ViewPointer<'a, 'b> {
    /// For the rig that is running.
    pub fn of(tick: &'a TickContext<'b>, rig: &dyn Rig) -> Option<Self> {
        let window = tick.input.screen.filter(|_| rig.info().player == 0)?;
        let pane = tick.shared.split.place_of(wiring::showing_camera(tick.graph, tick.node, rig));
        (window.component_mul(&pane.size).min() > 0.0).then_some(Self { tick, window, pane })
    }

    fn place(&self, pixels: Vec2) -> Vec2 {
        let fraction = pixels.component_div(&self.window);
        let in_pane = Vec2::new(fraction.x, 1.0 - fraction.y) - self.pane.position;
        in_pane.component_div(&self.pane.size).map(|it| finite(it * 2.0 - 1.0, 1e3))
    }

    /// A cursor that is outside the view counts as being at its edge.
    pub fn cursor(&self) -> Option<Vec2> {
        Some(self.place(self.tick.input.mouse.position()?).map(|it| it.clamp(-1.0, 1.0)))
    }

    pub fn cursor_inside(&self) -> Option<Vec2> {
        Some(self.place(self.tick.input.mouse.position_inside()?)).filter(|it| it.amax() <= 1.0)
    }

    pub fn drag(&self, button: PanButton, fewest_fingers: usize) -> Option<PointerDrag> {
        let drag = self.tick.input.mouse.drag(button.capture_mode(), fewest_fingers)?;
        Some(PointerDrag { from: self.place(drag.from), to: self.place(drag.to), ..drag })
    }
}

impl PanButton {
    /// The mode in which the same button turns a view.
    pub(crate) fn capture_mode(self) -> CaptureMode {
        match self {
            Self::Middle => CaptureMode::Middle,
            Self::Right => CaptureMode::Right,
            Self::Left => CaptureMode::Left,
            Self::Off => CaptureMode::Never,
        }
    }
}

/// Notches of the wheel and of pinches, whether the cursor is captured or not.
pub(crate) fn wheel(tick: &TickContext, player: u32) -> f32 {
    tick.input.mouse.delta(CaptureMode::Right).notches * f32::from(player == 0)
}
