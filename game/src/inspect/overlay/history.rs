//! The last ten seconds of a player's view. It is kept while the overlay is off too, since one switches
//! that on just after something has gone wrong.

use crate::inspect::{explanation::NamedNode, status::ViewStatus};
use crate::prelude::*;
use std::collections::VecDeque;

/// Seconds.
pub(super) const SPAN: f32 = 10.0;
/// Shorter ticks share a sample, so that the history has a fixed size.
const SAMPLES_A_SECOND: f64 = 64.0;
/// More names would crowd out the explanation.
const MOST_NAMES: usize = 3;

/// One tick of a view, as a chart shows it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ViewSample {
    /// The arm's length and its full length, in metres.
    pub arm: Option<(f32, f32)>,
    /// How far a blend has got, from 0 to 1.
    pub blend_weight: Option<f32>,
    /// Whether the view jumped.
    pub has_cut: bool,
    /// Whether a collider hid the player.
    pub is_hidden: bool,
}

impl ViewSample {
    pub(in crate::inspect) fn of(status: &ViewStatus) -> Self {
        Self {
            arm: status.arm.map(|arm| (arm.length, arm.full_length)),
            blend_weight: status.blend.map(|blend| blend.weight),
            has_cut: status.has_cut,
            is_hidden: status.hidden_by.is_some(),
        }
    }
}

#[derive(Debug)]
pub(super) struct ViewHistory {
    /// Seconds since it began.
    now: f64,
    /// Each with its time. The oldest is first.
    samples: VecDeque<(f64, ViewSample)>,
    /// What has blocked the arm or hidden the player, and the volumes that were in force.
    pub blockers: RecentNodes,
    pub volumes: RecentNodes,
}

impl ViewHistory {
    pub fn new() -> Self {
        Self {
            now: 0.0,
            samples: VecDeque::with_capacity((f64::from(SPAN) * SAMPLES_A_SECOND) as usize + 2),
            blockers: RecentNodes::default(),
            volumes: RecentNodes::default(),
        }
    }

    pub fn record(&mut self, status: &ViewStatus, dt: f32) {
        self.now += f64::from(dt);
        while self.samples.front().is_some_and(|(time, _)| self.now - time > SPAN.into()) {
            self.samples.pop_front();
        }
        let sample = ViewSample::of(status);
        let slot = |time: f64| (time * SAMPLES_A_SECOND).floor();
        match self.samples.back_mut() {
            Some((time, last)) if slot(*time) == slot(self.now) => {
                last.has_cut |= sample.has_cut;
                last.is_hidden |= sample.is_hidden;
            }
            _ => self.samples.push_back((self.now, sample)),
        }

        self.blockers.age(dt);
        self.blockers.note(status.arm.map(|arm| arm.blocker).unwrap_or_default());
        self.blockers.note(status.hidden_by);
        self.volumes.age(dt);
        for (volume, _) in status.volumes.iter().flat_map(|it| it.in_force()) {
            self.volumes.note(volume.id.0);
        }
    }

    /// Each sample, with its place on a chart: from 0 for ten seconds ago, to 1 for now.
    pub fn charted(&self) -> Vec<(f32, ViewSample)> {
        let place = |time: f64| 1.0 - (self.now - time) as f32 / SPAN;
        self.samples.iter().map(|(time, sample)| (place(*time), *sample)).collect()
    }
}

/// Each with how many seconds ago it was seen. The latest is first.
#[derive(Debug, Default)]
pub(super) struct RecentNodes([(NodeHandle, f32); MOST_NAMES]);

impl RecentNodes {
    fn age(&mut self, dt: f32) {
        for (_, age) in &mut self.0 {
            *age += dt;
        }
    }

    fn note(&mut self, node: NodeHandle) {
        if node.is_some() {
            let place = self.0.iter().position(|(it, _)| *it == node).unwrap_or(MOST_NAMES - 1);
            self.0[..=place].rotate_right(1);
            self.0[0] = (node, 0.0);
        }
    }

    /// Those that were last seen at least this many seconds ago.
    pub fn older_than(&self, least_age: f32) -> impl Iterator<Item = NodeHandle> + '_ {
        let recent = self.0.iter().filter(move |(_, age)| (least_age..=SPAN).contains(age));
        recent.map(|(node, _)| *node).filter(|node| node.is_some())
    }

    /// A line that names those, if there are any.
    pub fn line(&self, graph: &Graph, title: &str, least_age: f32) -> String {
        let named = self.older_than(least_age).filter_map(|node| NamedNode::of(graph, node));
        let names: Vec<String> = named.map(|node| node.to_string()).collect();
        if names.is_empty() {
            String::new()
        } else {
            format!("\n{title}: {}", names.join(", "))
        }
    }
}
