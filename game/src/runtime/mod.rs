//! Runs the scripts: `scene_cameras` connects a scene to the engine, `scheduler` takes its scripts
//! through the stages of a tick, and `game` holds what outlives a scene.

pub(crate) mod cursor_owner;
pub(crate) mod explain;
pub(crate) mod game;
pub(crate) mod glue;
pub(crate) mod impulse;
pub(crate) mod look_controls;
pub(crate) mod plugin_task;
pub(crate) mod prelude;
pub(crate) mod scene_cameras;
pub(crate) mod scheduler;
pub(crate) mod script;
