//! What scripts can ask of each other. None names another's type.

use super::look::{input::Relay, Look};
use super::{shot::Shot, view::View};
use crate::files::preferences::Preferences;
use crate::motion::{path::Path, Vec3};
use crate::seam::{mouse::Grip, NodeHandle};
use crate::settings::{blend::BlendSettings, framing::FramedTarget, lock::LockTargetTuning};
use fyrox::scene::graph::Graph;

/// Metres. A subject that moves this far in one tick was put there.
pub(crate) const JUMP: f32 = 10.0;

/// Has a view, which a director can show.
pub(crate) trait Rig {
    fn shot(&self) -> &Shot;
    fn shot_mut(&mut self) -> &mut Shot;
    fn priority(&self) -> i32;
    fn camera_link(&self) -> NodeHandle;
    fn blend(&self) -> &BlendSettings;
    /// The body that it follows, watches or looks out of.
    fn subject(&self, graph: &Graph, node: NodeHandle) -> NodeHandle;

    /// The player whose own it is. A fixed shot is anyone's.
    fn owner(&self) -> Option<u32>;

    /// More nodes that it keeps in the frame.
    fn others(&self) -> &[FramedTarget] {
        &[]
    }

    /// A second node that it keeps in the frame.
    fn rival(&self) -> NodeHandle {
        NodeHandle::NONE
    }

    /// The sensor that a player must be in for it to be chosen.
    fn zone(&self) -> NodeHandle {
        NodeHandle::NONE
    }

    /// Whether what hangs below its node is carried in the player's view.
    fn is_eye(&self) -> bool {
        false
    }

    fn snap_distance(&self) -> f32 {
        JUMP
    }
}

/// A rig that a player turns.
pub(crate) trait Steered {
    fn look(&self) -> &Look;
    fn look_mut(&mut self) -> &mut Look;
    fn seed(&self) -> u32;
    fn player(&self) -> u32;
    fn grip(&self) -> Grip;
    fn skip_smoothing(&mut self);
}

/// Shows rigs through a camera of its own.
pub(crate) trait Director {
    fn player(&self) -> u32;
    fn camera_link(&self) -> NodeHandle;
    fn lists(&self, graph: &Graph, rig: NodeHandle) -> bool;
    fn live(&self) -> NodeHandle;
    /// How far the picture has blended to the live rig, from 0 to 1.
    fn weight(&self) -> f32;
    /// The steered rig that was live last.
    fn looking(&self) -> NodeHandle;
    /// As `looking`, or if there is none yet, the one among `cast` that will be.
    fn steered(&self, graph: &Graph, cast: &[NodeHandle]) -> NodeHandle;
    /// Input for whichever rig is live.
    fn relay(&mut self) -> &mut Relay;
    /// As [`Shot::aim`].
    fn aim(&self) -> Option<View>;
    fn aim_mut(&mut self) -> &mut Option<View>;
}

/// Plays a list of rigs through a camera that it borrows.
pub(crate) trait Sequence {
    fn lists(&self, rig: NodeHandle) -> bool;
    /// The camera that it had in the last tick.
    fn camera(&self) -> NodeHandle;
}

/// A path for shots to ride.
pub(crate) trait Track {
    fn path(&self) -> &Path;
}

/// Moves only the picture.
pub(crate) trait Shaker {
    fn kick_exactly(&mut self, degrees: Vec3);
    /// A share of the field of view.
    fn punch(&mut self, share: f32);
    /// `strength` runs from 0 to 1, and `away` is one metre long.
    fn feel(&mut self, strength: f32, away: Vec3);
    /// The most that its noise can multiply a field of view by.
    fn widening(&self, preferences: &Preferences) -> f32;
}

/// Marks an enemy.
pub(crate) trait Lockable {
    fn settings(&self) -> &LockTargetTuning;
    fn is_active(&self) -> bool;
}

/// Takes a picture over, with the rigs left as they are.
pub(crate) trait Flier {
    fn take_off(&mut self, flies: bool);
}
