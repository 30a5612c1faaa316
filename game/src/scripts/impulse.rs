//! A blast that needs no code.

use crate::files::preset::PresetResource;
use crate::rig::frame::{Frame, Stage};
use crate::rig::part::{Part, Presence};
use crate::rig::sketch;
use crate::rig::slot::Slot;
use crate::rig::{impulse::Impulse, script::script};
use crate::seam::{pose, NodeHandle};
use crate::settings::{impulse::ImpulseTuning, prelude::*};
use fyrox::scene::{debug::SceneDrawingContext, graph::Graph};
use fyrox::script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload};

/// Sets off an [`Impulse`] at its node. Put it on an explosion prefab, and it needs no code.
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
    /// A preset to use in place of the tuning below.
    pub preset: InheritableVariable<Option<PresetResource>>,
    /// All the settings, unless there is a preset.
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
    slot: Slot<ImpulseTuning>,
    #[visit(skip)]
    presence: Presence,
}

/// A message for an [`ImpulseSource`].
#[derive(Clone, Debug, ScriptMessagePayload)]
#[non_exhaustive]
pub enum ImpulseMessage {
    /// See [`ImpulseSource::emit`].
    Emit,
}

script!(ImpulseSource(ImpulseTuning));

impl ImpulseSource {
    /// Sets it off, in this tick.
    pub fn emit(&mut self) {
        self.state.is_due = true;
    }
}

impl Part for ImpulseSource {
    fn stages(&self) -> &'static [Stage] {
        &[Stage::Act]
    }

    fn moves_its_node(&self) -> bool {
        false
    }

    fn run(&mut self, _: Stage, frame: &mut Frame) {
        let is_due = self.state.is_due || (*self.tuned().autoplay && !self.state.has_played);
        if is_due && !frame.now.is_paused {
            (self.state.is_due, self.state.has_played) = (false, true);
            if let Some(at) = pose::drawn(frame.graph, frame.node) {
                Impulse::new(at.position, self.tuned().strength(), self.tuned().radius())
                    .reach(frame.graph, &frame.commons.roster.cast);
            }
        }
    }

    fn subscribe(&self, ctx: &mut ScriptContext) {
        ctx.message_dispatcher.subscribe_to::<ImpulseMessage>(ctx.handle);
    }

    fn obey(&mut self, message: &dyn ScriptMessagePayload, _: &mut ScriptMessageContext) {
        if let Some(ImpulseMessage::Emit) = message.downcast_ref() {
            self.emit();
        }
    }

    fn sketch(&self, graph: &Graph, node: NodeHandle, lines: &mut SceneDrawingContext) {
        if let Some(at) = pose::drawn(graph, node) {
            lines.draw_wire_sphere(at.position, self.tuned().radius(), 48, sketch::PINK);
        }
    }
}
