//! Fingers, which drag the view and pinch it, and the drags that pan a view.

use crate::prelude::*;
use fyrox::event::TouchPhase;

/// What fingers did, in the window's pixels and as the logarithm of their spread.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TouchGesture {
    pub drag: Vec2,
    pub pinch: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Touches {
    fingers: [Option<(u64, Vec2)>; 2],
    /// Of a finger that is alone, and of the point between two.
    pub drags: [DragTracker; 2],
}

impl Touches {
    /// A finger counts only from its start, so leave out the start of one that isn't for the view.
    pub fn handle_event(&mut self, id: u64, phase: TouchPhase, at: Vec2) -> TouchGesture {
        let known = self.fingers.iter().position(|finger| finger.is_some_and(|it| it.0 == id));
        let free = self.fingers.iter().position(Option::is_none);
        match (phase, known, free) {
            (TouchPhase::Moved, Some(index), _) => return self.move_finger(index, (id, at)),
            (TouchPhase::Started, Some(index), _) | (TouchPhase::Started, None, Some(index)) => {
                self.fingers[index] = Some((id, at))
            }
            (_, Some(index), _) => self.fingers[index] = None,
            _ => return TouchGesture::default(),
        }
        for drag in &mut self.drags {
            drag.release();
        }
        match self.fingers {
            [Some((_, one)), Some((_, other))] => self.drags[1].press((one + other) / 2.0),
            [Some((_, one)), None] | [None, Some((_, one))] => self.drags[0].press(one),
            [None, None] => {}
        }
        TouchGesture::default()
    }

    fn move_finger(&mut self, index: usize, (id, at): (u64, Vec2)) -> TouchGesture {
        let last = self.fingers[index].replace((id, at)).map_or(at, |(_, last)| last);
        let Some((_, other)) = self.fingers[1 - index] else {
            self.drags[0].move_to(at, 0.0);
            return TouchGesture { drag: at - last, pinch: 0.0 };
        };
        let spread = |finger: Vec2| (finger - other).norm().max(1.0);
        let pinch = (spread(at) / spread(last)).ln();
        self.drags[1].move_to((at + other) / 2.0, pinch);
        TouchGesture { drag: Vec2::zeros(), pinch }
    }
}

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
            drag.to = at;
            drag.pinch += pinch;
            drag.has_moved |= pinch != 0.0 || (at - drag.from).norm() > SLOP;
        }
    }

    pub fn release(&mut self) {
        if let Some(drag) = &mut self.0 {
            drag.is_held = false;
        }
    }

    pub fn end_tick(&mut self) {
        if self.0.is_some_and(|drag| !drag.is_held) {
            self.0 = None;
        }
        if let Some(drag) = self.0.as_mut().filter(|drag| drag.has_moved) {
            drag.from = drag.to;
            drag.pinch = 0.0;
        }
    }
}
