//! Plumbing for what Fyrox lacks: tree searches, poses and lenses as they will be drawn, temporary
//! changes to nodes, and a late tick.

pub(crate) mod animation;
pub(crate) mod hierarchy;
pub(crate) mod hook_node;
pub(crate) mod late_tick;
pub(crate) mod lens;
pub(crate) mod node_property;
pub(crate) mod overrides;
pub(crate) mod pose;
pub(crate) mod prelude;
pub(crate) mod private_links;
pub(crate) mod singleton;
pub(crate) mod window;

pub(crate) type NodeHandle = fyrox::core::pool::Handle<fyrox::scene::node::Node>;
