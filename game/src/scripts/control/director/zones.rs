//! Chooses among the rigs whose trigger zones the player is in. Of equal priorities, one that can
//! see the player wins.

use crate::collision::trigger;
use crate::runtime::prelude::*;

/// Seconds that a shot may lose sight of the player, as behind a pole, before another takes over.
const GRACE_TIME: f32 = 0.4;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ZoneSelector {
    blind_time: f32,
    /// The shot that was chosen over an earlier one because it sees the player. It stays live while
    /// it does.
    preferred: NodeHandle,
}

impl ZoneSelector {
    /// `current` is its last answer, and `steered` the player's own rig.
    pub fn choose(
        &mut self,
        graph: &Graph,
        rigs: &[NodeHandle],
        current: NodeHandle,
        steered: NodeHandle,
        dt: f32,
    ) -> NodeHandle {
        let middle = |shot: NodeHandle| {
            let body = hierarchy::link_or(wiring::subject_of(graph, steered), || {
                wiring::subject_of(graph, shot)
            });
            extent::centre(graph, body, Vec3::y())
        };
        // A shot's priority, if the player is in its zone.
        let entered = |shot: NodeHandle| {
            let info = wiring::rig_info(graph, shot).filter(|info| info.zone.is_some())?;
            (hierarchy::is_enabled(graph, shot)
                && trigger::contains(graph, info.zone, middle(shot)?, shot == current))
            .then_some(info.priority)
        };
        let sees = |shot: &NodeHandle| {
            let state = [steered, *shot].into_iter().find_map(|rig| wiring::rig_state(graph, rig));
            let view = wiring::rig_state(graph, *shot).and_then(|state| state.view);
            view.zip(middle(*shot)).zip(state).is_none_or(|((view, middle), state)| {
                state.ignore_set.probe(graph).ray_to(middle, view.pose.position).is_none()
            })
        };
        let candidates = rigs.iter().filter_map(|shot| Some((*shot, entered(*shot)?)));
        let best = candidates.min_by_key(|(_, priority)| std::cmp::Reverse(*priority));
        let Some((first, top)) = best else { return NodeHandle::NONE };
        let is_equal = |shot: &NodeHandle| entered(*shot) == Some(top);
        let has_claim = current == first
            || current == self.preferred && rigs.contains(&current) && is_equal(&current);
        self.blind_time = if has_claim && !sees(&current) { self.blind_time + dt } else { 0.0 };
        if has_claim && self.blind_time < GRACE_TIME {
            return current;
        }
        let seeing = rigs.iter().copied().filter(is_equal).find(sees);
        let chosen = seeing.unwrap_or(if has_claim { current } else { first });
        self.preferred = if chosen == first { NodeHandle::NONE } else { chosen };
        chosen
    }
}
