//! Mouse look from the player's eyes.

use super::look::calls::{look_calls, LookMessage};
use super::look::{tuning::InputSettings, Look};
use super::part::{self, script, Part, Ticker};
use super::problem::Problem;
use super::rig::{Shot, View};
use super::{director, wiring};
use crate::motion::{angles, Pose, Quat, Vec3};
use crate::seam::hierarchy::{self, link_or};
use crate::seam::{late::Stage, pose, Frame, NodeHandle};
use crate::settings::{prelude::*, settings, tuning};
use crate::Preferences;
use fyrox::core::pool::Handle;
use fyrox::event::Event;
use fyrox::scene::{graph::Graph, node::Node};
use fyrox::script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload};
use fyrox::window::Window;

settings! {
    /// How the head turns.
    HeadSettings {
        /// How far up the view can look, in degrees. Up is negative.
        min_pitch: f32 = -85.0, [-90.0, 90.0, 1.0];
        /// How far down the view can look, in degrees.
        max_pitch: f32 = 85.0, [-90.0, 90.0, 1.0];
        /// Seconds for the view to make half of a turn. At 0 it follows the mouse exactly.
        half_life: f32 = 0.0, [0.0, 10.0, 0.005];
        /// Turns the body with the view's yaw.
        turn_body: bool = false;
    }
}

tuning! {
    /// All the settings of a [`FirstPersonLook`].
    FirstPersonTuning {
        /// How mouse and stick turn the view.
        input: InputSettings,
        /// How the head turns.
        rotation: HeadSettings,
    }
}

/// Mouse look for a head node, which has a camera below it.
///
/// ```
/// # use fyrox::{core::pool::Handle, scene::{graph::Graph, node::Node}};
/// # use fyrox_camera_rig::FirstPersonLook;
/// # fn walk(graph: &Graph, head: Handle<Node>) -> Option<()> {
/// let look = graph[head].try_get_script::<FirstPersonLook>()?;
/// let velocity = look.flat_forward() * 4.0;
/// # Some(()) }
/// ```
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "ca3e7a00-0002-4c6e-9d1b-5f0a1c2e3a02")]
#[visit(optional)]
pub struct FirstPersonLook {
    /// The player's body. Left empty, it is the nearest rigid body above.
    pub body: InheritableVariable<Handle<Node>>,
    /// Left empty, it is the nearest camera below.
    pub camera: InheritableVariable<Handle<Node>>,
    /// A director shows the rig with the highest priority.
    #[reflect(min_value = -1000.0, max_value = 1000.0, step = 1.0)]
    pub priority: InheritableVariable<i32>,
    /// The same seed gives the same recoil spread.
    #[reflect(min_value = 0.0, max_value = 4294967295.0, step = 1.0)]
    pub seed: InheritableVariable<u32>,
    /// All the settings.
    pub tuning: FirstPersonTuning,
    #[reflect(hidden)]
    pub(crate) state: State,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct State {
    pub look: Look,
    pub shot: Shot,
    #[visit(skip)]
    ticker: Ticker,
}

look_calls!(FirstPersonLook);
script!(FirstPersonLook);

impl FirstPersonLook {
    /// Skips all smoothing once: the next pose is the settled one.
    pub fn snap(&mut self) {
        self.state.look.snap();
    }

    fn look_around(&mut self, frame: &mut Frame) {
        let (graph, node, dt) = (&mut *frame.graph, frame.node, frame.dt);
        let State { look, shot, .. } = &mut self.state;
        let rotation = &self.tuning.rotation;
        let camera = wiring::camera(graph, node, *self.camera);
        let body = link_or(*self.body, || hierarchy::body_above(graph, node));
        let is_live = shot.begin(graph, camera);

        // Up is the body's, so that a player can stand on a wall or a planet.
        if let Some(body) = pose::drawn(graph, body) {
            look.frame = angles::stand_up(look.frame, body.rotation * Vec3::y());
        }
        look.start_from(|| pose::drawn(graph, node).map(|head| head.rotation));
        look.listen(&self.tuning.input, 1.0, is_live, dt);
        let shown =
            look.advance((rotation.min_pitch(), rotation.max_pitch()), rotation.half_life(), dt);
        if *rotation.turn_body && is_live {
            pose::write_world_rotation(graph, body, look.frame * angles::turn(shown.x));
        }
        let rotation: Quat = look.rotation();
        pose::write_world_rotation(graph, node, rotation);

        let fov_factor = std::mem::take(&mut look.sights).fov_factor;
        if let Some(head) = pose::drawn(graph, node) {
            let position = head.position + rotation * wiring::camera_offset(graph, node, camera);
            let view = View {
                pose: Pose { position, rotation },
                fov: None,
                fov_factor,
                anchor: position,
                owner: body,
            };
            shot.show(frame, camera, view);
        }
    }
}

impl Part for FirstPersonLook {
    const NAME: &'static str = "FirstPersonLook";
    const LAST: Stage = Stage::Look;

    fn ticker(&mut self) -> &mut Ticker {
        &mut self.state.ticker
    }

    fn start(&mut self, graph: &mut Graph, node: NodeHandle, window: Option<&Window>) {
        Preferences::adopt(&mut self.state.look.preferences, graph);
        self.state.look.start(&self.tuning.input, window);
        director::introduce(graph, node);
    }

    fn stop(&mut self, _: &mut Graph, window: Option<&Window>) {
        self.state.look.stop(window);
    }

    fn hear(&mut self, event: &Event<()>) {
        self.state.look.input.mouse.hear(event);
    }

    fn prepare(&mut self, ctx: &mut ScriptContext) {
        ctx.message_dispatcher.subscribe_to::<LookMessage>(ctx.handle);
        self.state.look.sync_cursor(part::window(ctx.graphics_context));
    }

    fn obey(&mut self, message: &dyn ScriptMessagePayload, _: &mut ScriptMessageContext) {
        if let Some(message) = message.downcast_ref() {
            self.obey_look(message);
        }
    }

    fn run(&mut self, stage: Stage, frame: &mut Frame) {
        if stage == Stage::Look && !wiring::is_second_writer(frame.graph, frame.node, self) {
            self.look_around(frame);
        }
    }

    fn problems(&self, graph: &Graph, node: NodeHandle, report: &mut dyn FnMut(Problem)) {
        let rotation = &self.tuning.rotation;
        wiring::check(graph, node, self, &[*self.body, *self.camera], report);
        if wiring::lacks_camera(graph, node, *self.camera, &self.state.shot) {
            report(Problem::NoCamera);
        }
        if rotation.min_pitch() > rotation.max_pitch() {
            report(Problem::ReversedPitch);
        }
        if *rotation.turn_body
            && self.body.is_none()
            && hierarchy::body_above(graph, node).is_none()
        {
            report(Problem::BodyNotAbove);
        }
    }
}
