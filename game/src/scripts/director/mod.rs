//! One real camera, driven by whichever rig is live.

mod choice;
mod handover;
mod news;
mod seating;
mod showing;
mod tick;
mod zones;

pub use self::news::{BlendEnded, BlendStarted, LiveRigChanged};
use self::{choice::Choice, news::News};
use crate::files::preset::PresetResource;
use crate::motion::Vec3;
use crate::rig::blend::{Blend, Picture};
use crate::rig::slot::Slot;
use crate::rig::{look::input::Relay, own::Own, part::Presence};
use crate::rig::{roles::Director, script::script, view::View};
use crate::seam::{legacy::SavedLens, NodeHandle};
use crate::settings::blend::{BlendRule, Easing};
use crate::settings::{director::DirectorTuning, prelude::*};
use fyrox::core::pool::Handle;
use fyrox::scene::node::Node;
use fyrox::script::ScriptMessagePayload;

/// Shows one of several rigs through the camera below it, and blends between them.
///
/// The live rig is one whose zone the player is in, else the one
/// last called for, else the one with the highest priority.
///
/// ```
/// # use fyrox::{core::pool::Handle, scene::{graph::Graph, node::Node}};
/// # use fyrox_camera_rig::CameraDirector;
/// # fn first_person(graph: &mut Graph, director: Handle<Node>, head: Handle<Node>) -> Option<()> {
/// graph[director].try_get_script_mut::<CameraDirector>()?.blend_to(head);
/// # Some(()) }
/// ```
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "ca3e7a00-0007-4c6e-9d1b-5f0a1c2e3a07")]
#[visit(optional)]
pub struct CameraDirector {
    /// The rigs to choose from. Left empty, it is every rig of its player, and every fixed shot.
    pub rigs: InheritableVariable<Vec<Handle<Node>>>,
    /// Left empty, it is the nearest camera below.
    pub camera: InheritableVariable<Handle<Node>>,
    /// For split screen: whose view this is. The first player is 0.
    #[reflect(min_value = 0.0, max_value = 15.0, step = 1.0)]
    pub player: InheritableVariable<u32>,
    /// Blends of their own, for a rig or for a pair of rigs.
    pub blends: InheritableVariable<Vec<BlendRule>>,
    /// A preset to use in place of the tuning below.
    pub preset: InheritableVariable<Option<PresetResource>>,
    /// All the settings, unless there is a preset.
    pub tuning: DirectorTuning,
    #[reflect(hidden)]
    state: State,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
struct State {
    choice: Choice,
    lens: SavedLens,
    /// The orbit or first-person look that was live last.
    looking: NodeHandle,
    /// The rigs that it chooses from, oldest first.
    known: Vec<NodeHandle>,
    /// That rig, or with none, the player's framing camera.
    #[visit(skip)]
    players: NodeHandle,
    #[visit(skip)]
    live: NodeHandle,
    /// A call asked for a cut.
    #[visit(skip)]
    cuts: bool,
    /// The seconds and the easing that a call asked for.
    #[visit(skip)]
    asked: Option<(f32, Option<Easing>)>,
    /// In this tick, a call dropped a blend.
    #[visit(skip)]
    has_cut: bool,
    #[visit(skip)]
    blend: Option<Blend>,
    /// What was shown in the last tick, and the live rig's own picture then.
    #[visit(skip)]
    last: Option<(Picture, Picture)>,
    #[visit(skip)]
    news: News,
    #[visit(skip)]
    relay: Relay,
    #[visit(skip)]
    aim: Option<View>,
    /// The player's body, and where it last was.
    #[visit(skip)]
    body: Option<(NodeHandle, Vec3)>,
    #[visit(skip)]
    own: Own,
    #[visit(skip)]
    slot: Slot<DirectorTuning>,
    #[visit(skip)]
    presence: Presence,
}

/// A message for a [`CameraDirector`], which also takes a [`LookMessage`](crate::LookMessage). Each
/// variant does what the method of that name does.
#[derive(Clone, Debug, ScriptMessagePayload)]
#[non_exhaustive]
pub enum DirectorMessage {
    /// A rig.
    BlendTo(Handle<Node>),
    /// A rig.
    CutTo(Handle<Node>),
    /// Back to choosing by priority.
    Release,
    /// A rig, and seconds.
    BlendOver(Handle<Node>, f32),
    /// A rig, seconds, and a pace.
    BlendWith(Handle<Node>, f32, Easing),
    /// Whether zones choose shots.
    SetZonesEnabled(bool),
}

script!(CameraDirector(DirectorTuning): Director);

impl CameraDirector {
    /// Blends to a rig, whatever the priorities.
    pub fn blend_to(&mut self, rig: Handle<Node>) {
        self.state.choice.call(rig);
        (self.state.cuts, self.state.asked) = (false, None);
    }

    /// As [`blend_to`](Self::blend_to), in these seconds.
    pub fn blend_over(&mut self, rig: Handle<Node>, seconds: f32) {
        self.blend_to(rig);
        self.state.asked = Some((seconds, None));
    }

    /// As [`blend_to`](Self::blend_to), in these seconds and at this pace. The curve is the
    /// director's own.
    pub fn blend_with(&mut self, rig: Handle<Node>, seconds: f32, easing: Easing) {
        self.blend_to(rig);
        self.state.asked = Some((seconds, Some(easing)));
    }

    /// With zones off, the game's calls win wherever the player goes: for a cutscene.
    pub fn set_zones_enabled(&mut self, enabled: bool) {
        self.state.choice.ignores_zones = !enabled;
    }

    /// Whether zones choose shots.
    pub fn zones_enabled(&self) -> bool {
        !self.state.choice.ignores_zones
    }

    /// How far the view has gone to the live rig, from 0 to 1. With no blend, it is 1.
    pub fn blend_weight(&self) -> f32 {
        self.state.blend.as_ref().map_or(1.0, |blend| blend.weight.clamp(0.0, 1.0))
    }

    /// Shows a rig at once, whatever the priorities.
    pub fn cut_to(&mut self, rig: Handle<Node>) {
        self.state.choice.call(rig);
        self.state.cuts = true;
    }

    /// Goes back to choosing by priority.
    pub fn release(&mut self) {
        self.blend_to(Handle::NONE);
    }

    /// The rig that is shown, or that is being blended to.
    pub fn live_rig(&self) -> Option<Handle<Node>> {
        Some(self.state.live).filter(|rig| rig.is_some())
    }

    /// Whether the view is on its way to the live rig.
    pub fn is_blending(&self) -> bool {
        self.state.blend.is_some()
    }
}
