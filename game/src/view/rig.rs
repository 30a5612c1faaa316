//! What a rig is: it describes itself as data, and computes a camera state in each tick. The pipeline
//! keeps a `RigState` for it.

use super::look::{aim, aim::AimPoint, aim::AimRay, sights::SightsBlender};
use super::settings::{FramedTarget, RigCollision};
use super::{
    blend::curve::BlendCurve, dissolve::DissolveRange, stages::SharedStages, viewers::Viewer,
};
use crate::files::migrations::{LoadOnly, SavedFov};
use crate::input::{devices::CursorHandle, mouse::CaptureMode};
use crate::{engine::lens::LensOverride, math::teleport::DEFAULT_SNAP_DISTANCE, prelude::*};

/// What kind of camera a rig is. Directors, the cursor, volumes and guns go by this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RigKind {
    /// Placed by the level designer. It belongs to no player, so any director or sequence can show it.
    Shot,
    /// Follows one player, who doesn't turn it. The cursor stays free.
    Follow,
    /// Follows one player, who turns it.
    ThirdPerson,
    /// Looks out of one player's head. What hangs below its node is held in view.
    FirstPerson,
}

/// A rig's links, and the settings that the pipeline and other scripts read.
#[derive(Clone, Copy)]
pub(crate) struct RigInfo<'a> {
    pub kind: RigKind,
    pub player: u32,
    pub priority: i32,
    /// The `target` and `camera` links as the user set them. They may be empty.
    pub target: NodeHandle,
    pub camera: NodeHandle,
    /// For a rig that the player turns: when the mouse does that, and the seed of its recoil.
    pub capture_mode: CaptureMode,
    pub seed: u32,
    pub lens: LensOverride,
    pub render: RenderValues,
    /// Whether it has nothing to show without a target.
    pub needs_target: bool,
    /// The trigger zone that a player must be in for a director to choose it.
    pub zone: NodeHandle,
    /// More nodes that it keeps on the screen.
    pub others: &'a [FramedTarget],
    /// The second speaker of a dialogue, or the model that it has fitted. It never blocks the rig.
    pub companion: NodeHandle,
    pub locked_target: NodeHandle,
    /// The node that says which way is up, or the rail that it rides.
    pub guide: NodeHandle,
    /// The nodes that its picture must stay inside.
    pub rooms: &'a [NodeHandle],
    /// How near the eye comes before its player dissolves, and more nodes that do so with them.
    pub dissolve_range: DissolveRange,
    pub hidden_when_close: &'a [NodeHandle],
    /// Whether what it looks at is to be seen from close by, and so never dissolves.
    pub is_model_viewer: bool,
    /// Nodes and collision groups for its [`IgnoreSet`].
    pub ignored: &'a [NodeHandle],
    pub blocking_groups: u32,
    /// Its settings for the collision stage, if that is on.
    pub collision: Option<RigCollision>,
    /// The node that its eye must stay inside. It may be empty.
    pub eye_bounds: NodeHandle,
    /// Metres in one tick that count as a teleport of its target.
    pub snap_distance: f32,
}

impl<'a> RigInfo<'a> {
    /// For the first player, with no links.
    pub fn new(kind: RigKind) -> Self {
        Self {
            kind,
            player: 0,
            priority: 0,
            target: NodeHandle::NONE,
            camera: NodeHandle::NONE,
            capture_mode: CaptureMode::Never,
            seed: 0,
            lens: LensOverride::default(),
            render: RenderValues::default(),
            needs_target: matches!(kind, RigKind::Follow | RigKind::ThirdPerson),
            companion: NodeHandle::NONE,
            zone: NodeHandle::NONE,
            others: &[],
            locked_target: NodeHandle::NONE,
            guide: NodeHandle::NONE,
            rooms: &[],
            dissolve_range: DissolveRange::USUAL,
            hidden_when_close: &[],
            is_model_viewer: false,
            ignored: &[],
            blocking_groups: u32::MAX,
            collision: None,
            eye_bounds: NodeHandle::NONE,
            snap_distance: DEFAULT_SNAP_DISTANCE,
        }
    }

    /// With the collision stage, if it is given settings.
    pub fn with_collision(
        self,
        collision: Option<RigCollision>,
        ignored: &'a [NodeHandle],
    ) -> Self {
        match collision {
            Some(RigCollision { blocking_groups, .. }) => {
                Self { collision, blocking_groups, ignored, ..self }
            }
            None => self,
        }
    }

    /// The nodes whose places it goes by. It must not move any of them.
    pub fn links(&self) -> impl Iterator<Item = NodeHandle> + 'a {
        let single = [self.target, self.companion, self.locked_target, self.guide, self.eye_bounds];
        let others = self.others.iter().map(|other| other.node);
        single.into_iter().chain(others).chain(self.rooms.iter().copied())
    }

    /// The player whom it belongs to. A shot has none.
    pub fn owner(&self) -> Option<u32> {
        (self.kind != RigKind::Shot).then_some(self.player)
    }

    /// The field of view that the player has chosen for it, in radians.
    pub fn chosen_fov(&self, preferences: &Preferences) -> Option<f32> {
        let is_steered = matches!(self.kind, RigKind::ThirdPerson | RigKind::FirstPerson);
        if is_steered {
            preferences.fov.map(f32::to_radians)
        } else {
            None
        }
    }

    /// Its `lens`, unless the player has chosen a field of view, which no limit then narrows. The
    /// game's own zooms of `camera` scale that, as they would scale the camera's.
    pub fn lens_for(&self, preferences: &Preferences, camera: Option<Lens>) -> LensOverride {
        let Some(chosen) = self.chosen_fov(preferences) else { return self.lens };
        let games_zoom = match (self.lens.fov, camera) {
            (None, Some(camera)) if camera.resting_fov > 0.0 => camera.fov / camera.resting_fov,
            _ => 1.0,
        };
        LensOverride { fov: Some(chosen * games_zoom), max_horizontal_fov: None, ..self.lens }
    }

    /// The `target` link. Left empty on a player's rig, it is the nearest rigid body at or above `node`.
    /// With none there, it is the one below, as where `node` is the top of a player's prefab.
    pub fn find_target(&self, graph: &Graph, node: NodeHandle) -> NodeHandle {
        if self.target.is_some() || self.kind == RigKind::Shot {
            return self.target;
        }
        let above = hierarchy::body_above(graph, node);
        let wants_body = self.needs_target || self.kind == RigKind::FirstPerson;
        if above.is_some()
            || !wants_body
            || hierarchy::node(graph, node).is_none_or(Node::is_camera)
        {
            return above;
        }
        hierarchy::below_short_of(graph, node, hierarchy::is_movable_body, Node::is_camera)
    }

    /// The whole character that the target is a part of.
    pub fn subject(&self, graph: &Graph, node: NodeHandle) -> NodeHandle {
        match (self.kind, self.find_target(graph, node)) {
            (RigKind::FirstPerson, body) => body,
            (_, target) => hierarchy::whole_of(graph, target),
        }
    }
}

/// What the pipeline has found out for a rig, in this tick.
#[derive(Clone, Copy)]
pub(crate) struct RigInput<'a> {
    /// Its player's input. It is empty unless they look through this rig, and may play.
    pub player_input: PlayerInput<'a>,
    /// The node to follow or look at. It may be empty or gone.
    pub target: NodeHandle,
    /// Its camera, and whether its node is moved.
    pub viewer: Viewer,
    /// The node whose pose the designer gave it: its own, or else its camera.
    pub authored: NodeHandle,
    /// From the rig's node to the camera that rides on it, without shake.
    pub camera_offset: Pose,
    /// Its `lens` settings, under the player's preference.
    pub own_lens: LensOverride,
    /// The lens that the rig will be seen through, if it has a camera or is bound to one.
    pub lens: Option<Lens>,
    /// Which view this is for. A shot is evaluated once for each player who can be shown it.
    pub key: ViewKey,
    /// Whether that view shows the rig now.
    pub is_live: bool,
    /// Seconds since a playing sequence began to show the rig in that view.
    pub sequence_time: Option<f32>,
    /// The height of each bar that the sequence covers that view with.
    pub letterbox: f32,
    /// The body of that view's player, if a director or a sequence has bound the rig.
    pub player_body: NodeHandle,
}

impl RigInput<'_> {
    /// The output that puts the rig's node at a world pose.
    pub fn node_at(&self, pose: Pose) -> RigOutput {
        let camera = CameraState::at(pose.then(self.camera_offset));
        RigOutput { camera, node: NodeMotion::TurnAndMove(pose.rotation) }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct RigOutput {
    pub camera: CameraState,
    pub node: NodeMotion,
}

/// What the pipeline writes to the rig's node. Rotations are in world space.
#[derive(Clone, Copy)]
pub(crate) enum NodeMotion {
    /// The game places and turns it.
    Unchanged,
    /// The game places it.
    Turn(Quat),
    /// It is also moved, so that the camera below it lands on the camera state's position.
    TurnAndMove(Quat),
}

/// The `rig!` macro implements this.
pub(crate) trait RigBasics {
    fn rig_state(&self) -> &RigState;
    fn rig_state_mut(&mut self) -> &mut RigState;
    /// The blend that a director uses to switch to it, if its settings have one.
    fn own_blend(&self) -> Option<BlendCurve>;
}

/// A virtual camera. [`pipeline::run`](super::pipeline::run) does everything else that it needs.
pub(crate) trait Rig: RigBasics {
    fn info(&self) -> RigInfo<'_>;

    /// Where the camera should be in this tick. `None` leaves it where it is, as without a target.
    fn evaluate(&mut self, input: &RigInput, tick: &mut TickContext) -> Option<RigOutput>;

    /// A shot that nobody sees isn't evaluated. It should drop any motion that is under way.
    fn fall_asleep(&mut self) {}

    /// Only a rig that the player turns has a look, and needs these three.
    fn look(&self) -> Option<&Look> {
        None
    }

    fn look_mut(&mut self) -> Option<&mut Look> {
        None
    }

    fn skip_damping(&mut self) {}
}

/// Lets a director or a sequence show a rig through its camera, for one tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RigBinding {
    /// The director's or the sequence's node.
    pub viewer: NodeHandle,
    pub key: ViewKey,
    pub lens: Option<Lens>,
    pub is_live: bool,
    /// Whether a blend is leaving it.
    pub is_blend_source: bool,
    /// Whether this is the rig that the player steered last.
    pub is_steered: bool,
    pub player_body: NodeHandle,
    /// Seconds since a playing sequence began to show the rig.
    pub sequence_time: Option<f32>,
    /// The height of each of that sequence's bars.
    pub letterbox: f32,
    /// The camera state for this viewer, where it differs from the rig's own.
    pub view: Option<CameraState>,
}

/// Tells apart the views that one shot is evaluated for. Other rigs have only the default one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub(crate) struct ViewKey {
    pub player: u32,
    /// That player's body, if the shot looks at it in place of its own target.
    pub target: NodeHandle,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct RigState {
    #[visit(rename = "Lens")]
    pub legacy_fov: LoadOnly<SavedFov>,
    /// This tick's camera state. `None` while the rig has nothing to show.
    #[visit(skip)]
    pub view: Option<CameraState>,
    /// The view as last drawn, with any lean and without shake.
    #[visit(skip)]
    pub aim: Option<CameraState>,
    #[visit(skip)]
    pub bindings: Vec<RigBinding>,
    /// Whether a player is looking through it.
    #[visit(skip)]
    pub is_live: bool,
    /// Whether it is a shot that nobody sees, and so isn't evaluated.
    #[visit(skip)]
    pub is_asleep: bool,
    /// Whether it would capture the cursor, but draws into a texture. The devices then leave it alone.
    #[visit(skip)]
    pub is_deaf: bool,
    #[visit(skip)]
    pub ignore_set: IgnoreSet,
    /// Its subject in the last tick, and the one before that while the view is still leaving it.
    #[visit(skip)]
    pub subject: NodeHandle,
    #[visit(skip)]
    pub former_subject: NodeHandle,
    /// The guns that link to this rig, until its next tick adds them to `ignore_set`.
    #[visit(skip)]
    pub held: IgnoreSet,
    /// The zoom and the slower look that guns ask for, while their sights are up.
    #[visit(skip)]
    pub sights: SightsBlender,
    #[visit(skip)]
    pub cursor: CursorHandle,
    /// For each view that has needed them.
    #[visit(skip)]
    pub stages: Vec<(ViewKey, SharedStages)>,
}

impl RigState {
    pub fn shift_origin(&mut self, by: Vec3) {
        for state in self.view.iter_mut().chain(&mut self.aim) {
            state.shift_origin(by);
        }
        for (_, stages) in &mut self.stages {
            stages.shift_origin(by);
        }
    }

    /// What the shared stages did to a viewer's view.
    pub fn stages_for(&self, viewer: NodeHandle) -> Option<&SharedStages> {
        let key = self
            .bindings
            .iter()
            .find(|it| it.viewer == viewer)
            .map(|it| it.key)
            .unwrap_or_default();
        self.stages.iter().find(|(it, _)| *it == key).map(|(_, stages)| stages)
    }

    /// The view that the rig's node follows. It prefers one that is live.
    pub fn main_key(&self) -> ViewKey {
        let main = self.bindings.iter().find(|it| it.is_live).or(self.bindings.first());
        main.map(|binding| binding.key).unwrap_or_default()
    }

    pub fn view_for(&self, viewer: NodeHandle) -> Option<CameraState> {
        let binding = self.bindings.iter().find(|binding| binding.viewer == viewer);
        binding.and_then(|binding| binding.view).or(self.view)
    }

    /// Whether a director or a sequence shows it now.
    pub fn is_bound_and_live(&self) -> bool {
        self.bindings.iter().any(|binding| binding.is_live)
    }

    /// The director that shows it, or else one that could.
    pub fn director(&self) -> NodeHandle {
        let rank = |binding: &&RigBinding| (binding.is_live, binding.is_steered);
        self.bindings
            .iter()
            .rev()
            .max_by_key(rank)
            .map_or(NodeHandle::NONE, |binding| binding.viewer)
    }

    pub fn aim_ray(&self) -> Option<AimRay> {
        self.aim.map(aim::aim_ray)
    }

    /// Bullets hit more than cameras do, so the rig's collision groups don't apply.
    pub fn aim_point(
        &self,
        graph: &Graph,
        view: CameraState,
        muzzle: Vec3,
        range: f32,
    ) -> AimPoint {
        aim::aim_point(
            &Probe { groups: u32::MAX, ..self.ignore_set.probe(graph).with_passers_by() },
            &view,
            muzzle,
            range,
        )
    }
}
