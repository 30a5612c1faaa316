//! Presets and preferences, as text.

mod hints;
pub(crate) mod kinds;
pub(crate) mod loader;
mod patch;
pub(crate) mod player_preferences;
pub(crate) mod preferences;
pub(crate) mod preset;
pub(crate) mod preset_cache;
pub(crate) mod text;
