//! The third-person camera: input → angles and zoom → follow → arm → pose.

pub(crate) mod arm;
mod close_up;
mod follow;
mod glide;
mod lock_on;
mod pipeline;
mod recentre;
pub(crate) mod sketch;
mod speed_fov;
pub(crate) mod subject;
mod tick;
pub(crate) mod tuning;
mod up;
mod zoom;

use self::tuning::{OrbitTuning, ProbeShape};
use self::{close_up::CloseUp, lock_on::LockOn, pipeline::Pipeline, zoom::Zoom};
use super::look::{calls::look_calls, Look};
use super::part::{script, Ticker};
use super::preset::slot::Slot;
use super::rig::Shot;
use crate::motion::Pose;
use crate::seam::hierarchy::{self, link_or};
use crate::seam::{probe::Probe, NodeHandle};
use crate::settings::prelude::*;
use crate::PresetResource;
use fyrox::core::algebra::{UnitQuaternion, Vector3};
use fyrox::core::pool::Handle;
use fyrox::scene::{graph::Graph, node::Node};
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
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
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
    /// The colliders at and below these nodes never block the camera.
    pub ignored: InheritableVariable<Vec<Handle<Node>>>,
    /// These nodes are hidden while the camera is so close that they would fill the view.
    pub hidden_when_close: InheritableVariable<Vec<Handle<Node>>>,
    /// A director shows the rig with the highest priority.
    #[reflect(min_value = -1000.0, max_value = 1000.0, step = 1.0)]
    pub priority: InheritableVariable<i32>,
    /// The same seed gives the same recoil spread.
    #[reflect(min_value = 0.0, max_value = 4294967295.0, step = 1.0)]
    pub seed: InheritableVariable<u32>,
    /// Draws the arm, the probe and what it hit, in the running game.
    pub debug_lines: InheritableVariable<bool>,
    #[reflect(hidden)]
    pub(crate) state: State,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct State {
    pub look: Look,
    pub shot: Shot,
    zoom: Zoom,
    close_up: CloseUp,
    is_swapped: bool,
    #[visit(skip)]
    is_aiming: bool,
    #[visit(skip)]
    lock: LockOn,
    #[visit(skip)]
    teleport: Option<Pose>,
    #[visit(skip)]
    pipeline: Pipeline,
    #[visit(skip)]
    lines: crate::seam::lines::OwnLines,
    #[visit(skip)]
    slot: Slot<OrbitTuning>,
    #[visit(skip)]
    ticker: Ticker,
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
}

look_calls!(OrbitCamera);
script!(OrbitCamera);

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

    /// Moves the arm smoothly to the other shoulder.
    pub fn swap_shoulder(&mut self) {
        self.state.is_swapped = !self.state.is_swapped;
    }

    /// Keeps a second node in the frame, until it is gone, too far or hidden for too long.
    pub fn lock_on(&mut self, node: Handle<Node>) {
        if node != self.state.lock.node {
            self.state.lock = LockOn::new(node);
        }
    }

    /// Gives the view back to the player, where it is.
    pub fn release_lock(&mut self) {
        self.state.lock = LockOn::default();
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

    /// The angles jumped, so the last eye says nothing about the next.
    pub(crate) fn resettle_arm(&mut self) {
        self.state.pipeline.arm = Default::default();
    }

    pub(crate) fn followed(&self, graph: &Graph, node: NodeHandle) -> NodeHandle {
        link_or(*self.target, || hierarchy::body_above(graph, node))
    }

    pub(crate) fn probe<'a>(&'a self, graph: &'a Graph, node: NodeHandle) -> Probe<'a> {
        probe(
            graph,
            self.state.slot.or(&self.tuning),
            &self.ignored,
            self.followed(graph, node),
            node,
        )
    }
}

fn probe<'a>(
    graph: &'a Graph,
    tuning: &OrbitTuning,
    ignored: &'a [NodeHandle],
    target: NodeHandle,
    node: NodeHandle,
) -> Probe<'a> {
    Probe {
        graph,
        own: [hierarchy::whole_of(graph, target), node],
        ignored,
        groups: tuning.collision.blocking_groups.0,
        rays_only: *tuning.collision.probe == ProbeShape::Ray,
    }
}
