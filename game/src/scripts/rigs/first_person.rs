//! Mouse look from the player's eyes.

use crate::camera::look::calls::{steerable, LookMessage};
use crate::camera::mount::{Mount, Rider};
use crate::camera::{lock_targets, player_input};
use crate::engine::hierarchy::link_or;
use crate::runtime::{look_controls, prelude::*};
use crate::settings::{first_person::FirstPersonTuning, look::TurnWith};

/// Metres below the head within which the ground still carries the player, as in a jump.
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
    /// The camera to drive. Left empty, it is the nearest camera below this node.
    pub camera: InheritableVariable<Handle<Node>>,
    /// The colliders at and below these nodes count as the player's own: they never block the
    /// shake, the gun or the aim.
    pub ignored: InheritableVariable<Vec<Handle<Node>>>,
    /// The camera stays inside this node: a scaled pivot, or a sensor collider.
    pub eye_bounds: InheritableVariable<Handle<Node>>,
    /// A director shows the rig with the highest priority, unless a call or a zone asks for
    /// another.
    #[reflect(min_value = -1000.0, max_value = 1000.0, step = 1.0)]
    pub priority: InheritableVariable<i32>,
    /// For split screen: the first player is 0. Each has their own preferences, and the mouse is the first's.
    #[reflect(min_value = 0.0, max_value = 15.0, step = 1.0)]
    pub player: InheritableVariable<u32>,
    /// The random seed. The same seed gives the same recoil spread.
    #[reflect(min_value = 0.0, max_value = 4294967295.0, step = 1.0)]
    pub seed: InheritableVariable<u32>,
    /// A preset file, whose settings replace the Tuning below.
    pub preset: InheritableVariable<Option<PresetResource>>,
    /// The script's own settings. They are not used while it has a preset.
    pub tuning: FirstPersonTuning,
    #[reflect(hidden)]
    state: State,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
struct State {
    look: Look,
    #[visit(rename = "Shot")]
    rig_state: RigState,
    #[visit(skip)]
    mount: Mount,
    /// Scratch space for aim assist.
    #[visit(skip)]
    enemy_ignore_set: IgnoreSet,
    #[visit(skip)]
    common: CommonState<FirstPersonTuning>,
}

rig!(FirstPersonLook(FirstPersonTuning), roles: [Steerable], messages: [LookMessage]);
steerable!(FirstPersonLook);

impl FirstPersonLook {
    /// Skips all damping once, so that the camera is at its resting pose in the next tick.
    pub fn snap(&mut self) {
        self.state.look.snap();
    }
}

impl Rig for FirstPersonLook {
    fn info(&self) -> RigInfo<'_> {
        RigInfo {
            player: *self.player,
            priority: *self.priority,
            target: *self.body,
            camera: *self.camera,
            ignored: &self.ignored,
            eye_bounds: *self.eye_bounds,
            lens: self.tuned().lens.to_override(),
            render: RenderValues::of(&self.tuned().render),
            ..RigInfo::new(RigKind::FirstPerson, &self.tuned().blend)
        }
    }

    fn evaluate(&mut self, input: &RigInput, tick: &mut TickContext) -> Option<RigOutput> {
        let (node, body, now) = (tick.node, input.target, tick.input);
        let State { look, rig_state, mount, enemy_ignore_set, common } = &mut self.state;
        let tuning = common.tuning(&self.tuning);
        let FirstPersonTuning { rotation: head, heading, assist, .. } = tuning;
        let mut look_input = player_input::for_rig(tick, rig_state, *self.player, &tuning.input);
        look_input.assist =
            lock_targets::aim_assist(assist, tick, rig_state, look.up_frame, enemy_ignore_set)
                .unwrap_or_default();
        let graph = &mut *tick.graph;

        // Up is the body's, so that a player can stand on a wall or a planet.
        if let Some(Pose { rotation, .. }) = pose::drawn(graph, body) {
            look.up_frame = look.align_up(look.up_frame, rotation);
        }
        look.start_from(|| pose::drawn(graph, node).map(|head| head.rotation));
        let sights = look.sights.advance(now.dt);
        look_input.aimed = sights.weight;
        look.read_input(&tuning.input, &look_input, sights.sensitivity, now.real_dt);
        let base = link_or(body, || hierarchy::parent(graph, node));
        if let Some((at, base_at)) = pose::drawn(graph, node).zip(pose::drawn(graph, base)) {
            let rider = Rider { body: base, head: at.position, reach: FLOOR_WITHIN };
            mount.advance(heading, rider, &rig_state.ignore_set.probe(graph), look);
            let front = angles::of_rotation(look.up_frame.inverse() * base_at.rotation).x;
            look.recentre_towards(Vec2::new(front, 0.0), now.real_dt);
        }
        let shown = look.advance((head.min_pitch(), head.max_pitch()), head.half_life(), now);
        if *head.turn_body && rig_state.is_live && *heading.turn_with != TurnWith::Body {
            let heading = *look.carrier.insert(look.up_frame * angles::yaw_rotation(shown.x));
            pose::write_world_rotation(graph, body, heading);
        }
        let rotation = look.rotation();
        let position = pose::drawn(graph, node)?.position;
        let mut camera = CameraState::at(Pose { position, rotation }.then(input.camera_offset));
        (camera.fov_factor, camera.is_cut) = (sights.fov_factor, look.snapshot.has_snapped);
        Some(RigOutput { camera, node: NodeMotion::Turn(rotation) })
    }
}

impl CameraScript for FirstPersonLook {
    fn on_message(&mut self, message: &dyn ScriptMessagePayload, _: &mut ScriptMessageContext) {
        if let Some(message) = message.downcast_ref() {
            look_controls::apply(self, message);
        }
    }

    fn on_disabled(&mut self) {
        self.state.look.on_disabled();
    }

    fn discard_input(&mut self) {
        self.state.look.discard_input();
    }

    fn explain(&self, explainer: &mut Explainer) {
        explainer.fov_factor("aiming", self.state.rig_state.view.map_or(1.0, |it| it.fov_factor));
    }

    fn check_wiring(&self, check: &mut WiringCheck) {
        let FirstPersonTuning { rotation: head, heading, .. } = self.active_tuning();
        check.report_if(head.min_pitch() > head.max_pitch(), Problem::ReversedPitch);
        let has_body = self.info().subject(check.graph, check.node).is_some();
        check.report_if(*head.turn_body && !has_body, Problem::BodyNotAbove);
        check.report_if(
            *head.turn_body && *heading.turn_with == TurnWith::Body,
            Problem::TurnsBothWays,
        );
        check.report_if(heading.min_yaw() > heading.max_yaw(), Problem::ReversedYaw);
    }
}
