//! Mouse look from the player's eyes.

use crate::orbit::lock_on::{candidates, target::AssistSettings};
use crate::orbit::{settings::PivotSettings, target::OrbitTarget};
use crate::view::blend::settings::BlendSettings;
use crate::view::look::{calls::steerable, calls::LookMessage, input::LookModifiers};
use crate::view::look::{mount::Mount, mount::Rider, settings::HeadingSettings};
use crate::view::look::{settings::InputSettings, settings::TurnWith};
use crate::view::settings::{LensSettings, RenderSettings};
use crate::view::viewers::Viewer;
use crate::{engine::hierarchy::link_or, prelude::*};

/// Metres below the head within which the ground still carries the player, as in a jump.
const FLOOR_WITHIN: f32 = 4.0;

/// First-person mouse look. Put it on the player's body, on their camera, or on a head between. The
/// eye is where you put the head or the camera. If the body carries neither, it is near the top of
/// the body's collider. Up is the body's +Y.
///
/// It has no collision of its own, so keep the head inside the body's collider. Volumes don't act
/// on it.
///
/// Like any rig, it reads the mouse and the stick only while the player looks through it. In a
/// game's `on_update`, its readings are those of the last frame drawn.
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
    /// The player's body. Left empty, it is the nearest rigid body above, or else below.
    pub body: InheritableVariable<Handle<Node>>,
    /// The camera to drive. Left empty, it is the nearest below this node, or else the game's own.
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
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) common: CommonState<FirstPersonTuning>,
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
}

rig!(FirstPersonLook(FirstPersonTuning), messages: [LookMessage]);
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
            capture_mode: tuned!(self).input.capture_mode(),
            seed: *self.seed,
            target: *self.body,
            camera: *self.camera,
            ignored: &self.ignored,
            eye_bounds: *self.eye_bounds,
            lens: tuned!(self).lens.to_override(),
            render: RenderValues::of(&tuned!(self).render),
            ..RigInfo::new(RigKind::FirstPerson)
        }
    }

    fn evaluate(&mut self, input: &RigInput, tick: &mut TickContext) -> Option<RigOutput> {
        let TickContext { node, time, .. } = *tick;
        let body = input.target;
        let tuning = tuned!(self);
        let State { look, rig_state, mount, enemy_ignore_set } = &mut self.state;
        let assist = candidates::aim_assist(
            &tuning.assist,
            tick,
            rig_state,
            look.up_frame,
            enemy_ignore_set,
        );
        let graph = &mut *tick.graph;

        // Up is the body's, so that a player can stand on a wall or a planet.
        if let Some(Pose { rotation, .. }) = pose::drawn(graph, body) {
            look.up.follow(body);
            look.up_frame = look.align_up(look.up_frame, rotation);
        }
        look.start_from(|| pose::drawn(graph, input.authored).map(|head| head.rotation));
        let eye = find_eye(graph, input, look.up_frame * Vec3::y());
        let sights = rig_state.sights.advance(time.dt);
        let modifiers = LookModifiers {
            sensitivity: sights.sensitivity,
            aimed: sights.weight,
            assist: assist.unwrap_or_default(),
        };
        look.read_input(
            &tuning.input,
            &input.player_input,
            rig_state.is_live,
            modifiers,
            time.real_dt,
        );

        let base = link_or(body, || hierarchy::parent(graph, node));
        if let (Some(eye), Some(base_pose)) = (eye, pose::drawn(graph, base)) {
            let rider = Rider { body: base, head: eye, reach: FLOOR_WITHIN };
            mount.advance(&tuning.heading, rider, &rig_state.ignore_set.probe(graph), look);
            let front = look.angles_of(base_pose.rotation).x;
            look.recentre_towards(Vec2::new(front, 0.0), time.real_dt);
        }
        let head = &tuning.rotation;
        let shown = look.advance((head.min_pitch(), head.max_pitch()), head.half_life(), time);
        if *head.turn_body && rig_state.is_live && *tuning.heading.turn_with != TurnWith::Body {
            let heading = look.up_frame * angles::yaw_rotation(shown.x);
            look.up.carrier = Some(heading);
            pose::write_world_rotation(graph, body, heading);
        }

        // Turning the body has moved an eye that is off its axis.
        let position = find_eye(graph, input, look.up_frame * Vec3::y())?;
        let head_pose = Pose { position, rotation: look.rotation() };
        let camera = CameraState {
            fov_factor: sights.fov_factor,
            is_cut: look.damping.has_snapped,
            ..CameraState::at(head_pose.then(input.camera_offset))
        };
        Some(RigOutput { camera, node: NodeMotion::Turn(head_pose.rotation) })
    }

    fn look(&self) -> Option<&Look> {
        Some(&self.state.look)
    }

    fn look_mut(&mut self) -> Option<&mut Look> {
        Some(&mut self.state.look)
    }

    fn skip_damping(&mut self) {
        self.snap();
    }
}

/// The eye is at the script's node, if that carries the camera or was put somewhere on the body. Else
/// it is at the camera, if the body carries that, or in the body's head.
fn find_eye(graph: &Graph, input: &RigInput, up: Vec3) -> Option<Vec3> {
    let Viewer { node, camera, moves_node, carries_camera, .. } = input.viewer;
    let body = input.target;
    let is_placed_on_body = hierarchy::is_within(graph, node, body)
        && pose::local(graph, node).position != Vec3::zeros();
    if carries_camera || moves_node && (camera.is_none() || is_placed_on_body) {
        return Some(pose::drawn(graph, node)?.position);
    }
    if hierarchy::is_within(graph, camera, body) || hierarchy::node(graph, body).is_none() {
        return Some(pose::drawn(graph, link_or(camera, || node))?.position);
    }
    Some(OrbitTarget::find(graph, body, &PivotSettings::default(), up)?.pivot)
}

impl CameraScript for FirstPersonLook {
    fn on_message(&mut self, message: &dyn ScriptMessagePayload, _: &mut ScriptMessageContext) {
        if let Some(message) = message.downcast_ref::<LookMessage>() {
            message.apply_to(self);
        }
    }

    fn on_disabled(&mut self) {
        self.state.look.on_disabled();
    }

    fn discard_input(&mut self) {
        self.state.look.discard_input();
    }
}

settings! {
    /// The head's pitch limits and look damping.
    HeadSettings {
        /// How far up the view can look, in degrees. Up is negative.
        min_pitch: f32 = -85.0, [-90.0, 90.0, 1.0, "°"];
        /// How far down the view can look, in degrees.
        max_pitch: f32 = 85.0, [-90.0, 90.0, 1.0, "°"];
        /// Look damping: the half-life of a turn, in seconds. At 0 the view follows the mouse
        /// exactly.
        half_life: f32 = 0.0, [0.0, 10.0, 0.005, "s"];
        /// Turns the player's body to the view's yaw.
        turn_body: bool = false;
    }
}

tuning_groups! {
    /// All the settings of a [`FirstPersonLook`](crate::FirstPersonLook).
    FirstPersonTuning {
        /// How mouse and stick turn the view.
        input: InputSettings,
        /// The head's pitch limits and look damping.
        rotation: HeadSettings,
        /// The rig's own field of view or orthographic size.
        lens: LensSettings,
        /// The rig's own exposure, and near and far planes.
        render: RenderSettings,
        /// Turning with a vehicle, and yaw limits for cockpits and turrets.
        heading: HeadingSettings,
        /// Aim assist for a gamepad's stick.
        assist: AssistSettings,
        /// The blend that a director uses when it switches to this rig.
        blend: BlendSettings,
    }
}
