//! The script that holds what a scene has one of, and runs all the others.

pub(crate) mod events;
mod tick;

use super::choices::SharedChoices;
use super::{pointer::Pointer, smooth::Smoother, troupe::Troupe};
use crate::files::preferences::Preferences;
use crate::seam::{home, late::LateTick, lines::OwnLines, mouse::Freedom, panes::Panes};
use crate::seam::{pads::Pads, reload::Reloader, role};
use crate::settings::{prelude::*, Ranged};
use fyrox::core::parking_lot::Mutex;
use fyrox::scene::graph::Graph;
use fyrox::script::ScriptMessagePayload;
use std::sync::Arc;

const FASTEST: f32 = 100.0;

/// Pause, slow motion, the cursor and the preferences, for all the cameras of one scene.
///
/// A scene gets it by itself, on a node of its own. None of it is kept in a saved game.
///
/// ```
/// # use fyrox_camera_rig::SceneCameras;
/// # fn open_menu(scene: &mut fyrox::scene::Scene) {
/// SceneCameras::of(&mut scene.graph).set_paused(true);
/// # }
/// ```
#[derive(Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "ca3e7a00-0009-4c6e-9d1b-5f0a1c2e3a09")]
#[visit(optional)]
pub struct SceneCameras {
    #[reflect(hidden)]
    #[visit(skip)]
    state: State,
}

#[derive(Debug, Default)]
struct State {
    choices: SharedChoices,
    is_paused: bool,
    time_scale: Option<f32>,
    /// Whether this is the one that its scene uses, and not a copy.
    is_elected: bool,
    late: LateTick,
    troupe: Troupe,
    pointer: Pointer,
    pads: Pads,
    smoother: Smoother,
    panes: Panes,
    reloader: Reloader,
    lines: OwnLines,
}

/// A copy has the settings, and finds the rest in the scene that it ends up in.
impl Clone for SceneCameras {
    fn clone(&self) -> Self {
        let State { is_paused, time_scale, .. } = self.state;
        let choices = Arc::new(Mutex::new(self.state.choices.lock().clone()));
        Self { state: State { choices, is_paused, time_scale, ..State::default() } }
    }
}

/// A global message for a scene's [`SceneCameras`]. Each variant does what the method of that name
/// does.
#[derive(Clone, Debug, ScriptMessagePayload)]
#[non_exhaustive]
pub enum SceneCamerasMessage {
    /// Whether they are paused.
    SetPaused(bool),
    /// At 1, time runs as usual.
    SetTimeScale(f32),
    /// Whether the cursor is free.
    SetCursorFree(bool),
    /// A player, and their preferences.
    SetPreferences(u32, Preferences),
}

impl SceneCameras {
    /// The scene's own, which is added if there is none yet.
    pub fn of(graph: &mut Graph) -> &mut Self {
        let home = home::find_or_add(graph);
        let node = &mut graph[home];
        if !node.has_script::<Self>() {
            node.add_script(Self::default());
        }
        let found: &mut Self = node.try_get_script_mut().expect("it was added above");
        found.state.is_elected = true;
        found
    }

    /// Holds every camera, shake and gun as it is, and frees the cursor. Look input and shots are
    /// dropped until the pause ends.
    pub fn set_paused(&mut self, paused: bool) {
        if std::mem::replace(&mut self.state.is_paused, paused) && !paused {
            self.state.pointer.mouse.resume(&mut self.state.choices.lock().cursor);
        }
    }

    /// Whether the cameras are paused.
    pub fn is_paused(&self) -> bool {
        self.state.is_paused
    }

    /// Slows following, shake, guns and blends to this share of their speed. The player's look
    /// and zoom keep their full speed.
    pub fn set_time_scale(&mut self, scale: f32) {
        self.state.time_scale = Some(scale.within(1.0, 0.0, FASTEST));
    }

    /// The speed of the cameras' time. It starts at 1.
    pub fn time_scale(&self) -> f32 {
        self.state.time_scale.unwrap_or(1.0)
    }

    /// Frees the cursor for a menu, or takes it back. Unlike after Escape, a click doesn't
    /// capture it again.
    pub fn set_cursor_free(&mut self, free: bool) {
        self.state.choices.lock().cursor = Freedom::told(free);
    }

    /// Whether the built-in mouse handling holds the cursor.
    pub fn is_cursor_captured(&self) -> bool {
        let is_flying = self.state.troupe.commons.flier(0).is_some();
        let is_free = self.is_paused() && !is_flying
            || self.state.choices.lock().cursor == Freedom::UntilTold;
        self.state.pointer.mouse.is_captured() && !is_free
    }

    /// Sets the preferences of one player. The first, or only, player is 0.
    pub fn set_preferences(&mut self, player: u32, preferences: Preferences) {
        self.state.choices.lock().set(player, preferences);
    }

    /// The preferences of one player.
    pub fn preferences(&self, player: u32) -> Preferences {
        self.state.choices.lock().preferences(player)
    }

    /// Takes the scene's own out of its node, while it works on the graph.
    pub(crate) fn with<T>(
        graph: &mut Graph,
        work: impl FnOnce(&mut Self, &mut Graph) -> T,
    ) -> Option<T> {
        Self::of(graph);
        let home = home::find_or_add(graph);
        let node = &graph[home];
        let slot = (0..node.script_count())
            .find(|slot| node.script(*slot).is_some_and(|it| it.cast::<Self>().is_some()))?;
        role::step_out(graph, home, slot, |script, graph| Some(work(script.cast_mut()?, graph)))?
    }

    /// Its scripts, up to date.
    pub(crate) fn troupe(&mut self, graph: &mut Graph) -> &mut Troupe {
        self.state.troupe.catch_up(graph);
        &mut self.state.troupe
    }

    #[cfg(feature = "gamepad")]
    pub(crate) fn pads(&mut self) -> &mut Pads {
        &mut self.state.pads
    }

    pub(crate) fn reloader(&mut self) -> &mut Reloader {
        &mut self.state.reloader
    }

    /// Uses these choices from now on. What was set here so far is added to them.
    pub(crate) fn share(&mut self, choices: &SharedChoices) {
        if !Arc::ptr_eq(&self.state.choices, choices) {
            choices.lock().adopt(&self.state.choices.lock());
            self.state.choices = choices.clone();
        }
    }
}

impl Preferences {
    /// Sets them for every player of a scene, whatever is added to it or removed from it later.
    pub fn apply(&self, graph: &mut Graph) {
        SceneCameras::of(graph).state.choices.lock().set_for_everyone(*self);
    }
}
