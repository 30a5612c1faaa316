//! What only the game's plugin can do for its cameras.

use super::scene_cameras::SceneCameras;
use crate::engine::window;
use crate::files::player_preferences::SharedPreferences;
use crate::input::cursor;
use fyrox::{core::pool::Handle, plugin::PluginContext, scene::Scene};

/// Looks after the cameras of all of a game's scenes. Keep one in the game's plugin.
///
/// The engine doesn't tell scripts that their scene is disabled or removed. With a host, the cursor
/// is then released, and preferences and the cursor's state carry over to the next scene.
///
/// ```
/// # use fyrox::core::{reflect::prelude::*, visitor::prelude::*};
/// # use fyrox::plugin::{error::GameResult, Plugin, PluginContext};
/// # use fyrox_camera_rig::CameraHost;
/// #[derive(Clone, Debug, Default, Reflect, Visit)]
/// struct Game {
///     #[reflect(hidden)]
///     #[visit(skip)]
///     cameras: CameraHost,
/// }
///
/// impl Plugin for Game {
///     fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
///         self.cameras.update(ctx);
///         Ok(())
///     }
/// }
/// ```
#[derive(Clone, Debug, Default)]
pub struct CameraHost {
    preferences: SharedPreferences,
    is_cursor_held: bool,
    /// The scenes that had none of our scripts, each with the size of its pool when it was searched.
    scenes_without_cameras: Vec<(Handle<Scene>, u32)>,
}

impl CameraHost {
    /// Call it at the start of `Plugin::update`.
    pub fn update(&mut self, ctx: &mut PluginContext) {
        let was_held = std::mem::take(&mut self.is_cursor_held);
        let mut is_any_stopped = false;
        let searched = std::mem::take(&mut self.scenes_without_cameras);
        for (handle, scene) in ctx.scenes.pair_iter_mut() {
            let key = (handle, scene.graph.capacity());
            let is_unchanged =
                searched.contains(&key) && SceneCameras::find(&scene.graph).is_none();
            if is_unchanged || !SceneCameras::is_needed(&scene.graph) {
                self.scenes_without_cameras.push(key);
                continue;
            }
            let is_running = *scene.enabled;
            SceneCameras::with(&mut scene.graph, |cameras, graph| {
                cameras.share_preferences(&self.preferences);
                if is_running {
                    cameras.show_originals(graph);
                } else {
                    is_any_stopped |= cameras.holds_cursor();
                    cameras.suspend(handle, graph, ctx.user_interfaces);
                }
                self.is_cursor_held |= cameras.holds_cursor();
            });
        }
        let is_abandoned = (was_held || is_any_stopped) && !self.is_cursor_held;
        if let Some(window) = window::window(ctx.graphics_context).filter(|_| is_abandoned) {
            cursor::release(window);
        }
    }
}
