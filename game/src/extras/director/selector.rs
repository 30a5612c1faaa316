//! Which rig is live: a zone that the player is in, else the last call, else the player's animation
//! state, else the highest priority.

use super::settings::StateRule;
use crate::view::player_views::PlayerViews;
use crate::{engine::animation, extras::free_camera::FreeCamera, physics::zone, prelude::*};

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
    is_hand_over: bool,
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

pub(crate) enum LiveReason {
    Zone,
    Call,
    /// With the index of its rule.
    AnimationState(usize),
    Priority,
}

impl RigSelector {
    pub fn links(&mut self) -> [&mut NodeHandle; 4] {
        [&mut self.called, &mut self.overruled, &mut self.zoned, &mut self.free_camera]
    }

    pub fn call(&mut self, rig: NodeHandle) {
        self.before.get_or_insert((self.called, self.overruled));
        self.called = rig;
        self.is_hand_over = false;
        self.overruled = if rig.is_some() { self.zoned } else { NodeHandle::NONE };
    }

    /// A call for a free camera starts its flight, and leaves the rigs alone. The next call ends it.
    pub fn update_free_camera(&mut self, graph: &mut Graph) {
        let Some((called, overruled)) = self.before.take() else { return };
        if let Some(last) = hierarchy::script_mut::<FreeCamera>(graph, self.free_camera) {
            last.set_flying(false);
        }
        self.free_camera = NodeHandle::NONE;
        if let Some(next) = hierarchy::script_mut::<FreeCamera>(graph, self.called) {
            next.set_flying(true);
            self.free_camera = self.called;
            self.called = called;
            self.overruled = overruled;
        }
    }

    /// The player's zoom asks for a rig, unless the game has called for one since.
    pub fn hand_over(&mut self, rig: NodeHandle) {
        if self.before.is_none() {
            self.call(rig);
            self.is_hand_over = true;
        }
    }

    /// Why `choose` gave this rig.
    pub fn reason(&self, live: NodeHandle) -> LiveReason {
        if live == self.zoned && live != self.overruled {
            LiveReason::Zone
        } else if live == self.called {
            LiveReason::Call
        } else {
            self.state_rule.map_or(LiveReason::Priority, LiveReason::AnimationState)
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
    wiring::steered_rig(graph, rig).is_some()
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

/// Seconds that a shot may lose sight of the player, as behind a pole, before another takes over.
const GRACE_TIME: f32 = 0.4;

/// Chooses among the rigs whose trigger zones the player is in. Of equal priorities, one that can
/// see the player wins.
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
                && zone::contains(graph, info.zone, middle(shot)?, shot == current))
            .then_some(info.priority)
        };
        let sees = |shot: &NodeHandle| {
            let state =
                [steered, current, *shot].into_iter().find_map(|rig| wiring::rig_state(graph, rig));
            let view = wiring::rig_state(graph, *shot).and_then(|state| state.view);
            // A shot that is asleep stands at its node.
            let eye = view.map(|view| view.pose).or_else(|| pose::drawn(graph, *shot));
            eye.zip(middle(*shot)).zip(state).is_none_or(|((eye, middle), state)| {
                state.ignore_set.probe(graph).ray_to(middle, eye.position).is_none()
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
