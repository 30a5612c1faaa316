//! The one owner of each player's view: which camera it is, and who controls that camera.
//!
//! A rig or a director drives the camera. A sequence can take it over from them, and a free camera
//! from all three. The cursor, look input, interpolation, fades and split screen all ask here.

use super::events::{SequenceEnded, SequenceStarted, ViewEvents};
use super::prelude::*;
use crate::engine::{lens, overrides, overrides::NodeProperty};
use crate::input::mouse::CaptureMode;
use fyrox::fxhash::FxHashMap;

/// A camera that a player looks through.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ShownCamera {
    pub camera: NodeHandle,
    pub player: u32,
    /// The rig that the player steers, or else the one that is live.
    pub rig: NodeHandle,
    /// The rig or the director that drives the camera.
    pub viewer: NodeHandle,
    /// The fraction of the window that its viewport covers.
    area: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TakeoverKind {
    Sequence,
    FreeCamera(CaptureMode),
}

/// A script that has a player's view, or asks for it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Takeover {
    pub kind: TakeoverKind,
    pub player: u32,
    pub node: NodeHandle,
    pub script_index: usize,
    /// The camera that it moves, if it has found one.
    pub camera: NodeHandle,
}

impl Takeover {
    /// A player can have one sequence and one free camera at a time.
    fn competes_with(&self, other: &Self) -> bool {
        let is_sequence = |it: &Self| it.kind == TakeoverKind::Sequence;
        self.player == other.player && is_sequence(self) == is_sequence(other)
    }
}

/// The sequence that lists a shot.
#[derive(Clone, Copy, Debug)]
struct Listing {
    player: u32,
    camera_link: NodeHandle,
}

#[derive(Debug, Default)]
pub(crate) struct PlayerViews {
    cameras: Vec<ShownCamera>,
    takeovers: Vec<Takeover>,
    /// Every shot that a sequence lists. One of a disabled sequence has no [`Listing`].
    sequence_shots: FxHashMap<NodeHandle, Option<Listing>>,
    /// The cameras that sequences move in this tick, and whether each has cut.
    borrowed: Vec<(NodeHandle, bool)>,
    pub events: ViewEvents,
}

impl PlayerViews {
    pub fn begin_tick(&mut self) {
        self.sequence_shots.clear();
        self.borrowed.clear();
    }

    /// Notes a sequence's shots, before directors choose their rigs.
    pub fn list_shots(&mut self, graph: &Graph, sequence: &dyn Sequence, is_enabled: bool) {
        let listing = Listing { player: sequence.player(), camera_link: sequence.camera_link() };
        for shot in sequence.shots().iter().filter(|shot| wiring::is_shot(graph, shot.rig)) {
            let known = self.sequence_shots.entry(shot.rig).or_default();
            *known = known.or(is_enabled.then_some(listing));
        }
    }

    /// Whether a rig is a shot of some sequence, and so is never a director's fallback.
    pub fn is_sequence_shot(&self, rig: NodeHandle) -> bool {
        self.sequence_shots.contains_key(&rig)
    }

    /// Ends each takeover that is no longer among the `requests`.
    pub fn end_takeovers(&mut self, requests: &[Takeover]) {
        for index in (0..self.takeovers.len()).rev() {
            let held = self.takeovers[index];
            match requests.iter().find(|it| it.node == held.node && it.competes_with(&held)) {
                Some(request) => self.takeovers[index] = *request,
                None => self.end_takeover(index, false, true),
            }
        }
    }

    /// Grants each request that nothing competes with. The rest wait, or give up.
    pub fn start_takeovers(&mut self, requests: &[Takeover]) {
        for request in requests {
            if !self.takeovers.iter().any(|held| held.competes_with(request)) {
                self.takeovers.push(*request);
                if request.kind == TakeoverKind::Sequence {
                    self.events.push(SequenceStarted { sequence: request.node });
                }
            }
        }
    }

    /// Ends the takeover of a sequence that has played to its end.
    pub fn complete_sequence(&mut self, node: NodeHandle, is_cut: bool) {
        let is_ending = |it: &Takeover| it.node == node && it.kind == TakeoverKind::Sequence;
        if let Some(index) = self.takeovers.iter().position(is_ending) {
            self.end_takeover(index, true, is_cut);
        }
    }

    /// Lets go of the cursor for a scene that is disabled. Its free cameras ask again when it runs.
    pub fn suspend_free_cameras(&mut self) {
        self.takeovers.retain(|it| it.kind == TakeoverKind::Sequence);
    }

    fn end_takeover(&mut self, index: usize, is_complete: bool, is_cut: bool) {
        let Takeover { kind, node, camera, .. } = self.takeovers.remove(index);
        if kind == TakeoverKind::Sequence {
            self.events.push(SequenceEnded { sequence: node, is_complete });
            if is_cut {
                self.mark_borrowed(camera, true);
            }
        }
    }

    /// Whether this script has been given its player's view.
    pub fn is_held_by(&self, node: NodeHandle, script_index: usize) -> bool {
        self.takeovers.iter().any(|it| (it.node, it.script_index) == (node, script_index))
    }

    /// Whether a sequence or a free camera has a player's view, so that their rigs get no input.
    pub fn is_taken_over(&self, player: u32) -> bool {
        self.takeovers.iter().any(|it| it.player == player)
    }

    /// The script that has a player's view in place of their rigs. A free camera comes first.
    pub fn takeover(&self, player: u32) -> Option<Takeover> {
        let theirs = self.takeovers.iter().filter(|it| it.player == player);
        theirs.max_by_key(|it| it.kind != TakeoverKind::Sequence).copied()
    }

    /// Each player who flies a free camera, and how that captures the mouse.
    pub fn free_cameras(&self) -> impl Iterator<Item = (u32, CaptureMode)> + '_ {
        self.takeovers.iter().filter_map(|it| match it.kind {
            TakeoverKind::FreeCamera(mode) => Some((it.player, mode)),
            TakeoverKind::Sequence => None,
        })
    }

    /// How a player's free camera captures the mouse. `None` unless they are flying one.
    pub fn flight_capture_mode(&self, player: u32) -> Option<CaptureMode> {
        self.free_cameras().find(|(flying, _)| *flying == player).map(|(_, mode)| mode)
    }

    /// Tells interpolation that a camera moves apart from its rig in this tick.
    pub fn mark_borrowed(&mut self, camera: NodeHandle, is_cut: bool) {
        match self.borrowed.iter_mut().find(|(known, _)| *known == camera) {
            Some((_, was_cut)) => *was_cut |= is_cut,
            None => self.borrowed.push((camera, is_cut)),
        }
    }

    pub fn borrowed(&self) -> &[(NodeHandle, bool)] {
        &self.borrowed
    }

    /// Finds the cameras that draw to the window, among those of these rigs and directors.
    pub fn find_cameras(
        &mut self,
        graph: &Graph,
        viewers: impl Iterator<Item = NodeHandle> + Clone,
        all_cameras: &[NodeHandle],
    ) {
        let shown = viewers.filter_map(|viewer| ShownCamera::of(graph, viewer));
        let listing = |it: &ShownCamera| self.sequence_shots.get(&it.viewer).copied().flatten();
        self.cameras.clear();
        let is_usual =
            |it: &ShownCamera| listing(it).is_none_or(|listing| listing.camera_link == it.camera);
        self.cameras.extend(shown.clone().filter(is_usual));

        // Where there is no other camera, as on a title screen, a sequence uses one of its shots'.
        let is_needed = |listing: &Listing| listing.camera_link.is_none();
        for camera in shown.take_while(|_| !self.sequence_shots.is_empty()) {
            let Some(Listing { player, .. }) = listing(&camera).filter(is_needed) else { continue };
            if self.cameras.iter().all(|it| it.player != player)
                && !all_cameras.iter().any(|it| wiring::is_games_camera(graph, *it))
            {
                self.cameras.push(ShownCamera { player, ..camera });
            }
        }
    }

    pub fn cameras(&self) -> &[ShownCamera] {
        &self.cameras
    }

    pub fn shows(&self, camera: NodeHandle) -> bool {
        self.cameras.iter().any(|it| it.camera == camera)
    }

    /// A player's main view is their largest, so a minimap is never taken for it. Its handles are
    /// empty if they have none. A `link` replaces its camera.
    pub fn main(&self, player: u32, link: NodeHandle) -> ShownCamera {
        let theirs = self.cameras.iter().filter(|it| it.player == player);
        let main = theirs.min_by(|a, b| b.area.total_cmp(&a.area)).copied().unwrap_or_default();
        ShownCamera { camera: hierarchy::link_or(link, || main.camera), player, ..main }
    }

    /// How the first player's rigs want the mouse. A steerable rig that is live decides. Else it is
    /// the rig that their main view showed last, so that a cut to a shot leaves the cursor as it is.
    pub fn capture_mode(&self, graph: &Graph, script_nodes: &[NodeHandle]) -> CaptureMode {
        let viewer = self.main(0, NodeHandle::NONE).viewer;
        let last_shown =
            role::get::<dyn Director>(graph, viewer).map_or(viewer, Director::input_rig);
        let claim = |node: &NodeHandle| {
            let rig = role::get::<dyn Rig>(graph, *node)?;
            (rig.info().owner() == Some(0) && hierarchy::is_enabled(graph, *node)).then_some(())?;
            let mode = role::get::<dyn Steerable>(graph, *node).map(Steerable::capture_mode);
            let is_turned = mode.is_some() && rig.rig_state().is_live;
            Some((is_turned, !is_turned && *node == last_shown, mode.unwrap_or_default()))
        };
        script_nodes.iter().filter_map(claim).max().map(|(.., mode)| mode).unwrap_or_default()
    }
}

impl ShownCamera {
    fn of(graph: &Graph, viewer: NodeHandle) -> Option<Self> {
        let camera =
            wiring::screen_camera(graph, viewer, wiring::driven_camera_link(graph, viewer)?);
        let node = hierarchy::node(graph, camera).filter(|it| !lens::is_switched_off(it))?;
        let [.., width, height] = overrides::original(node, NodeProperty::Viewport)?;
        let (player, rig) = (wiring::player_of(graph, viewer), wiring::rig_of(graph, viewer));
        hierarchy::is_enabled(graph, camera).then_some(Self {
            camera,
            player,
            rig,
            viewer,
            area: width * height,
        })
    }
}
