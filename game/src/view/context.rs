//! What a script gets for one stage of a tick.

use super::{events::ViewEvents, player_views::PlayerViews, screen_effects::ScreenEffects};
use super::{sight_lines::SightLines, volumes::ActiveVolume, window_layout::WindowLayout};
use super::{viewers::Viewers, writer::CameraWriter};
use crate::render::{mesh_effects::MeshEffects, triangles::TriangleCache};
use crate::shake::{built_in::BuiltInShakes, impulse::ShakeNodes};
use crate::{files::preferences::PlayerPreferences, input::devices::Devices};
use crate::{physics::registry::NodeRegistry, prelude::*};

/// The change of velocity in one tick, in metres a second, that is a teleport for interpolation.
pub(crate) const DEFAULT_SNAP_SPEED: f32 = 30.0;

/// The stages of a tick, in the order that the scheduler runs them. Within one, a node runs before
/// those below it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TickStage {
    /// Directors choose their live rigs.
    SelectRigs,
    /// Guns fire, impulses go off, and sequences and free cameras start or stop.
    Actions,
    /// Sequences bind their shots. By now [`PlayerViews`] knows who has each view.
    BindShots,
    /// Volumes and rails report where they are.
    Markers,
    /// Each rig runs through the [`pipeline`](super::pipeline).
    Rigs,
    /// Directors blend between their rigs.
    Blend,
    /// A sequence takes the camera over.
    Sequences,
    Shake,
    /// Guns are posed, in the view that now carries them.
    Guns,
    /// A free camera takes it over, even from a sequence.
    FreeCameras,
    /// Guns that are held in the final view say how they are to be drawn.
    ViewModels,
    /// Meshes that occlude the player in the final view fade.
    Fade,
}

/// The per-scene state that all our scripts share.
#[derive(Debug, Default)]
pub(crate) struct SharedState {
    pub registry: NodeRegistry,
    pub overrides: Overrides,
    pub writer: CameraWriter,
    pub events: ViewEvents,
    pub split: WindowLayout,
    pub interpolation: InterpolationRequest,
    pub volumes: Vec<ActiveVolume>,
    pub viewers: Viewers,
    pub views: PlayerViews,
    pub built_in_shakes: BuiltInShakes,
    pub shake_nodes: ShakeNodes,
    pub mesh_effects: MeshEffects,
    pub screen_effects: ScreenEffects,
    /// One for each camera, once the cameras have been written.
    pub sight_lines: Vec<SightLines>,
    pub triangles: TriangleCache,
    /// What shakes and guns ask of a player's gamepad: its large motor, and its small one.
    pub rumble: Vec<(u32, Vec2)>,
}

impl SharedState {
    /// Clears the requests that scripts renew in each tick.
    pub fn begin_tick(&mut self, graph: &Graph, time: TickTime) {
        self.registry.drop_absent(graph);
        self.screen_effects.begin_tick(time.wall_dt);
        self.interpolation.snap_speed = None;
        self.interpolation.is_refused = false;
        self.interpolation.nodes.clear();
        self.interpolation.has_origin_shifted = false;
        self.views.begin_tick(graph);
        self.volumes.clear();
        self.mesh_effects.clear();
        self.rumble.clear();
    }
}

/// What `SmoothFrames` scripts ask of the frames after this tick.
#[derive(Debug, Default)]
pub(crate) struct InterpolationRequest {
    /// The lowest of those that are on.
    pub snap_speed: Option<f32>,
    /// Whether any is off.
    pub is_refused: bool,
    pub nodes: Vec<NodeHandle>,
    /// The game has moved its whole world in this tick, so nothing may interpolate from the last.
    pub has_origin_shifted: bool,
}

impl InterpolationRequest {
    /// `None` while interpolation is off. With no script to say, it is on.
    pub fn snap_speed(&self) -> Option<f32> {
        if self.is_refused {
            self.snap_speed
        } else {
            self.snap_speed.or(Some(DEFAULT_SNAP_SPEED))
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct TickTime {
    /// Seconds of game time: scaled in slow motion, and 0 in a pause.
    pub dt: f32,
    /// Seconds for the player's input: not scaled in slow motion, but 0 in a pause.
    pub real_dt: f32,
    /// Seconds that pass even in a pause.
    pub wall_dt: f32,
    pub is_paused: bool,
}

/// What a tick is given from outside the scene.
#[derive(Clone, Copy)]
pub(crate) struct TickSurroundings<'a> {
    pub time: TickTime,
    pub screen: Option<Vec2>,
    pub devices: &'a Devices,
    pub all_preferences: &'a PlayerPreferences,
}

pub(crate) struct TickContext<'a> {
    /// The running script is taken out of its node, so it can't be found here.
    pub graph: &'a mut Graph,
    pub node: NodeHandle,
    /// The running script's index among its node's scripts.
    pub script_index: usize,
    pub time: TickTime,
    /// The size in pixels of the window or texture that the scene is drawn into.
    pub screen: Option<Vec2>,
    pub devices: &'a Devices,
    pub all_preferences: &'a PlayerPreferences,
    pub shared: &'a mut SharedState,
}

impl<'a> TickContext<'a> {
    /// For work that no script does.
    pub fn new(
        graph: &'a mut Graph,
        outside: TickSurroundings<'a>,
        shared: &'a mut SharedState,
    ) -> Self {
        let TickSurroundings { time, screen, devices, all_preferences } = outside;
        let node = NodeHandle::NONE;
        Self { graph, node, script_index: 0, time, screen, devices, all_preferences, shared }
    }

    pub fn preferences(&self, player: u32) -> Preferences {
        self.all_preferences.preferences(player).usable()
    }
}
