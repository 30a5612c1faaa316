//! The third-person camera: input → angles and zoom → follow → arm → pose.

mod arm;
mod close_up;
mod follow;
mod glide;
mod lock_on;
mod pipeline;
mod recentre;
mod sketch;
mod speed_fov;
mod steering;
pub(crate) mod subject;
mod tick;
mod up;
mod zoom;

use self::lock_on::{LockOn, Order};
use self::{close_up::CloseUp, pipeline::Pipeline, zoom::Zoom};
use crate::files::preset::PresetResource;
use crate::motion::{finite, Pose, Vec2};
use crate::rig::look::{calls::look_calls, Look};
use crate::rig::roles::{Rig, Steered};
use crate::rig::{own::Own, part::Presence, script::script, shot::Shot, slot::Slot};
use crate::settings::{orbit::OrbitTuning, prelude::*};
use fyrox::core::algebra::{UnitQuaternion, Vector3};
use fyrox::core::pool::Handle;
use fyrox::scene::node::Node;
use fyrox::script::ScriptMessagePayload;

/// Orbits a target, and keeps the camera below it out of walls.
///
/// ```
/// # use fyrox::core::pool::Handle;
/// # use fyrox::scene::{base::BaseBuilder, camera::CameraBuilder, graph::Graph, node::Node};
/// # use fyrox_camera_rig::OrbitCamera;
/// # fn add_camera(graph: &mut Graph, player: Handle<Node>) {
/// let mut orbit = OrbitCamera::following(player);
/// *orbit.tuning.zoom.distance = 4.0;
/// orbit.set_angles(0.0, 15.0);
/// CameraBuilder::new(BaseBuilder::new().with_script(orbit)).build(graph);
/// # }
/// ```
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "ca3e7a00-0001-4c6e-9d1b-5f0a1c2e3a01")]
#[visit(optional)]
pub struct OrbitCamera {
    /// The node to follow. Left empty, it is the nearest rigid body above.
    pub target: InheritableVariable<Handle<Node>>,
    /// An orbit preset to use in place of the tuning below.
    pub preset: InheritableVariable<Option<PresetResource>>,
    /// All the settings, unless there is a preset.
    pub tuning: OrbitTuning,
    /// Left empty, it is the nearest camera below.
    pub camera: InheritableVariable<Handle<Node>>,
    /// The node whose +Y is up, for planets and wall-walking. Left empty, up is the world's +Y.
    pub up: InheritableVariable<Handle<Node>>,
    /// The colliders at and below these nodes never block the camera, the gun or the aim.
    pub ignored: InheritableVariable<Vec<Handle<Node>>>,
    /// These nodes are hidden while the camera is so close that they would fill the view.
    pub hidden_when_close: InheritableVariable<Vec<Handle<Node>>>,
    /// A director shows the rig with the highest priority.
    #[reflect(min_value = -1000.0, max_value = 1000.0, step = 1.0)]
    pub priority: InheritableVariable<i32>,
    /// For split screen: the first player is 0. Each has their own preferences, and the mouse is the first's.
    #[reflect(min_value = 0.0, max_value = 15.0, step = 1.0)]
    pub player: InheritableVariable<u32>,
    /// The same seed gives the same recoil spread.
    #[reflect(min_value = 0.0, max_value = 4294967295.0, step = 1.0)]
    pub seed: InheritableVariable<u32>,
    /// Draws the arm, the probe and what it hit, in the running game.
    pub debug_lines: InheritableVariable<bool>,
    #[reflect(hidden)]
    state: State,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
struct State {
    look: Look,
    shot: Shot,
    zoom: Zoom,
    close_up: CloseUp,
    is_swapped: bool,
    is_aiming: bool,
    lock: LockOn,
    #[visit(skip)]
    announced_lock: Handle<Node>,
    /// The player's own and the locked target's, which don't hide it.
    #[visit(skip)]
    fighters: Own,
    #[visit(skip)]
    teleport: Option<Pose>,
    #[visit(skip)]
    pipeline: Pipeline,
    #[visit(skip)]
    slot: Slot<OrbitTuning>,
    #[visit(skip)]
    presence: Presence,
}

/// A message for an [`OrbitCamera`], which also takes a [`LookMessage`](crate::LookMessage). Each
/// variant does what the method of that name does.
#[derive(Clone, Debug, ScriptMessagePayload)]
#[non_exhaustive]
pub enum OrbitMessage {
    /// The node to follow.
    SetTarget(Handle<Node>),
    /// Notches. Positive is closer.
    Zoom(f32),
    /// A pose in world space.
    Teleport(Vector3<f32>, UnitQuaternion<f32>),
    /// Whether to use the closer view.
    SetAiming(bool),
    /// To the other side.
    SwapShoulder,
    /// The node to keep in the frame.
    LockOn(Handle<Node>),
    /// Gives the view back to the player.
    ReleaseLock,
    /// Metres.
    SetZoomDistance(f32),
    /// Whether the arm is on the side opposite to the tuned one.
    SetShoulderSwapped(bool),
    /// On the enemy nearest the middle of the view.
    LockOnBest,
    /// A way on the screen: right and up.
    SwitchLock(f32, f32),
}

/// A global message that an [`OrbitCamera`] sends when its lock is made, moved or let go.
#[derive(Clone, Copy, Debug, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub struct LockChanged {
    /// The orbit's node.
    pub rig: Handle<Node>,
    /// The node that was locked on to, if any.
    pub from: Handle<Node>,
    /// The node that is locked on to now, if any.
    pub to: Handle<Node>,
}

look_calls!(OrbitCamera);
script!(OrbitCamera(OrbitTuning): Rig, Steered);

impl OrbitCamera {
    /// The default tuning, on a target.
    pub fn following(target: Handle<Node>) -> Self {
        Self { target: target.into(), ..Self::default() }
    }

    /// Follows another node. The camera glides there, or snaps if it is far.
    pub fn set_target(&mut self, target: Handle<Node>) {
        *self.target = target;
    }

    /// Zooms by notches of the wheel. Positive is closer.
    pub fn zoom(&mut self, steps: f32) {
        self.state.zoom.add(steps);
    }

    /// Zooms to a distance in metres, within the tuned limits, as smoothly as the wheel does.
    pub fn set_zoom_distance(&mut self, metres: f32) {
        self.state.zoom.set(metres);
    }

    /// The distance that is being zoomed to, in metres, whatever aiming and walls leave of it.
    pub fn zoom_distance(&self) -> f32 {
        self.state.slot.read(&self.preset, &self.tuning, |it| self.state.zoom.goal(&it.zoom))
    }

    /// Skips all smoothing once: the next pose is the settled one.
    pub fn snap(&mut self) {
        self.state.teleport = None;
        self.state.look.snap();
        self.state.pipeline.snap();
    }

    /// Starts from a pose in world space, takes its angles, and eases from there to the orbit.
    pub fn teleport(&mut self, position: Vector3<f32>, rotation: UnitQuaternion<f32>) {
        let pose = Pose { position, rotation };
        if pose.is_usable() {
            self.snap();
            self.state.look.face(rotation);
            self.state.teleport = Some(pose);
        }
    }

    /// Blends to the closer view for aiming, or back.
    pub fn set_aiming(&mut self, aiming: bool) {
        self.state.is_aiming = aiming;
    }

    /// Whether the closer view for aiming is asked for.
    pub fn is_aiming(&self) -> bool {
        self.state.is_aiming
    }

    /// Moves the arm smoothly to the other shoulder.
    pub fn swap_shoulder(&mut self) {
        self.state.is_swapped = !self.state.is_swapped;
    }

    /// Moves the arm smoothly to the side opposite to the tuned one, or back.
    pub fn set_shoulder_swapped(&mut self, swapped: bool) {
        self.state.is_swapped = swapped;
    }

    /// Whether the arm is on the side opposite to the tuned one, or on its way there.
    pub fn is_shoulder_swapped(&self) -> bool {
        self.state.is_swapped
    }

    /// Keeps a second node in the frame, until it is gone, too far or hidden for too long.
    pub fn lock_on(&mut self, node: Handle<Node>) {
        self.state.lock.set(node);
    }

    /// Locks on to the visible [`LockTarget`](crate::LockTarget) that is nearest the middle of the
    /// view, in this tick. If there is none, nothing changes.
    pub fn lock_on_best(&mut self) {
        self.state.lock.order = Some(Order::Best);
    }

    /// Moves the lock to the next [`LockTarget`](crate::LockTarget) that way on the screen, if
    /// there is one.
    pub fn switch_lock(&mut self, right: f32, up: f32) {
        self.state.lock.order = Some(Order::Next(Vec2::new(right, up).map(|way| finite(way, 1e6))));
    }

    /// The aim point of what is locked on to, in world space and as last drawn: to shoot at, or to mark.
    pub fn lock_point(&self) -> Option<Vector3<f32>> {
        self.state.lock.point
    }

    /// Gives the view back to the player, where it is.
    pub fn release_lock(&mut self) {
        self.lock_on(Handle::NONE);
    }

    /// The node that is locked on to.
    pub fn locked_on(&self) -> Option<Handle<Node>> {
        Some(self.state.lock.node).filter(|node| node.is_some())
    }

    /// Metres from the shoulder to the camera, as last drawn.
    pub fn arm_length(&self) -> f32 {
        self.state.pipeline.placed.map_or(0.0, |placed| placed.length)
    }

    /// How much the character fills the view, from 0 to 1, for games that fade it.
    pub fn closeness(&self) -> f32 {
        self.state.close_up.closeness
    }
}
