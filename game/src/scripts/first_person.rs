//! Mouse look from the player's eyes.

use crate::motion::{angles, Pose, Vec3};
use crate::rig::frame::{Frame, Stage};
use crate::rig::look::calls::{look_calls, LookMessage};
use crate::rig::look::{input, Look};
use crate::rig::part::{Part, Presence};
use crate::rig::roles::{Rig, Steered};
use crate::rig::{check::Check, problem::Problem, script::script, shot::Shot, view::View};
use crate::rig::{controls, routine, wiring};
use crate::seam::hierarchy::{self, link_or};
use crate::seam::{loan::Loans, mouse::Grip, pose, NodeHandle};
use crate::settings::{look::InputSettings, prelude::*, settings, tuning};
use fyrox::core::pool::Handle;
use fyrox::scene::{graph::Graph, node::Node};
use fyrox::script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload};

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
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "ca3e7a00-0002-4c6e-9d1b-5f0a1c2e3a02")]
#[visit(optional)]
pub struct FirstPersonLook {
    /// The player's body. Left empty, it is the nearest rigid body above.
    pub body: InheritableVariable<Handle<Node>>,
    /// Left empty, it is the nearest camera below.
    pub camera: InheritableVariable<Handle<Node>>,
    /// The colliders at and below these nodes never block the shake, the gun or the aim.
    pub ignored: InheritableVariable<Vec<Handle<Node>>>,
    /// A director shows the rig with the highest priority.
    #[reflect(min_value = -1000.0, max_value = 1000.0, step = 1.0)]
    pub priority: InheritableVariable<i32>,
    /// For split screen: the first player is 0. Each has their own preferences, and the mouse is the first's.
    #[reflect(min_value = 0.0, max_value = 15.0, step = 1.0)]
    pub player: InheritableVariable<u32>,
    /// The same seed gives the same recoil spread.
    #[reflect(min_value = 0.0, max_value = 4294967295.0, step = 1.0)]
    pub seed: InheritableVariable<u32>,
    /// All the settings.
    pub tuning: FirstPersonTuning,
    #[reflect(hidden)]
    state: State,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
struct State {
    look: Look,
    shot: Shot,
    #[visit(skip)]
    presence: Presence,
}

look_calls!(FirstPersonLook);
script!(FirstPersonLook: Rig, Steered);

impl FirstPersonLook {
    /// Skips all smoothing once: the next pose is the settled one.
    pub fn snap(&mut self) {
        self.state.look.snap();
    }
}

impl Rig for FirstPersonLook {
    fn shot(&self) -> &Shot {
        &self.state.shot
    }

    fn shot_mut(&mut self) -> &mut Shot {
        &mut self.state.shot
    }

    fn priority(&self) -> i32 {
        *self.priority
    }

    fn camera_link(&self) -> NodeHandle {
        *self.camera
    }

    fn subject(&self, graph: &Graph, node: NodeHandle) -> NodeHandle {
        link_or(*self.body, || hierarchy::body_above(graph, node))
    }

    fn is_eye(&self) -> bool {
        true
    }
}

impl Steered for FirstPersonLook {
    fn look(&self) -> &Look {
        &self.state.look
    }

    fn look_mut(&mut self) -> &mut Look {
        &mut self.state.look
    }

    fn seed(&self) -> u32 {
        *self.seed
    }

    fn player(&self) -> u32 {
        *self.player
    }

    fn grip(&self) -> Grip {
        input::grip(&self.tuning.input)
    }

    fn skip_smoothing(&mut self) {
        self.snap();
    }
}

impl Part for FirstPersonLook {
    fn stages(&self) -> &'static [Stage] {
        &[Stage::Look]
    }

    fn run(&mut self, _: Stage, frame: &mut Frame) {
        let (node, now) = (frame.node, frame.now);
        let (body, grip) = (self.subject(frame.graph, node), self.grip());
        let (State { look, shot, .. }, head) = (&mut self.state, &self.tuning.rotation);
        let camera = routine::begin(frame, shot, *self.camera, body, &self.ignored);
        let senses = routine::senses(frame, shot, *self.player, grip);
        let graph = &mut *frame.graph;

        // Up is the body's, so that a player can stand on a wall or a planet.
        if let Some(Pose { rotation, .. }) = pose::drawn(graph, body) {
            let flip = look.flip_axis(rotation);
            look.frame = angles::stand_up(look.frame, rotation * Vec3::y(), flip);
        }
        look.start_from(|| pose::drawn(graph, node).map(|head| head.rotation));
        let sights = look.sights.advance(now.dt);
        look.listen(&self.tuning.input, &senses, sights.sensitivity, now.real_dt);
        let shown = look.advance((head.min_pitch(), head.max_pitch()), head.half_life(), now);
        if *head.turn_body && shot.is_live {
            let heading = *look.carrier.insert(look.frame * angles::turn(shown.x));
            pose::write_world_rotation(graph, body, heading);
        }
        let rotation = look.rotation();
        pose::write_world_rotation(graph, node, rotation);

        if let Some(Pose { position, .. }) = pose::drawn(graph, node) {
            let eye = Pose { position, rotation }.then(wiring::resting(graph, node, camera));
            let (fov_factor, is_cut) = (sights.fov_factor, look.habits.has_snapped);
            let view = View { fov_factor, is_cut, ..View::from(eye) };
            routine::show(frame, shot, camera, view);
        }
    }

    fn subscribe(&self, ctx: &mut ScriptContext) {
        ctx.message_dispatcher.subscribe_to::<LookMessage>(ctx.handle);
    }

    fn obey(&mut self, message: &dyn ScriptMessagePayload, _: &mut ScriptMessageContext) {
        if let Some(message) = message.downcast_ref() {
            controls::obey(self, message);
        }
    }

    fn arrive(&mut self, graph: &mut Graph, node: NodeHandle, loans: &mut Loans) {
        let camera = wiring::camera(graph, node, *self.camera);
        self.state.shot.lens.migrate(graph, loans, camera);
    }

    fn rest(&mut self) {
        self.state.shot.rest();
        self.state.look.rest();
    }

    fn drop_orders(&mut self) {
        self.state.look.drop_orders();
    }

    fn problems(&self, check: &mut Check) {
        let head = &self.tuning.rotation;
        check.links(&[*self.body, *self.camera]);
        check.can_show(self, Problem::NoCamera);
        check.report_if(head.min_pitch() > head.max_pitch(), Problem::ReversedPitch);
        let has_body = self.subject(check.graph, check.node).is_some();
        check.report_if(*head.turn_body && !has_body, Problem::BodyNotAbove);
    }
}
