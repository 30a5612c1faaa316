//! Which shot a sequence is at.

use crate::settings::sequence::SequenceShot;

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
