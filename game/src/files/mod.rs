//! Presets and preferences, as text.

mod hints;
pub(crate) mod loader;
mod patch;
pub(crate) mod preferences;
pub(crate) mod preset;
pub(crate) mod text;
