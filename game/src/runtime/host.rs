//! Connects a scene's cameras to the engine: its ticks, its events and its window.

use super::scene_cameras::{SceneCameras, SceneCamerasMessage, State};
use super::{frames, frames::EventContext, game::WindowClaim, scheduler::Scheduler};
use crate::engine::{late_tick::LateStep, singleton, window};
use crate::input::mouse::{CaptureMode, CursorRelease};
use crate::physics::physics_lag::{self, PhysicsLag};
use crate::render;
use crate::shake::impulse::Impulse;
use crate::view::context::{SharedState, TickSurroundings};
use crate::view::events::ViewEvents;
use crate::{inspect::problem::Problem, prelude::*};
use fyrox::script::{ScriptContext, ScriptDeinitContext, ScriptTrait};
use fyrox::{core::log::Log, engine::GraphicsContext, event::Event, graph::SceneGraph};
use fyrox::{plugin::error::GameResult, window::Window};

/// A longer tick changes nothing further: everything has settled by then.
const LONGEST_TICK: f32 = 3600.0;

impl SceneCameras {
    /// Runs both halves of a tick, in a graph that the engine runs no scripts in.
    pub(crate) fn tick_without_engine(&mut self, graph: &mut Graph, dt: f32, screen: Option<Vec2>) {
        self.state.scheduler.shared.events.is_muted = true;
        self.show_originals(graph);
        self.run(Scheduler::run_early, graph, dt, screen);
        self.state.scheduler.assign_views(graph);
        self.run(Scheduler::run_late, graph, dt, screen);
        self.end_calls();
        self.state.scheduler.shared.events.is_muted = false;
    }

    /// Gives the game's nodes their own values, for its code to read and change.
    pub(crate) fn show_originals(&mut self, graph: &mut Graph) {
        self.state.scheduler.shared.mesh_effects.put_back(graph);
        self.scheduler(graph).shared.overrides.suspend(graph);
    }

    /// For a scene that is disabled, and so gets no ticks.
    pub(crate) fn suspend(&mut self, graph: &mut Graph) {
        self.state.scheduler.discard_input(graph);
        self.end_calls();
        self.state.scheduler.shared.rumble.clear();
        self.drive_motors(f32::INFINITY);
        self.state.scheduler.shared.views.takeovers.suspend_free_cameras();
        self.state.devices.update_cursor(CaptureMode::Never, None);
    }

    fn end_calls(&mut self) {
        let views = &self.state.scheduler.shared.views;
        self.state.devices.calls.end_tick(|player| views.has_director(player));
    }

    /// Does this scene's part for the game as a whole, at the start of its tick.
    fn join_game(&mut self, ctx: &mut ScriptContext) {
        let game = self.connect(ctx.resource_manager);
        if let Some(start_task) = game.task_starter.get() {
            start_task(&game, ctx);
        }
        // The task does this too, but a hot reloading build has none.
        let has_stopped = |claim: &WindowClaim| {
            claim.scene != ctx.scene_handle && claim.next_tick_time < ctx.elapsed_time
        };
        game.reclaim_window(has_stopped, window::window(ctx.graphics_context), ctx.user_interfaces);
    }

    /// Leaves the window and the nodes to the game, at the end of a tick.
    fn leave_to_game(&mut self, ctx: &mut ScriptMessageContext) {
        let Some(game) = self.state.game.game() else { return };
        game.claim_window(WindowClaim {
            scene: ctx.scene_handle,
            next_tick_time: ctx.elapsed_time + ctx.dt,
            has_cursor: self.state.devices.mouse.is_capturing(),
        });
        if game.is_in_executor() {
            let SharedState { overrides, registry, .. } = &mut self.state.scheduler.shared;
            overrides.suspend_after_update(&mut ctx.scene.graph, &registry.cameras);
        }
    }

    fn run(
        &mut self,
        half: fn(&mut Scheduler, &mut Graph, TickSurroundings),
        graph: &mut Graph,
        dt: f32,
        screen: Option<Vec2>,
    ) {
        let is_paused = self.is_paused();
        let wall_dt = bounded(dt, 0.0, LONGEST_TICK);
        let real_dt = if is_paused { 0.0 } else { wall_dt };
        let time = TickTime { dt: real_dt * self.time_scale(), real_dt, wall_dt, is_paused };
        self.state.screen = screen;
        let State { scheduler, game, devices, .. } = &mut self.state;
        let all_preferences = &game.preferences();
        half(scheduler, graph, TickSurroundings { time, screen, devices, all_preferences });
    }

    fn drive_motors(&mut self, dt: f32) {
        let mut gamepads = std::mem::take(&mut self.state.devices.gamepads);
        gamepads.drive_motors(|player| self.rumble(player), dt);
        self.state.devices.gamepads = gamepads;
    }

    fn send_events(&mut self, ctx: &ScriptMessageContext) {
        let events = self.state.scheduler.shared.events.drain();
        for message in events {
            ctx.message_sender.send(message);
        }
    }

    fn show_panes(&mut self, ctx: &mut ScriptMessageContext, size: Option<Vec2>) {
        let State { scheduler, panes, .. } = &mut self.state;
        let SharedState { split, overrides, .. } = &mut scheduler.shared;
        // A scene that draws into a texture has no place in the window.
        let is_on_screen = ctx.scene.rendering_options.render_target.is_none();
        let places = if is_on_screen { &split.panes[..] } else { &[] };
        let scene = (ctx.scene_handle, &mut ctx.scene.graph);
        panes.show(places, size, scene, overrides, ctx.user_interfaces);
    }

    /// Does what needs the renderer: it is readied for a frame, and tidied up by the next event.
    fn use_renderer(&mut self, event: &Event<()>, ctx: &mut ScriptContext) {
        let GraphicsContext::Initialized(graphics) = ctx.graphics_context else { return };
        let renderer = &mut graphics.renderer;
        if frames::is_frame(event) {
            let effects = &mut self.state.scheduler.shared.mesh_effects;
            effects.compile(&ctx.scene.graph, renderer, ctx.elapsed_time);
            self.state.panes.begin_frame(ctx.scene_handle, renderer);
        } else {
            render::remove_hooks(renderer);
        }
    }

    /// Gives the window what this tick has decided, and readies the devices for the next.
    fn finish(&mut self, ctx: &mut ScriptMessageContext) {
        let dt = bounded(ctx.dt, 0.0, LONGEST_TICK);
        self.show_screen_effects(ctx);
        self.drive_motors(dt);
        self.end_calls();
        self.update_cursor(ctx);
        self.state.devices.end_tick(dt);
        let mut monitor = std::mem::take(&mut self.state.monitor);
        monitor.update(self, &self.state.scheduler.active, ctx, dt);
        self.state.monitor = monitor;
        self.send_events(ctx);
        physics_lag::end_tick(&mut ctx.scene.graph);
        self.leave_to_game(ctx);
    }

    fn update_cursor(&mut self, ctx: &ScriptMessageContext) {
        let State { game, devices, is_paused, .. } = &mut self.state;
        if !*is_paused {
            devices.free_cursor_by_gamepad(&game.preferences().preferences(0).keys);
        }
        self.update_cursor_capture(&ctx.scene.graph, window::window(ctx.graphics_context));
    }

    fn update_cursor_capture(&mut self, graph: &Graph, window: Option<&Window>) {
        let State { scheduler, devices, is_paused, .. } = &mut self.state;
        devices.update_cursor(scheduler.shared.views.capture_mode(graph, *is_paused), window);
    }

    /// Sets up the helper scripts, for this tick's queries and for the start of the next.
    fn set_helpers(&mut self, graph: &mut Graph, node: NodeHandle) {
        singleton::set_helper(&mut graph[node], 0, TickStart);
        if !graph[node].has_script::<PhysicsLag>() {
            singleton::set_helper(&mut graph[node], 1, PhysicsLag::default());
        }
        let scheduler = self.scheduler(graph);
        if std::mem::take(&mut scheduler.has_new_viewer) {
            physics_lag::copy_new_colliders(graph, &scheduler.shared.registry);
        }
    }

    fn apply(&mut self, message: &SceneCamerasMessage) {
        match *message {
            SceneCamerasMessage::SetPaused(paused) => self.set_paused(paused),
            SceneCamerasMessage::SetTimeScale(scale) => self.set_time_scale(scale),
            SceneCamerasMessage::SetCursorFree(free) => self.set_cursor_free(free),
            SceneCamerasMessage::SetPreferences(player, preferences) => {
                self.set_preferences(player, preferences)
            }
            SceneCamerasMessage::ShiftOrigin(offset) => self.shift_origin(offset),
            SceneCamerasMessage::SetOverlay(shown) => self.set_overlay(shown),
            SceneCamerasMessage::FadeTo(player, color, seconds) => {
                self.fade_to(player, color, seconds)
            }
            SceneCamerasMessage::FadeIn(player, seconds) => self.fade_in(player, seconds),
            SceneCamerasMessage::SetLetterbox(player, height, seconds) => {
                self.set_letterbox(player, height, seconds)
            }
        }
    }
}

impl ScriptTrait for SceneCameras {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &mut ctx.scene.graph;
        let node = ctx.handle;
        if !singleton::has_our_id(&graph[node]) {
            Log::warn(Problem::NotByHand.describe("SceneCameras", graph, node));
        } else if is_elected(graph, node) {
            // A saved game holds overridden values, and has no `TickStart` yet.
            self.state.is_elected = true;
            self.show_originals(graph);
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.state.is_elected = is_elected(&mut ctx.scene.graph, ctx.handle);
        if self.state.is_elected {
            self.join_game(ctx);
            // A scene that was disabled just after a frame got no event to end that frame.
            let size = window::size(ctx.scene, ctx.graphics_context);
            self.end_frame(&mut ctx.scene.graph, size);
            let State { devices, preset_watcher, late, interpolator, .. } = &mut self.state;
            interpolator.clock.tick(ctx.dt);
            let window = window::window(ctx.graphics_context);
            devices.catch_up(ctx.elapsed_time, Some(ctx.dt), window);
            devices.mouse.read_keys(ctx.input_state);
            if window.is_some() {
                devices.gamepads.poll();
            }
            preset_watcher.reload_changed(ctx.resource_manager);
            ctx.message_dispatcher.subscribe_to::<SceneCamerasMessage>(ctx.handle);
            ctx.message_dispatcher.subscribe_to::<Impulse>(ctx.handle);
            ViewEvents::subscribe(ctx);
            late.begin(ctx);
        }
        Ok(())
    }

    /// This is the tick. `on_update` has sent a chain of messages to itself, so that the cameras move
    /// after all of the game's scripts.
    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        let last = if self.state.interpolator.clock.is_fast() {
            LateStep::End
        } else {
            LateStep::LateStages
        };
        match self.state.late.step(message, ctx, last) {
            Some(LateStep::EarlyStages) => {
                let size = window::size(ctx.scene, ctx.graphics_context);
                self.set_helpers(&mut ctx.scene.graph, ctx.handle);
                self.state.scheduler.shared.views.is_in_texture =
                    window::is_inset(ctx.scene, ctx.graphics_context);
                self.run(Scheduler::run_early, &mut ctx.scene.graph, ctx.dt, size);
                self.send_events(ctx);
            }
            Some(LateStep::LateStages) => {
                let size = window::size(ctx.scene, ctx.graphics_context);
                self.state.scheduler.assign_views(&ctx.scene.graph);
                self.show_panes(ctx, size);
                self.run(Scheduler::run_late, &mut ctx.scene.graph, ctx.dt, size);
                self.finish(ctx);
                let State { scheduler, interpolator, late, is_paused, .. } = &mut self.state;
                if !interpolator.is_wanted(&scheduler.shared, *is_paused) {
                    late.stop();
                }
            }
            Some(LateStep::End) => {
                let State { scheduler, interpolator, devices, .. } = &mut self.state;
                let graph = &mut ctx.scene.graph;
                interpolator.record(graph, &scheduler.shared, devices, ctx.dt);
            }
            Some(LateStep::Wait | LateStep::Game(_)) => {}
            None => {
                if let Some(message) = message.downcast_ref() {
                    self.apply(message);
                } else if let Some(impulse) = message.downcast_ref::<Impulse>() {
                    impulse.shake_built_in(
                        &ctx.scene.graph,
                        &mut self.state.scheduler.shared,
                        NodeHandle::NONE,
                    );
                }
            }
        }
        Ok(())
    }

    /// All input comes in here, and each frame is drawn just after one of these.
    fn on_os_event(&mut self, event: &Event<()>, ctx: &mut ScriptContext) -> GameResult {
        if self.state.is_elected {
            self.use_renderer(event, ctx);
            let window = window::window(ctx.graphics_context);
            if frames::is_input(event) {
                self.state.devices.catch_up(ctx.elapsed_time, None, window);
            }
            let outside = EventContext {
                step: ctx.dt,
                time: None,
                waits_to_draw: window.is_some_and(window::waits_to_draw),
                screen: window::size(ctx.scene, ctx.graphics_context),
                is_on_ui: &|at| window::is_on_ui(ctx.user_interfaces, at),
            };
            let graph = &mut ctx.scene.graph;
            if window.is_some() && frames::is_frame(event) {
                self.connect(ctx.resource_manager).note_executor();
                self.state.scheduler.shared.overrides.resume(graph);
            }
            self.handle_event(event, graph, &outside);
            if self.state.devices.mouse.needs_lock_now(event) {
                self.update_cursor_capture(graph, window);
            }
            // Ticks come next, and each begins with the game's plugins.
            if window.is_some() && matches!(event, Event::AboutToWait) {
                self.state.scheduler.shared.overrides.suspend(graph);
            }
        }
        Ok(())
    }

    /// A game that clears its scene removes this too, so its state goes to a new one.
    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        if self.state.is_elected {
            SceneCameras::of(&mut ctx.scene.graph).state.inherit(&mut self.state);
        }
        Ok(())
    }
}

impl State {
    /// Goes on from a scene's earlier script. What the game has asked of this one meanwhile holds.
    fn inherit(&mut self, earlier: &mut Self) {
        self.is_paused |= earlier.is_paused;
        self.time_scale = self.time_scale.or(earlier.time_scale);
        let asked = self.devices.release();
        self.devices = std::mem::take(&mut earlier.devices);
        if asked != CursorRelease::None {
            self.devices.cursor.lock().release = asked;
        }
        self.interpolator = std::mem::take(&mut earlier.interpolator);
        self.fills = std::mem::take(&mut earlier.fills);
        self.monitor = std::mem::take(&mut earlier.monitor);
        let shared = &mut earlier.scheduler.shared;
        self.scheduler.shared.views = std::mem::take(&mut shared.views);
        self.scheduler.shared.events = std::mem::take(&mut shared.events);
        self.scheduler.shared.screen_effects = std::mem::take(&mut shared.screen_effects);
    }
}

/// Whether this is the script that its scene uses. A copy of the singleton node, as copying the
/// root makes, is removed.
fn is_elected(graph: &mut Graph, node: NodeHandle) -> bool {
    let is_singleton = singleton::find_or_add(graph, SceneCameras::is_in_use) == node;
    if !is_singleton && singleton::has_our_id(&graph[node]) && graph[node].children().is_empty() {
        graph.remove_node(node);
    }
    // The running script is out of its slot, so any that is found is a second one.
    is_singleton
        && !graph[node].try_get_scripts::<SceneCameras>().any(|other| other.state.is_elected)
}

/// The hook before every `on_update` that Fyrox lacks. The engine initialises new scripts before it
/// updates any, so this empty one is replaced in each tick, which allocates nothing.
#[derive(Clone, Debug, Reflect, ComponentProvider)]
pub(super) struct TickStart;

impl TypeUuidProvider for TickStart {
    fn type_uuid() -> Uuid {
        singleton::SCRIPT_ID
    }
}

/// It must save a region, as the `SceneCameras` that it is loaded as expects one.
impl Visit for TickStart {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        visitor.enter_region(name).map(drop)
    }
}

impl ScriptTrait for TickStart {
    fn on_init(&mut self, ctx: &mut ScriptContext) -> GameResult {
        SceneCameras::with(&mut ctx.scene.graph, SceneCameras::show_originals);
        Ok(())
    }
}
