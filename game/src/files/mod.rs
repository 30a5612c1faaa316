//! Settings, presets and preferences, their text, and the migrations of stored data.

pub(crate) mod built_in_presets;
pub(crate) mod inspector;
pub(crate) mod migrations;
pub(crate) mod patch;
pub(crate) mod preferences;
pub(crate) mod preset;
pub(crate) mod preset_watcher;
pub(crate) mod salvage;
pub(crate) mod settings;
pub(crate) mod text;
