//! One finger drags the view, and two pinch it.

use crate::math::Vec2;
use fyrox::event::TouchPhase;

/// What fingers did, in the window's pixels and as the logarithm of their spread.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TouchGesture {
    pub drag: Vec2,
    pub pinch: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Touches([Option<(u64, Vec2)>; 2]);

impl Touches {
    /// A finger counts only from its start, so leave out the start of one that isn't for the view.
    pub fn handle_event(&mut self, id: u64, phase: TouchPhase, at: Vec2) -> TouchGesture {
        let known = self.0.iter().position(|finger| finger.is_some_and(|finger| finger.0 == id));
        let free = self.0.iter().position(Option::is_none);
        match (phase, known) {
            (TouchPhase::Started, _) => {
                if let Some(index) = known.or(free) {
                    self.0[index] = Some((id, at));
                }
            }
            (TouchPhase::Moved, Some(index)) => {
                let last = self.0[index].replace((id, at)).map_or(at, |(_, last)| last);
                let Some((_, other)) = self.0[1 - index] else {
                    return TouchGesture { drag: at - last, pinch: 0.0 };
                };
                let spread = |finger: Vec2| (finger - other).norm().max(1.0);
                return TouchGesture {
                    drag: Vec2::zeros(),
                    pinch: (spread(at) / spread(last)).ln(),
                };
            }
            (_, Some(index)) => self.0[index] = None,
            (_, None) => {}
        }
        TouchGesture::default()
    }
}
