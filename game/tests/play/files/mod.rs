//! Presets, preferences, saved games, and files as people type them.

pub mod broken_files;
pub mod defaults;
pub mod fixtures;
pub mod preferences;
pub mod presets;
pub mod saved_data;
