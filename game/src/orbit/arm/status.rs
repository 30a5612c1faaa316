//! What the arm is doing and why, for `explain`. None of it moves the camera.

use super::{ideal::SolvedArm, route::ArmRoute, Arm};
use crate::{physics::sweep::Contact, prelude::*};

/// Metres. A smaller change or offset is not worth telling of.
const NOTICEABLE: f32 = 0.02;
/// Metres in a tick, below which the arm holds still.
const STILL: f32 = 1e-4;

/// What a rig's arm does about an obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ArmAction {
    /// Its collision is switched off.
    Off,
    /// Nothing is in the way.
    Clear,
    /// It is coming in, for an obstacle that is there or is about to be.
    Shortening,
    /// It is as long as an obstacle lets it be.
    HeldIn,
    /// It could be longer, but expects another obstacle.
    Waiting,
    /// It is returning to its full length.
    Extending,
    /// It has its full length, and is pushed to the side.
    Sliding,
    /// The player is hidden, and it is moving to see them.
    RegainingSight,
    /// It has its full length, and has risen to see over an obstacle.
    Rising,
    /// It has just jumped in front of an obstacle.
    Cut,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ArmStatus {
    /// The collider that the forecast says is coming.
    pub expected: NodeHandle,
    /// The collider that last was in the way. The arm may still be recovering from it.
    blocker: NodeHandle,
    route_length: f32,
    /// Metres that the arm is shorter than its zoom, and by how much that grew in the last tick.
    shortfall: f32,
    shortening: f32,
    has_cut: bool,
}

impl ArmStatus {
    pub fn record(&mut self, route: &ArmRoute, shortfall: f32, has_cut: bool) {
        let blockers = [std::mem::take(&mut self.expected), route.blocker, self.blocker];
        self.blocker = blockers.into_iter().find(|it| it.is_some()).unwrap_or_default();
        self.shortening = shortfall - self.shortfall;
        self.shortfall = shortfall;
        self.route_length = route.length;
        self.has_cut = has_cut;
    }
}

impl Arm {
    /// What it is doing, and the collider that makes it so.
    pub fn action(&self, solved: &SolvedArm, probe: &Probe) -> (ArmAction, NodeHandle) {
        let ArmStatus { blocker, route_length, shortfall, shortening, has_cut, .. } = self.status;
        let SolvedArm { ideal, anchor, eye, length, radius, .. } = *solved;
        let hit = |contact: Option<Contact>| contact.map(|it| it.collider);
        if self.eye.is_none() {
            (ArmAction::Off, NodeHandle::NONE)
        } else if has_cut {
            (ArmAction::Cut, blocker)
        } else if self.hidden_time > 0.0 {
            (ArmAction::RegainingSight, hit(probe.ray_to(anchor, eye)).unwrap_or(blocker))
        } else if shortfall > NOTICEABLE {
            let action = match shortening {
                _ if shortening > STILL => ArmAction::Shortening,
                _ if route_length < length + NOTICEABLE => ArmAction::HeldIn,
                _ if shortening < -STILL => ArmAction::Extending,
                _ => ArmAction::Waiting,
            };
            (action, blocker)
        } else if self.momentum.shift.xy().norm() > NOTICEABLE {
            let at_shoulder = hit(probe.sweep_to(anchor, anchor + ideal.offset, radius));
            (ArmAction::Sliding, at_shoulder.unwrap_or(blocker))
        } else {
            (ArmAction::Clear, NodeHandle::NONE)
        }
    }
}
