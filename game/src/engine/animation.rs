//! The states of the engine's animation state machines, by name.
//!
//! `names` is a list with commas, as a designer types it. Case and outer spaces don't matter.

use super::prelude::*;
use fyrox::scene::animation::{absm::AnimationBlendingStateMachine, absm::MachineLayer};

pub(crate) fn is_state_machine(node: &Node) -> bool {
    node.cast::<AnimationBlendingStateMachine>().is_some()
}

fn layers(graph: &Graph, machine: NodeHandle) -> &[MachineLayer] {
    let found =
        hierarchy::node(graph, machine).and_then(Node::cast::<AnimationBlendingStateMachine>);
    found.map_or(&[], |it| it.machine().layers())
}

fn split(names: &str) -> impl Iterator<Item = &str> {
    names.split(',').map(str::trim).filter(|name| !name.is_empty())
}

pub(crate) fn names_any(names: &str) -> bool {
    split(names).next().is_some()
}

/// Whether each name is that of a state, in any layer.
pub(crate) fn has_states(graph: &Graph, machine: NodeHandle, names: &str) -> bool {
    let states = || layers(graph, machine).iter().flat_map(|layer| layer.states().iter());
    split(names).all(|name| states().any(|state| state.name.trim().eq_ignore_ascii_case(name)))
}

/// Whether any layer is in one of the states. A transition counts as the state that it leads to.
pub(crate) fn is_in_state(graph: &Graph, machine: NodeHandle, names: &str) -> bool {
    let is_named = |layer: &MachineLayer| {
        let transition = layer.transitions().try_borrow(layer.active_transition());
        let state =
            layer.states().try_borrow(transition.map_or(layer.active_state(), |it| it.dest()));
        state.is_ok_and(|it| split(names).any(|name| it.name.trim().eq_ignore_ascii_case(name)))
    };
    hierarchy::is_enabled(graph, machine) && layers(graph, machine).iter().any(is_named)
}
