//! The camera for top-down, isometric, side-on and 2D games: targets → zoom → follow → soft zone →
//! confiner → pixel snapping.

pub(crate) mod bounds;
pub(crate) mod controls;
pub(crate) mod focus;
pub(crate) mod follow;
pub(crate) mod ground;
pub(crate) mod heading;
pub(crate) mod lead;
pub(crate) mod outline;
pub(crate) mod pan;
pub(crate) mod rooms;
pub(crate) mod settings;
pub(crate) mod silhouette;
pub(crate) mod solver;
pub(crate) mod tick;
pub(crate) mod zoom;

use self::pan::{FramingPan, ShownView};
use self::{focus::Focus, follow::FramingSetup, heading::FramingHeading};
use self::{settings::FramingTuning, solver::FramingSolver, zoom::FramingZoom};
use crate::{prelude::*, view::settings::FramedTarget};

/// A follow camera for top-down, side-on and 2D games. It looks in the direction that its node
/// faces, or on the player's body, that its camera does. It moves to keep its subject, the centre
/// of the target's collider, at a position on the screen. Its camera may be perspective or
/// orthographic. With `pan`, it is a strategy camera, and needs no target.
///
/// **Groups.** The heaviest of its targets are held whole, as far as `zoom.furthest` and the bounds
/// allow, and a lighter one only pulls the view its way. One that joins or leaves fades in or out.
/// If the main target is removed, it goes on with the others.
///
/// **Bounds** hold the screen's edges at any aspect and zoom, and while it shakes. The edges are
/// measured where the subject is. With no window, the screen counts as 21:9. A node there stands
/// for:
///
/// - A scaled pivot: a box as large as its scale.
/// - A pivot of scale 1: the box round the meshes, sprites, tile maps and static colliders below
///   it. If its children are three or more empty pivots, the polygon through them.
/// - A collider or its body, a mesh or a tile map: the box round it.
///
/// By `Outline`, holes count as filled, so paint a tile map's background if its walls don't close.
/// At an inner corner the camera glides from one wall to the next, and shows a little of the
/// outside meanwhile. Bounds that are smaller than the view centre it, and it zooms out only until
/// it fills them. A group that is spread over several rooms gets the box round them all. A view
/// that nearly sees the horizon is moved a long way by its bounds.
///
/// **Collision** takes +Y to be up, and leaves an orthographic view alone. In `eye_bounds`, which
/// every rig has, a ball, a capsule or a cylinder counts as itself, and any other node as its box.
/// A wall wins over those.
///
/// **Panning.** The point that a drag or a pinch took hold of stays under it, on a hill too. Over a
/// hole, the view keeps its height. A tilted view keeps only its middle inside the bounds, so that
/// it can reach every corner. A pause, or a cursor that the game has freed, stops all panning.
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
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "ca3e7a00-000f-4c6e-9d1b-5f0a1c2e3a0f")]
#[visit(optional)]
pub struct FramingCamera {
    /// The node to follow. Left empty, it is the nearest rigid body above, or else below.
    pub target: InheritableVariable<Handle<Node>>,
    /// More targets to keep on the screen, as a group with the main one.
    pub others: InheritableVariable<Vec<FramedTarget>>,
    /// The confiner: scaled pivots, colliders, meshes or tile maps. The screen's edges stay inside
    /// the one that the subject is in.
    pub bounds: InheritableVariable<Vec<Handle<Node>>>,
    /// A trigger zone: a sensor collider, or its body. A director shows this rig while the player
    /// is in it.
    pub zone: InheritableVariable<Handle<Node>>,
    /// The camera to drive. Left empty, it is the nearest below this node, or else the game's own.
    pub camera: InheritableVariable<Handle<Node>>,
    /// The colliders at and below these nodes never block the camera, if its collision is on.
    pub ignored: InheritableVariable<Vec<Handle<Node>>>,
    /// The camera stays inside this node: a scaled pivot, or a sensor collider.
    pub eye_bounds: InheritableVariable<Handle<Node>>,
    /// A director shows the rig with the highest priority. A rig with a zone competes only with other zones.
    #[reflect(min_value = -1000.0, max_value = 1000.0, step = 1.0)]
    pub priority: InheritableVariable<i32>,
    /// For split screen: the first player is 0, and has the mouse and the keys.
    #[reflect(min_value = 0.0, max_value = 15.0, step = 1.0)]
    pub player: InheritableVariable<u32>,
    /// A preset file, whose settings replace the Tuning below.
    pub preset: InheritableVariable<Option<PresetResource>>,
    /// The script's own settings. They are not used while it has a preset.
    pub tuning: FramingTuning,
    #[reflect(hidden)]
    pub(crate) state: State,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) common: CommonState<FramingTuning>,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct State {
    #[visit(rename = "Shot")]
    pub(crate) rig_state: RigState,
    heading: FramingHeading,
    zoom: FramingZoom,
    #[visit(rename = "Pipeline")]
    pub(crate) solver: FramingSolver,
    pan: FramingPan,
    /// The target in the last tick. A new one ends a pan.
    #[visit(skip)]
    last_target: Option<NodeHandle>,
    /// Notches that wait for a view to zoom in, at the pan's screen position.
    #[visit(skip)]
    waiting_notches: f32,
    /// What a call has set, in place of the cursor.
    #[visit(skip)]
    lead: Option<Vec2>,
    /// Screen positions: the cursor's, and the one that the camera leans towards.
    #[visit(skip)]
    cursor: Option<Vec2>,
    #[visit(skip)]
    lean_point: Vec2,
}

/// A message for a [`FramingCamera`]. Each variant does what the method of that name does.
#[derive(Clone, Debug, ScriptMessagePayload)]
#[non_exhaustive]
pub enum FramingMessage {
    /// Follows this node.
    SetTarget(Handle<Node>),
    /// Confines the view to this node's bounds, or to none.
    SetBounds(Handle<Node>),
    /// Zooms by notches of the wheel. Positive is closer.
    Zoom(f32),
    /// Turns by this many steps. Positive is left.
    Rotate(f32),
    /// Leans towards a screen position: right and up, from −1 to 1.
    SetLead(f32, f32),
    /// Skips all damping once.
    Snap,
    /// Moves the view by metres: right and up.
    Pan(f32, f32),
    /// Zooms by notches, about a screen position: right and up, from −1 to 1.
    ZoomAt(f32, f32, f32),
    /// Zooms to this multiple of the tuned distance or size.
    SetZoomFactor(f32),
    /// Cuts to this point in world space.
    JumpTo(Vector3<f32>),
}

rig!(FramingCamera(FramingTuning), messages: [FramingMessage]);

impl FramingCamera {
    /// A framing camera with the default tuning, which follows `target`.
    pub fn following(target: Handle<Node>) -> Self {
        Self { target: target.into(), ..Self::default() }
    }

    /// Follows another node, until the next pan. The camera glides there, or snaps if it is far.
    pub fn set_target(&mut self, target: Handle<Node>) {
        *self.target = target;
        self.state.last_target = None;
        if target.is_some() {
            self.state.pan.reset(Focus::Targets);
        }
    }

    /// Whether a pan or a jump has taken the camera off its targets, or it has none.
    pub fn is_panned(&self) -> bool {
        self.state.pan.focus.point().is_some() || self.state.pan.is_asked_for
    }

    /// Moves the view at once, by metres along its level axes. The camera leaves its targets until
    /// the next `set_target`, and needs none.
    pub fn pan(&mut self, right: f32, up: f32) {
        let metres = Vec2::new(right, up).map(|axis| finite(axis, 1e6));
        self.state.pan.asked += metres;
        self.state.pan.is_asked_for |= metres != Vec2::zeros();
    }

    /// Cuts to a point in world space, as for a click on a minimap. It leaves its targets, as for `pan`.
    pub fn jump_to(&mut self, point: Vector3<f32>) {
        if is_usable(point) {
            self.state.pan.reset(Focus::Panned(point));
            self.state.last_target = None;
            self.state.solver.snap();
        }
    }

    /// The point in world space that the view is centred on, as last drawn.
    pub fn focus_point(&self) -> Option<Vector3<f32>> {
        self.state.solver.shown().map(|view| view.focus)
    }

    /// As `zoom`, but it holds what is at a screen position, from −1 to 1. For that it leaves any
    /// target, until that next moves.
    pub fn zoom_at(&mut self, steps: f32, right: f32, up: f32) {
        self.state.waiting_notches += finite(steps, 1e3);
        self.state.pan.zoom_position = Some(Vec2::new(right, up).map(|axis| finite(axis, 1.0)));
    }

    /// The zoom that is being eased to, as a multiple of the tuned distance or size.
    pub fn zoom_factor(&self) -> f32 {
        let mut zoom = self.state.zoom;
        zoom.notches += self.state.waiting_notches;
        zoom.goal(&tuned!(self).zoom)
    }

    /// Zooms to a multiple of the tuned distance or size, within the tuned limits, as smoothly as the
    /// wheel does.
    pub fn set_zoom_factor(&mut self, factor: f32) {
        self.state.zoom.set(factor);
        self.state.waiting_notches = 0.0;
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

    /// Leans towards a screen position, from −1 to 1, as it would towards the cursor. Use it for a
    /// stick. It applies until it is set again. After (0, 0), the cursor takes over once it moves.
    pub fn set_lead(&mut self, right: f32, up: f32) {
        self.state.lead = Some(Vec2::new(right, up).map(|axis| finite(axis, 1.0)));
    }

    /// Skips all damping once, so that the camera is at its resting pose in the next tick.
    pub fn snap(&mut self) {
        self.state.solver.snap();
        self.state.heading.snap();
    }

    /// The walking direction that goes up the screen: a horizontal unit vector in world space.
    pub fn flat_forward(&self) -> Vector3<f32> {
        self.state.heading.flat() * Vector3::z()
    }

    /// The walking direction that goes right on the screen: a horizontal unit vector in world
    /// space.
    pub fn flat_right(&self) -> Vector3<f32> {
        self.state.heading.flat() * -Vector3::x()
    }

    /// The world point under the cursor, to aim at: at the subject's height from above, or at its
    /// depth from the side. `None` while the cursor is captured or above the horizon.
    pub fn cursor_point(&self) -> Option<Vector3<f32>> {
        let view = self.drawn_view()?;
        view.setup.under(view.eye, self.state.cursor?, view.focus)
    }

    /// As `cursor_point`, on the real ground: the first collider of a static body that is under the
    /// cursor, and in the pan's Ground Groups. There is none over the void.
    pub fn cursor_ground_point(&self, graph: &Graph) -> Option<Vector3<f32>> {
        let groups = tuned!(self).pan.ground_groups.0;
        let ground = self.state.rig_state.ignore_set.ground_probe(graph, groups);
        self.drawn_view()?.ground_under(self.state.cursor?, &ground)
    }

    /// Collision may have moved and turned the view.
    fn drawn_view(&self) -> Option<ShownView> {
        let State { rig_state, solver, .. } = &self.state;
        let CameraState { pose, anchor, .. } = rig_state.view.or(rig_state.aim)?;
        Some(ShownView {
            setup: FramingSetup { view: pose.rotation, ..solver.setup? },
            eye: pose.position,
            focus: anchor,
        })
    }
}
