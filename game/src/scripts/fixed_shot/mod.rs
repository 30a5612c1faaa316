//! A camera position that the level designer chose.

mod compose;
mod gaze;
mod ride;
mod tick;
mod watch;

use self::{gaze::Gaze, ride::Ride, watch::Watch};
use crate::files::preset::PresetResource;
use crate::motion::picture::Frustum;
use crate::rig::{part::Presence, roles::Rig, script::script, shot::Shot, slot::Slot};
use crate::seam::NodeHandle;
use crate::settings::{fixed_shot::FixedShotTuning, framing::FramedTarget, prelude::*};
use fyrox::core::pool::Handle;
use fyrox::scene::node::Node;

/// A view from where its node stands or from a rail, which may watch targets. A
/// [`CameraDirector`](crate::CameraDirector) or a [`CameraSequence`](crate::CameraSequence) blends
/// to it.
///
/// ```
/// # use fyrox::core::pool::Handle;
/// # use fyrox::scene::{base::BaseBuilder, graph::Graph, node::Node, pivot::PivotBuilder};
/// # use fyrox_camera_rig::FixedShot;
/// # fn watch_room(graph: &mut Graph, player: Handle<Node>, sensor: Handle<Node>) {
/// let mut shot = FixedShot::default();
/// *shot.target = player;
/// *shot.zone = sensor;
/// PivotBuilder::new(BaseBuilder::new().with_script(shot)).build(graph);
/// # }
/// ```
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "ca3e7a00-0006-4c6e-9d1b-5f0a1c2e3a06")]
#[visit(optional)]
pub struct FixedShot {
    /// The node to watch. Left empty, the shot looks the way that its node is turned.
    pub target: InheritableVariable<Handle<Node>>,
    /// More nodes to keep in the picture.
    pub others: InheritableVariable<Vec<FramedTarget>>,
    /// A camera rail to ride. Left empty, the shot stays where its node is.
    pub rail: InheritableVariable<Handle<Node>>,
    /// Where on the rail it is, or starts: from 0 to 1 of the length. An animation can key it.
    #[reflect(min_value = -100.0, max_value = 100.0, step = 0.01)]
    pub rail_position: InheritableVariable<f32>,
    /// A sensor collider, or its body. The shot is live while the player is in it.
    pub zone: InheritableVariable<Handle<Node>>,
    /// Only for a shot with no director. Left empty, it is the nearest camera below.
    pub camera: InheritableVariable<Handle<Node>>,
    /// A director shows the rig with the highest priority. A shot with a zone competes only with other zones.
    #[reflect(min_value = -1000.0, max_value = 1000.0, step = 1.0)]
    pub priority: InheritableVariable<i32>,
    /// A preset to use in place of the tuning below.
    pub preset: InheritableVariable<Option<PresetResource>>,
    /// All the settings, unless there is a preset.
    pub tuning: FixedShotTuning,
    #[reflect(hidden)]
    state: State,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
struct State {
    shot: Shot,
    watch: Watch,
    ride: Ride,
    #[visit(skip)]
    gaze: Gaze,
    /// A sequence's seconds on this shot, as of the last tick.
    #[visit(skip)]
    cue: f32,
    /// For the gizmo.
    #[visit(skip)]
    frustum: Option<Frustum>,
    /// In split screen, the other players' bodies, each with a watch of its own.
    #[visit(skip)]
    others: Vec<(NodeHandle, Watch, Gaze)>,
    #[visit(skip)]
    slot: Slot<FixedShotTuning>,
    #[visit(skip)]
    presence: Presence,
}

script!(FixedShot(FixedShotTuning): Rig);

impl FixedShot {
    /// Metres from the start of its rail, as last drawn.
    pub fn along_rail(&self) -> f32 {
        self.state.ride.along
    }
}
