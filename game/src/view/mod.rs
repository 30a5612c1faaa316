//! What every camera goes through. `rig` says what a rig is, `pipeline` runs one, `viewers` finds
//! its camera, `player_views` knows whose view it is, `blend` moves between two, and `writer` writes it.

pub(crate) mod blend;
pub(crate) mod context;
pub(crate) mod dissolve;
pub(crate) mod events;
pub(crate) mod interpolation;
pub(crate) mod look;
pub(crate) mod origin;
pub(crate) mod pipeline;
pub(crate) mod player_views;
pub(crate) mod rig;
pub(crate) mod screen_effects;
pub(crate) mod settings;
pub(crate) mod sight_lines;
pub(crate) mod stages;
pub(crate) mod state;
pub(crate) mod takeovers;
pub(crate) mod viewers;
pub(crate) mod volumes;
pub(crate) mod window_layout;
pub(crate) mod wiring;
pub(crate) mod writer;
