//! What a game has one of, and so outlives its scenes: the preferences, and the window.
//!
//! The engine has no place for a library's state, and a graph doesn't know its engine. So each
//! thread lists its engines' games, and a scene finds its own in its first tick.

use crate::{files::preferences::PlayerPreferences, input::cursor, prelude::*, render::ui};
use fyrox::{asset::manager::ResourceManager, core::parking_lot::Mutex, gui::UiContainer};
use fyrox::{scene::Scene, script::ScriptContext, window::Window};
use std::sync::{atomic::AtomicBool, atomic::Ordering, Arc, OnceLock, Weak};
use std::{cell::RefCell, mem::ManuallyDrop};

thread_local! {
    /// The one that was registered or ticked last comes last. The list has no destructor, as that
    /// would keep a hot reload from unloading our code.
    static GAMES: ManuallyDrop<RefCell<Vec<Weak<Game>>>> =
        const { ManuallyDrop::new(RefCell::new(Vec::new())) };
}

/// Starts the [`plugin_task`](super::plugin_task), which needs the type of the game's plugin.
pub(crate) type TaskStarter = fn(&Arc<Game>, &mut ScriptContext);

#[derive(Debug, Default)]
pub(crate) struct Game {
    /// The address of the engine's resource manager, which tells one engine from another.
    engine: usize,
    preferences: Mutex<Arc<PlayerPreferences>>,
    window_claims: Mutex<Vec<WindowClaim>>,
    pub task_starter: OnceLock<TaskStarter>,
    pub has_task: AtomicBool,
    is_in_executor: AtomicBool,
}

/// A running scene may have captured the cursor, and put panes, fades or the overlay in the UI.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WindowClaim {
    pub scene: Handle<Scene>,
    /// The engine's time at which the scene's next tick is due.
    pub next_tick_time: f32,
    pub has_cursor: bool,
}

fn address(resources: &ResourceManager) -> usize {
    std::ptr::from_ref(&*resources.state()).addr()
}

impl Game {
    /// A new game for an engine. It lasts as long as the caller, or a scene, keeps it.
    pub fn begin(resources: &ResourceManager) -> Arc<Self> {
        let game = Arc::new(Self { engine: address(resources), ..Self::default() });
        game.make_latest();
        game
    }

    /// The game that an engine has already, if any.
    pub fn of_engine(resources: &ResourceManager) -> Option<Arc<Self>> {
        let engine = address(resources);
        Self::last_where(|game| game.engine == engine)
    }

    fn latest() -> Option<Arc<Self>> {
        Self::last_where(|_| true)
    }

    fn last_where(is_wanted: impl Fn(&Self) -> bool) -> Option<Arc<Self>> {
        GAMES.with(|games| {
            games.borrow().iter().rev().filter_map(Weak::upgrade).find(|it| is_wanted(it))
        })
    }

    fn make_latest(self: &Arc<Self>) {
        let this = Arc::downgrade(self);
        GAMES.with(|games| {
            let mut games = games.borrow_mut();
            if !games.last().is_some_and(|last| last.ptr_eq(&this)) {
                games.retain(|game| game.strong_count() > 0 && !game.ptr_eq(&this));
                games.push(this);
            }
        });
    }

    fn change_preferences(&self, change: impl FnOnce(&mut PlayerPreferences)) {
        change(Arc::make_mut(&mut self.preferences.lock()));
    }

    /// Whether the engine's executor runs the game, so that its plugins update between our ticks.
    pub fn is_in_executor(&self) -> bool {
        self.is_in_executor.load(Ordering::Relaxed)
    }

    pub fn note_executor(&self) {
        self.is_in_executor.store(true, Ordering::Relaxed);
    }

    /// Each scene renews its claim in each tick.
    pub fn claim_window(&self, claim: WindowClaim) {
        let mut claims = self.window_claims.lock();
        claims.retain(|known| known.scene != claim.scene);
        claims.push(claim);
    }

    /// Takes the cursor and the UI back from the scenes that have stopped.
    pub fn reclaim_window(
        &self,
        has_stopped: impl Fn(&WindowClaim) -> bool,
        window: Option<&Window>,
        interfaces: &mut UiContainer,
    ) {
        let mut claims = self.window_claims.lock();
        let mut had_cursor = false;
        for claim in claims.extract_if(.., |claim| has_stopped(claim)) {
            ui::remove_widgets_of(claim.scene, interfaces);
            had_cursor |= claim.has_cursor;
        }
        let is_abandoned = had_cursor && !claims.iter().any(|claim| claim.has_cursor);
        if let (true, Some(window)) = (is_abandoned, window) {
            cursor::release(window);
        }
    }
}

/// A scene's way to its game.
#[derive(Debug, Default)]
pub(crate) struct GameLink {
    /// `None` until the scene's first tick. Meanwhile it reads the thread's latest game, which is
    /// its own unless the thread has several engines.
    game: Option<Arc<Game>>,
    /// What was set before the first tick.
    pending: PlayerPreferences,
    /// Who gets `pending` if the scene is dropped without a tick.
    heir: Weak<Game>,
}

impl GameLink {
    /// Finds the game of the engine that runs the scene, and gives it what was set so far.
    pub fn connect(&mut self, resources: &ResourceManager) -> Arc<Game> {
        let game = self.game.get_or_insert_with(|| {
            let game = Game::of_engine(resources).unwrap_or_else(|| Game::begin(resources));
            let pending = std::mem::take(&mut self.pending);
            game.change_preferences(|preferences| preferences.adopt(&pending));
            game
        });
        game.make_latest();
        game.clone()
    }

    pub fn game(&self) -> Option<&Arc<Game>> {
        self.game.as_ref()
    }

    pub fn preferences(&self) -> Arc<PlayerPreferences> {
        if let Some(game) = &self.game {
            return game.preferences.lock().clone();
        }
        let mut preferences =
            Game::latest().map(|it| it.preferences.lock().clone()).unwrap_or_default();
        Arc::make_mut(&mut preferences).adopt(&self.pending);
        preferences
    }

    pub fn change_preferences(&mut self, change: impl FnOnce(&mut PlayerPreferences)) {
        if let Some(game) = &self.game {
            return game.change_preferences(change);
        }
        change(&mut self.pending);
        self.heir = Game::latest().as_ref().map(Arc::downgrade).unwrap_or_default();
    }
}

/// A copy may end up in another engine, so it finds its game anew.
impl Clone for GameLink {
    fn clone(&self) -> Self {
        Self { game: None, pending: self.pending.clone(), heir: Weak::new() }
    }
}

impl Drop for GameLink {
    fn drop(&mut self) {
        if let Some(heir) = self.heir.upgrade() {
            heir.change_preferences(|preferences| preferences.adopt(&self.pending));
        }
    }
}
