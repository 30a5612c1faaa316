//! Mouse look from the player's eyes.

use crate::files::preset::PresetResource;
use crate::motion::{angles, Pose, Vec2, Vec3};
use crate::rig::frame::{Frame, Stage};
use crate::rig::look::calls::{look_calls, LookMessage};
use crate::rig::look::{input, Look};
use crate::rig::mount::{Mount, Rider};
use crate::rig::part::{Part, Presence};
use crate::rig::roles::{Rig, Steered};
use crate::rig::slot::Slot;
use crate::rig::{check::Check, problem::Problem, script::script, shot::Shot, view::View};
use crate::rig::{controls, own::Own, routine, targets, wiring};
use crate::seam::hierarchy::{self, link_or};
use crate::seam::{loan::Loans, mouse::Grip, pose, NodeHandle};
use crate::settings::blend::BlendSettings;
use crate::settings::{first_person::FirstPersonTuning, look::TurnWith, prelude::*};
use fyrox::core::pool::Handle;
use fyrox::scene::{graph::Graph, node::Node};
use fyrox::script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload};

/// Metres below the head that a floor still carries, as in a jump.
const FLOOR_WITHIN: f32 = 4.0;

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
    /// A preset to use in place of the tuning below.
    pub preset: InheritableVariable<Option<PresetResource>>,
    /// All the settings, unless there is a preset.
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
    mount: Mount,
    /// Room for aim assist to work in.
    #[visit(skip)]
    fighters: Own,
    #[visit(skip)]
    slot: Slot<FirstPersonTuning>,
    #[visit(skip)]
    presence: Presence,
}

look_calls!(FirstPersonLook);
script!(FirstPersonLook(FirstPersonTuning): Rig, Steered);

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

    fn blend(&self) -> &BlendSettings {
        &self.tuned().blend
    }

    fn subject(&self, graph: &Graph, node: NodeHandle) -> NodeHandle {
        link_or(*self.body, || hierarchy::body_above(graph, node))
    }

    fn owner(&self) -> Option<u32> {
        Some(*self.player)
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
        input::grip(&self.tuned().input)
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
        let body = self.subject(frame.graph, node);
        let State { look, shot, mount, fighters, slot, .. } = &mut self.state;
        let FirstPersonTuning { input, rotation: head, heading, assist, lens, .. } =
            slot.or(&self.tuning);
        let camera = routine::begin(frame, shot, *self.camera, body, &self.ignored);
        let mut senses = routine::senses(frame, shot, *self.player, input);
        senses.help = targets::help(assist, frame, shot, look.frame, fighters).unwrap_or_default();
        let graph = &mut *frame.graph;

        // Up is the body's, so that a player can stand on a wall or a planet.
        if let Some(Pose { rotation, .. }) = pose::drawn(graph, body) {
            let flip = look.flip_axis(rotation);
            look.frame = angles::stand_up(look.frame, rotation * Vec3::y(), flip);
        }
        look.start_from(|| pose::drawn(graph, node).map(|head| head.rotation));
        let sights = look.sights.advance(now.dt);
        look.listen(input, &senses, sights.sensitivity, now.real_dt);
        let base = link_or(body, || hierarchy::parent(graph, node));
        if let Some((at, base_at)) = pose::drawn(graph, node).zip(pose::drawn(graph, base)) {
            let rider = Rider { body: base, head: at.position, reach: FLOOR_WITHIN };
            mount.advance(heading, rider, &shot.own.probe(graph), look);
            let front = angles::of_rotation(look.frame.inverse() * base_at.rotation).x;
            look.go_home(Vec2::new(front, 0.0), now.real_dt);
        }
        let shown = look.advance((head.min_pitch(), head.max_pitch()), head.half_life(), now);
        if *head.turn_body && shot.is_live && *heading.turn_with != TurnWith::Body {
            let heading = *look.carrier.insert(look.frame * angles::turn(shown.x));
            pose::write_world_rotation(graph, body, heading);
        }
        let rotation = look.rotation();
        pose::write_world_rotation(graph, node, rotation);

        if let Some(Pose { position, .. }) = pose::drawn(graph, node) {
            let eye = Pose { position, rotation }.then(wiring::resting(graph, node, camera));
            let (fov_factor, is_cut) = (sights.fov_factor, look.habits.has_snapped);
            let (fov, size) = lens.own();
            let view = View { fov, size, fov_factor, is_cut, ..View::from(eye) };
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
        let FirstPersonTuning { rotation: head, heading, .. } = self.active_tuning();
        check.links(&[*self.body, *self.camera]);
        check.can_show(self, Problem::NoCamera);
        check.report_if(head.min_pitch() > head.max_pitch(), Problem::ReversedPitch);
        let has_body = self.subject(check.graph, check.node).is_some();
        check.report_if(*head.turn_body && !has_body, Problem::BodyNotAbove);
        check.report_if(
            *head.turn_body && *heading.turn_with == TurnWith::Body,
            Problem::TurnsBothWays,
        );
        check.report_if(heading.min_yaw() > heading.max_yaw(), Problem::ReversedYaw);
    }
}
