//! A place, or a state of the player, in which an orbit or a framing camera is different.

use crate::camera::volume::ActiveVolume;
use crate::diagnostics::gizmo_handle::GizmoHandle;
use crate::engine::placement::Placement;
use crate::runtime::prelude::*;
use crate::settings::volume::{VolumeShape, VolumeTuning};
use fyrox::core::math::aabb::AxisAlignedBoundingBox;

/// Overrides settings of an orbit or a framing camera while its target is inside. With the shape
/// `Everywhere`, a call switches it instead, as for crouching, sprinting, swimming or riding.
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
            let to_world = Placement { pose, scale: Vec3::repeat(1.0) }.matrix();
            match shape {
                VolumeShape::Box => lines.draw_oob(
                    &AxisAlignedBoundingBox::from_min_max(-half, half),
                    to_world,
                    color,
                ),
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
        let names: &[&str] = match shape {
            VolumeShape::Box => &["Width", "Height", "Depth"],
            VolumeShape::Ball => &["Width"],
            VolumeShape::Everywhere => &[],
        };
        let handle = |(axis, name): (usize, &&'static str)| {
            let direction = pose.rotation * Vec3::ith(axis, half_size[axis] / size[axis].max(1e-6));
            let handle =
                GizmoHandle::new(name, "tuning.area.size", size[axis], pose.position, direction);
            GizmoHandle { axis: Some(axis), color: gizmo::CYAN, ..handle }
        };
        Some(names.iter().enumerate().map(handle).collect())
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
    }
}
