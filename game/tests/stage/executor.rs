//! Plays a stage in the engine's own headless executor, which alone runs plugins and their tasks.

use super::{Stage, DT};
use fyrox::core::{reflect::prelude::*, visitor::prelude::*};
use fyrox::engine::executor::Executor;
use fyrox::plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext};
use std::collections::VecDeque;
use std::{fmt, path::Path, time::Duration};

/// It runs in `Plugin::update`, in each tick until it returns true.
type Step = Box<dyn FnMut(&mut Stage) -> bool>;

/// A game that has only the README's call, and does one step after another.
pub struct ScriptedGame {
    /// It holds the executor's scenes and UIs while a step runs.
    stage: Stage,
    steps: VecDeque<Step>,
}

impl Stage {
    pub fn in_executor(self) -> ScriptedGame {
        ScriptedGame { stage: self, steps: VecDeque::new() }
    }
}

impl ScriptedGame {
    pub fn then(self, step: impl FnMut(&mut Stage) + 'static) -> Self {
        self.each_tick(1, step)
    }

    pub fn wait(self, ticks: u32) -> Self {
        self.each_tick(ticks, |_| {})
    }

    /// These ticks come back to back, as on a slow machine.
    pub fn each_tick(mut self, mut ticks: u32, mut step: impl FnMut(&mut Stage) + 'static) -> Self {
        self.steps.push_back(Box::new(move |stage| {
            step(stage);
            ticks -= 1;
            ticks == 0
        }));
        self
    }

    /// Waits for something that a task on another thread brings about.
    pub fn until(
        mut self,
        what: &'static str,
        has_come: impl Fn(&mut Stage) -> bool + 'static,
    ) -> Self {
        let mut ticks = 0;
        self.steps.push_back(Box::new(move |stage| {
            ticks += 1;
            assert!(ticks < 5000, "this never came: {what}");
            std::thread::sleep(Duration::from_millis(2));
            has_come(stage)
        }));
        self
    }

    pub fn run(mut self) {
        let folder = tempfile::Builder::new().prefix("scratch-").tempdir_in(".").unwrap();
        let registry = Path::new(folder.path().file_name().unwrap()).join("resources.registry");
        let mut executor = Executor::new(None);
        executor.resource_manager.state().resource_registry.lock().set_path(registry);
        executor.set_resource_hot_reloading_enabled(false);
        executor.set_throttle_threshold(f32::MAX);
        std::mem::swap(&mut executor.scenes, &mut self.stage.engine.scenes);
        std::mem::swap(&mut executor.user_interfaces, &mut self.stage.engine.user_interfaces);
        executor.add_plugin(ScriptedPlugin { game: self });
        executor.run();
    }

    fn swap_scenes(&mut self, ctx: &mut PluginContext) {
        std::mem::swap(ctx.scenes, &mut self.stage.engine.scenes);
        std::mem::swap(ctx.user_interfaces, &mut self.stage.engine.user_interfaces);
    }
}

impl fmt::Debug for ScriptedGame {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("ScriptedGame")
    }
}

#[derive(Debug, Reflect, Visit)]
#[reflect(non_cloneable)]
struct ScriptedPlugin {
    #[reflect(hidden)]
    #[visit(skip)]
    game: ScriptedGame,
}

impl Plugin for ScriptedPlugin {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        fyrox_camera_rig::register(self, &context)
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        let game = &mut self.game;
        let Some(mut step) = game.steps.pop_front() else {
            *ctx.lag = 0.0;
            ctx.loop_controller.exit();
            return Ok(());
        };
        let scene = game.stage.scene;
        game.swap_scenes(ctx);
        if !step(&mut game.stage) {
            game.steps.push_front(step);
        }
        game.swap_scenes(ctx);
        // The executor starts a new scene's scripts only between its runs of ticks.
        *ctx.lag = if game.stage.scene == scene { 2.5 * DT } else { 0.0 };
        Ok(())
    }
}
