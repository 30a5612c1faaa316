//! A cutscene. It takes over the player's camera, so it needs no director and leaves the rigs
//! undisturbed. Its view depends only on its time, so it can be scrubbed and saved.

pub(crate) mod blending;
pub(crate) mod settings;
pub(crate) mod tick;
pub(crate) mod timeline;

use self::settings::{SequenceShot, SequenceTuning};
use crate::prelude::*;
use crate::view::{blend::Blender, player_views::PlayerView};

/// A cutscene: plays a list of shots through the player's main camera, and then gives the view
/// back. Put one on any node. A shot whose rig is gone shows the game.
///
/// Meanwhile the player's rigs get no look input, and go on following. Their shake goes on, a pause
/// holds it, and a saved game goes on where it was. A second one waits for it, and follows with no
/// gap, as does one that you play in answer to its end. Its bars and fades are drawn under your
/// game's UI. After a last shot that fades out, the game fades in during the `return_time`. To end
/// a loop with its blend back, untick `looping`.
///
/// It sends the global messages [`SequenceStarted`](crate::SequenceStarted),
/// [`ShotStarted`](crate::ShotStarted) and [`SequenceEnded`](crate::SequenceEnded). The last comes
/// once for each start, even if it is skipped, disabled or removed.
///
/// ```
/// # use fyrox::{core::pool::Handle, scene::{graph::Graph, node::Node}};
/// # use fyrox_camera_rig::CameraSequence;
/// # fn open_gate(graph: &mut Graph, cutscene: Handle<Node>) -> Option<()> {
/// graph[cutscene].try_get_script_mut::<CameraSequence>()?.play();
/// # Some(()) }
/// ```
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "ca3e7a00-0011-4c6e-9d1b-5f0a1c2e3a11")]
#[visit(optional)]
pub struct CameraSequence {
    /// The shots to play, in order, each with a blend time and a hold time.
    pub shots: InheritableVariable<Vec<SequenceShot>>,
    /// A trigger zone: a sensor collider, or its body. The sequence plays when the player walks
    /// into it.
    pub zone: InheritableVariable<Handle<Node>>,
    /// The camera to take over. Left empty, it is the player's main camera, or with none, the
    /// camera of one of its shots.
    pub camera: InheritableVariable<Handle<Node>>,
    /// For split screen: whose view it takes. The first player is 0, and has the mouse and the keys.
    #[reflect(min_value = 0.0, max_value = 15.0, step = 1.0)]
    pub player: InheritableVariable<u32>,
    /// A preset file, whose settings replace the Tuning below.
    pub preset: InheritableVariable<Option<PresetResource>>,
    /// The script's own settings. They are not used while it has a preset.
    pub tuning: SequenceTuning,
    #[reflect(hidden)]
    pub(crate) state: State,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) common: CommonState<SequenceTuning>,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct State {
    /// In seconds, while it plays or waits for another to end.
    time: Option<f64>,
    has_played: bool,
    was_in_zone: bool,
    has_looped: bool,
    /// How many shots it has told of. `None` after a seek or a load.
    #[visit(skip)]
    announced: Option<usize>,
    /// Whether the next blend is to start from what is on the screen.
    #[visit(skip)]
    was_cut_short: bool,
    /// Whether it has been given the view, and has not yet ended.
    #[visit(skip)]
    has_view: bool,
    /// Whether its time has jumped since the last tick.
    #[visit(skip)]
    has_jumped: bool,
    /// The view that it takes over, as last found.
    #[visit(skip)]
    pub(crate) view: PlayerView,
    #[visit(skip)]
    pub(crate) blender: Blender,
    /// The index of the shot that the blender's last blend was started for.
    #[visit(skip)]
    blended_shot: Option<usize>,
    #[visit(skip)]
    ignore_set: IgnoreSet,
}

/// A message for a [`CameraSequence`]. Each variant does what the method of that name does.
#[derive(Clone, Debug, ScriptMessagePayload)]
#[non_exhaustive]
pub enum SequenceMessage {
    /// Plays from the start.
    Play,
    /// Cuts back to the game's view.
    Skip,
    /// Plays from this many seconds in.
    Seek(f32),
    /// Goes on to the next shot.
    NextShot,
}

script!(
    CameraSequence(SequenceTuning), stages: [Actions, BindShots, Sequences], messages: [SequenceMessage]
);

impl CameraSequence {
    /// Plays from the start. If its player is watching another sequence, it waits for that one to
    /// end.
    pub fn play(&mut self) {
        self.seek(0.0);
        self.state.has_jumped = self.state.has_view;
        self.state.announced = Some(0);
    }

    /// Ends it, with a cut back to the game's view.
    pub fn skip(&mut self) {
        self.state.time = None;
    }

    /// Plays from this many seconds in.
    pub fn seek(&mut self, seconds: f32) {
        let state = &mut self.state;
        state.time = Some(bounded(seconds, 0.0, f32::MAX).into());
        state.has_played = true;
        state.has_jumped = true;
        state.has_looped = false;
        state.announced = None;
        state.was_cut_short = false;
    }

    /// Leaves the present shot now, whether it waits or not: it fades out if it has a fade, and the
    /// next blend starts from what is on the screen. After the last shot, that is the blend back.
    pub fn next_shot(&mut self) {
        let span = self.span().filter(|span| span.to.is_some());
        if let Some((time, span)) = self.state.time.zip(span) {
            let leaving = span.leaving().into();
            let has_no_fade = span.leaving() == span.end;
            self.state.time = Some(time.max(leaving));
            self.state.was_cut_short |= has_no_fade;
        }
    }

    /// The place in the list of the shot that it shows or blends to. There is none on the way back
    /// to the game, or while it isn't playing.
    pub fn current_shot(&self) -> Option<usize> {
        self.span().filter(|span| self.is_playing() && span.to.is_some()).map(|span| span.index)
    }

    /// Whether it has stopped at a shot that waits for `next_shot`.
    pub fn is_waiting(&self) -> bool {
        self.is_playing() && self.state.time == self.span().and_then(|span| span.wait())
    }

    /// Whether it has the view, or is waiting for it. Your game should ignore the player's keys
    /// meanwhile.
    pub fn is_playing(&self) -> bool {
        self.state.time.is_some()
    }

    /// Seconds since its start, or 0 if it isn't playing.
    pub fn time(&self) -> f32 {
        self.state.time.unwrap_or(0.0) as f32
    }

    /// Its length in seconds: every blend and hold, and the blend back to the game. Waits and loops
    /// don't count.
    pub fn duration(&self) -> f32 {
        let back = tuned!(self).return_time();
        timeline::spans(&self.shots, back).last().map_or(0.0, |span| span.end)
    }
}
