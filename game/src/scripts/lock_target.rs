//! Marks an enemy.

use crate::files::preset::PresetResource;
use crate::motion::Vec3;
use crate::rig::frame::{Frame, Stage};
use crate::rig::part::{Part, Presence};
use crate::rig::sketch;
use crate::rig::{roles::Lockable, script::script, slot::Slot, targets::Mark};
use crate::seam::NodeHandle;
use crate::settings::{lock::LockTargetTuning, prelude::*};
use fyrox::scene::debug::{Line, SceneDrawingContext};
use fyrox::scene::graph::Graph;
use fyrox::script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload};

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
    /// A preset to use in place of the tuning below.
    pub preset: InheritableVariable<Option<PresetResource>>,
    /// All the settings, unless there is a preset.
    pub tuning: LockTargetTuning,
    #[reflect(hidden)]
    state: State,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
struct State {
    is_inactive: bool,
    #[visit(skip)]
    slot: Slot<LockTargetTuning>,
    #[visit(skip)]
    presence: Presence,
}

script!(LockTarget(LockTargetTuning): Lockable);

/// A message for a [`LockTarget`]. Each variant does what the method of that name does.
#[derive(Clone, Debug, ScriptMessagePayload)]
#[non_exhaustive]
pub enum LockTargetMessage {
    /// Whether it can be locked on to.
    SetActive(bool),
}

impl LockTarget {
    /// Switch it off when the enemy dies and its body stays. A lock on it then moves on or lets go.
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

impl Part for LockTarget {
    fn stages(&self) -> &'static [Stage] {
        &[]
    }

    fn moves_its_node(&self) -> bool {
        false
    }

    fn run(&mut self, _: Stage, _: &mut Frame) {}

    fn subscribe(&self, ctx: &mut ScriptContext) {
        ctx.message_dispatcher.subscribe_to::<LockTargetMessage>(ctx.handle);
    }

    fn obey(&mut self, message: &dyn ScriptMessagePayload, _: &mut ScriptMessageContext) {
        if let Some(LockTargetMessage::SetActive(active)) = message.downcast_ref() {
            self.set_active(*active);
        }
    }

    fn sketch(&self, graph: &Graph, node: NodeHandle, lines: &mut SceneDrawingContext) {
        if let Some(Mark { point, centre, half_height, .. }) = Mark::of(graph, node, Vec3::y()) {
            lines.draw_wire_sphere(point, 0.15, 16, sketch::MAGENTA);
            let [begin, end] = [-1.0, 1.0].map(|way| centre + Vec3::y() * half_height * way);
            lines.add_line(Line { begin, end, color: sketch::MAGENTA });
        }
    }
}
