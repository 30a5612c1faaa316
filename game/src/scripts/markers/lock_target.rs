//! Marks an enemy.

use crate::camera::{lock_targets::LockCandidate, roles::Lockable};
use crate::runtime::prelude::*;
use crate::settings::lock::LockTargetTuning;

/// Marks an enemy and its aim point, for an orbit's lock-on and for aim assist.
///
/// Put it on the enemy's body, or on a bone. A large enemy may have several.
///
/// ```
/// # use fyrox::{core::pool::Handle, scene::{graph::Graph, node::Node}};
/// # use fyrox_camera_rig::LockTarget;
/// # fn die(graph: &mut Graph, enemy: Handle<Node>) -> Option<()> {
/// graph[enemy].try_get_script_mut::<LockTarget>()?.set_active(false);
/// # Some(()) }
/// ```
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "ca3e7a00-000c-4c6e-9d1b-5f0a1c2e3a0c")]
#[visit(optional)]
pub struct LockTarget {
    /// A preset file, whose settings replace the Tuning below.
    pub preset: InheritableVariable<Option<PresetResource>>,
    /// The script's own settings. They are not used while it has a preset.
    pub tuning: LockTargetTuning,
    #[reflect(hidden)]
    state: State,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
struct State {
    is_inactive: bool,
    #[visit(skip)]
    common: CommonState<LockTargetTuning>,
}

script!(LockTarget(LockTargetTuning), roles: [Lockable], messages: [LockTargetMessage]);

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

impl Lockable for LockTarget {
    fn settings(&self) -> &LockTargetTuning {
        self.tuned()
    }

    fn is_active(&self) -> bool {
        !self.state.is_inactive
    }
}

impl CameraScript for LockTarget {
    fn on_message(&mut self, message: &dyn ScriptMessagePayload, _: &mut ScriptMessageContext) {
        if let Some(LockTargetMessage::SetActive(active)) = message.downcast_ref() {
            self.set_active(*active);
        }
    }

    fn draw_gizmo(&self, graph: &Graph, node: NodeHandle, lines: &mut SceneDrawingContext) {
        if let Some(LockCandidate { point, centre, half_height, .. }) =
            LockCandidate::of(graph, node, Vec3::y())
        {
            lines.draw_wire_sphere(point, 0.15, 16, gizmo::MAGENTA);
            let ends = [-1.0, 1.0].map(|sign| centre + Vec3::y() * half_height * sign);
            gizmo::polyline(lines, ends, gizmo::MAGENTA);
        }
    }
}
