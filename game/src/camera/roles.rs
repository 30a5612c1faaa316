//! Roles: the traits by which scripts find and use each other. No script names another's type.

use super::{impulse::Impulse, look::input::DirectorInput, prelude::*};
use crate::files::preferences::Preferences;
use crate::input::mouse::CaptureMode;
use crate::math::spline::Spline;
use crate::settings::{lock::LockTargetTuning, sequence::SequenceShot};

/// A rig that a player turns.
pub(crate) trait Steerable: Rig {
    fn look(&self) -> &Look;
    fn look_mut(&mut self) -> &mut Look;
    fn seed(&self) -> u32;
    fn capture_mode(&self) -> CaptureMode;
    fn skip_smoothing(&mut self);
}

/// Shows rigs through a camera of its own.
pub(crate) trait Director {
    fn player(&self) -> u32;
    fn camera_link(&self) -> NodeHandle;
    fn lists(&self, graph: &Graph, rig: NodeHandle) -> bool;
    fn live(&self) -> NodeHandle;
    /// How far the view has blended to the live rig, from 0 to 1.
    fn weight(&self) -> f32;
    /// The steerable rig that was live last.
    fn steered_rig(&self) -> NodeHandle;
    /// The player's own rig that was live last, steerable or not. It decides about the cursor.
    fn input_rig(&self) -> NodeHandle;
    /// As `steered_rig`, or if there is none yet, the one among `script_nodes` that will be.
    fn steered(&self, graph: &Graph, script_nodes: &[NodeHandle]) -> NodeHandle;
    /// Blends to a rig that the player has zoomed to.
    fn hand_over(&mut self, rig: NodeHandle);
    /// Look input that waits for whichever rig is live.
    fn relayed(&mut self) -> &mut DirectorInput;
    /// As [`RigState::aim`].
    fn aim(&self) -> Option<CameraState>;
    fn aim_mut(&mut self) -> &mut Option<CameraState>;
}

/// Plays a list of rigs through a camera that it borrows.
pub(crate) trait Sequence {
    fn shots(&self) -> &[SequenceShot];
    fn player(&self) -> u32;
    fn camera_link(&self) -> NodeHandle;

    fn lists(&self, rig: NodeHandle) -> bool {
        self.shots().iter().any(|shot| shot.rig == rig)
    }
    /// The rig of the shot that it is at, unless it is on its way back.
    fn shot(&self) -> Option<NodeHandle>;
    /// The camera that it had in the last tick.
    fn camera(&self) -> NodeHandle;
}

/// A spline that shots can ride.
pub(crate) trait SplineSource {
    fn spline(&self) -> &Spline;
}

/// A camera shake, which guns and impulses feed.
pub(crate) trait ShakeReceiver {
    /// `gun` is empty for a call of the game's.
    fn kick_exactly(&mut self, degrees: Vec3, gun: NodeHandle);
    /// Widens the field of view by a fraction, for a moment.
    fn punch(&mut self, fraction: f32);
    /// `place` is where the shake listens, and `source` is the impulse's node, if it has one.
    fn add_impulse(&mut self, impulse: Impulse, place: Vec3, source: NodeHandle);
    /// The most that its noise can multiply a field of view by.
    fn widening(&self, preferences: &Preferences) -> f32;
}

/// An enemy that can be locked on to.
pub(crate) trait Lockable {
    fn settings(&self) -> &LockTargetTuning;
    fn is_active(&self) -> bool;
}

/// A free camera, which a director can start and stop.
pub(crate) trait FreeFlight {
    fn set_flying(&mut self, flies: bool);
    /// Whether meshes fade in its view.
    fn fades(&self) -> bool;
}
