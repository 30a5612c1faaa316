//! What a script gets for one stage of a tick.

use super::{choices::Choices, lenses::Lenses, roster::Roster, split::Split};
use crate::files::preferences::Preferences;
use crate::motion::Vec2;
use crate::seam::{loan::Loans, mouse::Mouse, NodeHandle};
use fyrox::scene::graph::Graph;

/// The stages of a tick, in order. Within one, a node runs before those below it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// Directors choose their rigs.
    Choose,
    /// Guns fire and impulses go off.
    Act,
    /// Rigs find their views.
    Look,
    Blend,
    Shake,
    /// Guns are posed, against the view that now carries them.
    Carry,
}

impl Stage {
    /// Before `Moment::BeforeCamera`.
    pub const EARLY: [Self; 2] = [Self::Choose, Self::Act];
    /// Between that and `Moment::AfterCamera`.
    pub const LATE: [Self; 4] = [Self::Look, Self::Blend, Self::Shake, Self::Carry];
}

/// What a scene has one of, and its scripts all write to.
#[derive(Debug, Default)]
pub(crate) struct Commons {
    pub roster: Roster,
    pub loans: Loans,
    pub lenses: Lenses,
    pub split: Split,
    pub smoothing: Smoothing,
}

/// What is asked of the frames after this tick.
#[derive(Debug, Default)]
pub(crate) struct Smoothing {
    /// None if they are to show the tick as it is.
    pub snap_speed: Option<f32>,
    pub nodes: Vec<NodeHandle>,
}

/// What holds for the whole tick.
#[derive(Clone, Copy)]
pub(crate) struct Now<'a> {
    /// Seconds of the game's time.
    pub dt: f32,
    /// Seconds of the player's time, which slow motion leaves alone.
    pub real_dt: f32,
    pub is_paused: bool,
    /// The size of what the scene is drawn into.
    pub screen: Option<Vec2>,
    pub choices: &'a Choices,
    pub mouse: &'a Mouse,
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
    pub now: Now<'a>,
    pub commons: &'a mut Commons,
}
