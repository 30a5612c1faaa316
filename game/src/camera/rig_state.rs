//! The state that the pipeline keeps for every rig: its camera state, and who shows it.

use super::look::aim::{AimPoint, AimRay};
use super::{look::aim, prelude::*, stages::SharedStages};
use crate::files::migrations::{LoadOnly, SavedFov};

/// Lets a director or a sequence show a rig through its camera, for one tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RigBinding {
    /// The director's or the sequence's node.
    pub viewer: NodeHandle,
    pub key: ViewKey,
    pub lens: Option<Lens>,
    pub is_live: bool,
    /// Whether this is the rig that the player steered last.
    pub is_steered: bool,
    pub player_body: NodeHandle,
    /// Seconds since a playing sequence began to show the rig.
    pub sequence_time: Option<f32>,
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
    /// For each view that has needed them.
    #[visit(skip)]
    pub stages: Vec<(ViewKey, SharedStages)>,
}

impl RigState {
    pub fn shift_origin(&mut self, by: Vec3) {
        self.view.iter_mut().chain(&mut self.aim).for_each(|state| state.shift_origin(by));
        self.stages.iter_mut().for_each(|(_, stages)| stages.shift_origin(by));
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

    pub fn view_for(&self, viewer: NodeHandle) -> Option<CameraState> {
        let binding = self.bindings.iter().find(|binding| binding.viewer == viewer);
        binding.and_then(|binding| binding.view).or(self.view)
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
            &Probe { groups: u32::MAX, ..self.ignore_set.probe(graph) },
            &view,
            muzzle,
            range,
        )
    }
}
