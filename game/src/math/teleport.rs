//! Tells a teleport from fast motion.

use super::Vec3;

/// Metres in one tick that count as a teleport, where there is no setting for it.
pub(crate) const DEFAULT_SNAP_DISTANCE: f32 = 10.0;

/// Follows one object's motion. A steady speed is never a teleport, however high it is.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TeleportDetector {
    velocity: Vec3,
}

impl TeleportDetector {
    /// Whether this tick's `step` is at least `snap_distance` both from standing still and from
    /// carrying on at the last velocity.
    pub fn check(&mut self, step: Vec3, snap_distance: f32, dt: f32) -> bool {
        let unexpected = step.norm().min((step - self.velocity * dt).norm());
        if dt > 0.0 {
            self.velocity = step / dt;
        }
        unexpected > 0.0 && unexpected >= snap_distance
    }
}
