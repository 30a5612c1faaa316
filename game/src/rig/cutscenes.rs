//! Which sequences play. The scene tells of them, so one that is removed is told of too.

use crate::seam::NodeHandle;
use fyrox::core::pool::Handle;
use fyrox::scene::node::Node;
use fyrox::script::{ScriptContext, ScriptMessagePayload, ScriptMessageSender};

/// A global message that is sent when a [`CameraSequence`](crate::CameraSequence) takes the view,
/// or goes on in a loaded game.
#[derive(Clone, Copy, Debug, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub struct SequenceStarted {
    /// The sequence's node.
    pub sequence: Handle<Node>,
}

/// A global message that follows each [`SequenceStarted`], when the view is given back.
#[derive(Clone, Copy, Debug, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub struct SequenceEnded {
    /// The sequence's node.
    pub sequence: Handle<Node>,
    /// Whether it ran its course, and was not skipped, disabled or removed.
    pub is_complete: bool,
}

#[derive(Clone, Copy, Debug)]
struct Claim {
    sequence: NodeHandle,
    player: u32,
    is_complete: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Cutscenes {
    now: Vec<Claim>,
    /// Those that the last tick left playing.
    before: Vec<Claim>,
}

impl Cutscenes {
    pub fn begin_tick(&mut self) {
        std::mem::swap(&mut self.now, &mut self.before);
        self.before.retain(|claim| !claim.is_complete);
        self.now.clear();
    }

    /// A player sees one at a time, so another must wait.
    pub fn claim(&mut self, sequence: NodeHandle, player: u32) -> bool {
        let is_anothers = |it: &Claim| it.player == player && it.sequence != sequence;
        let is_free = !self.has(player) && !self.before.iter().any(is_anothers);
        if is_free {
            self.now.push(Claim { sequence, player, is_complete: false });
        }
        is_free
    }

    pub fn complete(&mut self, sequence: NodeHandle) {
        self.now.iter_mut().for_each(|claim| claim.is_complete |= claim.sequence == sequence);
    }

    pub fn has(&self, player: u32) -> bool {
        self.now.iter().any(|claim| claim.player == player)
    }

    /// The engine logs a warning for a message that nobody subscribes to.
    pub fn subscribe(ctx: &mut ScriptContext) {
        ctx.message_dispatcher.subscribe_to::<SequenceStarted>(ctx.handle);
        ctx.message_dispatcher.subscribe_to::<SequenceEnded>(ctx.handle);
    }

    pub fn announce(&self, sender: &ScriptMessageSender) {
        let lacks = |claims: &[Claim], node| claims.iter().all(|claim| claim.sequence != node);
        for Claim { sequence, .. } in self.before.iter().copied() {
            if lacks(&self.now, sequence) {
                sender.send_global(SequenceEnded { sequence, is_complete: false });
            }
        }
        for Claim { sequence, is_complete, .. } in self.now.iter().copied() {
            if lacks(&self.before, sequence) {
                sender.send_global(SequenceStarted { sequence });
            }
            if is_complete {
                sender.send_global(SequenceEnded { sequence, is_complete });
            }
        }
    }
}
