//! What only the game's plugin can do for its cameras.

use super::{choices::SharedChoices, keeper::SceneCameras};
use crate::seam::{cursor, screen};
use fyrox::plugin::PluginContext;

/// Looks after the cameras of all of a game's scenes. Keep one in the game's plugin.
///
/// The engine gives scripts no turn when their scene is disabled or removed. With this, the cursor
/// is then set free, and preferences and the cursor's state carry over to the next scene.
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
    choices: SharedChoices,
    is_cursor_held: bool,
}

impl CameraHost {
    /// Call it from `Plugin::update`.
    pub fn update(&mut self, ctx: &mut PluginContext) {
        let was_held = std::mem::take(&mut self.is_cursor_held);
        let mut is_any_stopped = false;
        for scene in ctx.scenes.iter_mut() {
            let is_running = *scene.enabled;
            SceneCameras::with(&mut scene.graph, |keeper, graph| {
                keeper.share(&self.choices);
                if !is_running {
                    is_any_stopped |= keeper.holds_cursor();
                    keeper.suspend(graph);
                }
                self.is_cursor_held |= keeper.holds_cursor();
            });
        }
        let is_abandoned = (was_held || is_any_stopped) && !self.is_cursor_held;
        if let Some(window) = screen::window(ctx.graphics_context).filter(|_| is_abandoned) {
            cursor::release(window);
        }
    }
}
