//! Everything that leans on how Fyrox works inside. Each workaround lives here, once.

mod absolute;
pub(crate) mod clock;
pub(crate) mod cursor;
pub(crate) mod dissolve;
pub(crate) mod extent;
pub(crate) mod flat;
pub(crate) mod hierarchy;
pub(crate) mod home;
pub(crate) mod late;
pub(crate) mod legacy;
pub(crate) mod lens;
pub(crate) mod lines;
pub(crate) mod loan;
pub(crate) mod mouse;
pub(crate) mod movers;
pub(crate) mod overlay;
pub(crate) mod pads;
pub(crate) mod panes;
pub(crate) mod placement;
pub(crate) mod pose;
pub(crate) mod probe;
pub(crate) mod region;
pub(crate) mod reload;
pub(crate) mod role;
pub(crate) mod screen;
mod sweep;
mod touch;

pub(crate) type NodeHandle = fyrox::core::pool::Handle<fyrox::scene::node::Node>;
