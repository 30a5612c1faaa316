//! The last ten seconds of a player's view.

use crate::diagnostics::explanation::{Explanation, NamedNode};
use std::collections::VecDeque;

/// Seconds.
pub(super) const SPAN: f32 = 10.0;
/// More names would crowd out the explanation.
const MOST_BLOCKERS: usize = 3;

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
    /// What has blocked the arm, and how many seconds ago. The latest is first.
    pub blockers: Vec<(NamedNode, f32)>,
}

impl ViewHistory {
    /// It stands still in a pause, so that it can be read.
    pub fn record(&mut self, explanation: &Explanation, dt: f32) {
        if dt == 0.0 {
            return;
        }
        let Explanation { arm, blend, has_cut, .. } = explanation;
        self.samples.iter_mut().for_each(|sample| sample.age += dt);
        self.samples.retain(|sample| sample.age <= SPAN);
        self.samples.push_back(ViewSample {
            age: 0.0,
            arm: arm.as_ref().map(|arm| (arm.length, arm.full_length)),
            blend_weight: blend.as_ref().map(|blend| blend.weight),
            has_cut: *has_cut,
        });

        let blocker = arm.as_ref().and_then(|arm| arm.blocker.clone());
        self.blockers.iter_mut().for_each(|(_, age)| *age += dt);
        self.blockers.retain(|(node, age)| *age <= SPAN && Some(node) != blocker.as_ref());
        self.blockers.splice(..0, blocker.map(|node| (node, 0.0)));
        self.blockers.truncate(MOST_BLOCKERS);
    }
}
