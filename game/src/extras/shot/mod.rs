//! A camera position that the level designer chose.

pub(crate) mod dolly;
pub(crate) mod group_aim;
pub(crate) mod look_at;
pub(crate) mod placement;
pub(crate) mod settings;
pub(crate) mod speaker;
pub(crate) mod staging;
pub(crate) mod tick;

use self::{dolly::Dolly, group_aim::GroupAim, look_at::LookAt};
use self::{placement::Placement, settings::FixedShotTuning};
use crate::view::{rig::ViewKey, settings::FramedTarget};
use crate::{math::frustum::Frustum, prelude::*};

/// A shot from where its node stands, or from a dolly on a rail. It can look at targets. A
/// [`CameraDirector`](crate::CameraDirector) or a [`CameraSequence`](crate::CameraSequence) blends
/// to it. With a camera below it, it also works alone. While nobody is shown it, it doesn't turn or
/// ride, unless something hangs from it.
///
/// It is live while the centre of the player is in its `zone`, in 3D or 2D. Leaving takes 0.3 m
/// more than entering. In split screen it serves every player, and if its target is one of them, it
/// watches each in their own view.
///
/// With a target, its horizon is level: for a roll, give it a rolled camera of its own. Straight
/// above or below the target it holds its heading, so the view doesn't spin. It frames several
/// targets by widening its view. With collision on, one that watches nothing rides over terrain,
/// slides round what is in its way, and cuts past the rest.
///
/// In a dialogue, it goes by `aim.height` on each speaker's collider, or else their meshes. Where a
/// wall, a ceiling, a bystander or the other speaker would hide a face, it turns round them, rises
/// or comes closer, and widens its lens up to `zoom.max_fov`. It crosses the line only if its own
/// side has no such place. It then holds still, until a face has been hidden for `collision.grace`.
/// A two-shot stands back until `group.radius` round each head fits in `group.fill` of the screen.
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
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "ca3e7a00-0006-4c6e-9d1b-5f0a1c2e3a06")]
#[visit(optional)]
pub struct FixedShot {
    /// The node to look at. Left empty, the shot looks in the direction that its node faces.
    pub target: InheritableVariable<Handle<Node>>,
    /// More targets to keep on the screen, as a group with the main one.
    pub others: InheritableVariable<Vec<FramedTarget>>,
    /// For a dialogue: the one who speaks with the target. Left empty, it is the player.
    pub partner: InheritableVariable<Handle<Node>>,
    /// A CameraRail, whose spline the shot rides. Left empty, the shot stays where its node is.
    pub rail: InheritableVariable<Handle<Node>>,
    /// The shot's position on its rail, or where it starts: from 0 to 1 of the length. An animation
    /// can key it.
    #[reflect(min_value = -100.0, max_value = 100.0, step = 0.01, tag = "fraction")]
    pub rail_position: InheritableVariable<f32>,
    /// A trigger zone: a sensor collider, or its body. A director shows this shot while the player
    /// is in it.
    pub zone: InheritableVariable<Handle<Node>>,
    /// The camera to drive when no director or sequence shows the shot. Left empty, it is the
    /// nearest camera below this node.
    pub camera: InheritableVariable<Handle<Node>>,
    /// The colliders at and below these nodes never block the camera, if its collision is on.
    pub ignored: InheritableVariable<Vec<Handle<Node>>>,
    /// The camera stays inside this node: a scaled pivot, or a sensor collider.
    pub eye_bounds: InheritableVariable<Handle<Node>>,
    /// A director shows the rig with the highest priority. A shot with a zone competes only with other zones.
    #[reflect(min_value = -1000.0, max_value = 1000.0, step = 1.0)]
    pub priority: InheritableVariable<i32>,
    /// A preset file, whose settings replace the Tuning below.
    pub preset: InheritableVariable<Option<PresetResource>>,
    /// The script's own settings. They are not used while it has a preset.
    pub tuning: FixedShotTuning,
    #[reflect(hidden)]
    pub(crate) state: State,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) common: CommonState<FixedShotTuning>,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct State {
    #[visit(rename = "Shot")]
    pub(crate) rig_state: RigState,
    /// Which player's view the next four fields are for. After a tick, it is the one that the node shows.
    key: ViewKey,
    #[visit(rename = "Watch")]
    look_at: LookAt,
    #[visit(rename = "Ride")]
    dolly: Dolly,
    #[visit(skip)]
    pub(crate) group_aim: GroupAim,
    #[visit(skip)]
    placement: Placement,
    other_views: Vec<OtherView>,
    /// For the gizmo.
    #[visit(skip)]
    pub(crate) frustum: Option<Frustum>,
}

/// In split screen, the shot's motion for one more player, who sees it on their own clock.
#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
struct OtherView {
    key: ViewKey,
    look_at: LookAt,
    dolly: Dolly,
    #[visit(skip)]
    group_aim: GroupAim,
    #[visit(skip)]
    placement: Placement,
}

impl State {
    /// Swaps in the motion that belongs to one view.
    fn switch_to(&mut self, key: ViewKey) {
        let Self { rig_state, other_views, .. } = self;
        let is_bound = |key: ViewKey| rig_state.bindings.iter().any(|binding| binding.key == key);
        other_views.retain(|other| is_bound(other.key));
        if !is_bound(self.key) && other_views.iter().all(|other| other.key != key) {
            self.key = key;
        }
        for bound in
            rig_state.bindings.iter().map(|binding| binding.key).filter(|it| *it != self.key)
        {
            if other_views.iter().all(|other| other.key != bound) {
                // A saved game may hold one ride for all its players.
                let dolly = if rig_state.aim.is_none() { self.dolly } else { Dolly::default() };
                other_views.push(OtherView { key: bound, dolly, ..OtherView::default() });
            }
        }
        if let Some(other) = other_views.iter_mut().find(|other| other.key == key) {
            std::mem::swap(&mut self.key, &mut other.key);
            std::mem::swap(&mut self.look_at, &mut other.look_at);
            std::mem::swap(&mut self.dolly, &mut other.dolly);
            std::mem::swap(&mut self.group_aim, &mut other.group_aim);
            std::mem::swap(&mut self.placement, &mut other.placement);
        }
    }
}

/// A message for a [`FixedShot`]. Each variant does what the method of that name does.
#[derive(Clone, Debug, ScriptMessagePayload)]
#[non_exhaustive]
pub enum ShotMessage {
    /// Looks at this node.
    SetTarget(Handle<Node>),
    /// Skips all damping once.
    Snap,
}

rig!(FixedShot(FixedShotTuning), messages: [ShotMessage]);

impl FixedShot {
    /// Looks at another node. The shot turns to it with its damping, unless you call `snap` too.
    pub fn set_target(&mut self, target: Handle<Node>) {
        *self.target = target;
    }

    /// Skips all damping once, so that the shot cuts to its target in the next tick.
    pub fn snap(&mut self) {
        let State { look_at, group_aim, placement, other_views, .. } = &mut self.state;
        *look_at = Default::default();
        *group_aim = Default::default();
        *placement = Default::default();
        for it in other_views.iter_mut() {
            it.look_at = Default::default();
            it.group_aim = Default::default();
            it.placement = Default::default();
        }
    }

    /// Metres from the start of its rail, as last drawn.
    pub fn along_rail(&self) -> f32 {
        self.state.dolly.along
    }
}
