//! Shake: it moves only the picture.

mod framed;
mod room;
pub(crate) mod sources;
mod tick;

use self::sources::{Offset, Sources};
use crate::files::preset::PresetResource;
use crate::motion::{bounded, dice::Dice, finite, Pose, Vec3};
use crate::rig::carrier::Walker;
use crate::rig::{own::Own, part::Presence, roles::Shaker, script::script, slot::Slot};
use crate::seam::legacy::{SavedLens, SavedRest};
use crate::settings::{prelude::*, shake::ShakeTuning};
use fyrox::core::algebra::{UnitQuaternion, Vector3};
use fyrox::script::ScriptMessagePayload;

/// The most that calls can narrow or widen a view by, in all.
const FOV_FACTORS: (f32, f32) = (1e-3, 1e3);

/// Shakes the camera below it. Give it a node of its own, between the rig and the camera.
///
/// ```
/// # use fyrox::{core::pool::Handle, scene::{graph::Graph, node::Node}};
/// # use fyrox_camera_rig::CameraShake;
/// # fn hurt(graph: &mut Graph, shake: Handle<Node>) -> Option<()> {
/// graph[shake].try_get_script_mut::<CameraShake>()?.add_trauma(0.6);
/// # Some(()) }
/// ```
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "ca3e7a00-0003-4c6e-9d1b-5f0a1c2e3a03")]
#[visit(optional)]
pub struct CameraShake {
    /// The same seed gives the same shakes.
    #[reflect(min_value = 0.0, max_value = 4294967295.0, step = 1.0)]
    pub seed: InheritableVariable<u32>,
    /// A shake preset to use in place of the tuning below.
    pub preset: InheritableVariable<Option<PresetResource>>,
    /// All the settings, unless there is a preset.
    pub tuning: ShakeTuning,
    #[reflect(hidden)]
    state: State,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
struct State {
    rest: SavedRest,
    lens: SavedLens,
    dice: Dice,
    /// What a call last asked for. Without one, the tuning decides.
    sustained: Option<bool>,
    #[visit(skip)]
    sources: Sources,
    #[visit(skip)]
    walker: Walker,
    /// For the next tick.
    #[visit(skip)]
    asked: Steady,
    /// These two are what is shown, which a pause holds.
    #[visit(skip)]
    steady: Steady,
    #[visit(skip)]
    noise: Offset,
    #[visit(skip)]
    own: Own,
    #[visit(skip)]
    slot: Slot<ShakeTuning>,
    #[visit(skip)]
    presence: Presence,
}

/// What the game's own code adds to a view.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Steady {
    offset: Pose,
    fov_factor: f32,
}

impl Default for Steady {
    fn default() -> Self {
        Self { offset: Pose::default(), fov_factor: 1.0 }
    }
}

/// A message for a [`CameraShake`]. Each variant does what the method of that name does.
#[derive(Clone, Debug, ScriptMessagePayload)]
#[non_exhaustive]
pub enum ShakeMessage {
    /// A kick from the tuned ranges.
    Kick,
    /// Degrees.
    KickBy(f32),
    /// From 0 to 1.
    AddTrauma(f32),
    /// Whether it plays.
    SetSustained(bool),
    /// Metres and a turn, for this tick.
    AddOffset(Vector3<f32>, UnitQuaternion<f32>),
    /// A factor, for this tick.
    ScaleFov(f32),
    /// The way to the attacker in world space, and a strength.
    KickFrom(Vector3<f32>, f32),
    /// A share of the field of view.
    PunchFov(f32),
}

script!(CameraShake(ShakeTuning): Shaker);

impl CameraShake {
    /// Jolts the view by a random turn from the tuned range of each axis.
    pub fn kick(&mut self) {
        self.state.slot.refresh(&self.preset);
        let kick = &self.state.slot.or(&self.tuning).kick;
        self.kick_between(kick.min(), kick.max());
    }

    /// Jolts the view by a random turn of up to `degrees` either way, on each axis.
    pub fn kick_by(&mut self, degrees: f32) {
        let limit = Vec3::repeat(bounded(degrees, -180.0, 180.0));
        self.kick_between(-limit, limit);
    }

    /// Tips the view away from a hit. `direction` is the way to the attacker, in world space. A
    /// `strength` of 1 gives the tuned angle.
    pub fn kick_from(&mut self, direction: Vector3<f32>, strength: f32) {
        let way = direction.map(|axis| finite(axis, 1e9)).try_normalize(1e-9).unwrap_or_default();
        self.state.slot.refresh(&self.preset);
        self.state
            .sources
            .hit(self.state.slot.or(&self.tuning), -way * bounded(strength, 0.0, 100.0));
    }

    /// Widens the field of view by a share, for a moment. Negative narrows it.
    pub fn punch_fov(&mut self, share: f32) {
        self.punch(finite(share, 1.0));
    }

    /// Adds to the rumble. Trauma runs from 0 to 1, and dies away by itself.
    pub fn add_trauma(&mut self, amount: f32) {
        let trauma = &mut self.state.sources.trauma;
        *trauma = (*trauma + bounded(amount, 0.0, 1.0)).min(1.0);
    }

    /// How much trauma is left, from 0 to 1: a source for gamepad rumble too.
    pub fn trauma(&self) -> f32 {
        self.state.sources.trauma
    }

    /// Fades the sustained shake in or out.
    pub fn set_sustained(&mut self, playing: bool) {
        self.state.sustained = Some(playing);
    }

    /// Moves and turns the view for this tick, in the node's own axes: a lean, say. Calls add up,
    /// and the eye stops short of walls. Neither the limits nor the preferences apply, and the aim
    /// follows.
    pub fn add_offset(&mut self, metres: Vector3<f32>, turn: UnitQuaternion<f32>) {
        let sum = &mut self.state.asked.offset;
        let next = Pose { position: sum.position + metres, rotation: sum.rotation * turn };
        if next.is_usable() {
            *sum = next;
        }
    }

    /// Multiplies the field of view for this tick. Calls multiply, and next to a wall the view
    /// widens only as far as its near plane fits.
    pub fn scale_fov(&mut self, factor: f32) {
        if factor.is_finite() && factor > 0.0 {
            let product = &mut self.state.asked.fov_factor;
            *product = (*product * factor).clamp(FOV_FACTORS.0, FOV_FACTORS.1);
        }
    }

    fn kick_between(&mut self, low: Vec3, high: Vec3) {
        let degrees =
            low.zip_map(&high, |low, high| self.state.dice.between(*self.seed, low, high));
        self.kick_exactly(degrees);
    }
}
