//! Looks after scenes that are disabled or removed, of which the engine tells scripts nothing.
//!
//! The result of a plugin task is handled before `Plugin::update`, with every scene at hand. So one
//! task, which does nothing, is spawned again each time that its result comes in. A hot reloading
//! build has none, as a task that is under way would outlive our code.

use super::{game::Game, scene_cameras::SceneCameras};
use crate::engine::window;
use fyrox::plugin::{Plugin, PluginContext};
use fyrox::{engine::task::TaskPoolHandler, script::ScriptContext};
use std::sync::{atomic::Ordering, Arc};
use std::time::Duration;

/// A task that finishes at once can come in again and again within a tick, so a repeat waits.
const REPEAT_DELAY: Duration = Duration::from_millis(1);

/// Starts the task, unless it is under way. `P` is the game's plugin.
pub(crate) fn start<P: Plugin>(game: &Arc<Game>, ctx: &mut ScriptContext) {
    // The engine panics on the result of a task whose plugin it doesn't have.
    let has_plugin = ctx.plugins.of_type_ref::<P>().is_some();
    if has_plugin && !game.has_task.swap(true, Ordering::Relaxed) {
        spawn::<P>(game.clone(), ctx.task_pool, ctx.elapsed_time, false);
    }
}

fn spawn<P: Plugin>(game: Arc<Game>, tasks: &mut TaskPoolHandler, time: f32, is_repeat: bool) {
    // The task keeps the pool, as it would panic on finding that gone when the game exits.
    let pool = tasks.inner().clone();
    let task = async move {
        if is_repeat && !cfg!(target_arch = "wasm32") {
            std::thread::sleep(REPEAT_DELAY);
        }
        pool
    };
    tasks.spawn_plugin_task(task, move |_, _: &mut P, ctx| {
        if tend_scenes(&game, ctx) {
            spawn::<P>(game, ctx.task_pool, ctx.elapsed_time, ctx.elapsed_time == time);
        } else {
            game.has_task.store(false, Ordering::Relaxed);
        }
        Ok(())
    });
}

/// Returns whether any scene has cameras.
fn tend_scenes(game: &Game, ctx: &mut PluginContext) -> bool {
    let window = window::window(ctx.graphics_context);
    if window.is_none() {
        game.note_executor();
    }
    let is_running = |scene| ctx.scenes.try_get(scene).is_ok_and(|it| *it.enabled);
    game.reclaim_window(|claim| !is_running(claim.scene), window, ctx.user_interfaces);

    let mut has_cameras = false;
    for scene in ctx.scenes.iter_mut().filter(|it| SceneCameras::find(&it.graph).is_some()) {
        let is_enabled = *scene.enabled;
        SceneCameras::with(&mut scene.graph, |cameras, graph| {
            cameras.connect(ctx.resource_manager);
            cameras.show_originals(graph);
            if !is_enabled {
                cameras.suspend(graph);
            }
        });
        has_cameras = true;
    }
    has_cameras
}
