//! The one owner of each player's view: which camera it is, and what drives that camera.
//!
//! That is a director, or a rig that no director shows, or else the game's own code. The cursor,
//! input, interpolation, fades and split screen all ask here.

use super::{takeovers::Takeovers, viewers::Viewer, viewers::Viewers};
use crate::engine::{lens, node_property::flag, node_property::NodeProperty, overrides};
use crate::scripts;
use crate::{input::mouse::CaptureMode, prelude::*};
use fyrox::fxhash::FxHashMap;

/// A camera that a player looks through. It is resolved once in each tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PlayerView {
    pub player: u32,
    pub camera: NodeHandle,
    /// Empty for the game's own camera.
    pub viewer: NodeHandle,
    /// The player's own rig, which is the one that they steer if there is one.
    pub rig: NodeHandle,
    /// The character that this rig follows.
    pub body: NodeHandle,
    /// The rig that the viewer shows.
    pub live: NodeHandle,
    /// The fraction of the window that its viewport covers.
    area: f32,
}

impl PlayerView {
    /// The first player's, through a camera that only the game moves.
    pub fn of_games_camera(camera: NodeHandle) -> Self {
        Self { camera, area: 1.0, ..Self::default() }
    }
}

/// What a director shows. It reports this in each tick, so the core need know no more of it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct DirectedView {
    pub director: NodeHandle,
    pub player: u32,
    /// As for [`PlayerView`]. It is a shot only if the player has no rig.
    pub rig: NodeHandle,
    pub live: NodeHandle,
    /// The player's own rig that was live last. It decides about the cursor.
    pub last_own_rig: NodeHandle,
    /// How far the view has blended to the live rig, from 0 to 1.
    pub weight: f32,
    /// The view as last drawn, with any lean and without shake.
    pub aim: Option<CameraState>,
    /// A rig that the player has zoomed to, until the director takes it up.
    pub zoomed_to: Option<NodeHandle>,
    /// Whether the director has run in this tick.
    pub is_running: bool,
}

/// The sequence that lists a shot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ShotListing {
    pub player: u32,
    pub camera_link: NodeHandle,
}

/// A rig that a director or a sequence shows through its camera in this tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Showing {
    pub rig: NodeHandle,
    /// The director's or the sequence's node.
    pub viewer: NodeHandle,
    pub camera: NodeHandle,
    /// The rig's share of a blend, from 0 to 1.
    pub weight: f32,
}

#[derive(Debug, Default)]
pub(crate) struct PlayerViews {
    /// A player may have several, such as a minimap beside their main one.
    cameras: Vec<PlayerView>,
    directed: Vec<DirectedView>,
    pub takeovers: Takeovers,
    pub showings: Vec<Showing>,
    /// Whether the whole scene is drawn into a texture that doesn't fill the window.
    pub is_in_texture: bool,
    /// The cameras that filled the window for a rig or a director in the last tick. `None` before the first.
    last_driven: Option<Vec<NodeHandle>>,
    /// Every shot that a sequence lists. One of a disabled sequence has no listing.
    sequence_shots: FxHashMap<NodeHandle, Option<ShotListing>>,
}

impl PlayerViews {
    /// A player's main view is their largest, so a minimap is never taken for it. Its handles are
    /// empty if they have none.
    pub fn of(&self, player: u32) -> PlayerView {
        let theirs = self.cameras.iter().filter(|it| it.player == player);
        let largest = theirs.min_by(|a, b| b.area.total_cmp(&a.area));
        largest.copied().unwrap_or(PlayerView { player, ..PlayerView::default() })
    }

    pub fn cameras(&self) -> &[PlayerView] {
        &self.cameras
    }

    pub fn shows(&self, camera: NodeHandle) -> bool {
        self.cameras.iter().any(|it| it.camera == camera)
    }

    pub fn begin_tick(&mut self, graph: &Graph) {
        self.sequence_shots.clear();
        self.showings.clear();
        self.takeovers.borrowed.clear();
        self.directed
            .retain(|it| hierarchy::node(graph, it.director).is_some_and(scripts::has_director));
        for directed in &mut self.directed {
            directed.is_running = false;
        }
    }

    /// Finds the cameras that draw to the window.
    pub fn resolve(&mut self, graph: &Graph, viewers: &Viewers) {
        self.cameras.clear();
        for viewer in viewers.enabled() {
            let Some(view) = self.view_through(graph, viewers, viewer) else { continue };
            // The camera of a sequence's shot is nobody's view, unless the sequence links to it.
            if self.listing(viewer.node).is_none_or(|listing| listing.camera_link == view.camera) {
                self.cameras.push(view);
            }
        }

        // A rig that only draws a minimap leaves the main view to the game.
        let camera = viewers.games_camera(graph);
        if camera.is_some() && self.cameras.iter().all(|it| it.player == 0 && it.area < 1.0) {
            self.cameras.push(PlayerView::of_games_camera(camera));
        }

        // Where there is no other camera, as on a title screen, a sequence uses one of its shots'.
        for viewer in viewers.enabled() {
            let Some(ShotListing { player, camera_link }) = self.listing(viewer.node) else {
                continue;
            };
            if camera_link.is_some() || self.cameras.iter().any(|it| it.player == player) {
                continue;
            }
            let Some(view) = self.view_through(graph, viewers, viewer) else { continue };
            if viewers.games_cameras.is_empty() {
                self.cameras.push(PlayerView { player, ..view });
            }
        }
    }

    /// `None` unless the viewer drives a camera that draws to the window.
    fn view_through(&self, graph: &Graph, viewers: &Viewers, viewer: Viewer) -> Option<PlayerView> {
        let Viewer { node, camera, .. } = viewer;
        let is_lent = viewers.has_lent_camera(viewer);
        if is_lent || !self.drives_camera(graph, node) || !lens::is_on_screen(graph, camera) {
            return None;
        }
        let [.., width, height] = overrides::original(&graph[camera], NodeProperty::Viewport)?;
        let rig = self.rig_of(node);
        Some(PlayerView {
            player: self.player_of(graph, node),
            camera,
            viewer: node,
            rig,
            body: viewers.of(rig).subject,
            live: self.directed(node).map_or(node, |it| it.live),
            area: width * height,
        })
    }

    /// A camera that is on as a rig starts would draw over that, so it is off while the rig is shown.
    /// One that the game switches on later is the game's choice.
    pub fn switch_off_spare_cameras(
        &mut self,
        graph: &mut Graph,
        viewers: &Viewers,
        overrides: &mut Overrides,
    ) {
        let driven = self.cameras.iter().filter(|it| it.viewer.is_some() && it.area >= 1.0);
        let driven = driven.map(|it| it.camera);
        let has_started = driven.clone().any(|camera| match &self.last_driven {
            Some(last) => !last.contains(&camera),
            // In a saved game, a camera that was driven has a record of that.
            None => !lens::is_driven(&graph[camera]),
        });
        let last_driven = self.last_driven.get_or_insert_default();
        last_driven.clear();
        last_driven.extend(driven);
        if last_driven.is_empty() {
            return;
        }
        for camera in viewers.games_cameras.iter().copied() {
            let Some(node) = hierarchy::node(graph, camera) else { continue };
            let was_spare = overrides::is_overridden(node, NodeProperty::CameraOn);
            // One below a rig's camera was put there to draw over it.
            let is_overlay =
                viewers.enabled().any(|it| hierarchy::is_within(graph, camera, it.camera));
            if lens::fills_window(node) && !is_overlay && (has_started || was_spare) {
                let is_wanted = self.takeovers.moves(camera);
                overrides.set(graph, camera, NodeProperty::CameraOn, |_| flag(is_wanted));
            }
        }
    }

    /// Notes a sequence's shot, before directors choose their rigs.
    pub fn list_shot(&mut self, rig: NodeHandle, listing: Option<ShotListing>) {
        let known = self.sequence_shots.entry(rig).or_default();
        *known = known.or(listing);
    }

    fn listing(&self, rig: NodeHandle) -> Option<ShotListing> {
        *self.sequence_shots.get(&rig)?
    }

    /// Whether a rig is a shot of some sequence, and so is never a director's fallback.
    pub fn is_sequence_shot(&self, rig: NodeHandle) -> bool {
        self.sequence_shots.contains_key(&rig)
    }

    /// A director calls this once it has chosen its live rig. Its last aim is kept.
    pub fn report(&mut self, view: DirectedView) {
        let view = DirectedView { is_running: true, ..view };
        match self.directed_mut(view.director) {
            Some(known) => *known = DirectedView { aim: known.aim, ..view },
            None => self.directed.push(view),
        }
    }

    pub fn directed(&self, director: NodeHandle) -> Option<&DirectedView> {
        self.directed.iter().find(|it| it.director == director)
    }

    pub fn directed_mut(&mut self, director: NodeHandle) -> Option<&mut DirectedView> {
        self.directed.iter_mut().find(|it| it.director == director)
    }

    pub fn has_director(&self, player: u32) -> bool {
        self.directed.iter().any(|it| it.is_running && it.player == player)
    }

    /// A rig itself, or the rig of a director's player.
    pub fn rig_of(&self, viewer: NodeHandle) -> NodeHandle {
        self.directed(viewer).map_or(viewer, |it| it.rig)
    }

    pub fn player_of(&self, graph: &Graph, viewer: NodeHandle) -> u32 {
        match self.directed(viewer) {
            Some(directed) => directed.player,
            None => wiring::rig_info(graph, viewer).and_then(|info| info.owner()).unwrap_or(0),
        }
    }

    /// Whether a node is a director, or a rig that nothing has bound.
    pub fn drives_camera(&self, graph: &Graph, viewer: NodeHandle) -> bool {
        self.directed(viewer).is_some()
            || wiring::rig_state(graph, viewer).is_some_and(|state| state.bindings.is_empty())
    }

    /// The director that shows a rig or could, or else the rig itself.
    pub fn viewer_showing(&self, node: NodeHandle, rig: &RigState) -> NodeHandle {
        self.directed(rig.director()).map_or(node, |it| it.director)
    }

    /// What a viewer shows, with any lean and without shake.
    pub fn aim_of(&self, graph: &Graph, viewer: NodeHandle) -> Option<CameraState> {
        match self.directed(viewer) {
            Some(directed) => directed.aim,
            None => wiring::rig_state(graph, viewer)?.aim,
        }
    }

    pub fn set_aim(&mut self, graph: &mut Graph, viewer: NodeHandle, aim: CameraState) {
        if let Some(directed) = self.directed_mut(viewer) {
            directed.aim = Some(aim);
        } else if let Some(rig) = wiring::rig_mut(graph, viewer) {
            rig.rig_state_mut().aim = Some(aim);
        }
    }

    /// Applies a camera's lean to the aim of its viewer, and of the rig that a director shows. `lean`
    /// is in the camera's axes.
    pub fn lean_aim(&mut self, graph: &mut Graph, viewer: NodeHandle, lean: Pose) {
        let live = self.directed(viewer).map(|it| it.live);
        for node in [viewer].into_iter().chain(live) {
            // The aim of a rig that holds still is not renewed, so leans would add up.
            let is_held = wiring::rig_state(graph, node).is_some_and(|state| state.view.is_none());
            if let (false, Some(aim)) = (is_held, self.aim_of(graph, node)) {
                self.set_aim(graph, node, CameraState { pose: aim.pose.then(lean), ..aim });
            }
        }
    }

    pub fn shift_origin(&mut self, by: Vec3) {
        for aim in self.directed.iter_mut().filter_map(|it| it.aim.as_mut()) {
            aim.shift_origin(by);
        }
    }

    /// How the first player's view wants the mouse. A free camera has it even in a pause.
    pub fn capture_mode(&self, graph: &Graph, is_paused: bool) -> CaptureMode {
        if self.is_in_texture {
            return CaptureMode::Never;
        }
        if let Some(mode) = self.takeovers.flight_capture_mode(0) {
            return mode;
        }
        if is_paused {
            return CaptureMode::Never;
        }
        // A director goes by the player's rig that it showed last, so a cut to a shot changes nothing.
        let mode_of = |view: &PlayerView| {
            let rig = self.directed(view.viewer).map_or(view.viewer, |it| it.last_own_rig);
            Some(wiring::rig_info(graph, rig)?.capture_mode)
        };
        let theirs = self.cameras.iter().filter(|view| view.player == 0);
        theirs.filter_map(mode_of).max().unwrap_or_default()
    }
}
