//! Each player's preferences, and whether the debug overlay is shown. A game's scenes share these.

use super::preferences::Preferences;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct PlayerPreferences {
    everyone: Option<Preferences>,
    players: BTreeMap<u32, Preferences>,
    /// `None` until the game has said.
    pub has_overlay: Option<bool>,
}

impl PlayerPreferences {
    pub fn preferences(&self, player: u32) -> Preferences {
        self.players.get(&player).copied().or(self.everyone).unwrap_or_default()
    }

    pub fn set(&mut self, player: u32, preferences: Preferences) {
        self.players.insert(player, preferences);
    }

    pub fn set_for_everyone(&mut self, preferences: Preferences) {
        self.everyone = Some(preferences);
        self.players.clear();
    }

    /// Copies whatever was set in `newer`.
    pub fn adopt(&mut self, newer: &Self) {
        if let Some(preferences) = newer.everyone {
            self.set_for_everyone(preferences);
        }
        self.players.extend(&newer.players);
        self.has_overlay = newer.has_overlay.or(self.has_overlay);
    }
}
