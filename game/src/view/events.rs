//! The global messages that tell a game about its cameras.
//!
//! The scene remembers what it has announced, not the script. So whatever started is reported to
//! have ended exactly once, even if its script is disabled or removed.

use crate::prelude::*;
use fyrox::script::{ScriptContext, ScriptMessage, ScriptMessageKind};

/// A global message that a [`CameraDirector`](crate::CameraDirector) sends when another rig becomes
/// live.
#[derive(Clone, Copy, Debug, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub struct LiveRigChanged {
    /// The director's node.
    pub director: Handle<Node>,
    /// The rig that was live. It is empty for the first change.
    pub from: Handle<Node>,
    /// The rig that is live now. It is empty if there is none to show.
    pub to: Handle<Node>,
}

/// A global message that a [`CameraDirector`](crate::CameraDirector) sends when a blend starts. A
/// cut sends none.
#[derive(Clone, Copy, Debug, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub struct BlendStarted {
    /// The director's node.
    pub director: Handle<Node>,
    /// The rig that the blend leaves.
    pub from: Handle<Node>,
    /// The rig that the blend goes to.
    pub to: Handle<Node>,
}

/// A global message that is sent once for each [`BlendStarted`], however that blend ends.
#[derive(Clone, Copy, Debug, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub struct BlendEnded {
    /// The director's node, which may have been removed.
    pub director: Handle<Node>,
    /// The rig that the blend was going to.
    pub to: Handle<Node>,
    /// False if it ended early: by another blend, a cut or a wall, or because the director was
    /// disabled or removed.
    pub is_complete: bool,
}

/// A global message that is sent when a [`CameraSequence`](crate::CameraSequence) takes over the
/// view, or resumes in a loaded game.
#[derive(Clone, Copy, Debug, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub struct SequenceStarted {
    /// The sequence's node.
    pub sequence: Handle<Node>,
}

/// A global message that is sent when a [`CameraSequence`](crate::CameraSequence) starts its blend
/// or cut to a shot, or resumes at one in a loaded game.
#[derive(Clone, Copy, Debug, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub struct ShotStarted {
    /// The sequence's node.
    pub sequence: Handle<Node>,
    /// The shot's place in the list. The first is 0.
    pub index: usize,
    /// The shot's rig.
    pub rig: Handle<Node>,
}

/// A global message that is sent once for each [`SequenceStarted`], however that sequence ends.
///
/// It arrives before the cameras move, so a sequence that you play in answer follows with no gap.
#[derive(Clone, Copy, Debug, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub struct SequenceEnded {
    /// The sequence's node, which may have been removed.
    pub sequence: Handle<Node>,
    /// False if it was skipped, disabled or removed before its end.
    pub is_complete: bool,
}

/// A global message that is sent when an [`OrbitCamera`](crate::OrbitCamera) locks on, switches its
/// target or releases the lock. Removing the orbit releases it too.
#[derive(Clone, Copy, Debug, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub struct LockChanged {
    /// The orbit's node, which may have been removed.
    pub rig: Handle<Node>,
    /// The previous target. It is empty for a new lock.
    pub from: Handle<Node>,
    /// The new target. It is empty when the lock is released.
    pub to: Handle<Node>,
}

/// Messages that wait to be sent, and what has started and not yet ended.
#[derive(Debug, Default)]
pub(crate) struct ViewEvents {
    /// Set where no game listens, as in the editor's preview.
    pub is_muted: bool,
    outbox: Vec<Box<dyn ScriptMessagePayload>>,
    blends: Vec<BlendUnderWay>,
    locks: Vec<HeldLock>,
}

#[derive(Clone, Copy, Debug)]
struct BlendUnderWay {
    director: NodeHandle,
    to: NodeHandle,
    /// Whether its director has reported it in this tick.
    is_reported: bool,
}

#[derive(Clone, Copy, Debug)]
struct HeldLock {
    rig: NodeHandle,
    target: NodeHandle,
}

impl ViewEvents {
    /// The engine logs a warning for a message that nobody subscribes to.
    pub fn subscribe(ctx: &mut ScriptContext) {
        ctx.message_dispatcher.subscribe_to::<LiveRigChanged>(ctx.handle);
        ctx.message_dispatcher.subscribe_to::<BlendStarted>(ctx.handle);
        ctx.message_dispatcher.subscribe_to::<BlendEnded>(ctx.handle);
        ctx.message_dispatcher.subscribe_to::<SequenceStarted>(ctx.handle);
        ctx.message_dispatcher.subscribe_to::<ShotStarted>(ctx.handle);
        ctx.message_dispatcher.subscribe_to::<SequenceEnded>(ctx.handle);
        ctx.message_dispatcher.subscribe_to::<LockChanged>(ctx.handle);
    }

    pub fn push(&mut self, message: impl ScriptMessagePayload) {
        if !self.is_muted {
            self.outbox.push(Box::new(message));
        }
    }

    /// A director calls this in each tick. `has_arrived` says that its blend has just run to its end.
    pub fn report_director(
        &mut self,
        director: NodeHandle,
        change: Option<LiveRigChanged>,
        is_blending: bool,
        has_arrived: bool,
    ) {
        if self.is_muted {
            return;
        }
        if let Some(index) = self.blends.iter().position(|blend| blend.director == director) {
            self.blends[index].is_reported = true;
            if change.is_some() || !is_blending {
                let to = self.blends.remove(index).to;
                self.push(BlendEnded {
                    director,
                    to,
                    is_complete: has_arrived && change.is_none(),
                });
            }
        }
        let Some(change @ LiveRigChanged { from, to, .. }) = change else { return };
        self.push(change);
        if is_blending {
            self.blends.push(BlendUnderWay { director, to, is_reported: true });
            self.push(BlendStarted { director, from, to });
        }
    }

    /// Ends the blends that no director has reported, and announces each change of a lock.
    pub fn end_tick(&mut self, graph: &Graph, script_nodes: &[NodeHandle]) {
        if self.is_muted {
            return;
        }
        for BlendUnderWay { director, to, .. } in self.blends.extract_if(.., |it| !it.is_reported) {
            self.outbox.push(Box::new(BlendEnded { director, to, is_complete: false }));
        }
        for blend in &mut self.blends {
            blend.is_reported = false;
        }

        let target_of = |rig: NodeHandle| {
            wiring::rig_info(graph, rig).map_or(NodeHandle::NONE, |it| it.locked_target)
        };
        for rig in script_nodes.iter().copied().filter(|rig| target_of(*rig).is_some()) {
            if self.locks.iter().all(|lock| lock.rig != rig) {
                self.locks.push(HeldLock { rig, target: NodeHandle::NONE });
            }
        }
        for lock in &mut self.locks {
            let to = target_of(lock.rig);
            if to != lock.target {
                self.outbox.push(Box::new(LockChanged { rig: lock.rig, from: lock.target, to }));
                lock.target = to;
            }
        }
        self.locks.retain(|lock| lock.target.is_some());
    }

    /// Empties the outbox.
    pub fn drain(&mut self) -> impl Iterator<Item = ScriptMessage> + '_ {
        self.outbox
            .drain(..)
            .map(|payload| ScriptMessage { payload, kind: ScriptMessageKind::Global })
    }
}
