//! Presets and preferences as text, and the migrations of stored data.

mod hints;
pub(crate) mod kinds;
pub(crate) mod loader;
pub(crate) mod migrations;
mod patch;
pub(crate) mod player_preferences;
pub(crate) mod preferences;
pub(crate) mod preset;
pub(crate) mod preset_cache;
mod salvage;
pub(crate) mod text;
