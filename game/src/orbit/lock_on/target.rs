//! Marks an enemy.

use crate::prelude::*;

/// Marks an enemy and its aim point, for an orbit's lock-on and for aim assist. Put it on the
/// enemy's body, or on a bone. A large enemy may have several.
///
/// It dies when its node or this script is removed or disabled, or by `set_active(false)`. The
/// orbit sends the global message [`LockChanged`](crate::LockChanged) for each change of its lock.
/// A lock holds while a director shows another rig. The view stays within `rotation.min_pitch`, so
/// a steeper point can't be aimed at.
///
/// ```
/// # use fyrox::{core::pool::Handle, scene::{graph::Graph, node::Node}};
/// # use fyrox_camera_rig::LockTarget;
/// # fn die(graph: &mut Graph, enemy: Handle<Node>) -> Option<()> {
/// graph[enemy].try_get_script_mut::<LockTarget>()?.set_active(false);
/// # Some(()) }
/// ```
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "ca3e7a00-000c-4c6e-9d1b-5f0a1c2e3a0c")]
#[visit(optional)]
pub struct LockTarget {
    /// A preset file, whose settings replace the Tuning below.
    pub preset: InheritableVariable<Option<PresetResource>>,
    /// The script's own settings. They are not used while it has a preset.
    pub tuning: LockTargetTuning,
    #[reflect(hidden)]
    state: State,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) common: CommonState<LockTargetTuning>,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
struct State {
    is_inactive: bool,
}

script!(LockTarget(LockTargetTuning), messages: [LockTargetMessage]);

/// A message for a [`LockTarget`]. Each variant does what the method of that name does.
#[derive(Clone, Debug, ScriptMessagePayload)]
#[non_exhaustive]
pub enum LockTargetMessage {
    /// Sets whether it can be locked on to.
    SetActive(bool),
}

impl LockTarget {
    /// Sets whether it can be locked on to. Turn it off when an enemy dies and its body stays: a
    /// lock on it then moves on or is released.
    pub fn set_active(&mut self, active: bool) {
        self.state.is_inactive = !active;
    }

    /// Whether it can be locked on to.
    pub fn is_active(&self) -> bool {
        !self.state.is_inactive
    }
}

impl CameraScript for LockTarget {
    fn on_message(&mut self, message: &dyn ScriptMessagePayload, _: &mut ScriptMessageContext) {
        if let Some(LockTargetMessage::SetActive(active)) = message.downcast_ref() {
            self.set_active(*active);
        }
    }
}

settings! {
    /// All the settings of a [`LockTarget`](crate::LockTarget).
    LockTargetTuning {
        /// Puts the aim point at the centre of the node's collider, if it has one, in place of the
        /// node's origin.
        from_collider: bool = true;
        /// Moves the aim point, in metres: to the node's left, up and forward.
        offset: Vector3<f32> = Vector3::zeros(), [-1000.0, 1000.0, 0.05, "m"];
        /// The height in metres that lock-on keeps on the screen around the aim point, if the enemy
        /// has no collider.
        height: f32 = 1.8, [0.0, 1000.0, 0.1, "m"];
        /// Lets aim assist act on this target.
        assisted: bool = true;
        /// Lock-on chooses it as if it were this many degrees nearer the centre of the screen.
        priority: f32 = 0.0, [-360.0, 360.0, 1.0, "°"];
    }

    /// Aim assist for a gamepad's stick, near a [`LockTarget`](crate::LockTarget). The mouse gets
    /// none.
    AssistSettings {
        /// Turns on aim assist, which slows the stick near a lock target and pulls the aim towards
        /// it.
        enabled: bool = false;
        /// Degrees from a target's edge at which aim assist starts.
        angle: f32 = 6.0, [0.1, 45.0, 0.5, "°"];
        /// Friction: multiplies the stick's speed while the crosshair is on the target.
        slow_down: f32 = 0.45, [0.0, 1.0, 0.05, "×"];
        /// Magnetism: degrees a second that the aim is pulled towards the target, at full tilt.
        pull: f32 = 15.0, [0.0, 360.0, 1.0, "°/s"];
        /// The range of aim assist, in metres.
        max_distance: f32 = 50.0, [0.0, 10000.0, 1.0, "m"];
    }
}

/// A target's settings in force, each within its range.
#[derive(Clone, Copy)]
pub(super) struct TargetSettings {
    pub from_collider: bool,
    pub offset: Vec3,
    pub height: f32,
    pub assisted: bool,
    pub priority: f32,
}

impl LockTarget {
    pub(super) fn aim_settings(&self) -> TargetSettings {
        let tuning = tuned!(self);
        TargetSettings {
            from_collider: *tuning.from_collider,
            offset: tuning.offset(),
            height: tuning.height(),
            assisted: *tuning.assisted,
            priority: tuning.priority(),
        }
    }
}
