//! Tells a teleport from fast motion.

use super::Vec3;

/// Metres in one tick that count as a teleport, where there is no setting for it.
pub(crate) const DEFAULT_SNAP_DISTANCE: f32 = 10.0;

/// How far a `step` is from standing still, or from carrying on at the last velocity if that is nearer.
pub(crate) fn unexpected_distance(step: Vec3, last_velocity: Vec3, dt: f32) -> f32 {
    step.norm().min((step - last_velocity * dt).norm())
}

/// Follows one object's motion. A steady speed is never a teleport, however high it is.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TeleportDetector {
    velocity: Vec3,
}

impl TeleportDetector {
    /// Whether at least `snap_distance` of this tick's `step` is unexpected.
    pub fn check(&mut self, step: Vec3, snap_distance: f32, dt: f32) -> bool {
        let unexpected = unexpected_distance(step, self.velocity, dt);
        if dt > 0.0 {
            self.velocity = step / dt;
        }
        unexpected > 0.0 && unexpected >= snap_distance
    }
}
