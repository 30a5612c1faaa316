//! A camera that flies, for photo mode and debugging. It takes over the player's camera, and leaves
//! the rigs undisturbed.

pub(crate) mod flight;
pub(crate) mod tick;

use self::flight::{Flight, FlightInput};
use crate::{prelude::*, view::look::settings::InputSettings};

/// A fly camera for photo mode. It takes over the player's view from where it is, and works while
/// the cameras are paused. Put one on any node. During a flight the player's rigs get no input, so
/// the view comes back as it was.
///
/// It slides along walls, and keeps near the player. One that starts further out may only come
/// nearer. It captures the cursor, in a pause too. A gun that hangs from the camera stays with the
/// player. A director's `cut_to` or `blend_to` with its node starts a flight, and the next such
/// call ends it. Of several for one player, one flies at a time, and a saved game holds no flight.
///
/// ```
/// # use fyrox::{core::pool::Handle, scene::{graph::Graph, node::Node}};
/// # use fyrox_camera_rig::FreeCamera;
/// # fn photo_mode(graph: &mut Graph, free: Handle<Node>) -> Option<()> {
/// graph[free].try_get_script_mut::<FreeCamera>()?.set_flying(true);
/// # Some(()) }
/// ```
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "ca3e7a00-000e-4c6e-9d1b-5f0a1c2e3a0e")]
#[visit(optional)]
pub struct FreeCamera {
    /// The camera to fly. Left empty, it is the one that the player looks through.
    pub camera: InheritableVariable<Handle<Node>>,
    /// For split screen: whose view it flies. The first player is 0, and has the mouse and the keys.
    #[reflect(min_value = 0.0, max_value = 15.0, step = 1.0)]
    pub player: InheritableVariable<u32>,
    /// A preset file, whose settings replace the Tuning below.
    pub preset: InheritableVariable<Option<PresetResource>>,
    /// The script's own settings. They are not used while it has a preset.
    pub tuning: FreeCameraTuning,
    #[reflect(hidden)]
    state: State,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) common: CommonState<FreeCameraTuning>,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
struct State {
    #[visit(skip)]
    is_wanted: bool,
    /// `None` until it has been given the view.
    #[visit(skip)]
    flight: Option<Flight>,
    #[visit(skip)]
    look: Look,
    /// Input from calls.
    #[visit(skip)]
    asked: FlightInput,
    #[visit(skip)]
    fading: Option<bool>,
    #[visit(skip)]
    ignore_set: IgnoreSet,
}

script!(
    FreeCamera(FreeCameraTuning), stages: [Actions, FreeCameras], messages: [FreeCameraMessage]
);

/// A message for a [`FreeCamera`]. Each variant does what the method of that name does.
#[derive(Clone, Debug, ScriptMessagePayload)]
#[non_exhaustive]
pub enum FreeCameraMessage {
    /// Starts a flight if true, or ends it.
    SetFlying(bool),
    /// Sets the movement input: right, up and forward, from −1 to 1.
    SetMove(f32, f32, f32),
    /// Sets the look stick's tilt: right and up, from −1 to 1.
    SetStick(f32, f32),
    /// Turns by mouse counts: right and down.
    AddMouse(f32, f32),
    /// Sets the roll input, from −1 to 1. Positive is clockwise.
    SetRoll(f32),
    /// Zooms by notches of the wheel. Positive is closer.
    Zoom(f32),
    /// Lets meshes fade in its view if true, or draws them all whole.
    SetFading(bool),
}

impl FreeCamera {
    /// Starts a flight from the present view, or ends it and gives the view back.
    pub fn set_flying(&mut self, flying: bool) {
        self.state.is_wanted = flying;
    }

    /// Whether it has the view, or is about to. Your game should ignore the movement keys
    /// meanwhile.
    pub fn is_flying(&self) -> bool {
        self.state.is_wanted
    }

    /// Lets meshes fade in its view, or draws them all whole, as for a photo.
    pub fn set_fading(&mut self, fading: bool) {
        self.state.fading = Some(fading);
    }

    /// Whether meshes fade in its view. Until `set_fading` is called, `flight.fading` says.
    pub fn is_fading(&self) -> bool {
        self.state.fading.unwrap_or_else(|| *tuned!(self).flight.fading)
    }

    /// Flies at these fractions of its speed, from −1 to 1, until it is set again or the flight
    /// ends.
    pub fn set_move(&mut self, right: f32, up: f32, forward: f32) {
        self.state.asked.travel = Vec3::new(right, up, forward).map(|tilt| finite(tilt, 1.0));
    }

    /// Sets the look stick's tilt, from −1 to 1, until it is set again or the flight ends.
    pub fn set_stick(&mut self, right: f32, up: f32) {
        self.state.look.input.calls.set_stick(right, up);
    }

    /// Turns by mouse counts, for a game that reads the mouse itself.
    pub fn add_mouse(&mut self, right: f32, down: f32) {
        self.state.look.input.calls.add_counts(right, down);
    }

    /// Rolls at this fraction of its speed, from −1 to 1, until it is set again or the flight ends.
    /// Positive is clockwise.
    pub fn set_roll(&mut self, fraction: f32) {
        self.state.asked.roll = finite(fraction, 1.0);
    }

    /// Narrows the field of view by notches of the wheel. Negative widens it.
    pub fn zoom(&mut self, steps: f32) {
        self.state.asked.notches += finite(steps, 100.0);
    }
}

choice! {
    /// A key that starts and ends a flight.
    FlightKey "ca3e7a00-010c-4c6e-9d1b-5f0a1c2e3b0c" {
        /// No key: only a call starts and ends a flight.
        #[default]
        None,
        /// The F8 key.
        F8,
        /// The F9 key.
        F9,
        /// The F10 key.
        F10,
    }
}

settings! {
    /// The free camera's keys, speed, zoom range and collision.
    FlightSettings {
        /// The key that starts and ends a flight, for the first player. With None, only a call does.
        key: FlightKey = FlightKey::None;
        /// Enables the keys: WASD to fly, E and Q to rise and sink, Z and C to roll, and Shift to
        /// go faster.
        keyboard: bool = true;
        /// The flying speed, in metres a second.
        speed: f32 = 4.0, [0.0, 1000.0, 0.5, "m/s"];
        /// Multiplies the speed while Shift is held.
        hurry: f32 = 3.0, [0.0, 100.0, 0.5, "×"];
        /// Damping: the half-life of a change of speed or zoom, in seconds.
        half_life: f32 = 0.08, [0.0, 10.0, 0.01, "s"];
        /// The roll speed, in degrees a second.
        roll_speed: f32 = 45.0, [0.0, 1000.0, 5.0, "°/s"];
        /// The narrowest field of view that the wheel zooms to, in degrees.
        min_fov: f32 = 10.0, [1.0, 170.0, 1.0, "°"];
        /// The widest field of view that the wheel zooms to, in degrees.
        max_fov: f32 = 110.0, [1.0, 170.0, 1.0, "°"];
        /// Collides with walls and slides along them. Off, the camera flies through them.
        collide: bool = true;
        /// The furthest that the camera can fly from the player, in metres.
        max_distance: f32 = 15.0, [0.0, 100000.0, 1.0, "m"];
        /// Lets meshes fade in its view, as they do in the player's. Off, all are drawn whole.
        fading: bool = true;
    }
    - follow_roll;
}

tuning_groups! {
    /// All the settings of a [`FreeCamera`](crate::FreeCamera).
    FreeCameraTuning {
        /// The free camera's keys, speed, zoom range and collision.
        flight: FlightSettings,
        /// How mouse and stick turn the view.
        input: InputSettings,
    }
}
