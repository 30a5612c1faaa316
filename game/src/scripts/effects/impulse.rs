//! A blast that needs no code.

use crate::settings::impulse::ImpulseTuning;
use crate::{camera::impulse::Impulse, engine::impacts, runtime::prelude::*};

/// Seconds. Physics can spread one hit over a few ticks.
const BETWEEN_HITS: f32 = 0.1;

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
    /// Its body's velocity before the last step of physics.
    #[visit(skip)]
    velocity: Option<Vec3>,
    /// Seconds until another hit counts.
    #[visit(skip)]
    wait: f32,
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

    /// How hard its body hit something in the last step of physics, from 0 to 1.
    fn impact(&mut self, tick: &TickContext) -> Option<f32> {
        let body = self.tuned().on_collision.then(|| hierarchy::body_above(tick.graph, tick.node));
        let velocity = body.and_then(|body| impacts::velocity(tick.graph, body));
        let before = std::mem::replace(&mut self.state.velocity, velocity);
        self.state.wait = (self.state.wait - tick.input.dt).max(0.0);
        let speed = impacts::speed(tick.graph, velocity.and(body)?, before?);
        let fraction = self.tuned().fraction_for_impact(speed);
        (fraction > 0.0 && self.state.wait == 0.0).then(|| {
            self.state.wait = BETWEEN_HITS;
            fraction
        })
    }
}

impl ImpulseTuning {
    pub(crate) fn fraction_for_impact(&self, speed: f32) -> f32 {
        let (softest, full) = ordered(self.min_impact(), self.full_impact());
        inverse_lerp(softest, full, speed)
    }

    /// Its impulse at a position, at a fraction of its strength.
    pub(crate) fn impulse(&self, position: Vec3, fraction: f32) -> Impulse {
        let impulse = Impulse::new(position, self.strength() * fraction, self.radius());
        Impulse { speed: self.speed(), channels: self.channels.0, ..impulse }
    }
}

impl CameraScript for ImpulseSource {
    fn run(&mut self, _: TickStage, tick: &mut TickContext) {
        if tick.input.is_paused {
            return;
        }
        let autoplays = *self.tuned().autoplay && !*self.tuned().on_collision;
        let is_due = self.state.is_due || (autoplays && !self.state.has_played);
        if let Some(fraction) = is_due.then_some(1.0).or(self.impact(tick)) {
            (self.state.is_due, self.state.has_played) = (false, true);
            if let Some(at) = pose::drawn(tick.graph, tick.node) {
                let script_nodes = &tick.shared.registry.script_nodes;
                self.tuned().impulse(at.position, fraction).shake_all(
                    tick.graph,
                    script_nodes,
                    tick.node,
                );
            }
        }
    }

    fn on_disabled(&mut self) {
        self.state.velocity = None;
    }

    fn check_wiring(&self, check: &mut WiringCheck) {
        let has_body = hierarchy::body_above(check.graph, check.node).is_some();
        check.report_if(self.read_tuning(|it| *it.on_collision) && !has_body, Problem::NoBodyToHit);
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
