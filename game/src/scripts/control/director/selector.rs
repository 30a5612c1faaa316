//! Which rig is live: a zone that the player is in, else the last call, else the player's animation
//! state, else the highest priority.

use super::zones::ZoneSelector;
use crate::camera::{player_views::PlayerViews, roles::FreeFlight};
use crate::engine::animation;
use crate::{runtime::prelude::*, settings::director::StateRule};

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct RigSelector {
    pub called: NodeHandle,
    /// The zone's shot that was live when the call came. It yields until the player leaves it.
    overruled: NodeHandle,
    zoned: NodeHandle,
    pub ignores_zones: bool,
    /// Whether the last call was the player's zoom. It is dropped if it asks for what would be shown anyway.
    #[visit(skip)]
    pub is_hand_over: bool,
    #[visit(skip)]
    zones: ZoneSelector,
    /// `called` and `overruled` as they were before this tick's calls, if there were any.
    #[visit(skip)]
    before: Option<(NodeHandle, NodeHandle)>,
    /// The free camera that was called last.
    #[visit(skip)]
    free_camera: NodeHandle,
    /// The index of the rule whose animation state the player is in.
    #[visit(skip)]
    state_rule: Option<usize>,
}

impl RigSelector {
    pub fn links(&mut self) -> [&mut NodeHandle; 4] {
        [&mut self.called, &mut self.overruled, &mut self.zoned, &mut self.free_camera]
    }

    pub fn call(&mut self, rig: NodeHandle) {
        self.before.get_or_insert((self.called, self.overruled));
        (self.called, self.is_hand_over) = (rig, false);
        self.overruled = if rig.is_some() { self.zoned } else { NodeHandle::NONE };
    }

    /// A call for a free camera starts its flight, and leaves the rigs alone. The next call ends it.
    pub fn update_free_camera(&mut self, graph: &mut Graph) {
        let Some(before) = self.before.take() else { return };
        if let Some(last) =
            role::get_mut::<dyn FreeFlight>(graph, std::mem::take(&mut self.free_camera))
        {
            last.set_flying(false);
        }
        if let Some(next) = role::get_mut::<dyn FreeFlight>(graph, self.called) {
            next.set_flying(true);
            self.free_camera = self.called;
            (self.called, self.overruled) = before;
        }
    }

    /// Call it before `choose`.
    pub fn follow_animation(
        &mut self,
        graph: &Graph,
        rigs: &[NodeHandle],
        rules: &[StateRule],
        machine: NodeHandle,
    ) {
        self.state_rule = rules.iter().position(|rule| {
            rigs.contains(&rule.rig)
                && hierarchy::is_enabled(graph, rule.rig)
                && animation::is_in_state(graph, machine, &rule.states)
        });
    }

    pub fn choose(
        &mut self,
        graph: &Graph,
        (rigs, rules): (&[NodeHandle], &[StateRule]),
        steered: NodeHandle,
        views: &PlayerViews,
        dt: f32,
    ) -> NodeHandle {
        let rigs_in_order = rigs.iter().copied();
        let is_fallback =
            |rig: NodeHandle, info: RigInfo| info.zone.is_none() && !views.is_sequence_shot(rig);
        let has_rule = |rig: NodeHandle| rules.iter().any(|rule| rule.rig == rig);
        self.zoned = match self.ignores_zones {
            true => NodeHandle::NONE,
            false => self.zones.choose(graph, rigs, self.zoned, steered, dt),
        };
        if self.zoned != self.overruled {
            self.overruled = NodeHandle::NONE;
        }
        let usual = || {
            best(graph, rigs_in_order.clone(), |rig, info| is_fallback(rig, info) && !has_rule(rig))
        };
        if std::mem::take(&mut self.is_hand_over) && usual() == Some(self.called) {
            self.called = NodeHandle::NONE;
        }
        Some(self.zoned)
            .filter(|zoned| *zoned != self.overruled)
            .or_else(|| best(graph, rigs_in_order.clone(), |rig, _| rig == self.called))
            .or_else(|| Some(rules.get(self.state_rule?)?.rig))
            .or_else(usual)
            .or_else(|| best(graph, rigs_in_order.clone(), is_fallback))
            .unwrap_or_default()
    }

    /// Why `choose` gave this rig.
    pub fn reason(&self, live: NodeHandle, rules: &[StateRule], explainer: &Explainer) -> String {
        let Some(info) = wiring::rig_info(explainer.graph, live) else {
            return "it has no rig to show".to_owned();
        };
        match self.state_rule.and_then(|index| rules.get(index)) {
            _ if live == self.zoned && live != self.overruled => {
                format!("the player is in the zone {}", explainer.name(info.zone))
            }
            _ if live == self.called => "a call asked for it".to_owned(),
            Some(rule) => format!("the animation state is {}", rule.states.trim()),
            None => format!("it comes first by priority, which is {}", info.priority),
        }
    }

    /// The steerable rig that would be live, if there were no other kind.
    pub fn steered(
        &self,
        graph: &Graph,
        rigs: impl Iterator<Item = NodeHandle> + Clone,
    ) -> NodeHandle {
        let steerable = rigs.filter(|rig| is_steered(graph, *rig));
        best(graph, steerable.clone(), |rig, _| rig == self.called)
            .or_else(|| best(graph, steerable, |_, _| true))
            .unwrap_or_default()
    }

    /// For a player who steers no rig: their own best rig, such as a framing camera.
    pub fn owned(&self, graph: &Graph, rigs: &[NodeHandle]) -> NodeHandle {
        let owned = rigs.iter().copied().filter(|rig| !wiring::is_shot(graph, *rig));
        best(graph, owned.clone(), |_, info| info.zone.is_none())
            .or_else(|| best(graph, owned, |_, _| true))
            .unwrap_or_default()
    }
}

pub(crate) fn is_steered(graph: &Graph, rig: NodeHandle) -> bool {
    role::get::<dyn Steerable>(graph, rig).is_some()
}

/// The candidate with the highest priority. Of equals, a steerable rig comes first, then any other that
/// is not a shot, then the first listed.
fn best(
    graph: &Graph,
    rigs: impl Iterator<Item = NodeHandle>,
    is_candidate: impl Fn(NodeHandle, RigInfo) -> bool,
) -> Option<NodeHandle> {
    rigs.filter_map(|rig| Some((rig, wiring::rig_info(graph, rig)?)))
        .filter(|(rig, info)| is_candidate(*rig, *info) && hierarchy::is_enabled(graph, *rig))
        .min_by_key(|(rig, info)| {
            std::cmp::Reverse((info.priority, is_steered(graph, *rig), info.kind != RigKind::Shot))
        })
        .map(|(rig, _)| rig)
}
