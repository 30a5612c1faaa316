//! Which rig is live: a zone that the player is in, else the last call, else the highest priority.

use crate::motion::Vec3;
use crate::scripts::rig;
use crate::seam::{extent, hierarchy, probe, NodeHandle};
use crate::FixedShot;
use fyrox::core::visitor::prelude::*;
use fyrox::scene::graph::Graph;

/// Metres. Leaving takes a longer step than entering, so that the edge of a zone doesn't flicker.
const ENTER_RADIUS: f32 = 0.02;
const LEAVE_RADIUS: f32 = 0.3;

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct Choice {
    called: NodeHandle,
    /// The zone's shot that was live when the call came. It yields until the player leaves it.
    overruled: NodeHandle,
    #[visit(skip)]
    zoned: NodeHandle,
}

impl Choice {
    pub fn call(&mut self, rig: NodeHandle) {
        self.called = rig;
        self.overruled = if rig.is_some() { self.zoned } else { NodeHandle::NONE };
    }

    pub fn choose(&mut self, graph: &Graph, rigs: &[NodeHandle], player: NodeHandle) -> NodeHandle {
        let ready = rigs.iter().filter_map(|handle| {
            let node = hierarchy::node(graph, *handle).filter(|node| node.is_globally_enabled())?;
            Some((*handle, rig::settings(node)?.0, node.try_get_script::<FixedShot>()))
        });
        // Of equals, the first wins; and a rig that the player steers wins over a fixed shot.
        let best = |is_candidate: &dyn Fn(NodeHandle, Option<&FixedShot>) -> bool| {
            let candidates = ready.clone().filter(|(handle, _, shot)| is_candidate(*handle, *shot));
            candidates
                .rev()
                .max_by_key(|(_, priority, shot)| (*priority, shot.is_none()))
                .map(|(handle, ..)| handle)
        };
        let zoned = best(&|handle, shot| {
            let radius = if handle == self.zoned { LEAVE_RADIUS } else { ENTER_RADIUS };
            shot.is_some_and(|shot| {
                is_inside(graph, hierarchy::link_or(player, || *shot.target), *shot.zone, radius)
            })
        });
        self.zoned = zoned.unwrap_or_default();
        if self.zoned != self.overruled {
            self.overruled = NodeHandle::NONE;
        }
        zoned
            .filter(|zoned| *zoned != self.overruled)
            .or_else(|| best(&|handle, _| handle == self.called))
            .or_else(|| best(&|_, shot| shot.is_none_or(|shot| shot.zone.is_none())))
            .unwrap_or_default()
    }
}

fn is_inside(graph: &Graph, player: NodeHandle, zone: NodeHandle, radius: f32) -> bool {
    zone.is_some()
        && extent::centre(graph, player, Vec3::y())
            .is_some_and(|centre| probe::touches(graph, zone, centre, radius))
}
