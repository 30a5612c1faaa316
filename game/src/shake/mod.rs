//! Camera shake. It moves the view, and not the aim. `sources` adds up what shakes it, and `tick` puts
//! that on its camera, as far as `clearance` allows.

pub(crate) mod built_in;
pub(crate) mod clearance;
pub(crate) mod impulse;
pub(crate) mod settings;
pub(crate) mod sources;
pub(crate) mod tick;

use self::impulse::{Impulse, SentImpulse};
use self::settings::ShakeTuning;
use self::sources::{ShakeOffset, ShakeSources};
use crate::files::migrations::{LoadOnly, SavedFov, SavedPose};
use crate::{math::random::SeededRng, physics::ground::WalkBob, prelude::*};
use fyrox::core::algebra::UnitQuaternion;

/// The most that calls can narrow or widen a view by, in all.
const FOV_FACTORS: (f32, f32) = (1e-3, 1e3);

/// Tunes the shake of a view, and takes calls for it. Put it on a camera or a rig, above or below
/// one, or on the player. A view that has none still shakes, as by the default settings. To mix two
/// tunings, add two.
///
/// It turns the view about the eye, leaves the aim alone, and stops short of walls. A zoomed view
/// shakes by less of an angle, so that it looks the same. An orthographic view slides, as it would
/// skew if it tipped. Above the camera, it offsets its own node, so what hangs from that shakes
/// too. It adds to that node's own pose, animated or not.
///
/// Under a director, a rig's shake shows while that rig does, and the director's always. The
/// director's doesn't move a gun that hangs from a rig's camera. In a cutscene, a shot's shake
/// shows with the shot.
///
/// A kick's goal falls back to zero while the view chases it, so by default the view peaks at about
/// two thirds of the kick. Head bob and the landing dip go by how the body moves over its floor, so
/// a ride has none, and stairs are no landings. Under a director they play only in first person.
///
/// ```
/// # use fyrox::{core::pool::Handle, scene::{graph::Graph, node::Node}};
/// # use fyrox_camera_rig::CameraShake;
/// # fn hurt(graph: &mut Graph, shake: Handle<Node>) -> Option<()> {
/// graph[shake].try_get_script_mut::<CameraShake>()?.add_trauma(0.6);
/// # Some(()) }
/// ```
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "ca3e7a00-0003-4c6e-9d1b-5f0a1c2e3a03")]
#[visit(optional)]
pub struct CameraShake {
    /// The random seed. The same seed gives the same shakes.
    #[reflect(min_value = 0.0, max_value = 4294967295.0, step = 1.0)]
    pub seed: InheritableVariable<u32>,
    /// A preset file, whose settings replace the Tuning below.
    pub preset: InheritableVariable<Option<PresetResource>>,
    /// The script's own settings. They are not used while it has a preset.
    pub tuning: ShakeTuning,
    #[reflect(hidden)]
    pub(crate) state: State,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) common: CommonState<ShakeTuning>,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct State {
    #[visit(rename = "Rest")]
    legacy_pose: LoadOnly<SavedPose>,
    #[visit(rename = "Lens")]
    legacy_fov: LoadOnly<SavedFov>,
    #[visit(rename = "Dice")]
    rng: SeededRng,
    /// What a call last asked for. Without one, the tuning decides.
    sustained: Option<bool>,
    #[visit(skip)]
    pub(crate) sources: ShakeSources,
    #[visit(skip)]
    walker: WalkBob,
    /// What calls have added for the next tick.
    #[visit(skip)]
    asked: GameOffset,
    /// What is shown: the game's own offset, and the sum of all the sources. A pause keeps both.
    #[visit(skip)]
    pub(crate) steady: GameOffset,
    #[visit(skip)]
    pub(crate) offset: ShakeOffset,
    /// The gun behind the last kick, and the impulse behind the last trauma. Else it was a call.
    #[visit(skip)]
    pub(crate) last_gun: NodeHandle,
    #[visit(skip)]
    pub(crate) last_impulse: Option<SentImpulse>,
    #[visit(skip)]
    travelling: Vec<SentImpulse>,
    #[visit(skip)]
    listening: impulse::Listening,
    #[visit(skip)]
    ignore_set: IgnoreSet,
}

/// What the game's own code adds to a view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct GameOffset {
    pub(crate) offset: Pose,
    pub(crate) fov_factor: f32,
}

impl Default for GameOffset {
    fn default() -> Self {
        Self { offset: Pose::default(), fov_factor: 1.0 }
    }
}

/// A message for a [`CameraShake`]. Each variant does what the method of that name does.
#[derive(Clone, Debug, ScriptMessagePayload)]
#[non_exhaustive]
pub enum ShakeMessage {
    /// Jolts the view by a random turn from the tuned ranges.
    Kick,
    /// Jolts the view by a random turn of up to this many degrees.
    KickBy(f32),
    /// Adds trauma, from 0 to 1.
    AddTrauma(f32),
    /// Starts the sustained shake if true, or stops it.
    SetSustained(bool),
    /// Moves the view by these metres and this rotation, for this tick.
    AddOffset(Vector3<f32>, UnitQuaternion<f32>),
    /// Multiplies the field of view, for this tick.
    ScaleFov(f32),
    /// Tips the view away from a hit: the direction to the attacker in world space, and a strength.
    KickFrom(Vector3<f32>, f32),
    /// Widens the field of view by this fraction, for a moment.
    PunchFov(f32),
    /// Ends trauma, kicks and impulses at once.
    Stop,
}

script!(CameraShake(ShakeTuning), stages: [Shake], messages: [ShakeMessage, Impulse]);

impl CameraShake {
    /// Jolts the view by a random turn from the tuned range of each axis.
    pub fn kick(&mut self) {
        let low = tuned!(self).kick.min();
        let high = tuned!(self).kick.max();
        self.kick_between(low, high);
    }

    /// Jolts the view by a random turn of up to `degrees` either way, on each axis.
    pub fn kick_by(&mut self, degrees: f32) {
        let limit = Vec3::repeat(bounded(degrees, -180.0, 180.0));
        self.kick_between(-limit, limit);
    }

    /// Tips the view away from a hit. `direction` points to the attacker, in world space. A
    /// `strength` of 1 gives the tuned angle.
    pub fn kick_from(&mut self, direction: Vector3<f32>, strength: f32) {
        let toward =
            direction.map(|axis| finite(axis, 1e9)).try_normalize(1e-9).unwrap_or_default();
        self.state.sources.hit(tuned!(self), -toward * bounded(strength, 0.0, 100.0));
    }

    /// Widens the field of view by a fraction, for a moment. Negative narrows it.
    pub fn punch_fov(&mut self, fraction: f32) {
        self.state.sources.punch(tuned!(self), finite(fraction, 1.0));
    }

    /// Adds trauma, which drives the noise shake. It runs from 0 to 1, and decays by itself.
    pub fn add_trauma(&mut self, amount: f32) {
        let trauma = &mut self.state.sources.trauma;
        *trauma = (*trauma + bounded(amount, 0.0, 1.0)).min(1.0);
        if amount > 0.0 {
            self.state.last_impulse = None;
        }
    }

    /// The trauma that is left, from 0 to 1.
    pub fn trauma(&self) -> f32 {
        self.state.sources.trauma
    }

    /// Ends trauma, kicks and impulses at once, as for a respawn. The sustained shake goes on.
    pub fn stop(&mut self) {
        self.state.sources.stop();
        self.state.travelling.clear();
        self.state.offset = ShakeOffset::default();
    }

    /// Fades the sustained shake in or out.
    pub fn set_sustained(&mut self, playing: bool) {
        self.state.sustained = Some(playing);
    }

    /// Moves and turns the view for this tick, in the node's own axes, as for a lean. Calls add up,
    /// and the camera stops short of walls. The shake's limits don't apply, nor any
    /// preference but `roll`, and the aim follows.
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

    /// `gun` is empty for a call of the game's.
    pub(crate) fn kick_exactly(&mut self, degrees: Vec3, gun: NodeHandle) {
        self.state.last_gun = gun;
        self.state.sources.kick(tuned!(self), degrees);
    }

    /// The most that its noise can multiply a field of view by.
    pub(crate) fn widening(&self, preferences: &Preferences) -> f32 {
        1.0 + tuned!(self).trauma.fov() * preferences.shake * preferences.fov_effects
    }

    /// As `widening`, for the built-in shake.
    pub(crate) fn usual_widening(preferences: &Preferences) -> f32 {
        1.0 + settings::TraumaSettings::default().fov()
            * preferences.shake
            * preferences.fov_effects
    }

    fn kick_between(&mut self, low: Vec3, high: Vec3) {
        let degrees = low.zip_map(&high, |low, high| self.state.rng.between(*self.seed, low, high));
        self.kick_exactly(degrees, NodeHandle::NONE);
    }
}
