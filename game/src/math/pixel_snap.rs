//! Keeps a camera on whole pixels, without making its subject shimmer.
//!
//! Rounded separately, the two cross pixel edges in different ticks, and the subject jitters. So
//! the camera steps when the subject does, and neither ever steps against its own motion.

use super::Vec2;

/// Pixels. A smaller move is rounding error.
const STILL: f32 = 0.02;
/// Pixels that the camera may be from its true place.
const SLACK: f32 = 1.5;

/// Places are in pixels.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PixelSnapper([Option<SnappedAxis>; 2]);

#[derive(Clone, Copy, Debug)]
struct SnappedAxis {
    camera: f32,
    subject: f32,
    shown: f32,
}

impl PixelSnapper {
    pub fn advance(&mut self, camera: Vec2, subject: Vec2) -> Vec2 {
        Vec2::from_fn(|axis, _| {
            let camera = camera[axis];
            let subject = subject[axis];
            let shown = self.0[axis].map_or(camera.round(), |last| last.next(camera, subject));
            self.0[axis].insert(SnappedAxis { camera, subject, shown }).shown
        })
    }
}

impl SnappedAxis {
    fn next(self, camera: f32, subject: f32) -> f32 {
        // Beyond `held` only in the direction of a move.
        let along = |wanted: f32, held: f32, moved: f32| match moved {
            STILL.. => wanted.max(held),
            _ if moved <= -STILL => wanted.min(held),
            _ => held,
        };
        let moved = camera - self.camera;
        let with_subject = self.shown + subject.round() - self.subject.round();
        let shown = along(camera.round(), with_subject, moved - (subject - self.subject));
        along(shown, self.shown, moved).max((camera - SLACK).ceil()).min((camera + SLACK).floor())
    }
}
