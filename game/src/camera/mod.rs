//! What all cameras share. `rig` says what a rig is, `pipeline` runs one, `blend` moves between two,
//! and `player_views` knows who has each player's view.

pub(crate) mod arm;
pub(crate) mod blend;
pub(crate) mod context;
pub(crate) mod events;
pub(crate) mod fov_factors;
pub(crate) mod group;
pub(crate) mod impulse;
pub(crate) mod lock_targets;
pub(crate) mod look;
pub(crate) mod mount;
pub(crate) mod origin;
pub(crate) mod pipeline;
pub(crate) mod player_input;
pub(crate) mod player_views;
pub(crate) mod pointer;
pub(crate) mod prelude;
pub(crate) mod render_values;
pub(crate) mod rig;
pub(crate) mod rig_state;
pub(crate) mod roles;
pub(crate) mod screen_effects;
pub(crate) mod sight_lines;
pub(crate) mod stages;
pub(crate) mod state;
pub(crate) mod takeover;
pub(crate) mod volume;
pub(crate) mod volume_effects;
pub(crate) mod window_layout;
pub(crate) mod wiring;
