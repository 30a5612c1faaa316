//! A cutscene. It borrows the camera that shows, so it needs no director and the rigs never know of
//! it. Its picture depends only on its time, so it can be scrubbed and saved.

mod showing;
mod tick;
mod timeline;

use self::showing::Passage;
use crate::files::preset::PresetResource;
use crate::motion::bounded;
use crate::rig::{own::Own, part::Presence, roles::Sequence, script::script, slot::Slot};
use crate::seam::NodeHandle;
use crate::settings::prelude::*;
use crate::settings::sequence::{SequenceShot, SequenceTuning};
use fyrox::core::pool::Handle;
use fyrox::scene::node::Node;
use fyrox::script::ScriptMessagePayload;

/// Plays a list of shots through the player's camera, and then gives the view back. Put one on any
/// node.
///
/// Meanwhile the player's rigs hear no look input. It sends
/// [`SequenceStarted`](crate::SequenceStarted) and [`SequenceEnded`](crate::SequenceEnded).
///
/// ```
/// # use fyrox::{core::pool::Handle, scene::{graph::Graph, node::Node}};
/// # use fyrox_camera_rig::CameraSequence;
/// # fn open_gate(graph: &mut Graph, cutscene: Handle<Node>) -> Option<()> {
/// graph[cutscene].try_get_script_mut::<CameraSequence>()?.play();
/// # Some(()) }
/// ```
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "ca3e7a00-0011-4c6e-9d1b-5f0a1c2e3a11")]
#[visit(optional)]
pub struct CameraSequence {
    /// What it shows, in order.
    pub shots: InheritableVariable<Vec<SequenceShot>>,
    /// A sensor collider, or its body. The sequence plays when the player walks into it.
    pub zone: InheritableVariable<Handle<Node>>,
    /// The camera to borrow. Left empty, it is the one that the player looks through.
    pub camera: InheritableVariable<Handle<Node>>,
    /// For split screen: whose view it takes. The first player is 0, and has the mouse and the keys.
    #[reflect(min_value = 0.0, max_value = 15.0, step = 1.0)]
    pub player: InheritableVariable<u32>,
    /// A preset to use in place of the tuning below.
    pub preset: InheritableVariable<Option<PresetResource>>,
    /// All the settings, unless there is a preset.
    pub tuning: SequenceTuning,
    #[reflect(hidden)]
    state: State,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
struct State {
    /// In seconds, while it plays or waits for another to end.
    time: Option<f64>,
    has_played: bool,
    was_in_zone: bool,
    /// Whether it has the view in this tick, and had it in the last.
    #[visit(skip)]
    has_view: bool,
    #[visit(skip)]
    had_view: bool,
    /// Whether its time has jumped since the last tick.
    #[visit(skip)]
    has_jumped: bool,
    #[visit(skip)]
    is_key_down: bool,
    #[visit(skip)]
    pad_presses: u32,
    /// The player's, as of the last tick.
    #[visit(skip)]
    camera: NodeHandle,
    #[visit(skip)]
    rig: NodeHandle,
    #[visit(skip)]
    passage: Option<Passage>,
    #[visit(skip)]
    own: Own,
    #[visit(skip)]
    slot: Slot<SequenceTuning>,
    #[visit(skip)]
    presence: Presence,
}

/// A message for a [`CameraSequence`]. Each variant does what the method of that name does.
#[derive(Clone, Debug, ScriptMessagePayload)]
#[non_exhaustive]
pub enum SequenceMessage {
    /// From the start.
    Play,
    /// Cuts back to the game's view.
    Skip,
    /// Seconds.
    Seek(f32),
}

script!(CameraSequence(SequenceTuning): Sequence);

impl CameraSequence {
    /// Plays from the start. If its player is watching another, it waits for that to end.
    pub fn play(&mut self) {
        self.seek(0.0);
        self.state.has_jumped = self.state.has_view;
    }

    /// Ends it, with a cut back to the game's view.
    pub fn skip(&mut self) {
        self.state.time = None;
    }

    /// Plays from some seconds in.
    pub fn seek(&mut self, seconds: f32) {
        let state = &mut self.state;
        state.time = Some(bounded(seconds, 0.0, f32::MAX).into());
        (state.has_played, state.has_jumped) = (true, true);
    }

    /// Whether it has the view, or is about to. A game should keep the keys from its player meanwhile.
    pub fn is_playing(&self) -> bool {
        self.state.time.is_some()
    }

    /// Seconds since its start, or 0 if it isn't playing.
    pub fn time(&self) -> f32 {
        self.state.time.unwrap_or(0.0) as f32
    }

    /// Seconds for all its shots and the return.
    pub fn duration(&self) -> f32 {
        let back = self.state.slot.read(&self.preset, &self.tuning, SequenceTuning::return_time);
        timeline::spans(&self.shots, back).last().map_or(0.0, |span| span.end)
    }
}
