//! Runs the scripts: `scheduler` is the tick, `host` and `frames` connect it to the engine,
//! `scene_cameras` is what a game calls, and `game` holds what outlives a scene.

pub(crate) mod frames;
pub(crate) mod game;
pub(crate) mod host;
pub(crate) mod plugin_task;
pub(crate) mod scene_cameras;
pub(crate) mod scheduler;
pub(crate) mod screen;
pub(crate) mod script;
