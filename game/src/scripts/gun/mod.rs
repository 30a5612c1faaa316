//! The gun: it moves only the model, and hands shake and aim recoil to those whose job they are.

mod carry;
pub(crate) mod kick;
mod pose;
mod tick;

use self::{carry::Carry, kick::Kick};
use crate::files::preset::PresetResource;
use crate::motion::{blend::Fade, dice::Dice};
use crate::rig::{look::spray::Spray, own::Own, part::Presence, script::script, slot::Slot};
use crate::seam::legacy::SavedRest;
use crate::settings::{gun::GunTuning, prelude::*};
use fyrox::core::pool::Handle;
use fyrox::scene::node::Node;
use fyrox::script::ScriptMessagePayload;

/// Kicks a gun back when it fires. The muzzle points along the node's +Z.
///
/// Below a camera or a [`FirstPersonLook`](crate::FirstPersonLook), the gun also sways, bobs and
/// keeps out of walls.
///
/// ```
/// # use fyrox::{core::pool::Handle, scene::{graph::Graph, node::Node}};
/// # use fyrox_camera_rig::GunKickback;
/// # fn shoot(graph: &mut Graph, gun: Handle<Node>) -> Option<()> {
/// graph[gun].try_get_script_mut::<GunKickback>()?.fire();
/// # Some(()) }
/// ```
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "ca3e7a00-0004-4c6e-9d1b-5f0a1c2e3a04")]
#[visit(optional)]
pub struct GunKickback {
    /// The CameraShake that shares the kick. Left empty, it is the rig's, or the nearest above.
    pub shake: InheritableVariable<Handle<Node>>,
    /// The orbit, first-person look or director whose aim recoils. Left empty, it is the nearest above.
    pub rig: InheritableVariable<Handle<Node>>,
    /// The same seed gives the same kicks.
    #[reflect(min_value = 0.0, max_value = 4294967295.0, step = 1.0)]
    pub seed: InheritableVariable<u32>,
    /// A gun preset to use in place of the tuning below.
    pub preset: InheritableVariable<Option<PresetResource>>,
    /// All the settings, unless there is a preset.
    pub tuning: GunTuning,
    #[reflect(hidden)]
    state: State,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
struct State {
    rest: SavedRest,
    dice: Dice,
    spray: Spray,
    is_aiming: bool,
    aimed: Fade,
    #[visit(skip)]
    shots: u8,
    #[visit(skip)]
    kick: Kick,
    #[visit(skip)]
    carry: Carry,
    /// Metres.
    #[visit(skip)]
    pulled_back: f32,
    #[visit(skip)]
    own: Own,
    #[visit(skip)]
    slot: Slot<GunTuning>,
    #[visit(skip)]
    presence: Presence,
}

/// A message for a [`GunKickback`]. Each variant does what the method of that name does.
#[derive(Clone, Debug, ScriptMessagePayload)]
#[non_exhaustive]
pub enum GunMessage {
    /// One shot.
    Fire,
    /// Whether the sights are up.
    SetAiming(bool),
}

script!(GunKickback(GunTuning));

impl GunKickback {
    /// Kicks the gun, shakes the camera and moves the aim, all in this tick.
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
}
