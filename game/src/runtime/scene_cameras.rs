//! The per-scene script that holds the shared state and runs all the other scripts.

use super::{game::Game, game::GameLink, scheduler::Scheduler, script};
use crate::engine::{late_tick::LateTick, singleton};
use crate::input::mouse::CursorRelease;
use crate::input::{devices::Devices, gamepads::Rumble, key_map::InputButton};
use crate::render::{panes::Panes, ui::ScreenFills};
use crate::shake::CameraShake;
use crate::view::{context::SharedState, interpolation::Interpolator};
use crate::{files::preset_watcher::PresetWatcher, inspect::monitor::Monitor, prelude::*};
use fyrox::asset::manager::ResourceManager;
use fyrox::core::{color::Color, visitor::VisitorFlags};
use std::sync::Arc;

const FASTEST: f32 = 100.0;

/// Pause, slow motion, screen fades, the cursor and the preferences, for all the cameras of one
/// scene. Each scene gets one automatically, on a node of its own, which outlives any rig. None of
/// its state is kept in a saved game.
///
/// In a pause, look input, zoom notches, pans and shots are dropped, and kicks and impulses play
/// afterwards. What takes no time still works, such as a cut or a snap.
///
/// The preferences and the overlay's switch are shared by all of a game's scenes, and the rest is
/// each scene's own. A scene that is disabled or removed gives back the cursor within two ticks,
/// stops its rumble, and takes its fades, bars, panes and overlay off the window.
///
/// The first player's live rig decides about the cursor: an orbit or a first-person look captures
/// it, a framing camera frees it, and a shot leaves it as it was. A rig that draws into a texture
/// gets no input, unless its `input.mouse` is a button to hold.
///
/// A rig may be taken out with `take_reserve_sub_graph` and put back. A copy keeps its called-for
/// rig and its lock, pointed at the copied nodes. The cameras never step your physics.
///
/// ```
/// # use fyrox_camera_rig::SceneCameras;
/// # fn open_menu(scene: &mut fyrox::scene::Scene) {
/// SceneCameras::of(&mut scene.graph).set_paused(true);
/// # }
/// ```
#[derive(Debug, Default, Reflect, ComponentProvider)]
pub struct SceneCameras {
    #[reflect(hidden)]
    pub(super) state: State,
}

impl TypeUuidProvider for SceneCameras {
    fn type_uuid() -> Uuid {
        singleton::SCRIPT_ID
    }
}

#[derive(Debug, Default)]
pub(crate) struct State {
    pub game: GameLink,
    pub is_paused: bool,
    pub time_scale: Option<f32>,
    /// Whether this is the one that its scene uses, and not a copy.
    pub is_elected: bool,
    pub late: LateTick,
    pub scheduler: Scheduler,
    pub devices: Devices,
    pub interpolator: Interpolator,
    pub panes: Panes,
    pub fills: ScreenFills,
    pub preset_watcher: PresetWatcher,
    pub monitor: Monitor,
    /// The size of the window in the last tick.
    pub screen: Option<Vec2>,
}

/// A copy keeps the settings, and rebuilds the rest from the scene that it ends up in.
impl Clone for SceneCameras {
    fn clone(&self) -> Self {
        let State { is_paused, time_scale, .. } = self.state;
        let game = self.state.game.clone();
        let copy = Self { state: State { game, is_paused, time_scale, ..State::default() } };
        copy.state.devices.cursor.lock().release = self.state.devices.release();
        copy
    }
}

/// A saved game holds nothing. A hot reload, which unloads all our state, carries the preferences.
impl Visit for SceneCameras {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut region = visitor.enter_region(name)?;
        let mut text = String::new();
        if region.is_reading() {
            _ = text.visit("Preferences", &mut region);
            if let Ok(carried) = ron::from_str(&text) {
                self.state.game.change_preferences(|preferences| preferences.adopt(&carried));
            }
        } else if cfg!(hot_reloading) && region.flags.contains(VisitorFlags::SERIALIZE_EVERYTHING) {
            text = ron::to_string(&*self.state.game.preferences()).unwrap_or_default();
            text.visit("Preferences", &mut region)?;
        }
        Ok(())
    }
}

/// A global message for a scene's [`SceneCameras`]. Each variant does what the method of that name
/// does.
#[derive(Clone, Debug, ScriptMessagePayload)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "the engine boxes every message")]
pub enum SceneCamerasMessage {
    /// Pauses the cameras if true, or resumes them.
    SetPaused(bool),
    /// Sets the cameras' time scale. 1 is normal speed.
    SetTimeScale(f32),
    /// Frees the cursor if true, or captures it again.
    SetCursorFree(bool),
    /// Sets the preferences of a player. The first is 0.
    SetPreferences(u32, Preferences),
    /// Says that the game has moved its whole world by this many metres.
    ShiftOrigin(Vector3<f32>),
    /// Shows the debug overlay if true, or hides it.
    SetOverlay(bool),
    /// Fades a player's view to a colour, over this many seconds.
    FadeTo(u32, Color, f32),
    /// Fades a player's view back in, over this many seconds.
    FadeIn(u32, f32),
    /// Gives a player's view bars of this height, over this many seconds.
    SetLetterbox(u32, f32, f32),
}

impl SceneCameras {
    /// The scene's `SceneCameras`, which is added if there is none yet.
    pub fn of(graph: &mut Graph) -> &mut Self {
        let singleton = singleton::find_or_add(graph, Self::is_in_use);
        let node = &mut graph[singleton];
        if !node.has_script::<Self>() {
            node.add_script(Self::default());
        }
        let found: &mut Self = node.try_get_script_mut().expect("it was added above");
        found.state.is_elected = true;
        found
    }

    /// Freezes every camera, shake and gun, and frees the cursor. Look input and shots are dropped
    /// until the pause ends.
    pub fn set_paused(&mut self, paused: bool) {
        if self.state.is_paused && !paused {
            self.state.devices.resume();
        }
        self.state.is_paused = paused;
    }

    /// Whether the cameras are paused.
    pub fn is_paused(&self) -> bool {
        self.state.is_paused
    }

    /// Slow motion: multiplies the speed of following, shake, guns and blends. The player's look
    /// and zoom keep their full speed.
    pub fn set_time_scale(&mut self, scale: f32) {
        self.state.time_scale = Some(scale.within(1.0, 0.0, FASTEST));
    }

    /// The cameras' time scale. It starts at 1.
    pub fn time_scale(&self) -> f32 {
        self.state.time_scale.unwrap_or(1.0)
    }

    /// Frees the cursor for a menu, or takes it back. Unlike after Escape, a click doesn't
    /// capture it again.
    pub fn set_cursor_free(&mut self, free: bool) {
        self.state.devices.cursor.lock().set_free(free);
    }

    /// Whether the cursor is captured, by a rig or by a free camera.
    pub fn is_cursor_captured(&self) -> bool {
        let is_flying = self.state.scheduler.shared.views.takeovers.is_flying(0);
        let is_free =
            self.is_paused() && !is_flying || self.state.devices.release() == CursorRelease::ByGame;
        self.state.devices.mouse.is_captured() && !is_free
    }

    /// Sets the preferences of one player, for every scene of the game. The first, or only, player is 0.
    pub fn set_preferences(&mut self, player: u32, preferences: Preferences) {
        self.state.game.change_preferences(|all| all.set(player, preferences));
    }

    /// The preferences of one player.
    pub fn preferences(&self, player: u32) -> Preferences {
        self.state.game.preferences().preferences(player)
    }

    /// The key or button that a player pressed in the last tick, paused or not, for a menu to
    /// [bind](crate::keys::KeyMap::bind). The keyboard and the mouse are the first player's.
    pub fn pressed_button(&self, player: u32) -> Option<InputButton> {
        let on_pad = self.state.devices.gamepads.last_pressed(player).map(InputButton::Pad);
        let on_desk =
            if player == 0 { self.state.devices.mouse.buttons.last_pressed } else { None };
        on_desk.or(on_pad)
    }

    /// How hard a player's gamepad should rumble, from their shake and their guns. It is nothing in a
    /// pause, and weaker in slow motion, where it lasts longer. With the `gamepad` feature, the pad is driven for you.
    pub fn rumble(&self, player: u32) -> Rumble {
        if self.is_paused() {
            return Rumble::default();
        }
        let theirs = self.state.scheduler.shared.rumble.iter().filter(|(it, _)| *it == player);
        let scale = self.preferences(player).usable().rumble * self.time_scale().min(1.0);
        let motors =
            theirs.map(|(_, motors)| motors).sum::<Vec2>().map(|it| (it.min(1.0) * scale).min(1.0));
        Rumble { low_frequency: motors.x, high_frequency: motors.y }
    }

    /// For a floating origin: says that the game has moved its whole world by `offset` metres since
    /// the cameras last moved, so that they go on with no jump. It moves no nodes. Most such moves are
    /// noticed without this call.
    pub fn shift_origin(&mut self, offset: Vector3<f32>) {
        self.state.scheduler.origin.announce(offset);
    }

    /// Shows or hides the debug overlay: what [`explain`](crate::explain) says of each player, a
    /// chart of the last ten seconds, and outlines of the colliders and volumes that it names.
    pub fn set_overlay(&mut self, shown: bool) {
        self.state.game.change_preferences(|all| all.has_overlay = Some(shown));
    }

    /// Whether the debug overlay is shown.
    pub fn has_overlay(&self) -> bool {
        self.state.game.preferences().has_overlay == Some(true)
    }

    /// Whether a singleton node is its scene's own, and not a copy. A running script is out of its
    /// slot.
    pub(crate) fn is_in_use(node: &Node) -> bool {
        node.try_get_script::<Self>().is_none_or(|it| it.state.is_elected)
    }

    /// Whether a scene has any of our scripts. It searches one that has no singleton node.
    pub(crate) fn is_needed(graph: &Graph) -> bool {
        Self::find(graph).is_some()
            || graph.linear_iter().any(|node| script::is_on(node) || singleton::has_our_id(node))
    }

    /// The scene's own, if it has one yet.
    pub(crate) fn find(graph: &Graph) -> Option<&Self> {
        graph[singleton::find(graph)?].try_get_script()
    }

    /// Takes the scene's own out of its node, while it works on the graph.
    pub(crate) fn with<T>(
        graph: &mut Graph,
        work: impl FnOnce(&mut Self, &mut Graph) -> T,
    ) -> Option<T> {
        Self::of(graph);
        let singleton = singleton::find_or_add(graph, Self::is_in_use);
        let node = &graph[singleton];
        let script_index = (0..node.script_count()).find(|script_index| {
            node.script(*script_index).is_some_and(|it| it.cast::<Self>().is_some())
        })?;
        script::take_out(graph, singleton, script_index, |script, graph| {
            Some(work(script.cast_mut()?, graph))
        })?
    }

    /// The scheduler, with any new nodes registered.
    pub(crate) fn scheduler(&mut self, graph: &mut Graph) -> &mut Scheduler {
        self.state.scheduler.catch_up(graph);
        &mut self.state.scheduler
    }

    pub(crate) fn built_in_shake(&mut self, player: u32) -> &mut CameraShake {
        self.state.scheduler.shared.built_in_shakes.of_mut(player)
    }

    pub(crate) fn devices(&mut self) -> &mut Devices {
        &mut self.state.devices
    }

    /// What the last tick left, for what asks between ticks.
    pub(crate) fn shared(&self) -> &SharedState {
        &self.state.scheduler.shared
    }

    /// The size of the window in the last tick.
    pub(crate) fn screen(&self) -> Option<Vec2> {
        self.state.screen
    }

    pub(crate) fn preset_watcher(&mut self) -> &mut PresetWatcher {
        &mut self.state.preset_watcher
    }

    /// The game of the engine that runs this scene.
    pub(crate) fn connect(&mut self, resources: &ResourceManager) -> Arc<Game> {
        self.state.game.connect(resources)
    }
}

impl Preferences {
    /// Sets them for every player. `graph` is that of any scene: they hold in all the others too.
    pub fn apply(&self, graph: &mut Graph) {
        SceneCameras::of(graph).state.game.change_preferences(|all| all.set_for_everyone(*self));
    }
}
