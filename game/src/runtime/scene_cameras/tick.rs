//! Connects a scene's cameras to the engine: its ticks, its events and its window.

use super::tick_start::TickStart;
use super::{events, events::EventContext, SceneCameras, SceneCamerasMessage, State};
use crate::camera::context::{SharedState, TickInput};
use crate::camera::{events::ViewEvents, prelude::*};
use crate::diagnostics::problem::Problem;
use crate::engine::physics_lag::{self, PhysicsLag};
use crate::engine::{late_tick::LateStep, render_hook, singleton, window};
use crate::input::key_map::{CameraAction, InputButton};
use crate::input::mouse::CursorRelease;
use crate::runtime::{game::WindowClaim, scheduler::Scheduler, script};
use fyrox::core::log::Log;
use fyrox::engine::GraphicsContext;
use fyrox::event::Event;
use fyrox::graph::SceneGraph;
use fyrox::plugin::error::GameResult;
use fyrox::script::{ScriptContext, ScriptDeinitContext, ScriptMessageContext};
use fyrox::script::{ScriptMessagePayload, ScriptTrait};

/// A longer tick changes nothing further: everything has settled by then.
const LONGEST_TICK: f32 = 3600.0;

impl SceneCameras {
    /// Runs both halves of a tick, in a graph that the engine runs no scripts in.
    pub(crate) fn tick(&mut self, graph: &mut Graph, dt: f32, screen: Option<Vec2>) {
        self.state.scheduler.shared.views.events.is_muted = true;
        self.show_originals(graph);
        self.run(Scheduler::run_early, graph, dt, screen);
        self.state.scheduler.assign_views(graph);
        self.run(Scheduler::run_late, graph, dt, screen);
        self.state.scheduler.shared.views.events.is_muted = false;
    }

    /// Gives the game's nodes their own values, for its code to read and change.
    pub(crate) fn show_originals(&mut self, graph: &mut Graph) {
        self.state.scheduler.shared.mesh_effects.put_back(graph);
        self.scheduler(graph).shared.overrides.suspend(graph);
    }

    /// For a scene that is disabled, and so gets no ticks.
    pub(crate) fn suspend(&mut self, graph: &mut Graph) {
        self.state.scheduler.discard_input(graph);
        self.state.scheduler.shared.rumble.clear();
        self.drive_motors();
        self.state.scheduler.shared.views.suspend_free_cameras();
        self.state.cursor_owner.update(graph, &self.state.scheduler.shared, true, None);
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
            has_cursor: self.state.cursor_owner.mouse.is_capturing(),
        });
        if game.is_in_executor() {
            let SharedState { overrides, registry, .. } = &mut self.state.scheduler.shared;
            overrides.suspend_after_update(&mut ctx.scene.graph, &registry.cameras);
        }
    }

    fn run(
        &mut self,
        half: fn(&mut Scheduler, &mut Graph, TickInput),
        graph: &mut Graph,
        dt: f32,
        screen: Option<Vec2>,
    ) {
        let (is_paused, scale) = (self.is_paused(), self.time_scale());
        self.state.screen = screen;
        let wall_dt = bounded(dt, 0.0, LONGEST_TICK);
        let real_dt = if is_paused { 0.0 } else { wall_dt };
        let State { scheduler, game, cursor_owner, keyboard, gamepads, .. } = &mut self.state;
        let preferences = &game.preferences();
        let mouse = &cursor_owner.mouse;
        half(
            scheduler,
            graph,
            TickInput {
                dt: real_dt * scale,
                real_dt,
                wall_dt,
                is_paused,
                is_in_menu: cursor_owner.release == CursorRelease::ByGame,
                screen,
                preferences,
                mouse,
                keyboard,
                gamepads,
            },
        );
    }

    fn drive_motors(&mut self) {
        let mut gamepads = std::mem::take(&mut self.state.gamepads);
        gamepads.drive_motors(|player| self.rumble(player));
        self.state.gamepads = gamepads;
    }

    /// Keys and mouse buttons do this as their events arrive.
    fn free_cursor_by_gamepad(&mut self) {
        let State { game, cursor_owner, gamepads, is_paused, .. } = &mut self.state;
        let keys = game.preferences().preferences(0).keys;
        let pad = gamepads.of(0);
        let was_pressed =
            |button| matches!(button, InputButton::Pad(it) if pad.pressed[it as usize]);
        if !*is_paused && keys.buttons(CameraAction::FreeCursor).any(was_pressed) {
            cursor_owner.mouse.escape(&mut cursor_owner.release);
        }
    }

    fn send_events(&mut self, ctx: &ScriptMessageContext) {
        let events = self.state.scheduler.shared.views.events.drain();
        events.for_each(|message| ctx.message_sender.send(message));
    }

    fn show_panes(&mut self, ctx: &mut ScriptMessageContext, size: Option<Vec2>) {
        let State { scheduler, panes, .. } = &mut self.state;
        let SharedState { split, overrides, .. } = &mut scheduler.shared;
        // A scene that draws into a texture has no place in the window.
        let is_on_screen = ctx.scene.rendering_options.render_target.is_none();
        let places = if is_on_screen { &split.places[..] } else { &[] };
        let scene = (ctx.scene_handle, &mut ctx.scene.graph);
        panes.show(places, size, scene, overrides, ctx.user_interfaces);
    }

    /// Does what needs the renderer: it is readied for a frame, and tidied up by the next event.
    fn use_renderer(&mut self, event: &Event<()>, ctx: &mut ScriptContext) {
        let GraphicsContext::Initialized(graphics) = ctx.graphics_context else { return };
        let renderer = &mut graphics.renderer;
        if events::is_frame(event) {
            let effects = &mut self.state.scheduler.shared.mesh_effects;
            effects.compile(&ctx.scene.graph, renderer, ctx.elapsed_time);
            self.state.panes.begin_frame(ctx.scene_handle, renderer);
        } else {
            render_hook::remove_all(renderer);
        }
    }

    fn finish(&mut self, ctx: &mut ScriptMessageContext) {
        let dt = bounded(ctx.dt, 0.0, LONGEST_TICK);
        self.show_screen_effects(ctx);
        let outlines = self.update_overlay(ctx, dt);
        let graph = &mut ctx.scene.graph;
        self.drive_motors();
        self.free_cursor_by_gamepad();
        let State { scheduler, cursor_owner, keyboard, gamepads, lines, is_paused, .. } =
            &mut self.state;
        cursor_owner.update(
            graph,
            &scheduler.shared,
            *is_paused,
            window::window(ctx.graphics_context),
        );
        cursor_owner.mouse.end_tick(cursor_owner.release, dt);
        keyboard.end_tick();
        gamepads.end_tick();
        scheduler.log_problems(graph, dt);
        let drawing = &mut ctx.scene.drawing_context;
        lines.redraw(drawing, |drawing| {
            drawing.lines.extend(outlines.lines);
            scheduler.each(graph, |script| script.draw_debug_lines(drawing));
        });
        self.send_events(ctx);
        physics_lag::end_tick(&mut ctx.scene.graph);
        self.leave_to_game(ctx);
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
        let (graph, node) = (&mut ctx.scene.graph, ctx.handle);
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
            let State { cursor_owner, gamepads, preset_watcher, late, interpolator, .. } =
                &mut self.state;
            interpolator.clock.tick(ctx.dt);
            let window = window::window(ctx.graphics_context);
            cursor_owner.catch_up(ctx.elapsed_time, Some(ctx.dt), window);
            if window.is_some() {
                gamepads.poll();
            }
            preset_watcher.reload_changed(ctx.resource_manager);
            ctx.message_dispatcher.subscribe_to::<SceneCamerasMessage>(ctx.handle);
            ViewEvents::subscribe(ctx);
            late.begin(ctx);
        }
        Ok(())
    }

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
                let State { scheduler, interpolator, cursor_owner, .. } = &mut self.state;
                let (graph, mouse) = (&mut ctx.scene.graph, &cursor_owner.mouse);
                interpolator.record(graph, &scheduler.shared, mouse, ctx.dt, script::is_moved);
            }
            Some(LateStep::Wait | LateStep::Game(_)) => {}
            None => message.downcast_ref().into_iter().for_each(|message| self.apply(message)),
        }
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, ctx: &mut ScriptContext) -> GameResult {
        if self.state.is_elected {
            self.use_renderer(event, ctx);
            let window = window::window(ctx.graphics_context);
            if events::is_input(event) {
                self.state.cursor_owner.catch_up(ctx.elapsed_time, None, window);
            }
            let outside = EventContext {
                step: ctx.dt,
                time: None,
                waits_to_draw: window.is_some_and(window::waits_to_draw),
                screen: window::size(ctx.scene, ctx.graphics_context),
                is_on_ui: &|at| window::is_on_ui(ctx.user_interfaces, at),
            };
            let graph = &mut ctx.scene.graph;
            if window.is_some() && events::is_frame(event) {
                self.connect(ctx.resource_manager).note_executor();
                self.state.scheduler.shared.overrides.resume(graph);
            }
            self.handle_event(event, graph, &outside);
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
            let successor = SceneCameras::of(&mut ctx.scene.graph);
            successor.state.is_paused |= self.state.is_paused;
            successor.state.time_scale = successor.state.time_scale.or(self.state.time_scale);
            let asked = successor.state.cursor_owner.release;
            successor.state.cursor_owner = self.state.cursor_owner;
            if asked != CursorRelease::None {
                successor.state.cursor_owner.release = asked;
            }
            successor.state.gamepads = std::mem::take(&mut self.state.gamepads);
            successor.state.interpolator = std::mem::take(&mut self.state.interpolator);
            successor.state.scheduler.shared.views =
                std::mem::take(&mut self.state.scheduler.shared.views);
            successor.state.scheduler.shared.screen_effects =
                self.state.scheduler.shared.screen_effects.clone();
            successor.state.fills = std::mem::take(&mut self.state.fills);
            successor.state.overlay = std::mem::take(&mut self.state.overlay);
            successor.state.lines = std::mem::take(&mut self.state.lines);
        }
        Ok(())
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
