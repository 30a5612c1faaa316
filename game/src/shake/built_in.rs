//! Each player's main view shakes even with no script for it, as by a [`CameraShake`] at its defaults.

use super::CameraShake;
use crate::prelude::*;
use crate::view::{context::SharedState, viewers::ShakeSeat};

#[derive(Debug, Default)]
pub(crate) struct BuiltInShakes {
    by_player: Vec<(u32, CameraShake)>,
}

impl BuiltInShakes {
    pub fn of(&self, player: u32) -> Option<&CameraShake> {
        self.by_player.iter().find(|(it, _)| *it == player).map(|(_, shake)| shake)
    }

    pub fn of_mut(&mut self, player: u32) -> &mut CameraShake {
        let known = self.by_player.iter().position(|(it, _)| *it == player);
        let index = known.unwrap_or(self.by_player.len());
        if known.is_none() {
            self.by_player.push((player, CameraShake::default()));
        }
        &mut self.by_player[index].1
    }

    pub fn discard_input(&mut self) {
        for (_, shake) in &mut self.by_player {
            shake.discard_input();
        }
    }

    pub fn shift_origin(&mut self, by: Vec3) {
        for (_, shake) in &mut self.by_player {
            shake.shift_origin(by);
        }
    }
}

/// It comes after the shake scripts.
pub(crate) fn run(tick: &mut TickContext) {
    let mut shakes = std::mem::take(&mut tick.shared.built_in_shakes);
    for view in tick.shared.views.cameras() {
        shakes.of_mut(view.player);
    }
    for (player, shake) in &mut shakes.by_player {
        let view = tick.shared.views.of(*player);
        if view.camera.is_none() {
            shake.on_disabled();
            shake.discard_input();
            continue;
        }
        let camera = view.camera;
        tick.node = camera;
        shake.run_in_seat(
            tick,
            ShakeSeat { node: NodeHandle::NONE, viewer: view.viewer, camera, moved: camera },
        );
    }
    tick.shared.built_in_shakes = shakes;
}

impl SharedState {
    /// The node of the shake script that a player sees through: their camera's, or else their live
    /// rig's. It is empty if they have only the built-in one.
    pub fn shake_of_player(&self, player: u32) -> NodeHandle {
        let view = self.views.of(player);
        self.viewers.shake_of(view.camera, view.live)
    }
}
