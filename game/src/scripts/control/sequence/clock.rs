//! Runs a sequence's time: it stops at a shot that waits, goes round in a loop, and tells of each shot.

use super::timeline::{self, TimelineSpan, TIME_SLACK};
use super::CameraSequence;
use crate::camera::events::ShotStarted;
use crate::runtime::prelude::*;
use crate::settings::sequence::SequenceTuning;

impl CameraSequence {
    /// The span that it is in. In a loop, the first shot comes from the last.
    pub(super) fn span(&self) -> Option<TimelineSpan<'_>> {
        let back = self.read_tuning(SequenceTuning::return_time);
        let span = timeline::at(&self.shots, back, self.time())?;
        let last = self.shots.last().filter(|_| self.state.has_looped);
        Some(TimelineSpan { from: span.from.or(last), ..span })
    }

    /// Advances its clock by this tick, and gives the view back at the end.
    pub(super) fn advance(&mut self, tick: &mut TickContext) {
        let (back, is_looping) = (self.tuned().return_time(), *self.tuned().looping);
        let Some(before) = self.state.time else { return };
        let mut time = before + f64::from(tick.input.dt);
        let lap = timeline::spans(&self.shots, back).last().map_or(0.0, |it| f64::from(it.start));
        let is_past_lap =
            |time: f64| is_looping && lap > 0.0 && time + f64::from(TIME_SLACK) >= lap;
        let until_wait = |before: f64, time: f64| {
            let waits = timeline::spans(&self.shots, back).filter_map(|span| span.wait());
            waits.filter(|wait| *wait >= before).fold(time, f64::min)
        };
        time = until_wait(before, time);
        if is_past_lap(time) {
            time = until_wait(0.0, (time - lap).max(0.0) % lap);
            self.announce_shots(tick, self.shots.len());
            (self.state.has_looped, self.state.announced, self.state.shot_blend) =
                (true, Some(0), None);
        }
        self.state.time = Some(time);
        let reached = self.span().map(|span| span.index + 1);
        self.announce_shots(tick, reached.unwrap_or(self.shots.len()));
        if reached.is_none() {
            // After a blend back, the last step is no cut.
            tick.shared.views.complete_sequence(tick.node, back == 0.0);
            (self.state.time, self.state.has_view, self.state.shot_blend) = (None, false, None);
        }
    }

    /// Tells of each of the first `count` shots that it has not yet told of. After a seek, that is only the last.
    fn announce_shots(&mut self, tick: &mut TickContext, count: usize) {
        let first = self.state.announced.replace(count).unwrap_or(count.saturating_sub(1));
        for (index, shot) in self.shots.iter().enumerate().take(count).skip(first) {
            tick.shared.views.events.push(ShotStarted {
                sequence: tick.node,
                index,
                rig: shot.rig,
            });
        }
    }
}
