//! Everything that leans on how Fyrox works inside. Each workaround lives here, once.

pub(crate) mod cursor;
pub(crate) mod extent;
pub(crate) mod hierarchy;
pub(crate) mod late;
pub(crate) mod lens;
pub(crate) mod lines;
pub(crate) mod mouse;
pub(crate) mod pose;
pub(crate) mod probe;
pub(crate) mod reload;
pub(crate) mod rest;
mod sweep;

use crate::motion::Vec2;
use fyrox::core::pool::Handle;
use fyrox::scene::{graph::Graph, node::Node};

pub(crate) type NodeHandle = Handle<Node>;

/// What a script works on in one stage of one tick, in the game or in the editor's preview.
pub(crate) struct Frame<'a> {
    pub graph: &'a mut Graph,
    pub node: NodeHandle,
    pub dt: f32,
    /// The size of what the scene is drawn into, if it is drawn.
    pub screen: Option<Vec2>,
}
