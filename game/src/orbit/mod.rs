//! The third-person camera. `tick` reads the scene, `steering` turns the view and zooms, and `solver`
//! follows the target and runs the `arm`. The scene's scheduler calls it through `view::pipeline`.

pub(crate) mod arm;
pub(crate) mod crosshair;
pub(crate) mod effects;
pub(crate) mod follow;
pub(crate) mod lock_on;
pub(crate) mod model_viewer;
pub(crate) mod recentre;
pub(crate) mod settings;
pub(crate) mod solver;
pub(crate) mod steering;
pub(crate) mod target;
pub(crate) mod tick;
pub(crate) mod zoom;

use self::lock_on::{pick::LockRequest, LockOn};
use self::{effects::CloseUp, model_viewer::FreePivot, settings::OrbitTuning};
use self::{solver::OrbitSolver, zoom::OrbitZoom};
use crate::prelude::*;
use crate::view::look::{calls::steerable, calls::LookMessage};
use fyrox::core::algebra::UnitQuaternion;

/// A third-person camera on a spring arm. It orbits a target, and keeps the camera out of walls.
/// Put it on the player's body, on the camera, or anywhere else. It starts by looking the way that
/// its node or its camera is turned.
///
/// The camera eases in before an obstacle arrives, and slides along walls and roofs to keep its
/// distance. It gathers speed and brakes, up to `collision.max_speed`, or half as much again while
/// the player is out of sight. In a lift it rides along, and a door pushes it aside. It glides when
/// the target's collider is resized. After a teleport it is inside the new room in the same tick.
/// If the target is removed, it stays where it is. With an orthographic camera it has no collision,
/// and the zoom changes the view's size.
///
/// **What never blocks it,** nor a shake, a blend, lock-on, a gun or `aim_point`:
///
/// - The player's rigid body and all below it, and the limbs of its `Ragdoll`.
/// - A body that isn't static and that the player hangs under or is joined to, such as a vehicle.
///   If they stand on its floor, as in a lift, it is a room and still blocks.
/// - A gun whose `rig` link names the rig, the `ignored` list, sensors, and a collider whose group
///   filter is empty.
/// - A collider outside `collision.blocking_groups`, except that `aim_point` hits it.
///
/// **What dissolves instead** is told by its rigid body, against the player's standing height, or
/// else 1.8 m. Its meshes must be below that body, so a limp ragdoll is passed without dissolving.
/// `BlockCamera` or `PassCamera` in the tag of the body or its collider overrules these:
///
/// - A character: it is dynamic or kinematic, and has a capsule, or stands upright with its X and Z
///   rotations locked and isn't flat. It is at most twice as tall as the player, and no wider than
///   they are tall.
/// - A loose thing: it is dynamic, and no longer than 0.6 of the player's height.
///
/// **While aiming,** it tucks its shoulder in early for a doorway, and turns by up to
/// `aim.max_correction` to hold the crosshair on its point. `yaw()`, `pitch()` and `flat_forward()`
/// leave that turn out. A point within two arm's lengths isn't held, and nor is any with
/// `rotation.facing` at `AtPivot`.
///
/// **Where the arm falls short:**
///
/// - It cuts in when the player stays hidden for the grace time, when a flick drags the eye far
///   along a wall, and at the rim of a shaft. A fall at 50 m/s past beams often pops, and on rare
///   ticks loses the head.
/// - With `collision.slide` at 0 it cuts more, and with the `Ray` probe the near plane may clip. A
///   near plane that is wider than the player may not fit in a gap.
/// - It looks ahead as if the level held still. Of the bodies that scripts move nearby, eight are
///   seen where they will be drawn, and any more a tick late.
/// - A target that sways by over 1.25 of the probe's radius counts as walking.
/// - A triangle mesh has no inside, so a pivot that is deep in one isn't pushed out.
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
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "ca3e7a00-0001-4c6e-9d1b-5f0a1c2e3a01")]
#[visit(optional)]
pub struct OrbitCamera {
    /// The node to follow. Left empty, it is the nearest rigid body above, or else below.
    pub target: InheritableVariable<Handle<Node>>,
    /// A preset file, whose settings replace the Tuning below.
    pub preset: InheritableVariable<Option<PresetResource>>,
    /// The script's own settings. They are not used while it has a preset.
    pub tuning: OrbitTuning,
    /// The camera to drive. Left empty, it is the nearest below this node, or else the game's own.
    pub camera: InheritableVariable<Handle<Node>>,
    /// The node whose +Y is up, for planets and wall-walking. Left empty, up is the world's +Y.
    pub up: InheritableVariable<Handle<Node>>,
    /// The colliders at and below these nodes count as the player's own: they never block the
    /// camera, the gun or the aim.
    pub ignored: InheritableVariable<Vec<Handle<Node>>>,
    /// More nodes that dissolve with the player as the camera comes close, such as a model that is not
    /// below their body.
    pub hidden_when_close: InheritableVariable<Vec<Handle<Node>>>,
    /// For a model viewer: the camera centres on this node's meshes and zooms to hold them. It then
    /// needs no target.
    pub model: InheritableVariable<Handle<Node>>,
    /// A FirstPersonLook that takes the view when the player zooms in past the closest, until they
    /// zoom out. A director must show both.
    pub first_person: InheritableVariable<Handle<Node>>,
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
    /// Draws the arm, its collision probe and what that hit, in the running game.
    pub debug_lines: InheritableVariable<bool>,
    #[reflect(hidden)]
    pub(crate) state: State,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) common: CommonState<OrbitTuning>,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct State {
    look: Look,
    #[visit(rename = "Shot")]
    pub(crate) rig_state: RigState,
    zoom: OrbitZoom,
    close_up: CloseUp,
    is_swapped: bool,
    is_aiming: bool,
    lock: LockOn,
    pivot: FreePivot,
    /// The model that it has been fitted to.
    fitted: NodeHandle,
    /// Notches that the player has zoomed by, towards a hand-over.
    #[visit(skip)]
    past_limit: f32,
    /// Scratch space for the line-of-sight tests of lock-on and aim assist.
    #[visit(skip)]
    enemy_ignore_set: IgnoreSet,
    #[visit(skip)]
    teleport: Option<Pose>,
    #[visit(skip)]
    pub(crate) solver: OrbitSolver,
}

/// A message for an [`OrbitCamera`], which also takes a [`LookMessage`](crate::LookMessage). Each
/// variant does what the method of that name does.
#[derive(Clone, Debug, ScriptMessagePayload)]
#[non_exhaustive]
pub enum OrbitMessage {
    /// Follows this node.
    SetTarget(Handle<Node>),
    /// Zooms by notches of the wheel. Positive is closer.
    Zoom(f32),
    /// Starts from this position and rotation in world space, and eases to the orbit.
    Teleport(Vector3<f32>, UnitQuaternion<f32>),
    /// Blends to the aiming view if true, or back.
    SetAiming(bool),
    /// Moves the camera to the other shoulder.
    SwapShoulder,
    /// Locks on to this node.
    LockOn(Handle<Node>),
    /// Releases the lock.
    ReleaseLock,
    /// Zooms to this distance, in metres.
    SetZoomDistance(f32),
    /// Uses the shoulder opposite to the tuned one if true.
    SetShoulderSwapped(bool),
    /// Locks on to the enemy nearest the centre of the screen.
    LockOnBest,
    /// Moves the lock to the next enemy in this direction on the screen: right and up.
    SwitchLock(f32, f32),
    /// Centres on this node's meshes, and zooms to hold them.
    Fit(Handle<Node>),
}

rig!(OrbitCamera(OrbitTuning), messages: [LookMessage, OrbitMessage]);
steerable!(OrbitCamera);

impl OrbitCamera {
    /// An orbit with the default tuning, which follows `target`.
    pub fn following(target: Handle<Node>) -> Self {
        Self { target: target.into(), ..Self::default() }
    }

    /// Follows another node, and undoes any pan or fit. The camera glides there, or snaps if it is far.
    pub fn set_target(&mut self, target: Handle<Node>) {
        *self.target = target;
        if target.is_some() {
            self.state.leave_model();
            self.state.fitted = *self.model;
        }
    }

    /// Centres on a node's meshes, and zooms to hold them from every side. The zoom's limits and the
    /// near and far planes are scaled to match, so any size will do. It needs no target.
    pub fn fit(&mut self, node: Handle<Node>) {
        *self.model = node;
        self.state.fitted = Handle::NONE;
    }

    /// Zooms by notches of the wheel. Positive is closer.
    pub fn zoom(&mut self, steps: f32) {
        self.state.zoom.add(steps);
    }

    /// Zooms to a distance in metres, within the tuned limits, as smoothly as the wheel does.
    pub fn set_zoom_distance(&mut self, metres: f32) {
        self.state.zoom.set(metres);
    }

    /// The distance that is being zoomed to, in metres, before aiming and collision shorten it.
    pub fn zoom_distance(&self) -> f32 {
        self.state.zoom.goal(&tuned!(self).zoom) * self.state.zoom.scale()
    }

    /// Skips all damping once, so that the camera is at its resting pose in the next tick.
    pub fn snap(&mut self) {
        self.state.teleport = None;
        self.state.look.snap();
        self.state.solver.snap();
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

    /// Locks on to a node: keeps it on the screen with the player, until it is gone, too far or
    /// occluded for too long.
    pub fn lock_on(&mut self, node: Handle<Node>) {
        self.state.lock.set(node);
    }

    /// Locks on to the visible [`LockTarget`](crate::LockTarget) that is nearest the middle of the
    /// view, in this tick. If there is none, nothing changes.
    pub fn lock_on_best(&mut self) {
        self.state.lock.request = Some(LockRequest::Best);
    }

    /// Moves the lock to the next [`LockTarget`](crate::LockTarget) in that direction on the
    /// screen, if there is one.
    pub fn switch_lock(&mut self, right: f32, up: f32) {
        self.state.lock.request =
            Some(LockRequest::Next(Vec2::new(right, up).map(|axis| finite(axis, 1e6))));
    }

    /// The aim point of what is locked on to, in world space and as last drawn: to shoot at, or to mark.
    pub fn lock_point(&self) -> Option<Vector3<f32>> {
        self.state.lock.point
    }

    /// Releases the lock, and leaves the view where it is.
    pub fn release_lock(&mut self) {
        self.lock_on(Handle::NONE);
    }

    /// The node that is locked on to.
    pub fn locked_on(&self) -> Option<Handle<Node>> {
        Some(self.state.lock.node).filter(|node| node.is_some())
    }

    /// Metres from the shoulder to the camera, as last drawn.
    pub fn arm_length(&self) -> f32 {
        self.state.solver.solved_arm.map_or(0.0, |arm| arm.length)
    }

    /// How much the character fills the view, from 0 to 1, for games that fade it.
    pub fn closeness(&self) -> f32 {
        self.state.close_up.closeness
    }
}
