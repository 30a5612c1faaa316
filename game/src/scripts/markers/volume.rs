//! A place, or a state of the player, in which an orbit or a framing camera is different.

use crate::camera::volume::ActiveVolume;
use crate::diagnostics::gizmo_handle::GizmoHandle;
use crate::engine::{animation, placement::Placement, region::WorldBox};
use crate::runtime::prelude::*;
use crate::settings::volume::{VolumeShape, VolumeTuning};

/// Overrides settings of an orbit or a framing camera while its target is inside. With the shape
/// `Everywhere`, an animation state or a call switches it instead, as for crouching or sprinting.
///
/// ```
/// # use fyrox::{core::pool::Handle, scene::{graph::Graph, node::Node}};
/// # use fyrox_camera_rig::CameraVolume;
/// # fn crouch(graph: &mut Graph, crouching: Handle<Node>) -> Option<()> {
/// graph[crouching].try_get_script_mut::<CameraVolume>()?.set_weight(1.0);
/// # Some(()) }
/// ```
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "ca3e7a00-000b-4c6e-9d1b-5f0a1c2e3a0b")]
#[visit(optional)]
pub struct CameraVolume {
    /// The only rig that it affects. Left empty, it affects every rig.
    pub rig: InheritableVariable<Handle<Node>>,
    /// The volume acts only while the state machine is in one of these states. Put commas between
    /// their names. Left empty, it always acts.
    pub animation_states: InheritableVariable<String>,
    /// The animation state machine for those. Left empty, it is the one below the player.
    pub state_machine: InheritableVariable<Handle<Node>>,
    /// Where volumes overlap and set the same thing, the highest priority wins.
    #[reflect(min_value = -1000.0, max_value = 1000.0, step = 1.0)]
    pub priority: InheritableVariable<i32>,
    /// A preset file, whose settings replace the Tuning below.
    pub preset: InheritableVariable<Option<PresetResource>>,
    /// The script's own settings. They are not used while it has a preset.
    pub tuning: VolumeTuning,
    #[reflect(hidden)]
    state: State,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
struct State {
    /// What a call last asked for. Without one, the tuning decides.
    weight: Option<f32>,
    #[visit(skip)]
    common: CommonState<VolumeTuning>,
}

script!(CameraVolume(VolumeTuning), stages: [Markers], messages: [VolumeMessage]);

/// A message for a [`CameraVolume`]. Each variant does what the method of that name does.
#[derive(Clone, Debug, ScriptMessagePayload)]
#[non_exhaustive]
pub enum VolumeMessage {
    /// Fades the volume to this weight, from 0 to 1.
    SetWeight(f32),
}

impl CameraVolume {
    /// Fades the volume's strength to a weight from 0 to 1.
    pub fn set_weight(&mut self, weight: f32) {
        self.state.weight = Some(bounded(weight, 0.0, 1.0));
    }

    /// The weight that it is at, or is fading to.
    pub fn weight(&self) -> f32 {
        let tuned = || self.read_tuning(|it| it.area.weight());
        self.state.weight.unwrap_or_else(tuned)
    }

    pub(crate) fn find_state_machine(
        &self,
        graph: &Graph,
        script_nodes: &[NodeHandle],
    ) -> NodeHandle {
        let rigs = script_nodes.iter().copied().filter(|it| self.rig.is_none() || *it == *self.rig);
        wiring::state_machine(graph, *self.state_machine, rigs)
    }

    fn is_in_its_state(&self, tick: &TickContext) -> bool {
        !animation::names_any(&self.animation_states) || {
            let machine = self.find_state_machine(tick.graph, &tick.shared.registry.script_nodes);
            animation::is_in_state(tick.graph, machine, &self.animation_states)
        }
    }

    fn to_active(&self, graph: &Graph, node: NodeHandle) -> Option<ActiveVolume> {
        let Placement { pose, scale } = Placement::of(&pose::drawn_matrix(graph, node));
        let mut volume = pose.is_usable().then(|| ActiveVolume::new(self.tuned(), pose, scale))?;
        (volume.rig, volume.priority) = (*self.rig, *self.priority);
        volume.weight = self.state.weight.map_or(volume.weight, |it| bounded(it, 0.0, 1.0));
        Some(volume)
    }
}

impl CameraScript for CameraVolume {
    fn run(&mut self, _: TickStage, tick: &mut TickContext) {
        if let Some(mut volume) = self.to_active(tick.graph, tick.node) {
            volume.id = (tick.node, tick.script_index);
            volume.weight *= f32::from(self.is_in_its_state(tick));
            tick.shared.volumes.push(volume);
        }
    }

    fn on_message(&mut self, message: &dyn ScriptMessagePayload, _: &mut ScriptMessageContext) {
        if let Some(VolumeMessage::SetWeight(weight)) = message.downcast_ref() {
            self.set_weight(*weight);
        }
    }

    fn draw_gizmo(&self, graph: &Graph, node: NodeHandle, lines: &mut SceneDrawingContext) {
        let Some(ActiveVolume { pose, shape, half_size, drift, .. }) = self.to_active(graph, node)
        else {
            return;
        };
        let depth = self.tuned().area.fade_depth();
        for (inset, color) in [(depth, gizmo::TEAL), (0.0, gizmo::CYAN)] {
            let half = (half_size - Vec3::new(inset, 0.0, inset)).sup(&Vec3::zeros());
            match shape {
                VolumeShape::Box => gizmo::cuboid(lines, WorldBox { pose, half }, color),
                VolumeShape::Ball => lines.draw_wire_sphere(pose.position, half.x, 32, color),
                VolumeShape::Everywhere => {}
            }
        }
        let tip = pose.apply(Vec3::z() * 1.5);
        let tails = [Vec3::zeros(), Vec3::new(0.3, 0.0, 1.1), Vec3::new(-0.3, 0.0, 1.1)];
        for tail in tails.into_iter().filter(|_| drift.is_some()) {
            gizmo::polyline(lines, [pose.apply(tail), tip], gizmo::CYAN);
        }
    }

    fn gizmo_handles(&self, graph: &Graph, node: NodeHandle) -> Option<Vec<GizmoHandle>> {
        let ActiveVolume { pose, shape, half_size, .. } = self.to_active(graph, node)?;
        let size = self.tuned().area.size();
        // A face lies at `side` times the half size along an axis.
        let handle = |axis: usize, side: f32| {
            let (name, size) = (["Width", "Height", "Depth"][axis], size[axis]);
            let outward = pose.rotation * Vec3::ith(axis, side * half_size[axis] / size.max(1e-6));
            let from_centre = GizmoHandle {
                axis: Some(axis),
                color: gizmo::CYAN,
                ..GizmoHandle::new(name, "tuning.area.size", size, pose.position, outward)
            };
            match shape {
                VolumeShape::Box => from_centre.with_opposite_face_fixed(),
                _ => from_centre,
            }
        };
        Some(match shape {
            VolumeShape::Box => (0..3).flat_map(|it| [handle(it, 1.0), handle(it, -1.0)]).collect(),
            VolumeShape::Ball => vec![handle(0, 1.0)],
            VolumeShape::Everywhere => Vec::new(),
        })
    }

    fn check_wiring(&self, check: &mut WiringCheck) {
        let (graph, change) = (check.graph, self.active_tuning().change);
        let kind = wiring::rig_info(graph, *self.rig).map(|info| info.kind);
        let takes_volumes = matches!(kind, Some(RigKind::ThirdPerson | RigKind::Follow));
        check.report_if(self.rig.is_some() && !takes_volumes, Problem::NoOrbit);
        let flags = [
            &change.set_distance,
            &change.set_shoulder,
            &change.set_height,
            &change.set_pitch,
            &change.set_fov,
            &change.set_heading,
        ];
        check.report_if(!flags.into_iter().any(|flag| **flag), Problem::NoChange);
        check.report_if(change.min_pitch() > change.max_pitch(), Problem::ReversedPitch);
        let machine = self.find_state_machine(graph, check.script_nodes);
        check.animation_states(machine, &self.animation_states);
    }
}
