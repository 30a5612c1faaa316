//! A sequence can take a player's view over from their rigs, and a free camera from both.

use super::events::{SequenceEnded, SequenceStarted, ViewEvents};
use crate::{input::mouse::CaptureMode, prelude::*};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TakeoverKind {
    Sequence {
        /// The rig of the shot that it is at, unless it is on its way back.
        shot: Option<NodeHandle>,
    },
    FreeCamera {
        capture_mode: CaptureMode,
        /// Whether meshes fade in its view.
        is_fading: bool,
    },
}

/// What a script asks for, while it wants a player's view.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ViewRequest {
    pub kind: TakeoverKind,
    pub player: u32,
    /// The camera that it moves, if it has found one.
    pub camera: NodeHandle,
}

/// A script that has a player's view, or asks for it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Takeover {
    pub node: NodeHandle,
    pub script_index: usize,
    pub request: ViewRequest,
}

impl Takeover {
    pub fn is_sequence(&self) -> bool {
        matches!(self.request.kind, TakeoverKind::Sequence { .. })
    }

    /// A player can have one sequence and one free camera at a time.
    fn competes_with(&self, other: &Self) -> bool {
        self.request.player == other.request.player && self.is_sequence() == other.is_sequence()
    }
}

/// A camera that a sequence moves apart from its rig in this tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BorrowedCamera {
    pub camera: NodeHandle,
    pub is_cut: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Takeovers {
    granted: Vec<Takeover>,
    pub borrowed: Vec<BorrowedCamera>,
}

impl Takeovers {
    /// The script that has a player's view in place of their rigs. A free camera comes first.
    pub fn of(&self, player: u32) -> Option<Takeover> {
        let mut theirs = self.granted.iter().copied().filter(|it| it.request.player == player);
        theirs.clone().find(|it| !it.is_sequence()).or(theirs.next())
    }

    /// Whether the running script has been given its player's view.
    pub fn is_held_by(&self, node: NodeHandle, script_index: usize) -> bool {
        self.granted.iter().any(|it| it.node == node && it.script_index == script_index)
    }

    /// How a player's free camera captures the mouse. `None` unless they are flying one.
    pub fn flight_capture_mode(&self, player: u32) -> Option<CaptureMode> {
        match self.of(player)?.request.kind {
            TakeoverKind::FreeCamera { capture_mode, .. } => Some(capture_mode),
            TakeoverKind::Sequence { .. } => None,
        }
    }

    pub fn is_flying(&self, player: u32) -> bool {
        self.flight_capture_mode(player).is_some()
    }

    pub fn moves(&self, camera: NodeHandle) -> bool {
        self.granted.iter().any(|it| it.request.camera == camera)
    }

    pub fn is_anyone_flying(&self) -> bool {
        self.granted.iter().any(|it| !it.is_sequence())
    }

    /// Grants each request that nothing competes with. The rest wait, or give up.
    pub fn grant(&mut self, requests: &[Takeover], events: &mut ViewEvents) {
        for request in requests {
            if self.granted.iter().any(|held| held.competes_with(request)) {
                continue;
            }
            self.granted.push(*request);
            if request.is_sequence() {
                events.push(SequenceStarted { sequence: request.node });
            }
        }
    }

    /// Ends each takeover that is no longer among the `requests`, with a cut.
    pub fn end_all_but(&mut self, requests: &[Takeover], events: &mut ViewEvents) {
        for index in (0..self.granted.len()).rev() {
            let held = self.granted[index];
            match requests.iter().find(|it| it.node == held.node && it.competes_with(&held)) {
                Some(request) => self.granted[index] = *request,
                None => {
                    self.granted.remove(index);
                    if held.is_sequence() {
                        events.push(SequenceEnded { sequence: held.node, is_complete: false });
                        self.mark_borrowed(held.request.camera, true);
                    }
                }
            }
        }
    }

    /// Ends the takeover of a sequence that has played to its end.
    pub fn complete_sequence(&mut self, node: NodeHandle, is_cut: bool, events: &mut ViewEvents) {
        let is_ending = |it: &Takeover| it.node == node && it.is_sequence();
        let Some(index) = self.granted.iter().position(is_ending) else { return };
        let ended = self.granted.remove(index);
        events.push(SequenceEnded { sequence: node, is_complete: true });
        if is_cut {
            self.mark_borrowed(ended.request.camera, true);
        }
    }

    /// Lets go of the cursor for a scene that is disabled. Its free cameras ask again when it runs.
    pub fn suspend_free_cameras(&mut self) {
        self.granted.retain(Takeover::is_sequence);
    }

    /// Tells interpolation that a camera moves apart from its rig in this tick.
    pub fn mark_borrowed(&mut self, camera: NodeHandle, is_cut: bool) {
        match self.borrowed.iter_mut().find(|known| known.camera == camera) {
            Some(known) => known.is_cut |= is_cut,
            None => self.borrowed.push(BorrowedCamera { camera, is_cut }),
        }
    }

    /// Whether a camera has cut in this tick. `None` unless it is borrowed.
    pub fn has_cut(&self, camera: NodeHandle) -> Option<bool> {
        self.borrowed.iter().find(|it| it.camera == camera).map(|it| it.is_cut)
    }
}
