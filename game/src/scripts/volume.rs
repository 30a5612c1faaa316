//! A place, or a state of the player, in which an orbit or a framing camera is different.

use crate::files::preset::PresetResource;
use crate::motion::{bounded, Vec3};
use crate::rig::frame::{Frame, Stage};
use crate::rig::knob::Knob;
use crate::rig::part::{Part, Presence};
use crate::rig::roles::Rig;
use crate::rig::sketch;
use crate::rig::{check::Check, problem::Problem, script::script, slot::Slot, volume::Volume};
use crate::seam::{placement::Placement, pose, role, NodeHandle};
use crate::settings::prelude::*;
use crate::settings::volume::{VolumeShape, VolumeTuning};
use fyrox::core::{math::aabb::AxisAlignedBoundingBox, pool::Handle};
use fyrox::scene::debug::{Line, SceneDrawingContext};
use fyrox::scene::{graph::Graph, node::Node};
use fyrox::script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload};

/// Changes an orbit or a framing camera while its target is inside. With the shape `Everywhere`, a
/// call switches it: for crouching, sprinting, swimming or riding.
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
    /// The only rig that it changes. Left empty, it changes any.
    pub rig: InheritableVariable<Handle<Node>>,
    /// Where volumes overlap and change the same thing, the highest wins.
    #[reflect(min_value = -1000.0, max_value = 1000.0, step = 1.0)]
    pub priority: InheritableVariable<i32>,
    /// A preset to use in place of the tuning below.
    pub preset: InheritableVariable<Option<PresetResource>>,
    /// All the settings, unless there is a preset.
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
    slot: Slot<VolumeTuning>,
    #[visit(skip)]
    presence: Presence,
}

script!(CameraVolume(VolumeTuning));

/// A message for a [`CameraVolume`]. Each variant does what the method of that name does.
#[derive(Clone, Debug, ScriptMessagePayload)]
#[non_exhaustive]
pub enum VolumeMessage {
    /// From 0 to 1.
    SetWeight(f32),
}

impl CameraVolume {
    /// Fades its strength to a weight from 0 to 1.
    pub fn set_weight(&mut self, weight: f32) {
        self.state.weight = Some(bounded(weight, 0.0, 1.0));
    }

    /// The weight that it is at, or is fading to.
    pub fn weight(&self) -> f32 {
        let tuned = || self.state.slot.read(&self.preset, &self.tuning, |it| it.area.weight());
        self.state.weight.unwrap_or_else(tuned)
    }

    fn offer(&self, graph: &Graph, node: NodeHandle) -> Option<Volume> {
        let Placement { pose, scale } = Placement::of(&pose::drawn_matrix(graph, node));
        let mut volume = pose.is_usable().then(|| Volume::new(self.tuned(), pose, scale))?;
        (volume.rig, volume.priority) = (*self.rig, *self.priority);
        volume.weight = self.state.weight.map_or(volume.weight, |it| bounded(it, 0.0, 1.0));
        Some(volume)
    }
}

impl Part for CameraVolume {
    fn stages(&self) -> &'static [Stage] {
        &[Stage::Offer]
    }

    fn moves_its_node(&self) -> bool {
        false
    }

    fn run(&mut self, _: Stage, frame: &mut Frame) {
        if let Some(mut volume) = self.offer(frame.graph, frame.node) {
            volume.id = (frame.node, frame.slot);
            frame.commons.volumes.push(volume);
        }
    }

    fn subscribe(&self, ctx: &mut ScriptContext) {
        ctx.message_dispatcher.subscribe_to::<VolumeMessage>(ctx.handle);
    }

    fn obey(&mut self, message: &dyn ScriptMessagePayload, _: &mut ScriptMessageContext) {
        if let Some(VolumeMessage::SetWeight(weight)) = message.downcast_ref() {
            self.set_weight(*weight);
        }
    }

    fn sketch(&self, graph: &Graph, node: NodeHandle, lines: &mut SceneDrawingContext) {
        let Some(Volume { pose, shape, half_size, drift, .. }) = self.offer(graph, node) else {
            return;
        };
        let depth = self.tuned().area.fade_depth();
        for (inset, color) in [(depth, sketch::TEAL), (0.0, sketch::CYAN)] {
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
            lines.add_line(Line { begin: pose.apply(tail), end: tip, color: sketch::CYAN });
        }
    }

    fn knobs(&self, graph: &Graph, node: NodeHandle) -> Option<Vec<Knob>> {
        let Volume { pose, shape, half_size, .. } = self.offer(graph, node)?;
        let size = self.tuned().area.size();
        let names: &[&str] = match shape {
            VolumeShape::Box => &["Width", "Height", "Depth"],
            VolumeShape::Ball => &["Width"],
            VolumeShape::Everywhere => &[],
        };
        let knob = |(axis, name): (usize, &&'static str)| {
            let way = pose.rotation * Vec3::ith(axis, half_size[axis] / size[axis].max(1e-6));
            let knob = Knob::new(name, "tuning.area.size", size[axis], pose.position, way);
            Knob { axis: Some(axis), color: sketch::CYAN, ..knob }
        };
        Some(names.iter().enumerate().map(knob).collect())
    }

    fn problems(&self, check: &mut Check) {
        let (graph, change) = (check.graph, self.active_tuning().change);
        let is_orbit = |node: &NodeHandle| {
            role::get::<dyn Rig>(graph, *node)
                .is_some_and(|rig| rig.owner().is_some() && !rig.is_eye())
        };
        check.report_if(self.rig.is_some() && !is_orbit(&self.rig), Problem::NoOrbit);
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
