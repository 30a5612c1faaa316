//! The camera for top-down, isometric, side-on and 2D games: targets → zoom → follow → hard edge →
//! bounds → pixels.

mod bounds;
mod follow;
mod heading;
mod landings;
mod lead;
mod pipeline;
mod tick;
mod zoom;

use self::{heading::Heading, pipeline::Pipeline, zoom::Zoom};
use crate::files::preset::PresetResource;
use crate::motion::{finite, Vec2};
use crate::rig::{part::Presence, roles::Rig, script::script, shot::Shot, slot::Slot};
use crate::settings::framing::{FramedTarget, FramingTuning};
use crate::settings::prelude::*;
use fyrox::core::{algebra::Vector3, pool::Handle};
use fyrox::scene::node::Node;
use fyrox::script::ScriptMessagePayload;

/// Looks the way that its node is turned, and moves to keep its subject at a place in the picture.
/// The camera below it may be perspective or orthographic.
///
/// ```
/// # use fyrox::core::pool::Handle;
/// # use fyrox::scene::{base::BaseBuilder, camera::CameraBuilder, graph::Graph, node::Node};
/// # use fyrox_camera_rig::FramingCamera;
/// # fn add_camera(graph: &mut Graph, player: Handle<Node>, level: Handle<Node>) {
/// let mut framing = FramingCamera::following(player);
/// framing.set_bounds(level);
/// CameraBuilder::new(BaseBuilder::new().with_script(framing)).build(graph);
/// # }
/// ```
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "ca3e7a00-000f-4c6e-9d1b-5f0a1c2e3a0f")]
#[visit(optional)]
pub struct FramingCamera {
    /// The node to follow. Left empty, it is the nearest rigid body above.
    pub target: InheritableVariable<Handle<Node>>,
    /// More nodes to keep in the picture.
    pub others: InheritableVariable<Vec<FramedTarget>>,
    /// Scaled pivots, colliders, meshes or tile maps. The picture stays inside the one that the subject is in.
    pub bounds: InheritableVariable<Vec<Handle<Node>>>,
    /// Under a director: a sensor collider, or its body. The rig is live while the player is in it.
    pub zone: InheritableVariable<Handle<Node>>,
    /// Left empty, it is the nearest camera below.
    pub camera: InheritableVariable<Handle<Node>>,
    /// A director shows the rig with the highest priority. A rig with a zone competes only with other zones.
    #[reflect(min_value = -1000.0, max_value = 1000.0, step = 1.0)]
    pub priority: InheritableVariable<i32>,
    /// For split screen: the first player is 0, and has the mouse and the keys.
    #[reflect(min_value = 0.0, max_value = 15.0, step = 1.0)]
    pub player: InheritableVariable<u32>,
    /// A preset to use in place of the tuning below.
    pub preset: InheritableVariable<Option<PresetResource>>,
    /// All the settings, unless there is a preset.
    pub tuning: FramingTuning,
    #[reflect(hidden)]
    state: State,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
struct State {
    shot: Shot,
    heading: Heading,
    zoom: Zoom,
    pipeline: Pipeline,
    /// What a call has set, in place of the cursor.
    #[visit(skip)]
    lead: Option<Vec2>,
    /// Places in the picture: the cursor's, and the one that is leant towards.
    #[visit(skip)]
    cursor: Option<Vec2>,
    #[visit(skip)]
    pointer: Vec2,
    /// Steps that keys have asked for.
    #[visit(skip)]
    keyed: f32,
    #[visit(skip)]
    cursor_point: Option<Vector3<f32>>,
    #[visit(skip)]
    slot: Slot<FramingTuning>,
    #[visit(skip)]
    presence: Presence,
}

/// A message for a [`FramingCamera`]. Each variant does what the method of that name does.
#[derive(Clone, Debug, ScriptMessagePayload)]
#[non_exhaustive]
pub enum FramingMessage {
    /// The node to follow.
    SetTarget(Handle<Node>),
    /// A node, or none.
    SetBounds(Handle<Node>),
    /// Notches. Positive is closer.
    Zoom(f32),
    /// Steps. Positive is left.
    Rotate(f32),
    /// Right and up.
    SetLead(f32, f32),
    /// Skips all smoothing once.
    Snap,
}

script!(FramingCamera(FramingTuning): Rig);

impl FramingCamera {
    /// The default tuning, on a target. It looks the way that its node is turned.
    pub fn following(target: Handle<Node>) -> Self {
        Self { target: target.into(), ..Self::default() }
    }

    /// Follows another node. The camera glides there, or snaps if it is far.
    pub fn set_target(&mut self, target: Handle<Node>) {
        *self.target = target;
    }

    /// Glides into these bounds, and forgets the others. With `Handle::NONE` there are none.
    pub fn set_bounds(&mut self, bounds: Handle<Node>) {
        self.bounds.clear();
        self.bounds.extend(Some(bounds).filter(|it| it.is_some()));
    }

    /// Zooms by notches of the wheel. Positive is closer.
    pub fn zoom(&mut self, steps: f32) {
        self.state.zoom.notches += finite(steps, 1e3);
    }

    /// Turns about the vertical by a number of the tuned steps. Positive is left.
    pub fn rotate(&mut self, steps: f32) {
        self.state.heading.steps += finite(steps, 1e3);
    }

    /// Leans towards a place in the picture, from −1 to 1, as it would to the cursor: for a stick.
    /// It holds until it is set again. At (0, 0) the cursor counts again, once it has moved.
    pub fn set_lead(&mut self, right: f32, up: f32) {
        self.state.lead = Some(Vec2::new(right, up).map(|way| finite(way, 1.0)));
    }

    /// Skips all smoothing once: the next pose is the settled one.
    pub fn snap(&mut self) {
        self.state.pipeline.snap();
        self.state.heading.snap();
    }

    /// The way to walk up the picture: level, one metre long, in world space.
    pub fn flat_forward(&self) -> Vector3<f32> {
        self.state.heading.flat() * Vector3::z()
    }

    /// The way to walk to the picture's right: level, one metre long, in world space.
    pub fn flat_right(&self) -> Vector3<f32> {
        self.state.heading.flat() * -Vector3::x()
    }

    /// The point under the cursor, level with the subject or, from the side, at its depth: to aim
    /// at. There is none while the cursor is captured, or is above the horizon.
    pub fn cursor_point(&self) -> Option<Vector3<f32>> {
        self.state.cursor_point
    }
}
