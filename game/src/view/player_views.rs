//! The one owner of each player's view: which camera it is, and what drives that camera.
//!
//! A *viewer* drives a camera: a director, or a rig that no director shows. The cursor, input,
//! interpolation, fades and split screen all ask here.

use super::takeovers::Takeovers;
use crate::engine::{lens, node_property::NodeProperty, overrides};
use crate::scripts;
use crate::{input::mouse::CaptureMode, prelude::*};
use fyrox::fxhash::FxHashMap;

/// A camera that a player looks through. It is resolved once in each tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PlayerView {
    pub player: u32,
    pub camera: NodeHandle,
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

/// What a director shows. It reports this in each tick, so the core need know no more of it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct DirectedView {
    pub director: NodeHandle,
    pub camera_link: NodeHandle,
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

#[derive(Debug, Default)]
pub(crate) struct PlayerViews {
    /// A player may have several, such as a minimap beside their main one.
    cameras: Vec<PlayerView>,
    directed: Vec<DirectedView>,
    pub takeovers: Takeovers,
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
        self.takeovers.borrowed.clear();
        self.directed
            .retain(|it| hierarchy::node(graph, it.director).is_some_and(scripts::has_director));
        for directed in &mut self.directed {
            directed.is_running = false;
        }
    }

    /// Finds the cameras that draw to the window, among those of these rigs and directors.
    pub fn resolve(
        &mut self,
        graph: &Graph,
        viewers: impl Iterator<Item = NodeHandle> + Clone,
        all_cameras: &[NodeHandle],
    ) {
        self.cameras.clear();
        for viewer in viewers.clone() {
            let Some(view) = self.view_through(graph, viewer) else { continue };
            // The camera of a sequence's shot is nobody's view, unless the sequence links to it.
            if self.listing(viewer).is_none_or(|listing| listing.camera_link == view.camera) {
                self.cameras.push(view);
            }
        }

        // Where there is no other camera, as on a title screen, a sequence uses one of its shots'.
        for viewer in viewers {
            let Some(ShotListing { player, camera_link }) = self.listing(viewer) else { continue };
            if camera_link.is_some() || self.cameras.iter().any(|it| it.player == player) {
                continue;
            }
            let Some(view) = self.view_through(graph, viewer) else { continue };
            if !all_cameras.iter().any(|camera| wiring::is_games_camera(graph, *camera)) {
                self.cameras.push(PlayerView { player, ..view });
            }
        }
    }

    /// `None` unless the viewer's camera draws to the window.
    fn view_through(&self, graph: &Graph, viewer: NodeHandle) -> Option<PlayerView> {
        let camera = wiring::screen_camera(graph, viewer, self.driven_camera_link(graph, viewer)?);
        let node = hierarchy::node(graph, camera)?;
        if lens::is_switched_off(node) || !hierarchy::is_enabled(graph, camera) {
            return None;
        }
        let [.., width, height] = overrides::original(node, NodeProperty::Viewport)?;
        let rig = self.rig_of(viewer);
        Some(PlayerView {
            player: self.player_of(graph, viewer),
            camera,
            viewer,
            rig,
            body: wiring::subject_of(graph, rig),
            live: self.directed(viewer).map_or(viewer, |it| it.live),
            area: width * height,
        })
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

    /// The `camera` link of a director, or of a rig that nothing has bound and so drives its own camera.
    pub fn driven_camera_link(&self, graph: &Graph, viewer: NodeHandle) -> Option<NodeHandle> {
        if let Some(directed) = self.directed(viewer) {
            return Some(directed.camera_link);
        }
        let rig = wiring::rig(graph, viewer)?;
        rig.rig_state().bindings.is_empty().then(|| rig.info().camera)
    }

    /// The camera that shows a rig, which may be a director's.
    pub fn camera_showing(&self, graph: &Graph, node: NodeHandle, rig: &dyn Rig) -> NodeHandle {
        match self.directed(rig.rig_state().director()) {
            Some(directed) => wiring::camera(graph, directed.director, directed.camera_link),
            None => wiring::camera(graph, node, rig.info().camera),
        }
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
    /// is in world space.
    pub fn lean_aim(&mut self, graph: &mut Graph, viewer: NodeHandle, lean: Pose) {
        let live = self.directed(viewer).map(|it| it.live);
        for node in [viewer].into_iter().chain(live) {
            if let Some(aim) = self.aim_of(graph, node) {
                self.set_aim(graph, node, CameraState { pose: lean.then(aim.pose), ..aim });
            }
        }
    }

    pub fn shift_origin(&mut self, by: Vec3) {
        for aim in self.directed.iter_mut().filter_map(|it| it.aim.as_mut()) {
            aim.shift_origin(by);
        }
    }

    /// How the first player's view wants the mouse. A free camera has it even in a pause.
    pub fn capture_mode(
        &self,
        graph: &Graph,
        script_nodes: &[NodeHandle],
        is_paused: bool,
    ) -> CaptureMode {
        match self.takeovers.flight_capture_mode(0) {
            Some(mode) => mode,
            None if is_paused => CaptureMode::Never,
            None => self.capture_mode_of_rigs(graph, script_nodes),
        }
    }

    /// A rig that the player is turning decides. Else it is the rig that their main view showed last,
    /// so that a cut to a shot leaves the cursor as it is. Else any rig of theirs does.
    fn capture_mode_of_rigs(&self, graph: &Graph, script_nodes: &[NodeHandle]) -> CaptureMode {
        let viewer = self.of(0).viewer;
        let shown_last = self.directed(viewer).map_or(viewer, |it| it.last_own_rig);
        let mut of_turned = None;
        let mut of_shown_last = None;
        let mut of_any = CaptureMode::Never;
        for node in script_nodes.iter().copied() {
            let Some(rig) = wiring::rig(graph, node) else { continue };
            let info = rig.info();
            if info.owner() != Some(0) || !hierarchy::is_enabled(graph, node) {
                continue;
            }
            if rig.look().is_some() && rig.rig_state().is_live {
                of_turned = of_turned.max(Some(info.capture_mode));
            } else if node == shown_last {
                of_shown_last = Some(info.capture_mode);
            }
            of_any = of_any.max(info.capture_mode);
        }
        of_turned.or(of_shown_last).unwrap_or(of_any)
    }
}
