//! One real camera, driven by whichever rig is live. `selecting` chooses that rig early in the tick,
//! and `tick` shows it.

pub(crate) mod built_in;
pub(crate) mod selecting;
pub(crate) mod selector;
pub(crate) mod settings;
pub(crate) mod tick;

use self::settings::{BlendRule, DirectorTuning, StateRule};
use self::{selector::RigSelector, tick::BlendClock};
use crate::files::migrations::{LoadOnly, SavedFov};
use crate::prelude::*;
use crate::view::blend::{settings::Easing, Blender};
use crate::view::{events::LiveRigChanged, look::calls::LookMessage};

/// Shows one of several rigs through one camera, and blends between them, as Cinemachine's brain
/// does. The rigs need no cameras. If one has its own, the director switches that off, and uses its
/// field of view.
///
/// The live rig is the first of these that there is:
///
/// 1. One whose zone the player is in. A call made in the zone overrules it until they leave. Of
///    shots with equal priority, one that can see the player wins.
/// 2. The one that was last called for, or zoomed to.
/// 3. The one for the player's animation state.
/// 4. The one with the highest priority. Of equals, one that the player steers wins, then a framing
///    camera, then the first listed. A cutscene's shots never win this way, and a rig that is
///    listed for a state wins only if there is no other.
///
/// A blend's duration and easing come from the first of these:
///
/// 1. The call.
/// 2. An item of `blends` with this `from` and this `to`, else one with this `to` and an empty
///    `from`.
/// 3. The `blend` group of the rig that becomes live.
/// 4. An item with this `from` and an empty `to`, else one with both empty.
/// 5. The director's settings.
///
/// A blend moves the pose, the lens, the exposure and the planes, and both of its ends keep
/// following their rigs. One that is interrupted goes on from where the view is. It goes round a
/// wall by one corner, and round the player in an arc, or else it cuts. A subject that both rigs
/// watch stays on the screen. A teleport is a cut. One camera shows both ends, so it can't go from
/// perspective to orthographic. A curve may overshoot by half of the way.
///
/// It sends the global messages [`LiveRigChanged`](crate::LiveRigChanged), and for each blend that
/// is no cut, [`BlendStarted`](crate::BlendStarted) and [`BlendEnded`](crate::BlendEnded). It takes
/// a [`LookMessage`](crate::LookMessage) too.
///
/// ```
/// # use fyrox::{core::pool::Handle, scene::{graph::Graph, node::Node}};
/// # use fyrox_camera_rig::CameraDirector;
/// # fn first_person(graph: &mut Graph, director: Handle<Node>, head: Handle<Node>) -> Option<()> {
/// graph[director].try_get_script_mut::<CameraDirector>()?.blend_to(head);
/// # Some(()) }
/// ```
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "ca3e7a00-0007-4c6e-9d1b-5f0a1c2e3a07")]
#[visit(optional)]
pub struct CameraDirector {
    /// The rigs to choose from. Left empty, it is every rig of its player, and every fixed shot. A
    /// sequence's shots are shown only when a call or a zone asks for them.
    pub rigs: InheritableVariable<Vec<Handle<Node>>>,
    /// The camera to drive. Left empty, it is the nearest below this node, or else the player's own.
    pub camera: InheritableVariable<Handle<Node>>,
    /// For split screen: whose view this is. The first player is 0.
    #[reflect(min_value = 0.0, max_value = 15.0, step = 1.0)]
    pub player: InheritableVariable<u32>,
    /// Custom blends: a duration and an easing for a rig, or for a pair of rigs.
    pub blends: InheritableVariable<Vec<BlendRule>>,
    /// Rigs to show during states of an animation state machine. The first entry that fits wins.
    pub animation_states: InheritableVariable<Vec<StateRule>>,
    /// The animation state machine for those. Left empty, it is the one below the player.
    pub state_machine: InheritableVariable<Handle<Node>>,
    /// A preset file, whose settings replace the Tuning below.
    pub preset: InheritableVariable<Option<PresetResource>>,
    /// The script's own settings. They are not used while it has a preset.
    pub tuning: DirectorTuning,
    #[reflect(hidden)]
    pub(crate) state: State,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) common: CommonState<DirectorTuning>,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct State {
    #[visit(rename = "Choice")]
    pub(crate) selector: RigSelector,
    #[visit(rename = "Lens")]
    legacy_fov: LoadOnly<SavedFov>,
    /// The orbit or first-person look that was live last. Look calls go to it.
    #[visit(rename = "Looking")]
    steered_rig: NodeHandle,
    /// The rig that was live last, leaving shots aside. It decides whether the cursor is captured.
    #[visit(rename = "InputRig")]
    last_own_rig: NodeHandle,
    /// The rigs that it chooses from, oldest first.
    #[visit(rename = "Known")]
    candidates: Vec<NodeHandle>,
    /// The same as a set. It is kept only so that listing them doesn't allocate.
    #[visit(skip)]
    known_rigs: fyrox::fxhash::FxHashSet<NodeHandle>,
    /// Whether the scene made it for its zones, as it had no director.
    is_built_in: bool,
    #[visit(skip)]
    live: NodeHandle,
    #[visit(skip)]
    called_blend: CalledBlend,
    #[visit(skip)]
    pub(crate) blender: Blender,
    #[visit(skip)]
    clock: BlendClock,
    /// This tick's change of the live rig, until it is announced.
    #[visit(skip)]
    change: Option<LiveRigChanged>,
    /// The player's body, and where it last was.
    #[visit(skip)]
    body: Option<(NodeHandle, Vec3)>,
    #[visit(skip)]
    teleports: TeleportDetector,
    #[visit(skip)]
    ignore_set: IgnoreSet,
}

/// The blend that a call has asked for, since the last tick.
#[derive(Clone, Copy, Debug, Default)]
enum CalledBlend {
    #[default]
    Usual,
    Cut,
    Over {
        seconds: f32,
        easing: Option<Easing>,
    },
}

/// A message for a [`CameraDirector`], which also takes a [`LookMessage`](crate::LookMessage). Each
/// variant does what the method of that name does.
#[derive(Clone, Debug, ScriptMessagePayload)]
#[non_exhaustive]
pub enum DirectorMessage {
    /// Blends to this rig.
    BlendTo(Handle<Node>),
    /// Cuts to this rig, with no blend.
    CutTo(Handle<Node>),
    /// Goes back to choosing the rig by priority.
    Release,
    /// Blends to this rig, over this many seconds.
    BlendOver(Handle<Node>, f32),
    /// Blends to this rig, over this many seconds and with this easing.
    BlendWith(Handle<Node>, f32, Easing),
    /// Turns trigger zones on or off.
    SetZonesEnabled(bool),
}

script!(
    CameraDirector(DirectorTuning), stages: [SelectRigs, Blend], messages: [DirectorMessage, LookMessage]
);

impl CameraDirector {
    /// Blends to a rig, whatever the priorities.
    pub fn blend_to(&mut self, rig: Handle<Node>) {
        self.state.selector.call(rig);
        self.state.called_blend = CalledBlend::Usual;
    }

    /// As [`blend_to`](Self::blend_to), in these seconds.
    pub fn blend_over(&mut self, rig: Handle<Node>, seconds: f32) {
        self.blend_to(rig);
        self.state.called_blend = CalledBlend::Over { seconds, easing: None };
    }

    /// As [`blend_to`](Self::blend_to), in these seconds and with this easing. `Easing::Curve` uses
    /// the director's own curve.
    pub fn blend_with(&mut self, rig: Handle<Node>, seconds: f32, easing: Easing) {
        self.blend_to(rig);
        self.state.called_blend = CalledBlend::Over { seconds, easing: Some(easing) };
    }

    /// Turns trigger zones on or off. With them off, the game's calls choose the rig wherever the
    /// player goes.
    pub fn set_zones_enabled(&mut self, enabled: bool) {
        self.state.selector.ignores_zones = !enabled;
    }

    /// Whether trigger zones can make their rigs live.
    pub fn zones_enabled(&self) -> bool {
        !self.state.selector.ignores_zones
    }

    /// The blend's weight: from 0 at the old rig to 1 at the live one. With no blend, it is 1.
    pub fn blend_weight(&self) -> f32 {
        self.state.blender.weight().clamp(0.0, 1.0)
    }

    /// Cuts to a rig with no blend, whatever the priorities.
    pub fn cut_to(&mut self, rig: Handle<Node>) {
        self.state.selector.call(rig);
        self.state.called_blend = CalledBlend::Cut;
    }

    /// Goes back to choosing by priority.
    pub fn release(&mut self) {
        self.blend_to(Handle::NONE);
    }

    /// The rig that is shown, or that is being blended to.
    pub fn live_rig(&self) -> Option<Handle<Node>> {
        Some(self.state.live).filter(|rig| rig.is_some())
    }

    /// Whether a blend to the live rig is under way.
    pub fn is_blending(&self) -> bool {
        self.state.blender.is_blending()
    }
}
