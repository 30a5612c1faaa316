//! A blast that needs no code.

use crate::runtime::{impulse::Impulse, prelude::*};
use crate::settings::impulse::ImpulseTuning;

/// Emits an [`Impulse`] from its node, which shakes the cameras in range. On an explosion prefab,
/// it needs no code.
///
/// ```
/// # use fyrox::{core::pool::Handle, scene::{graph::Graph, node::Node}};
/// # use fyrox_camera_rig::ImpulseSource;
/// # fn stomp(graph: &mut Graph, foot: Handle<Node>) -> Option<()> {
/// graph[foot].try_get_script_mut::<ImpulseSource>()?.emit();
/// # Some(()) }
/// ```
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "ca3e7a00-0005-4c6e-9d1b-5f0a1c2e3a05")]
#[visit(optional)]
pub struct ImpulseSource {
    /// A preset file, whose settings replace the Tuning below.
    pub preset: InheritableVariable<Option<PresetResource>>,
    /// The script's own settings. They are not used while it has a preset.
    pub tuning: ImpulseTuning,
    #[reflect(hidden)]
    state: State,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
struct State {
    /// Saved, so that loading a game doesn't set it off again.
    has_played: bool,
    #[visit(skip)]
    is_due: bool,
    #[visit(skip)]
    common: CommonState<ImpulseTuning>,
}

/// A message for an [`ImpulseSource`].
#[derive(Clone, Debug, ScriptMessagePayload)]
#[non_exhaustive]
pub enum ImpulseMessage {
    /// Emits the impulse now.
    Emit,
}

script!(ImpulseSource(ImpulseTuning), stages: [Actions], messages: [ImpulseMessage]);

impl ImpulseSource {
    /// Emits the impulse in this tick.
    pub fn emit(&mut self) {
        self.state.is_due = true;
    }
}

impl CameraScript for ImpulseSource {
    fn run(&mut self, _: TickStage, tick: &mut TickContext) {
        let is_due = self.state.is_due || (*self.tuned().autoplay && !self.state.has_played);
        if is_due && !tick.input.is_paused {
            (self.state.is_due, self.state.has_played) = (false, true);
            if let Some(at) = pose::drawn(tick.graph, tick.node) {
                Impulse::new(at.position, self.tuned().strength(), self.tuned().radius())
                    .shake_all(tick.graph, &tick.shared.registry.script_nodes, tick.node);
            }
        }
    }

    fn on_message(&mut self, message: &dyn ScriptMessagePayload, _: &mut ScriptMessageContext) {
        if let Some(ImpulseMessage::Emit) = message.downcast_ref() {
            self.emit();
        }
    }

    fn draw_gizmo(&self, graph: &Graph, node: NodeHandle, lines: &mut SceneDrawingContext) {
        if let Some(at) = pose::drawn(graph, node) {
            lines.draw_wire_sphere(at.position, self.tuned().radius(), 48, gizmo::PINK);
        }
    }
}
