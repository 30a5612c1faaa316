//! Which rig is live: a zone that the player is in, else the last call, else the highest priority.

use super::zones::Zones;
use crate::rig::roles::{Flier, Rig, Steered};
use crate::seam::{hierarchy, role, NodeHandle};
use fyrox::core::visitor::prelude::*;
use fyrox::scene::graph::Graph;

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct Choice {
    pub called: NodeHandle,
    /// The zone's shot that was live when the call came. It yields until the player leaves it.
    overruled: NodeHandle,
    zoned: NodeHandle,
    pub ignores_zones: bool,
    #[visit(skip)]
    zones: Zones,
    /// What was called and overruled before this tick's calls, if there were any.
    #[visit(skip)]
    before: Option<(NodeHandle, NodeHandle)>,
    /// The free camera that was called last.
    #[visit(skip)]
    flier: NodeHandle,
}

impl Choice {
    pub fn call(&mut self, rig: NodeHandle) {
        self.before.get_or_insert((self.called, self.overruled));
        self.called = rig;
        self.overruled = if rig.is_some() { self.zoned } else { NodeHandle::NONE };
    }

    /// A call for a free camera starts its flight, and leaves the rigs alone. The next call ends it.
    pub fn send_fliers(&mut self, graph: &mut Graph) {
        let Some(before) = self.before.take() else { return };
        if let Some(last) = role::get_mut::<dyn Flier>(graph, std::mem::take(&mut self.flier)) {
            last.take_off(false);
        }
        if let Some(next) = role::get_mut::<dyn Flier>(graph, self.called) {
            next.take_off(true);
            self.flier = self.called;
            (self.called, self.overruled) = before;
        }
    }

    pub fn choose(
        &mut self,
        graph: &Graph,
        rigs: &[NodeHandle],
        steered: NodeHandle,
        dt: f32,
    ) -> NodeHandle {
        let best = |is_candidate: &dyn Fn(NodeHandle, &dyn Rig) -> bool| {
            best(graph, rigs.iter().copied(), is_candidate)
        };
        self.zoned = match self.ignores_zones {
            true => NodeHandle::NONE,
            false => self.zones.choose(graph, rigs, self.zoned, steered, dt),
        };
        if self.zoned != self.overruled {
            self.overruled = NodeHandle::NONE;
        }
        Some(self.zoned)
            .filter(|zoned| *zoned != self.overruled)
            .or_else(|| best(&|handle, _| handle == self.called))
            .or_else(|| best(&|_, rig| rig.zone().is_none()))
            .unwrap_or_default()
    }

    /// The rig that a player would steer, were there no other kind.
    pub fn steered(
        &self,
        graph: &Graph,
        rigs: impl Iterator<Item = NodeHandle> + Clone,
    ) -> NodeHandle {
        best(graph, rigs.clone(), &|handle, _| handle == self.called && is_steered(graph, handle))
            .or_else(|| best(graph, rigs, &|handle, _| is_steered(graph, handle)))
            .unwrap_or_default()
    }

    /// The framing camera whose subject is the player, for one who steers no rig.
    pub fn owned(&self, graph: &Graph, rigs: &[NodeHandle]) -> NodeHandle {
        let best = |is_candidate: &dyn Fn(NodeHandle, &dyn Rig) -> bool| {
            best(graph, rigs.iter().copied(), &|handle, rig| {
                rig.owner().is_some() && is_candidate(handle, rig)
            })
        };
        best(&|_, rig| rig.zone().is_none()).or_else(|| best(&|_, _| true)).unwrap_or_default()
    }
}

pub(crate) fn is_steered(graph: &Graph, rig: NodeHandle) -> bool {
    role::get::<dyn Steered>(graph, rig).is_some()
}

/// Of equals, the first wins; but a steered rig comes before a framing camera, and that before a
/// fixed shot.
fn best(
    graph: &Graph,
    rigs: impl Iterator<Item = NodeHandle>,
    is_candidate: &dyn Fn(NodeHandle, &dyn Rig) -> bool,
) -> Option<NodeHandle> {
    rigs.filter_map(|handle| Some((handle, role::get::<dyn Rig>(graph, handle)?)))
        .filter(|(handle, rig)| {
            is_candidate(*handle, *rig) && hierarchy::is_enabled(graph, *handle)
        })
        .min_by_key(|(handle, rig)| {
            std::cmp::Reverse((rig.priority(), is_steered(graph, *handle), rig.owner().is_some()))
        })
        .map(|(handle, _)| handle)
}
