//! The last ten seconds of a player's view.

use crate::diagnostics::explanation::{Explanation, NamedNode};
use std::collections::VecDeque;

/// Seconds.
pub(super) const SPAN: f32 = 10.0;
/// More names would crowd out the explanation.
const MOST_NAMES: usize = 3;

#[derive(Clone, Copy, Debug)]
pub(super) struct ViewSample {
    /// Seconds ago.
    pub age: f32,
    /// The arm's length and its full length, in metres.
    pub arm: Option<(f32, f32)>,
    pub blend_weight: Option<f32>,
    pub has_cut: bool,
}

#[derive(Debug, Default)]
pub(super) struct ViewHistory {
    /// Oldest first.
    pub samples: VecDeque<ViewSample>,
    /// What has blocked the arm, and the volumes that were in force.
    pub blockers: RecentNodes,
    pub volumes: RecentNodes,
}

/// Each with how many seconds ago it was seen. The latest is first.
#[derive(Debug, Default)]
pub(super) struct RecentNodes(pub Vec<(NamedNode, f32)>);

impl RecentNodes {
    fn record<'a>(&mut self, seen: impl Iterator<Item = &'a NamedNode> + Clone, dt: f32) {
        self.0.iter_mut().for_each(|(_, age)| *age += dt);
        self.0.retain(|(node, age)| *age <= SPAN && seen.clone().all(|it| it != node));
        self.0.splice(..0, seen.map(|node| (node.clone(), 0.0)));
        self.0.truncate(MOST_NAMES);
    }

    /// A line that names those that were seen at least this long ago, if there are any.
    pub fn line(&self, title: &str, least_age: f32) -> String {
        let old = self.0.iter().filter(|(_, age)| *age >= least_age);
        let names: Vec<String> = old.map(|(node, _)| node.to_string()).collect();
        if names.is_empty() {
            String::new()
        } else {
            format!("\n{title}: {}", names.join(", "))
        }
    }
}

impl ViewHistory {
    /// It stands still in a pause, so that it can be read.
    pub fn record(&mut self, explanation: &Explanation, dt: f32) {
        if dt == 0.0 {
            return;
        }
        let Explanation { arm, blend, has_cut, volumes, .. } = explanation;
        self.samples.iter_mut().for_each(|sample| sample.age += dt);
        self.samples.retain(|sample| sample.age <= SPAN);
        self.samples.push_back(ViewSample {
            age: 0.0,
            arm: arm.as_ref().map(|arm| (arm.length, arm.full_length)),
            blend_weight: blend.as_ref().map(|blend| blend.weight),
            has_cut: *has_cut,
        });

        self.blockers.record(arm.iter().filter_map(|arm| arm.blocker.as_ref()), dt);
        self.volumes.record(volumes.iter().filter_map(|it| it.volume.as_ref()), dt);
    }

    /// A first-person view, say, has nothing to chart.
    pub fn has_chart(&self) -> bool {
        self.samples.iter().any(|it| it.arm.is_some() || it.blend_weight.is_some() || it.has_cut)
    }
}
