//! Connects a scene's cameras to the engine: its ticks, its events and its window.

use super::events::{self, Outside};
use super::{SceneCameras, SceneCamerasMessage, State};
use crate::motion::{bounded, Vec2};
use crate::rig::frame::{Commons, Now};
use crate::rig::{cutscenes::Cutscenes, pointer, problem::Problem, troupe::Troupe};
use crate::seam::{home, late::Hop, screen, NodeHandle};
use fyrox::core::log::Log;
use fyrox::event::Event;
use fyrox::graph::SceneGraph;
use fyrox::plugin::error::GameResult;
use fyrox::scene::graph::Graph;
use fyrox::script::{
    ScriptContext, ScriptDeinitContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait,
};
use fyrox::window::Window;

/// A longer tick changes nothing further: everything has settled by then.
const LONGEST_TICK: f32 = 3600.0;

impl SceneCameras {
    /// Runs both halves of a tick, in a graph that the engine runs no scripts in.
    pub(crate) fn tick(&mut self, graph: &mut Graph, dt: f32, screen: Option<Vec2>) {
        self.run(Troupe::prepare, graph, dt, screen);
        self.run(Troupe::perform, graph, dt, screen);
    }

    /// For a scene that is disabled, and so gets no ticks.
    pub(crate) fn suspend(&mut self, graph: &mut Graph) {
        self.state.troupe.drop_orders(graph);
        self.state.panes.clear();
        self.state.troupe.commons.fliers.clear();
        self.settle_cursor(graph, true, None);
    }

    pub(crate) fn holds_cursor(&self) -> bool {
        self.state.pointer.mouse.is_captured()
    }

    fn run(
        &mut self,
        half: fn(&mut Troupe, &mut Graph, Now),
        graph: &mut Graph,
        dt: f32,
        screen: Option<Vec2>,
    ) {
        let (is_paused, scale) = (self.is_paused(), self.time_scale());
        let wall_dt = bounded(dt, 0.0, LONGEST_TICK);
        let real_dt = if is_paused { 0.0 } else { wall_dt };
        let State { troupe, choices, pointer, pads, .. } = &mut self.state;
        let (choices, mouse) = (&*choices.lock(), &pointer.mouse);
        half(
            troupe,
            graph,
            Now { dt: real_dt * scale, real_dt, wall_dt, is_paused, screen, choices, mouse, pads },
        );
    }

    fn settle_cursor(&mut self, graph: &mut Graph, is_paused: bool, window: Option<&Window>) {
        let State { troupe, choices, pointer, .. } = &mut self.state;
        let (cast, freedom) = (&troupe.commons.roster.cast, &mut choices.lock().cursor);
        pointer::poll(graph, cast, freedom);
        pointer.settle(graph, cast, *freedom, is_paused, troupe.commons.flier(0), window);
    }

    fn share_window(&mut self, ctx: &mut ScriptMessageContext, size: Option<Vec2>) {
        let State { troupe, panes, .. } = &mut self.state;
        troupe.share_window(&ctx.scene.graph);
        let Commons { split, loans, .. } = &mut troupe.commons;
        // A scene that draws into a texture has no place in the window.
        let is_on_screen = ctx.scene.rendering_options.render_target.is_none();
        let places = if is_on_screen { &split.places[..] } else { &[] };
        panes.show(places, size, &mut ctx.scene.graph, loans, ctx.user_interfaces);
    }

    fn finish(&mut self, ctx: &mut ScriptMessageContext) {
        let (graph, dt) = (&mut ctx.scene.graph, bounded(ctx.dt, 0.0, LONGEST_TICK));
        self.settle_cursor(graph, self.is_paused(), screen::window(ctx.graphics_context));
        let State { troupe, choices, pointer, lines, .. } = &mut self.state;
        pointer.mouse.end_tick(choices.lock().cursor, dt);
        troupe.each(graph, |node, part| part.announce(node, ctx.message_sender));
        troupe.commons.cutscenes.announce(ctx.message_sender);
        troupe.complain(graph, dt);
        let drawing = &mut ctx.scene.drawing_context;
        lines.redraw(drawing, |drawing| troupe.each(graph, |_, part| part.draw(drawing)));
    }

    fn obey(&mut self, message: &SceneCamerasMessage) {
        match *message {
            SceneCamerasMessage::SetPaused(paused) => self.set_paused(paused),
            SceneCamerasMessage::SetTimeScale(scale) => self.set_time_scale(scale),
            SceneCamerasMessage::SetCursorFree(free) => self.set_cursor_free(free),
            SceneCamerasMessage::SetPreferences(player, preferences) => {
                self.set_preferences(player, preferences)
            }
        }
    }
}

impl ScriptTrait for SceneCameras {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let (graph, node) = (&mut ctx.scene.graph, ctx.handle);
        if !home::is_alike(&graph[node]) {
            Log::warn(Problem::NotByHand.describe("SceneCameras", graph, node));
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.state.is_elected = is_elected(&mut ctx.scene.graph, ctx.handle);
        if self.state.is_elected {
            // A scene that was disabled just after a frame never heard that it was over.
            let size = screen::size(ctx.scene, ctx.graphics_context);
            self.end_frame(&mut ctx.scene.graph, size);
            let State { choices, pointer, pads, reloader, late, smoother, .. } = &mut self.state;
            smoother.clock.tick(ctx.dt);
            let window = screen::window(ctx.graphics_context);
            pointer.keep_time(ctx.elapsed_time, Some(ctx.dt), &mut choices.lock().cursor, window);
            if window.is_some() {
                pads.poll();
            }
            reloader.reload_changed(ctx.resource_manager);
            ctx.message_dispatcher.subscribe_to::<SceneCamerasMessage>(ctx.handle);
            Cutscenes::subscribe(ctx);
            late.begin(ctx);
        }
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        let last = if self.state.smoother.clock.is_fast() { Hop::End } else { Hop::Cameras };
        match self.state.late.hop(message, ctx, last) {
            Some(Hop::Prepare) => {
                let size = screen::size(ctx.scene, ctx.graphics_context);
                self.run(Troupe::prepare, &mut ctx.scene.graph, ctx.dt, size);
            }
            Some(Hop::Cameras) => {
                let size = screen::size(ctx.scene, ctx.graphics_context);
                self.share_window(ctx, size);
                self.run(Troupe::perform, &mut ctx.scene.graph, ctx.dt, size);
                self.finish(ctx);
                let State { troupe, smoother, late, is_paused, .. } = &mut self.state;
                if !smoother.is_wanted(&troupe.commons, *is_paused) {
                    late.stop();
                }
            }
            Some(Hop::End) => {
                let State { troupe, smoother, pointer, .. } = &mut self.state;
                smoother.record(&mut ctx.scene.graph, &troupe.commons, &pointer.mouse, ctx.dt);
            }
            Some(Hop::Wait | Hop::Game(_)) => {}
            None => message.downcast_ref().into_iter().for_each(|message| self.obey(message)),
        }
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, ctx: &mut ScriptContext) -> GameResult {
        if self.state.is_elected {
            if events::is_input(event) {
                let State { choices, pointer, .. } = &mut self.state;
                let window = screen::window(ctx.graphics_context);
                pointer.keep_time(ctx.elapsed_time, None, &mut choices.lock().cursor, window);
            }
            let outside = Outside {
                step: ctx.dt,
                time: None,
                screen: screen::size(ctx.scene, ctx.graphics_context),
                is_on_ui: &|at| screen::is_on_ui(ctx.user_interfaces, at),
            };
            self.hear(event, &mut ctx.scene.graph, &outside);
        }
        Ok(())
    }

    /// A game that clears its scene removes this too, so it hands everything on.
    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        if self.state.is_elected {
            let heir = SceneCameras::of(&mut ctx.scene.graph);
            heir.share(&self.state.choices);
            heir.state.is_paused |= self.state.is_paused;
            heir.state.time_scale = heir.state.time_scale.or(self.state.time_scale);
            heir.state.pointer = self.state.pointer;
            heir.state.pads = std::mem::take(&mut self.state.pads);
            heir.state.smoother = std::mem::take(&mut self.state.smoother);
            heir.state.troupe.commons.cutscenes =
                std::mem::take(&mut self.state.troupe.commons.cutscenes);
            heir.state.lines = std::mem::take(&mut self.state.lines);
        }
        Ok(())
    }
}

/// A copy of the scene's own node, as a copy of the root makes, is removed.
fn is_elected(graph: &mut Graph, node: NodeHandle) -> bool {
    let is_home = home::find_or_add(graph) == node;
    if !is_home && home::is_alike(&graph[node]) && graph[node].children().is_empty() {
        graph.remove_node(node);
    }
    // The running script is out of its slot, so any that is found is a second one.
    is_home && !graph[node].try_get_scripts::<SceneCameras>().any(|other| other.state.is_elected)
}
