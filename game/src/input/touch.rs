//! One finger drags the view, and two pinch it.

use super::drag::DragTracker;
use crate::math::Vec2;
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
        self.drags.iter_mut().for_each(DragTracker::release);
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
