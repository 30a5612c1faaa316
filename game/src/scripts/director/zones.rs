//! Which zone's shot the player is in. Of equals, one that can see them wins.

use crate::motion::Vec3;
use crate::rig::roles::Rig;
use crate::rig::wiring;
use crate::seam::{extent, hierarchy, probe, role, NodeHandle};
use fyrox::scene::graph::Graph;

/// Metres. Leaving takes a longer step than entering, so that the edge of a zone doesn't flicker.
const ENTER_RADIUS: f32 = 0.02;
const LEAVE_RADIUS: f32 = 0.3;
/// Seconds that a shot may lose sight of the player, as behind a pole, before another takes over.
const PATIENCE: f32 = 0.4;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Zones {
    blind_time: f32,
    /// The shot that was chosen for its sight, over an earlier one. It stays while it sees.
    preferred: NodeHandle,
}

impl Zones {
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
            let rig = role::get::<dyn Rig>(graph, shot).filter(|rig| rig.zone().is_some())?;
            let radius = if shot == current { LEAVE_RADIUS } else { ENTER_RADIUS };
            (hierarchy::is_enabled(graph, shot)
                && probe::touches(graph, rig.zone(), middle(shot)?, radius))
            .then(|| rig.priority())
        };
        let sees = |shot: &NodeHandle| {
            let own = [steered, *shot].into_iter().find_map(|rig| role::get::<dyn Rig>(graph, rig));
            let eye = role::get::<dyn Rig>(graph, *shot).and_then(|rig| rig.shot().view);
            let ends = eye.zip(middle(*shot)).zip(own);
            ends.is_none_or(|((eye, middle), own)| {
                own.shot().own.probe(graph).ray_to(middle, eye.pose.position).is_none()
            })
        };
        let candidates = rigs.iter().filter_map(|shot| Some((*shot, entered(*shot)?)));
        let best = candidates.min_by_key(|(_, priority)| std::cmp::Reverse(*priority));
        let Some((first, top)) = best else { return NodeHandle::NONE };
        let is_equal = |shot: &NodeHandle| entered(*shot) == Some(top);
        let has_claim = current == first
            || current == self.preferred && rigs.contains(&current) && is_equal(&current);
        self.blind_time = if has_claim && !sees(&current) { self.blind_time + dt } else { 0.0 };
        if has_claim && self.blind_time < PATIENCE {
            return current;
        }
        let seeing = rigs.iter().copied().filter(is_equal).find(sees);
        let chosen = seeing.unwrap_or(if has_claim { current } else { first });
        self.preferred = if chosen == first { NodeHandle::NONE } else { chosen };
        chosen
    }
}
