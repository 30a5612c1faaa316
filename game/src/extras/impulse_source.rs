//! A blast that needs no code.

use crate::{prelude::*, shake::impulse::Impulse};
use fyrox::scene::collider::{BitMask, Collider};
use fyrox::scene::{dim2, rigidbody::RigidBody};

/// Seconds. Physics can spread one hit over a few ticks.
const BETWEEN_HITS: f32 = 0.1;

/// Emits an [`Impulse`] from its node, which shakes every view in reach with trauma and a push. On
/// an explosion prefab, it needs no code.
///
/// The effect fades smoothly to nothing at the radius, and is half at half of it. Walls don't stop
/// it. Sound's `speed` is 340 m/s, and a saved game doesn't keep an impulse that is on its way. By
/// `on_collision`, the strength goes by the speed at which the two met. The body, in 3D or 2D, must
/// be dynamic.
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
    /// A preset file, whose settings replace the Tuning below.
    pub preset: InheritableVariable<Option<PresetResource>>,
    /// The script's own settings. They are not used while it has a preset.
    pub tuning: ImpulseTuning,
    #[reflect(hidden)]
    state: State,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) common: CommonState<ImpulseTuning>,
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
    /// Seconds until another hit counts in full, and how hard the hits until then have been.
    #[visit(skip)]
    wait: f32,
    #[visit(skip)]
    hardest: f32,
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
        let body = tuned!(self).on_collision.then(|| hierarchy::body_above(tick.graph, tick.node));
        let velocity = body.and_then(|body| velocity(tick.graph, body));
        let before = std::mem::replace(&mut self.state.velocity, velocity);
        self.state.wait = (self.state.wait - tick.time.dt).max(0.0);
        let speed = speed(tick.graph, velocity.and(body)?, before?);
        let fraction = tuned!(self).fraction_for_impact(speed);
        // A harder hit that comes straight after another makes up the difference.
        let felt = if self.state.wait > 0.0 { self.state.hardest } else { 0.0 };
        if fraction <= felt {
            return None;
        }
        self.state.wait = BETWEEN_HITS;
        self.state.hardest = fraction;
        Some(fraction - felt)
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
        if tick.time.is_paused {
            return;
        }
        let autoplays = *tuned!(self).autoplay && !*tuned!(self).on_collision;
        let is_due = self.state.is_due || (autoplays && !self.state.has_played);
        if let Some(fraction) = is_due.then_some(1.0).or(self.impact(tick)) {
            self.state.is_due = false;
            self.state.has_played = true;
            if let Some(at) = pose::drawn(tick.graph, tick.node) {
                let impulse = tuned!(self).impulse(at.position, fraction);
                impulse.shake_all(tick.graph, tick.shared, tick.node);
            }
        }
    }

    fn on_disabled(&mut self) {
        self.state.velocity = None;
    }

    fn on_message(&mut self, message: &dyn ScriptMessagePayload, _: &mut ScriptMessageContext) {
        if let Some(ImpulseMessage::Emit) = message.downcast_ref() {
            self.emit();
        }
    }
}

settings! {
    /// All the settings of an [`ImpulseSource`](crate::ImpulseSource).
    ImpulseTuning {
        /// The trauma at the centre, from 0 to 1. Above 1, the full effect reaches further out.
        strength: f32 = 1.0, [0.0, 10.0, 0.05, "trauma"];
        /// The distance in metres at which the effect falls to zero.
        radius: f32 = 20.0, [0.0, 10000.0, 0.5, "m"];
        /// Emits the impulse once, as soon as its node is in the scene and enabled. Not used with
        /// On Collision.
        autoplay: bool = true;
        /// Metres a second that the impulse travels at. At 0 it is felt everywhere at once.
        speed: f32 = 0.0, [0.0, 10000.0, 5.0, "m/s"];
        /// Only a shake that listens to one of these channels feels it.
        channels: BitMask = BitMask(1);
        /// Emits the impulse when the rigid body at or above its node hits something.
        on_collision: bool = false;
        /// The speed of the softest hit that counts, in metres a second.
        min_impact: f32 = 2.0, [0.0, 1000.0, 0.5, "m/s"];
        /// The speed of a hit that has the full strength, in metres a second.
        full_impact: f32 = 12.0, [0.0, 1000.0, 0.5, "m/s"];
    }
}

/// Metres a second. A body that a contact slows by less is resting on it, or is being pushed into it.
const LEAST_CHANGE: f32 = 0.5;

pub(crate) fn velocity(graph: &Graph, body: NodeHandle) -> Option<Vec3> {
    let node = hierarchy::node(graph, body)?;
    let in_2d = || Some(node.cast::<dim2::rigidbody::RigidBody>()?.lin_vel().push(0.0));
    node.cast().map(RigidBody::lin_vel).or_else(in_2d)
}

/// The metres a second at which a body met what it touches. `before` is its velocity before the last
/// step of physics.
pub(crate) fn speed(graph: &Graph, body: NodeHandle, before: Vec3) -> f32 {
    let change = velocity(graph, body).unwrap_or(before) - before;
    if change.norm() <= LEAST_CHANGE {
        return 0.0;
    }
    let mut hardest = 0.0f32;
    // A normal points from the first body to the second.
    let mut meet = |bodies: [NodeHandle; 2], normal: Vec3| {
        let (other, push) =
            if bodies[0] == body { (bodies[1], -normal) } else { (bodies[0], normal) };
        if change.dot(&push) > LEAST_CHANGE {
            hardest = hardest.max((velocity(graph, other).unwrap_or_default() - before).dot(&push));
        }
    };
    for child in graph[body].children().iter().filter_map(|it| hierarchy::node(graph, *it)) {
        let pairs =
            child.cast::<Collider>().into_iter().flat_map(|it| it.active_contacts(&graph.physics));
        for it in pairs.flat_map(|pair| pair.manifolds).filter(|it| !it.points.is_empty()) {
            meet([it.rigid_body1.to_base(), it.rigid_body2.to_base()], it.normal);
        }
        let in_2d = child.cast::<dim2::collider::Collider>().into_iter();
        let pairs = in_2d.flat_map(|it| it.active_contacts(&graph.physics2d));
        for it in pairs.flat_map(|pair| pair.manifolds).filter(|it| !it.points.is_empty()) {
            meet([it.rigid_body1.to_base(), it.rigid_body2.to_base()], it.normal.push(0.0));
        }
    }
    hardest
}
