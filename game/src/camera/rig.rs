//! What a rig is: it describes itself as data, and computes a camera state in each tick.

use super::{prelude::*, render_values::RenderValues, rig_state::ViewKey};
use crate::engine::lens::LensOverride;
use crate::files::preferences::Preferences;
use crate::math::teleport::DEFAULT_SNAP_DISTANCE;
use crate::settings::{blend::BlendSettings, collision::RigCollision, framing::FramedTarget};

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
    pub blend: &'a BlendSettings,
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
    pub fn new(kind: RigKind, blend: &'a BlendSettings) -> Self {
        Self {
            kind,
            player: 0,
            priority: 0,
            target: NodeHandle::NONE,
            camera: NodeHandle::NONE,
            blend,
            lens: LensOverride::default(),
            render: RenderValues::default(),
            needs_target: matches!(kind, RigKind::Follow | RigKind::ThirdPerson),
            companion: NodeHandle::NONE,
            zone: NodeHandle::NONE,
            others: &[],
            locked_target: NodeHandle::NONE,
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

    /// The player whom it belongs to. A shot has none.
    pub fn owner(&self) -> Option<u32> {
        (self.kind != RigKind::Shot).then_some(self.player)
    }

    /// The field of view that the player has chosen for it, in radians.
    pub fn chosen_fov(&self, preferences: &Preferences) -> Option<f32> {
        let is_steered = matches!(self.kind, RigKind::ThirdPerson | RigKind::FirstPerson);
        preferences.fov.filter(|_| is_steered).map(f32::to_radians)
    }

    /// Its `lens`, unless the player has chosen a field of view, which no limit then narrows.
    pub fn lens_for(&self, preferences: &Preferences) -> LensOverride {
        let chosen = |fov| LensOverride { fov: Some(fov), max_horizontal_fov: None, ..self.lens };
        self.chosen_fov(preferences).map_or(self.lens, chosen)
    }

    /// The `target` link. Left empty on a player's rig, it is the nearest rigid body above `node`.
    pub fn find_target(&self, graph: &Graph, node: NodeHandle) -> NodeHandle {
        let body = || self.owner().map(|_| hierarchy::body_above(graph, node)).unwrap_or_default();
        hierarchy::link_or(self.target, body)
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
pub(crate) struct RigInput {
    /// The node to follow or look at. It may be empty or gone.
    pub target: NodeHandle,
    /// From the rig's node to the camera below it, without shake.
    pub camera_offset: Pose,
    /// The lens that the rig will be seen through, if it has a camera or is bound to one.
    pub lens: Option<Lens>,
    /// Which view this is for. A shot is evaluated once for each player who can be shown it.
    pub key: ViewKey,
    /// Whether that view shows the rig now.
    pub is_live: bool,
    /// Seconds since a playing sequence began to show the rig in that view.
    pub sequence_time: Option<f32>,
    /// The body of that view's player, if a director or a sequence has bound the rig.
    pub player_body: NodeHandle,
}

impl RigInput {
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
pub(crate) trait HasRigState {
    fn rig_state(&self) -> &RigState;
    fn rig_state_mut(&mut self) -> &mut RigState;
}

/// A virtual camera. [`pipeline::run`](super::pipeline::run) does everything else that it needs.
pub(crate) trait Rig: HasRigState {
    fn info(&self) -> RigInfo<'_>;

    /// Where the camera should be in this tick. `None` leaves it where it is, as without a target.
    fn evaluate(&mut self, input: &RigInput, tick: &mut TickContext) -> Option<RigOutput>;
}
