//! The state of a player's view in the last tick, as numbers and handles. It allocates nothing, so the
//! overlay can keep it of every tick. `explain` puts it into words.

use crate::extras::{director::CameraDirector, sequence::CameraSequence};
use crate::orbit::{arm::status::ArmAction, OrbitCamera};
use crate::view::{blend::Blender, context::SharedState, volumes::VolumeBlender};
use crate::{extras::framing::FramingCamera, prelude::*};

#[derive(Clone, Copy, Default)]
pub(super) struct ViewStatus<'a> {
    pub camera: NodeHandle,
    /// The rig or the free camera that has the view, or that is being blended to.
    pub live: NodeHandle,
    pub blend: Option<BlendStatus>,
    pub arm: Option<ArmStatus>,
    pub volumes: Option<&'a VolumeBlender>,
    pub has_cut: bool,
    /// The collider between the camera and its subject, if both their middle and their head are hidden.
    pub hidden_by: NodeHandle,
}

#[derive(Clone, Copy)]
pub(super) struct BlendStatus {
    pub from: NodeHandle,
    pub weight: f32,
}

#[derive(Clone, Copy)]
pub(super) struct ArmStatus {
    pub length: f32,
    pub full_length: f32,
    pub action: ArmAction,
    pub blocker: NodeHandle,
}

impl<'a> ViewStatus<'a> {
    pub fn of(graph: &'a Graph, shared: &SharedState, player: u32) -> Self {
        let views = &shared.views;
        let shown = views.of(player);
        let mut status = Self { camera: shown.camera, live: shown.viewer, ..Self::default() };
        if let Some(takeover) = views.takeovers.of(player) {
            status.camera = hierarchy::link_or(takeover.request.camera, || shown.camera);
            status.live = takeover.node;
            let node = hierarchy::node(graph, takeover.node);
            let script = node.and_then(|it| it.script(takeover.script_index));
            if let Some(sequence) = script.and_then(|it| it.cast()) {
                status.read_sequence(sequence);
            }
        } else if let Some(director) = hierarchy::script::<CameraDirector>(graph, shown.viewer) {
            let blender = &director.state.blender;
            status.live = director.live_rig().unwrap_or_default();
            status.read_blend(blender, blender.source().unwrap_or_default());
        }
        status.read_rig(graph, shared);
        status.hidden_by = find_what_hides(graph, shared, status.camera).unwrap_or_default();

        let has_viewer_cut = views.aim_of(graph, shown.viewer).is_some_and(|it| it.is_cut);
        let has_arm_cut = status.arm.is_some_and(|arm| arm.action == ArmAction::Cut);
        status.has_cut =
            has_arm_cut || views.takeovers.has_cut(status.camera).unwrap_or(has_viewer_cut);
        status
    }

    fn read_sequence(&mut self, sequence: &CameraSequence) {
        let Some(span) = sequence.span() else {
            self.live = NodeHandle::NONE;
            return;
        };
        let players_rig = sequence.state.view.rig;
        self.live = span.to.map_or(players_rig, |shot| shot.rig);
        self.read_blend(&sequence.state.blender, span.from.map_or(players_rig, |shot| shot.rig));
    }

    fn read_blend(&mut self, blender: &Blender, from: NodeHandle) {
        if blender.is_blending() {
            self.blend = Some(BlendStatus { from, weight: blender.weight().clamp(0.0, 1.0) });
        }
    }

    fn read_rig(&mut self, graph: &'a Graph, shared: &SharedState) {
        let viewer = shared.viewers.of_camera(self.camera);
        let Some(state) = wiring::rig_state(graph, self.live) else { return };
        if state.view_for(viewer).is_none() {
            return;
        }
        let probe = state.ignore_set.probe(graph);
        if let Some(orbit) = hierarchy::script::<OrbitCamera>(graph, self.live) {
            let solver = &orbit.state.solver;
            self.volumes = Some(&solver.volumes);
            self.arm = solver.solved_arm.map(|arm| {
                let (action, blocker) = solver.arm.action(&arm, &probe);
                ArmStatus { length: arm.length, full_length: arm.ideal.length, action, blocker }
            });
        } else if let Some(framing) = hierarchy::script::<FramingCamera>(graph, self.live) {
            self.volumes = Some(&framing.state.solver.volumes);
        }
        let of_stages = state.stages_for(viewer).and_then(|stages| stages.arm_status(&probe));
        if let Some(((length, full_length), action, blocker)) = of_stages {
            self.arm = Some(ArmStatus { length, full_length, action, blocker });
        }
    }
}

/// It asks the level and not the arm, so it also finds what a badly tuned arm lets pass.
fn find_what_hides(graph: &Graph, shared: &SharedState, camera: NodeHandle) -> Option<NodeHandle> {
    let sight = shared.sight_lines.iter().find(|it| it.shown.camera == camera)?;
    let subject = sight.subjects[0]?;
    let rig = wiring::rig_state(graph, sight.rig)?;
    let probe = Probe { groups: u32::MAX, ..rig.ignore_set.probe(graph) };
    let blocker = |[eye, point]: [Vec3; 2]| {
        let collider = probe.ray_to(eye, point)?.collider;
        (!hierarchy::is_within(graph, collider, subject.whole)).then_some(collider)
    };
    let [to_middle, to_head, ..] = subject.lines;
    blocker(to_middle)?;
    blocker(to_head)
}
