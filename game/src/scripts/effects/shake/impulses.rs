//! Impulses that have reached a shake, and those that are on their way.

use super::CameraShake;
use crate::camera::impulse::Impulse;
use crate::{math::is_usable, runtime::prelude::*};

/// More are dropped, as a shake is at full trauma long before.
const MOST_TRAVELLING: usize = 256;

#[derive(Clone, Copy, Debug)]
pub(super) struct SentImpulse {
    pub impulse: Impulse,
    /// Its `ImpulseSource`, if it had one.
    pub source: NodeHandle,
    /// Seconds since it went off.
    age: f32,
}

impl CameraShake {
    pub(super) fn receive(&mut self, impulse: Impulse, place: Vec3, source: NodeHandle) {
        let channels = self.read_tuning(|tuning| tuning.trauma.impulse_channels.0);
        if impulse.channels & channels == 0 || !is_usable(impulse.position) {
            return;
        }
        let sent = SentImpulse { impulse, source, age: 0.0 };
        if impulse.travel_time(1.0) == 0.0 {
            self.feel(sent, place);
        } else if self.state.travelling.len() < MOST_TRAVELLING {
            self.state.travelling.push(sent);
        }
    }

    fn feel(&mut self, sent: SentImpulse, place: Vec3) {
        let strength = sent.impulse.strength_at(place);
        if strength > 0.0 {
            self.add_trauma(strength);
            self.state.last_impulse = Some(sent);
            let away = (place - sent.impulse.position).try_normalize(1e-6).unwrap_or(Vec3::y());
            let (sources, tuning) = self.sources();
            sources.push(tuning, away * strength);
        }
    }

    /// Runs the shake up to each impulse that arrives in this tick, so that the tick rate doesn't
    /// show. Returns the seconds that are left of the tick.
    pub(super) fn advance_through_impulses(&mut self, tick: &TickContext) -> f32 {
        let mut left = tick.input.dt;
        while let Some((index, wait, place)) = self.next_arrival(tick).filter(|it| it.1 <= left) {
            self.advance_sources(wait);
            left -= wait;
            self.state.travelling.iter_mut().for_each(|sent| sent.age += wait);
            let sent = self.state.travelling.swap_remove(index);
            self.feel(sent, place);
        }
        self.state.travelling.retain_mut(|sent| {
            sent.age += left;
            sent.age < sent.impulse.travel_time(sent.impulse.radius)
        });
        left
    }

    /// Its index, the seconds until it arrives, and where the shake listens for it.
    fn next_arrival(&self, tick: &TickContext) -> Option<(usize, f32, Vec3)> {
        let arrival = |(index, SentImpulse { impulse, age, .. }): (usize, &SentImpulse)| {
            let place = impulse.listener_position(tick.graph, tick.node)?;
            let wait = impulse.travel_time((place - impulse.position).norm()) - age;
            Some((index, wait.max(0.0), place))
        };
        self.state
            .travelling
            .iter()
            .enumerate()
            .filter_map(arrival)
            .min_by(|a, b| a.1.total_cmp(&b.1))
    }
}
