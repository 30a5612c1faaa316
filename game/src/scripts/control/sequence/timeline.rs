//! Which shot a sequence is at.

use crate::camera::screen_effects::{premultiplied, ScreenCover};
use crate::math::easing::{lerp, smoothstep};
use crate::settings::sequence::{SequenceShot, WAIT_MARGIN};
use crate::settings::Ranged;

/// Keeps a tick that ends exactly on a cut on one side of it, at any tick rate.
pub(super) const TIME_SLACK: f32 = 1e-4;

/// A shot's part of the sequence, in seconds.
#[derive(Clone, Copy)]
pub(crate) struct TimelineSpan<'a> {
    pub index: usize,
    /// These two are none for the game's own view.
    pub from: Option<&'a SequenceShot>,
    pub to: Option<&'a SequenceShot>,
    pub start: f32,
    pub blend: f32,
    pub end: f32,
}

impl TimelineSpan<'_> {
    /// The time at which its fade out starts, or else it ends.
    pub fn leaving(&self) -> f32 {
        (self.end - self.to.map_or(0.0, |shot| shot.fades().1)).max(self.start)
    }

    /// The time at which the clock stops, for a shot that waits.
    pub fn wait(&self) -> Option<f64> {
        self.to.filter(|shot| shot.waits).map(|_| (self.leaving() - WAIT_MARGIN).into())
    }

    /// The fade and the bars at a time. `weight` is that of its blend.
    pub fn cover(&self, time: f32, weight: f32) -> ScreenCover {
        let bars =
            |shot: Option<&SequenceShot>| shot.map_or(0.0, |it| it.letterbox.within(0.0, 0.0, 0.5));
        let opacity = |seconds: f32, duration: f32| {
            if seconds < duration {
                smoothstep(1.0 - seconds.max(0.0) / duration)
            } else {
                0.0
            }
        };
        let (since, left) = ((time - self.start).max(0.0), self.end - time);
        let fade = match (self.from, self.to) {
            (_, Some(shot)) => {
                let (fade_in, fade_out) = shot.fades();
                premultiplied(shot.fade_color)
                    * opacity(since, fade_in).max(opacity(left, fade_out))
            }
            // After a last shot that fades out, the game fades in.
            (Some(last), None) => {
                premultiplied(last.fade_color) * opacity(since, last.fades().1.min(self.blend))
            }
            (None, None) => Default::default(),
        };
        ScreenCover {
            fade,
            letterbox: lerp(bars(self.from), bars(self.to), weight.clamp(0.0, 1.0)),
        }
    }
}

/// Each shot's span, and then the blend back to the game, which takes `back` seconds.
pub(crate) fn spans(shots: &[SequenceShot], back: f32) -> impl Iterator<Item = TimelineSpan<'_>> {
    (0..=shots.len()).scan(0.0, move |clock, index| {
        let (from, to) = (index.checked_sub(1).map(|before| &shots[before]), shots.get(index));
        let (blend, hold) =
            to.map_or((back * f32::from(from.is_some()), 0.0), SequenceShot::seconds);
        let start = *clock;
        *clock += blend + hold;
        Some(TimelineSpan { index, from, to, start, blend, end: *clock })
    })
}

/// None once it is over.
pub(super) fn at(shots: &[SequenceShot], back: f32, time: f32) -> Option<TimelineSpan<'_>> {
    spans(shots, back).find(|span| time + TIME_SLACK < span.end)
}
