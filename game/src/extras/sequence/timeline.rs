//! A sequence's time: which shot it is at, where it waits, and how it loops.

use super::settings::{SequenceShot, WAIT_MARGIN};
use super::CameraSequence;
use crate::prelude::*;
use crate::view::events::ShotStarted;
use crate::view::screen_effects::{premultiplied, ScreenCover};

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

    /// The fade and the bars at a time. `weight` is that of its blend, and `aspect` the view's.
    pub fn cover(&self, time: f32, weight: f32, aspect: f32) -> ScreenCover {
        let bars = |shot: Option<&SequenceShot>| shot.map_or(0.0, |it| it.bar_height(aspect));
        let opacity = |seconds: f32, duration: f32| {
            if seconds < duration {
                smoothstep(1.0 - seconds.max(0.0) / duration)
            } else {
                0.0
            }
        };
        let since = (time - self.start).max(0.0);
        let left = self.end - time;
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
        let from = index.checked_sub(1).map(|before| &shots[before]);
        let to = shots.get(index);
        let (blend, hold) =
            to.map_or((back * f32::from(from.is_some()), 0.0), SequenceShot::seconds);
        let start = *clock;
        *clock += blend + hold;
        Some(TimelineSpan { index, from, to, start, blend, end: *clock })
    })
}

/// None once it is over.
fn at(shots: &[SequenceShot], back: f32, time: f32) -> Option<TimelineSpan<'_>> {
    spans(shots, back).find(|span| time + TIME_SLACK < span.end)
}

impl CameraSequence {
    /// The span that it is in. In a loop, the first shot comes from the last.
    pub(crate) fn span(&self) -> Option<TimelineSpan<'_>> {
        let back = tuned!(self).return_time();
        let span = at(&self.shots, back, self.time())?;
        let last = self.shots.last().filter(|_| self.state.has_looped);
        Some(TimelineSpan { from: span.from.or(last), ..span })
    }

    /// Advances its clock by this tick, and gives the view back at the end.
    pub(super) fn advance(&mut self, tick: &mut TickContext) {
        let back = tuned!(self).return_time();
        let is_looping = *tuned!(self).looping;
        let Some(before) = self.state.time else { return };
        let mut time = before + f64::from(tick.time.dt);
        let lap = spans(&self.shots, back).last().map_or(0.0, |it| f64::from(it.start));
        let is_past_lap =
            |time: f64| is_looping && lap > 0.0 && time + f64::from(TIME_SLACK) >= lap;
        let until_wait = |before: f64, time: f64| {
            let waits = spans(&self.shots, back).filter_map(|span| span.wait());
            waits.filter(|wait| *wait >= before).fold(time, f64::min)
        };
        time = until_wait(before, time);
        if is_past_lap(time) {
            time = until_wait(0.0, (time - lap).max(0.0) % lap);
            self.announce_shots(tick, self.shots.len());
            self.state.has_looped = true;
            self.state.announced = Some(0);
            self.state.blended_shot = None;
        }
        self.state.time = Some(time);
        let reached = self.span().map(|span| span.index + 1);
        self.announce_shots(tick, reached.unwrap_or(self.shots.len()));
        if reached.is_none() {
            // After a blend back, the last step is no cut.
            tick.shared.views.takeovers.complete_sequence(
                tick.node,
                back == 0.0,
                &mut tick.shared.events,
            );
            self.state.time = None;
            self.state.has_view = false;
            self.state.blended_shot = None;
        }
    }

    /// Tells of each of the first `count` shots that it has not yet told of. After a seek, that is only the last.
    fn announce_shots(&mut self, tick: &mut TickContext, count: usize) {
        let first = self.state.announced.replace(count).unwrap_or(count.saturating_sub(1));
        for (index, shot) in self.shots.iter().enumerate().take(count).skip(first) {
            tick.shared.events.push(ShotStarted { sequence: tick.node, index, rig: shot.rig });
        }
    }
}
