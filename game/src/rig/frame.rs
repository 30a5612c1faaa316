//! What a script gets for one stage of a tick.

use super::cutscenes::Cutscenes;
use super::{choices::Choices, lenses::Lenses, roster::Roster, split::Split, volume::Volume};
use crate::files::preferences::Preferences;
use crate::motion::Vec2;
use crate::seam::{
    dissolve::Dissolves, loan::Loans, mouse::Grip, mouse::Mouse, pads::Pads, NodeHandle,
};
use fyrox::scene::graph::Graph;

/// The stages of a tick, in order. Within one, a node runs before those below it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// Directors choose their rigs.
    Choose,
    /// Guns fire, impulses go off, and sequences and free cameras take the input.
    Act,
    /// Volumes and rails say where they are.
    Offer,
    /// Rigs find their views.
    Look,
    Blend,
    Shake,
    /// Guns are posed, against the view that now carries them.
    Carry,
    /// A sequence takes the picture over.
    Play,
    /// A free camera does, even from a sequence.
    Fly,
    /// What is in the way of the final picture fades.
    Fade,
}

impl Stage {
    /// Before `Moment::BeforeCamera`.
    pub const EARLY: [Self; 2] = [Self::Choose, Self::Act];
    /// Between that and `Moment::AfterCamera`.
    pub const LATE: [Self; 5] = [Self::Offer, Self::Look, Self::Blend, Self::Shake, Self::Carry];
    /// After those, for scripts that work on the pictures that show.
    pub const LAST: [Self; 3] = [Self::Play, Self::Fly, Self::Fade];
}

/// What a scene has one of, and its scripts all write to.
#[derive(Debug, Default)]
pub(crate) struct Commons {
    pub roster: Roster,
    pub loans: Loans,
    pub lenses: Lenses,
    pub split: Split,
    pub smoothing: Smoothing,
    pub volumes: Vec<Volume>,
    /// The players whose input a free camera takes, and how it holds the mouse.
    pub fliers: Vec<(u32, Grip)>,
    pub cutscenes: Cutscenes,
    /// Found for the last stages, if a script has work in those.
    pub showing: Vec<Showing>,
    pub dissolves: Dissolves,
}

impl Commons {
    /// Forgets what scripts must ask for anew in each tick.
    pub fn begin_tick(&mut self) {
        self.smoothing.snap_speed = None;
        self.smoothing.nodes.clear();
        self.smoothing.taken.clear();
        self.cutscenes.begin_tick();
        self.volumes.clear();
        self.fliers.clear();
        self.dissolves.clear();
    }

    /// Whether a free camera or a sequence has a player's view, so that their rigs hear nothing.
    pub fn is_taken(&self, player: u32) -> bool {
        self.flier(player).is_some() || self.cutscenes.has(player)
    }

    pub fn flier(&self, player: u32) -> Option<Grip> {
        self.fliers.iter().find(|(flier, _)| *flier == player).map(|(_, grip)| *grip)
    }
}

/// A camera that a player looks through.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Showing {
    pub camera: NodeHandle,
    pub player: u32,
    /// The rig that the player steers, or else the one that is live.
    pub rig: NodeHandle,
}

/// What is asked of the frames after this tick.
#[derive(Debug, Default)]
pub(crate) struct Smoothing {
    /// None if they are to show the tick as it is.
    pub snap_speed: Option<f32>,
    pub nodes: Vec<NodeHandle>,
    /// Cameras that move apart from their rigs, and whether each has cut.
    pub taken: Vec<(NodeHandle, bool)>,
}

/// What holds for the whole tick.
#[derive(Clone, Copy)]
pub(crate) struct Now<'a> {
    /// Seconds of the game's time.
    pub dt: f32,
    /// Seconds of the player's time, which slow motion leaves alone.
    pub real_dt: f32,
    /// Seconds that pass even in a pause.
    pub wall_dt: f32,
    pub is_paused: bool,
    /// The size of what the scene is drawn into.
    pub screen: Option<Vec2>,
    pub choices: &'a Choices,
    pub mouse: &'a Mouse,
    pub pads: &'a Pads,
}

impl Now<'_> {
    pub fn preferences(&self, player: u32) -> Preferences {
        self.choices.preferences(player).usable()
    }
}

pub(crate) struct Frame<'a> {
    /// The running script is out of it.
    pub graph: &'a mut Graph,
    pub node: NodeHandle,
    /// Its place among its node's scripts.
    pub slot: usize,
    pub now: Now<'a>,
    pub commons: &'a mut Commons,
}
