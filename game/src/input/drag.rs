//! Drags that pan a view. Unlike those that turn one, they go by where the pointer is on the screen.

use crate::math::Vec2;

/// Pixels that a pointer must move by before its press is a drag, and no longer a click.
const SLOP: f32 = 4.0;

/// One pointer's move in a tick, in pixels from the window's top left.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PointerDrag {
    pub from: Vec2,
    pub to: Vec2,
    /// The logarithm of the factor by which two fingers spread.
    pub pinch: f32,
    pub is_held: bool,
    /// Whether it has been more than a click, in this tick or before.
    pub has_moved: bool,
}

/// Follows one button, one finger or one pair of fingers.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct DragTracker(pub Option<PointerDrag>);

impl DragTracker {
    pub fn press(&mut self, at: Vec2) {
        self.0 =
            Some(PointerDrag { from: at, to: at, pinch: 0.0, is_held: true, has_moved: false });
    }

    pub fn move_to(&mut self, at: Vec2, pinch: f32) {
        if let Some(drag) = self.0.as_mut().filter(|drag| drag.is_held) {
            (drag.to, drag.pinch) = (at, drag.pinch + pinch);
            drag.has_moved |= pinch != 0.0 || (at - drag.from).norm() > SLOP;
        }
    }

    pub fn release(&mut self) {
        self.0.iter_mut().for_each(|drag| drag.is_held = false);
    }

    pub fn end_tick(&mut self) {
        self.0.take_if(|drag| !drag.is_held);
        if let Some(drag) = self.0.as_mut().filter(|drag| drag.has_moved) {
            (drag.from, drag.pinch) = (drag.to, 0.0);
        }
    }
}
