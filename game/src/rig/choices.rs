//! What the players have set. It outlives any node, and scenes can share it.

use crate::files::preferences::Preferences;
use crate::seam::mouse::Freedom;
use fyrox::core::parking_lot::Mutex;
use std::{collections::BTreeMap, sync::Arc};

pub(crate) type SharedChoices = Arc<Mutex<Choices>>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Choices {
    everyone: Option<Preferences>,
    players: BTreeMap<u32, Preferences>,
    pub cursor: Freedom,
}

impl Choices {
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

    /// Takes on whatever was set in `newer`.
    pub fn adopt(&mut self, newer: &Self) {
        if let Some(preferences) = newer.everyone {
            self.set_for_everyone(preferences);
        }
        self.players.extend(&newer.players);
        if newer.cursor != Freedom::None {
            self.cursor = newer.cursor;
        }
    }
}
