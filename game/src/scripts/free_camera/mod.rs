//! A camera that flies, for photo mode and debugging. It borrows the camera that shows, so the rigs
//! never know of it.

mod flight;
mod keys;
mod tick;

use self::flight::{Controls, Flight};
use crate::files::preset::PresetResource;
use crate::motion::{finite, Vec3};
use crate::rig::roles::Flier;
use crate::rig::{look::Look, own::Own, part::Presence, script::script, slot::Slot};
use crate::settings::{free::FreeCameraTuning, prelude::*};
use fyrox::core::pool::Handle;
use fyrox::scene::node::Node;
use fyrox::script::ScriptMessagePayload;

/// Flies the player's view, from where it is, even while the cameras are paused. Put one on any node.
///
/// Meanwhile the player's rigs hear no input, so the view comes back as it was.
///
/// ```
/// # use fyrox::{core::pool::Handle, scene::{graph::Graph, node::Node}};
/// # use fyrox_camera_rig::FreeCamera;
/// # fn photo_mode(graph: &mut Graph, free: Handle<Node>) -> Option<()> {
/// graph[free].try_get_script_mut::<FreeCamera>()?.set_flying(true);
/// # Some(()) }
/// ```
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "ca3e7a00-000e-4c6e-9d1b-5f0a1c2e3a0e")]
#[visit(optional)]
pub struct FreeCamera {
    /// The camera to fly. Left empty, it is the one that the player looks through.
    pub camera: InheritableVariable<Handle<Node>>,
    /// For split screen: whose view it flies. The first player is 0, and has the mouse and the keys.
    #[reflect(min_value = 0.0, max_value = 15.0, step = 1.0)]
    pub player: InheritableVariable<u32>,
    /// A preset to use in place of the tuning below.
    pub preset: InheritableVariable<Option<PresetResource>>,
    /// All the settings, unless there is a preset.
    pub tuning: FreeCameraTuning,
    #[reflect(hidden)]
    state: State,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
struct State {
    #[visit(skip)]
    is_wanted: bool,
    #[visit(skip)]
    flight: Option<Flight>,
    #[visit(skip)]
    look: Look,
    /// By calls, and by the keyboard.
    #[visit(skip)]
    asked: Controls,
    #[visit(skip)]
    keyed: Controls,
    #[visit(skip)]
    own: Own,
    #[visit(skip)]
    slot: Slot<FreeCameraTuning>,
    #[visit(skip)]
    presence: Presence,
}

script!(FreeCamera(FreeCameraTuning): Flier);

impl Flier for FreeCamera {
    fn take_off(&mut self, flies: bool) {
        self.set_flying(flies);
    }
}

/// A message for a [`FreeCamera`]. Each variant does what the method of that name does.
#[derive(Clone, Debug, ScriptMessagePayload)]
#[non_exhaustive]
pub enum FreeCameraMessage {
    /// Whether it has the view.
    SetFlying(bool),
    /// Tilt to the right, up and forward.
    SetMove(f32, f32, f32),
    /// Tilt to the right and up.
    SetStick(f32, f32),
    /// Counts to the right and down.
    AddMouse(f32, f32),
    /// Positive is clockwise.
    SetRoll(f32),
    /// Notches. Positive is closer.
    Zoom(f32),
}

impl FreeCamera {
    /// Takes the view from where it is, or gives it back.
    pub fn set_flying(&mut self, flying: bool) {
        self.state.is_wanted = flying;
    }

    /// Whether it has the view, or is about to. A game should keep the keys from its player meanwhile.
    pub fn is_flying(&self) -> bool {
        self.state.is_wanted
    }

    /// Flies at these shares of its speed, from −1 to 1, until it is set again or the flight ends.
    pub fn set_move(&mut self, right: f32, up: f32, forward: f32) {
        self.state.asked.travel = Vec3::new(right, up, forward).map(|tilt| finite(tilt, 1.0));
    }

    /// Sets the look stick's tilt, from −1 to 1, until it is set again or the flight ends.
    pub fn set_stick(&mut self, right: f32, up: f32) {
        self.state.look.input.set_stick(right, up);
    }

    /// Turns by mouse counts, for a game that reads the mouse itself.
    pub fn add_mouse(&mut self, right: f32, down: f32) {
        self.state.look.input.add_counts(right, down);
    }

    /// Rolls at this share of its speed, from −1 to 1, until it is set again or the flight ends.
    /// Positive is clockwise.
    pub fn set_roll(&mut self, share: f32) {
        self.state.asked.roll = finite(share, 1.0);
    }

    /// Narrows the field of view by notches of the wheel. Negative widens it.
    pub fn zoom(&mut self, steps: f32) {
        self.state.asked.notches += finite(steps, 100.0);
    }
}
