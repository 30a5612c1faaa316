//! Each player's view: who has it, its blends, its lens and its frames.

pub mod blends;
pub mod built_in;
mod controls;
pub mod directions;
pub mod eye_bounds;
pub mod games_values;
pub mod lenses;
mod origin;
pub mod overrides;
mod placement;
pub mod player_views;
pub mod render_values;
pub mod rig_collision;
pub mod screen_effects;
pub mod smooth_frames;
pub mod split_screen;
pub mod unseen_frames;
pub mod vehicles;
