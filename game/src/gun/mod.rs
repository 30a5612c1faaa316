//! Gun kick-back. It moves only the model, and passes camera shake and aim recoil on to the shake
//! and the rig. `tick` fires it, and `pose` moves the model.

pub(crate) mod barrel;
pub(crate) mod carry;
pub(crate) mod kick;
pub(crate) mod links;
pub(crate) mod pose;
pub(crate) mod settings;
pub(crate) mod tick;
pub(crate) mod view_model;

use self::carry::{GunSway, PoseWeights};
use self::{kick::GunKick, settings::GunTuning, view_model::Appearance};
use crate::files::migrations::{LoadOnly, SavedPose};
use crate::{math::random::SeededRng, prelude::*, view::look::recoil::Spray};

/// Weapon recoil: kicks a gun's model back when it fires. It finds the rig of whoever holds it, and
/// measures the model by its meshes' boxes. The barrel is its +Z, unless you have turned it so that
/// its longest axis faces forward. It adds to the node's own pose, animated or not.
///
/// Below a camera or a [`FirstPersonLook`](crate::FirstPersonLook), the gun also sways, bobs and
/// keeps out of walls. Deep in a wall it pulls straight back, past the camera if it must.
///
/// Each shot of a burst adds the next step of the recoil's pattern to the aim, plus spread. Each
/// gun keeps its own place in its pattern. After a delay the aim returns, less whatever the player
/// has pulled against it.
///
/// A view model moves no node. So it casts its shadow from where it really is, and is culled there,
/// however wide its `view_model.fov`. One that is on top is lit as if it were at the eye.
///
/// ```
/// # use fyrox::{core::pool::Handle, scene::{graph::Graph, node::Node}};
/// # use fyrox_camera_rig::GunKickback;
/// # fn shoot(graph: &mut Graph, gun: Handle<Node>) -> Option<()> {
/// graph[gun].try_get_script_mut::<GunKickback>()?.fire();
/// # Some(()) }
/// ```
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "ca3e7a00-0004-4c6e-9d1b-5f0a1c2e3a04")]
#[visit(optional)]
pub struct GunKickback {
    /// The weapon's model, which is kicked. Left empty, it is this node. If this node is below the
    /// model, it marks the gun's origin, and its +Z is the barrel.
    pub model: InheritableVariable<Handle<Node>>,
    /// The CameraShake that gets a part of each kick. Left empty, it is that of its holder's view.
    pub shake: InheritableVariable<Handle<Node>>,
    /// The orbit, first-person look or director whose aim recoils. Left empty, it is that of the camera
    /// or the character that the gun hangs from.
    pub rig: InheritableVariable<Handle<Node>>,
    /// The random seed. The same seed gives the same kicks.
    #[reflect(min_value = 0.0, max_value = 4294967295.0, step = 1.0)]
    pub seed: InheritableVariable<u32>,
    /// A preset file, whose settings replace the Tuning below.
    pub preset: InheritableVariable<Option<PresetResource>>,
    /// The script's own settings. Under a preset, only those that depend on the model are used, and
    /// only if you have changed them: the sights' Offset and Rotation, the kick's Pivot, and the
    /// wall's Length.
    pub tuning: GunTuning,
    #[reflect(hidden)]
    state: State,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) common: CommonState<GunTuning>,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
struct State {
    #[visit(rename = "Rest")]
    legacy_pose: LoadOnly<SavedPose>,
    #[visit(rename = "Dice")]
    rng: SeededRng,
    spray: Spray,
    is_aiming: bool,
    aimed: EasedWeight,
    poses: PoseWeights,
    #[visit(skip)]
    appearance: Option<Appearance>,
    #[visit(skip)]
    barrel: barrel::Barrel,
    #[visit(skip)]
    shots: u8,
    #[visit(skip)]
    kick: GunKick,
    #[visit(skip)]
    carry: GunSway,
    /// Metres that a wall has pushed the gun back.
    #[visit(skip)]
    pulled_back: f32,
    #[visit(skip)]
    ignore_set: IgnoreSet,
}

/// A message for a [`GunKickback`]. Each variant does what the method of that name does.
#[derive(Clone, Debug, ScriptMessagePayload)]
#[non_exhaustive]
pub enum GunMessage {
    /// Fires one shot.
    Fire,
    /// Raises the sights if true, or lowers them.
    SetAiming(bool),
    /// Moves the gun towards its lowered pose, by a weight from 0 to 1.
    SetLowered(f32),
    /// Moves the gun towards its raised pose, by a weight from 0 to 1.
    SetRaised(f32),
}

script!(GunKickback(GunTuning), stages: [Actions, Guns, ViewModels], messages: [GunMessage]);

impl GunKickback {
    /// Kicks the gun, shakes the camera and moves the aim, all in this tick. A call from a
    /// [`LateTick`](crate::LateTick) lands in the next, and one in a pause is dropped.
    pub fn fire(&mut self) {
        self.state.shots = self.state.shots.saturating_add(1);
    }

    /// Raises or lowers the sights.
    pub fn set_aiming(&mut self, aiming: bool) {
        self.state.is_aiming = aiming;
    }

    /// Whether the sights are up, or on their way there.
    pub fn is_aiming(&self) -> bool {
        self.state.is_aiming
    }

    /// How far the sights are up, from 0 to 1.
    pub fn aim_weight(&self) -> f32 {
        self.state.aimed.weight()
    }

    /// Eases the gun to its lowered pose, as for a sprint, by a weight from 0 to 1. Aiming overrides it.
    pub fn set_lowered(&mut self, weight: f32) {
        self.state.poses.set(PoseWeights::LOWERED, weight);
    }

    /// Eases the gun to its raised pose, as near a friend, by a weight from 0 to 1. Aiming overrides it.
    pub fn set_raised(&mut self, weight: f32) {
        self.state.poses.set(PoseWeights::RAISED, weight);
    }

    /// Where the muzzle appears, in world space, as of the last tick: the place for a flash or the
    /// start of a tracer. The muzzle is `wall.length` ahead of the gun's origin.
    pub fn muzzle_position(&self) -> Option<Vector3<f32>> {
        self.state.appearance.map(|it| it.of(it.muzzle))
    }

    /// Where a point on the gun appears, in world space. It differs only with `view_model.own_fov`.
    pub fn apparent_position(&self, point: Vector3<f32>) -> Vector3<f32> {
        self.state.appearance.map_or(point, |it| it.of(point))
    }
}
