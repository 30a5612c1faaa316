//! Tells the game what a director does.

use crate::seam::NodeHandle;
use fyrox::core::pool::Handle;
use fyrox::scene::node::Node;
use fyrox::script::{ScriptContext, ScriptMessagePayload, ScriptMessageSender};

/// A global message that a [`CameraDirector`](crate::CameraDirector) sends when another rig becomes
/// live.
#[derive(Clone, Copy, Debug, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub struct LiveRigChanged {
    /// The director's node.
    pub director: Handle<Node>,
    /// The rig that was live. At the start, there is none.
    pub from: Handle<Node>,
    /// The rig that is live now, if any.
    pub to: Handle<Node>,
}

/// A global message that a [`CameraDirector`](crate::CameraDirector) sends when a blend starts. A
/// cut has none.
#[derive(Clone, Copy, Debug, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub struct BlendStarted {
    /// The director's node.
    pub director: Handle<Node>,
    /// The rig that it leaves.
    pub from: Handle<Node>,
    /// The rig that it goes to.
    pub to: Handle<Node>,
}

/// A global message that follows each [`BlendStarted`], when that blend is over.
#[derive(Clone, Copy, Debug, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub struct BlendEnded {
    /// The director's node.
    pub director: Handle<Node>,
    /// The rig that it was going to.
    pub to: Handle<Node>,
    /// Whether it ran its course. Another blend, a cut or a wall may end it early.
    pub is_complete: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct News {
    pub change: Option<LiveRigChanged>,
    /// Whether a blend ran its course in this tick.
    pub has_arrived: bool,
    /// The rig that the blend last told of goes to.
    told: Option<NodeHandle>,
}

impl News {
    /// The engine logs a warning for a message that nobody subscribes to.
    pub fn subscribe(ctx: &mut ScriptContext) {
        ctx.message_dispatcher.subscribe_to::<LiveRigChanged>(ctx.handle);
        ctx.message_dispatcher.subscribe_to::<BlendStarted>(ctx.handle);
        ctx.message_dispatcher.subscribe_to::<BlendEnded>(ctx.handle);
    }

    pub fn send(&mut self, director: NodeHandle, is_blending: bool, sender: &ScriptMessageSender) {
        let change = self.change.take();
        let is_complete = std::mem::take(&mut self.has_arrived) && change.is_none();
        if let Some(to) = self.told.take_if(|_| change.is_some() || !is_blending) {
            sender.send_global(BlendEnded { director, to, is_complete });
        }
        if let Some(change @ LiveRigChanged { from, to, .. }) = change {
            sender.send_global(change);
            if is_blending {
                self.told = Some(to);
                sender.send_global(BlendStarted { director, from, to });
            }
        }
    }
}
