//! Everything that leans on how Fyrox works inside. Each workaround lives here, once.

pub(crate) mod animation;
pub(crate) mod attachments;
pub(crate) mod backmost_ui;
pub(crate) mod debug_lines;
mod effect_shaders;
pub(crate) mod extent;
pub(crate) mod frame_clock;
pub(crate) mod frame_poses;
pub(crate) mod hierarchy;
pub(crate) mod impacts;
pub(crate) mod late_tick;
pub(crate) mod legacy;
pub(crate) mod lens;
pub(crate) mod mesh_effects;
pub(crate) mod movers;
pub(crate) mod overrides;
pub(crate) mod panes;
pub(crate) mod physics_2d;
pub(crate) mod physics_lag;
pub(crate) mod placement;
pub(crate) mod pose;
pub(crate) mod prelude;
pub(crate) mod preset_watcher;
pub(crate) mod private_links;
pub(crate) mod probe;
pub(crate) mod region;
pub(crate) mod registry;
pub(crate) mod render_hook;
pub(crate) mod role;
pub(crate) mod shape;
pub(crate) mod singleton;
pub(crate) mod sweep;
pub(crate) mod window;

pub(crate) type NodeHandle = fyrox::core::pool::Handle<fyrox::scene::node::Node>;
