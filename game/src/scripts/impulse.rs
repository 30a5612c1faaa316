//! Shake from the world.

use super::part::{script, Part, Ticker};
use super::problem::Problem;
use crate::motion::{blend::smoothstep, bounded, is_usable, Vec3};
use crate::seam::{hierarchy, late::Stage, pose, Frame, NodeHandle};
use crate::settings::{prelude::*, settings};
use crate::CameraShake;
use fyrox::core::algebra::Vector3;
use fyrox::scene::graph::Graph;
use fyrox::script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload};

/// A blast that every [`CameraShake`] in reach feels, as trauma and as a push away from it.
///
/// Call [`apply`](Self::apply), or send it as a global script message.
///
/// ```
/// # use fyrox::{core::algebra::Vector3, script::ScriptContext};
/// # use fyrox_camera_rig::Impulse;
/// # fn explode(ctx: &mut ScriptContext, at: Vector3<f32>) {
/// ctx.message_sender.send_global(Impulse::new(at, 0.8, 20.0));
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub struct Impulse {
    /// In world space.
    pub position: Vector3<f32>,
    /// The trauma at the centre. Above 1, the full effect reaches further out.
    pub strength: f32,
    /// Metres at which it has faded to nothing.
    pub radius: f32,
}

impl Impulse {
    /// A blast at `position` that fades from `strength` to nothing over `radius` metres.
    pub fn new(position: Vector3<f32>, strength: f32, radius: f32) -> Self {
        Self { position, strength, radius }
    }

    /// Sets it off in a scene.
    pub fn apply(&self, graph: &mut Graph) {
        for index in 0..graph.capacity() {
            let node = graph.handle_from_index(index);
            let is_listening = hierarchy::script::<CameraShake>(graph, node).is_some()
                && hierarchy::is_enabled(graph, node);
            let at = is_listening.then(|| pose::drawn(graph, node)).flatten();
            if let Some((at, shake)) = at.zip(hierarchy::script_mut::<CameraShake>(graph, node)) {
                shake.feel(self, at.position);
            }
        }
    }

    /// Its strength at a place, from 0 to 1, and the way that it pushes there.
    pub(crate) fn felt_at(&self, place: Vec3) -> (f32, Vec3) {
        if !is_usable(self.position) {
            return (0.0, Vec3::zeros());
        }
        let away = place - self.position;
        let nearness = bounded(1.0 - away.norm() / self.radius.max(0.0), 0.0, 1.0);
        (
            bounded(self.strength * smoothstep(nearness), 0.0, 1.0),
            away.try_normalize(1e-6).unwrap_or(Vec3::y()),
        )
    }
}

settings! {
    /// All the settings of an [`ImpulseSource`].
    ImpulseTuning {
        /// The trauma at the centre. Above 1, the full effect reaches further out.
        strength: f32 = 1.0, [0.0, 10.0, 0.05];
        /// Metres at which it has faded to nothing.
        radius: f32 = 20.0, [0.0, 10000.0, 0.5];
        /// Goes off once, as soon as its node is in the scene and enabled.
        autoplay: bool = true;
    }
}

/// Sets off an [`Impulse`] at its node. Put it on an explosion prefab, and it needs no code.
///
/// ```
/// # use fyrox::{core::pool::Handle, scene::{graph::Graph, node::Node}};
/// # use fyrox_camera_rig::ImpulseSource;
/// # fn stomp(graph: &mut Graph, foot: Handle<Node>) -> Option<()> {
/// graph[foot].try_get_script_mut::<ImpulseSource>()?.emit();
/// # Some(()) }
/// ```
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "ca3e7a00-0005-4c6e-9d1b-5f0a1c2e3a05")]
#[visit(optional)]
pub struct ImpulseSource {
    /// All the settings.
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
    ticker: Ticker,
}

/// A message for an [`ImpulseSource`].
#[derive(Clone, Debug, ScriptMessagePayload)]
#[non_exhaustive]
pub enum ImpulseMessage {
    /// See [`ImpulseSource::emit`].
    Emit,
}

script!(ImpulseSource);

impl ImpulseSource {
    /// Sets it off, in this tick.
    pub fn emit(&mut self) {
        self.state.is_due = true;
    }
}

impl Part for ImpulseSource {
    const NAME: &'static str = "ImpulseSource";
    const LAST: Stage = Stage::Act;

    fn ticker(&mut self) -> &mut Ticker {
        &mut self.state.ticker
    }

    fn prepare(&mut self, ctx: &mut ScriptContext) {
        ctx.message_dispatcher.subscribe_to::<ImpulseMessage>(ctx.handle);
    }

    fn obey(&mut self, message: &dyn ScriptMessagePayload, _: &mut ScriptMessageContext) {
        if let Some(ImpulseMessage::Emit) = message.downcast_ref() {
            self.emit();
        }
    }

    fn run(&mut self, _: Stage, frame: &mut Frame) {
        if std::mem::take(&mut self.state.is_due)
            || (*self.tuning.autoplay && !self.state.has_played)
        {
            self.state.has_played = true;
            if let Some(at) = pose::drawn(frame.graph, frame.node) {
                Impulse::new(at.position, self.tuning.strength(), self.tuning.radius())
                    .apply(frame.graph);
            }
        }
    }

    fn problems(&self, _: &Graph, _: NodeHandle, _: &mut dyn FnMut(Problem)) {}
}
