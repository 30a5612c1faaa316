//! A place, or a state of the player, in which an orbit or a framing camera is different.

use crate::engine::{animation, pose::Placement};
use crate::prelude::*;
use crate::view::volumes::{ActiveVolume, VolumeShape};
use crate::view::{context::SharedState, viewers::Viewer};

/// Overrides settings of an orbit or a framing camera while the centre of its target is inside. It
/// needs no collider. With the shape `Everywhere`, an animation state or a call switches it
/// instead, as for crouching or sprinting.
///
/// One that is removed or disabled fades out. From one volume straight into the next, the two
/// cross-fade. With an `area.fade_depth`, overlap them by twice that, as each is weak at its sides.
///
/// While it sets the distance, the wheel moves that distance, and the player's own zoom comes back
/// afterwards. Aiming still comes closer, and the heading doesn't drift while aiming or locked on.
/// An orthographic view grows or shrinks as the distance would.
///
/// It acts from the start of a transition to one of its `animation_states`, in any layer. Case
/// doesn't matter.
///
/// ```
/// # use fyrox::{core::pool::Handle, scene::{graph::Graph, node::Node}};
/// # use fyrox_camera_rig::CameraVolume;
/// # fn crouch(graph: &mut Graph, crouching: Handle<Node>) -> Option<()> {
/// graph[crouching].try_get_script_mut::<CameraVolume>()?.set_weight(1.0);
/// # Some(()) }
/// ```
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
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
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) common: CommonState<VolumeTuning>,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
struct State {
    /// What a call last asked for. Without one, the tuning decides.
    weight: Option<f32>,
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
        let tuned = || tuned!(self).area.weight();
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

    /// Offers a volume that follows animation states to each rig whose own player is in one.
    fn offer_by_state(&self, tick: &mut TickContext, volume: ActiveVolume) {
        let SharedState { viewers, volumes, .. } = &mut *tick.shared;
        let is_meant =
            |rig: &Viewer| rig.is_players_rig() && (self.rig.is_none() || *self.rig == rig.node);
        for rig in viewers.enabled().filter(is_meant) {
            let machine =
                wiring::state_machine(tick.graph, *self.state_machine, [rig.node].into_iter());
            let is_in_state = animation::is_in_state(tick.graph, machine, &self.animation_states);
            let weight = if is_in_state { volume.weight } else { 0.0 };
            volumes.push(ActiveVolume { rig: rig.node, weight, ..volume });
        }
    }

    pub(crate) fn to_active(&self, graph: &Graph, node: NodeHandle) -> Option<ActiveVolume> {
        let Placement { pose, scale } = Placement::of(&pose::drawn_matrix(graph, node));
        let mut volume = pose.is_usable().then(|| ActiveVolume::new(tuned!(self), pose, scale))?;
        volume.rig = *self.rig;
        volume.priority = *self.priority;
        volume.weight = self.state.weight.map_or(volume.weight, |it| bounded(it, 0.0, 1.0));
        Some(volume)
    }
}

impl CameraScript for CameraVolume {
    fn run(&mut self, _: TickStage, tick: &mut TickContext) {
        if let Some(mut volume) = self.to_active(tick.graph, tick.node) {
            volume.id = (tick.node, tick.script_index);
            if animation::names_any(&self.animation_states) {
                self.offer_by_state(tick, volume);
            } else {
                tick.shared.volumes.push(volume);
            }
        }
    }

    fn on_message(&mut self, message: &dyn ScriptMessagePayload, _: &mut ScriptMessageContext) {
        if let Some(VolumeMessage::SetWeight(weight)) = message.downcast_ref() {
            self.set_weight(*weight);
        }
    }
}

settings! {
    /// Where and how strongly a volume acts.
    AreaSettings {
        /// The shape in which the volume has its effect.
        shape: VolumeShape = VolumeShape::Box;
        /// The volume's size in metres, along its node's axes. The node's scale multiplies it.
        size: Vector3<f32> = Vector3::new(6.0, 4.0, 6.0), [0.0, 100000.0, 0.1, "m"];
        /// The volume's strength, from 0 to 1, until `set_weight` sets another.
        weight: f32 = 1.0, [0.0, 1.0, 0.05, "fraction"];
        /// Seconds for the volume's effect to fade in or out.
        fade_time: f32 = 0.8, [0.0, 60.0, 0.05, "s"];
        /// The blend distance: metres in from the volume's sides at which it has its full effect.
        fade_depth: f32 = 0.0, [0.0, 1000.0, 0.1, "m"];
        /// Scales the volume's strength by the view's pitch.
        by_pitch: bool = false;
        /// The view's pitch at which the volume has no effect, in degrees down.
        none_at_pitch: f32 = 0.0, [-90.0, 90.0, 1.0, "°"];
        /// The view's pitch at which the volume has its full effect, in degrees down.
        full_at_pitch: f32 = -30.0, [-90.0, 90.0, 1.0, "°"];
    }

    /// The rig's settings that the volume overrides.
    ChangeSettings {
        /// Overrides the camera's distance.
        set_distance: bool = true;
        /// The distance inside the volume: metres from the shoulder to the camera.
        distance: f32 = 2.5, [0.0, 1000.0, 0.1, "m"];
        /// Overrides the shoulder offset.
        set_shoulder: bool = false;
        /// The shoulder offset inside the volume: metres that the arm sits to the right of the pivot.
        shoulder: f32 = 0.0, [-100.0, 100.0, 0.05, "m"];
        /// Raises or lowers the pivot.
        set_height: bool = false;
        /// Metres that the pivot is raised by. Negative lowers it.
        height: f32 = 0.0, [-1000.0, 1000.0, 0.05, "m"];
        /// Overrides the pitch limits.
        set_pitch: bool = false;
        /// How far up the view can look, in degrees. Up is negative.
        min_pitch: f32 = -10.0, [-90.0, 90.0, 1.0, "°"];
        /// How far down the view can look, in degrees.
        max_pitch: f32 = 30.0, [-90.0, 90.0, 1.0, "°"];
        /// Scales the field of view.
        set_fov: bool = false;
        /// Multiplies the field of view inside the volume.
        fov_factor: f32 = 1.1, [0.02, 2.0, 0.01, "×"];
        /// Turns the view to the direction that the volume's node faces, its +Z, when there is no
        /// look input.
        set_heading: bool = false;
        /// The half-life in seconds of the turn to the volume's heading.
        heading_half_life: f32 = 0.6, [0.0, 60.0, 0.05, "s"];
        /// Seconds without look input before the view turns to the volume's heading.
        heading_delay: f32 = 0.8, [0.0, 60.0, 0.1, "s"];
    }
}

tuning_groups! {
    /// All the settings of a [`CameraVolume`](crate::CameraVolume).
    VolumeTuning {
        /// The volume's shape, weight and fading.
        area: AreaSettings,
        /// The rig's settings that the volume overrides.
        change: ChangeSettings,
    }
}

impl ActiveVolume {
    pub fn new(tuning: &VolumeTuning, pose: Pose, scale: Vec3) -> Self {
        let VolumeTuning { area, change } = tuning;
        Self {
            id: Default::default(),
            rig: NodeHandle::NONE,
            priority: 0,
            pose,
            shape: *area.shape,
            half_size: area.size().component_mul(&scale.abs()) / 2.0,
            weight: area.weight(),
            fade_time: area.fade_time(),
            fade_depth: area.fade_depth(),
            by_pitch: area.by_pitch.then(|| (area.none_at_pitch(), area.full_at_pitch())),
            distance: change.set_distance.then(|| change.distance()),
            shoulder: change.set_shoulder.then(|| change.shoulder()),
            height: change.set_height.then(|| change.height()),
            pitch_limits: change.set_pitch.then(|| ordered(change.min_pitch(), change.max_pitch())),
            fov_factor: change.set_fov.then(|| change.fov_factor()),
            drift: change.set_heading.then(|| (change.heading_half_life(), change.heading_delay())),
        }
    }
}
