//! What all our scripts have in common, and the glue that makes each a Fyrox script.

use super::problem::{Complaints, Problem};
use crate::motion::{bounded, Vec2};
use crate::seam::late::{Arrival, LateTick, Stage};
use crate::seam::{lens, Frame, NodeHandle};
use fyrox::engine::GraphicsContext;
use fyrox::event::Event;
use fyrox::plugin::error::GameResult;
use fyrox::scene::{graph::Graph, Scene};
use fyrox::script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait};
use fyrox::window::Window;

/// A longer tick changes nothing further: everything has settled by then.
const LONGEST_TICK: f32 = 3600.0;

pub(crate) trait Part: ScriptTrait + Default {
    const NAME: &'static str;
    /// The last stage in which it has work to do.
    const LAST: Stage;

    fn ticker(&mut self) -> &mut Ticker;
    fn run(&mut self, stage: Stage, frame: &mut Frame);
    fn problems(&self, graph: &Graph, node: NodeHandle, report: &mut dyn FnMut(Problem));

    /// Subscribes to the script's messages, and looks after the window. It is called every tick,
    /// for the same reason as [`LateTick::begin`].
    fn prepare(&mut self, _ctx: &mut ScriptContext) {}
    fn obey(&mut self, _message: &dyn ScriptMessagePayload, _ctx: &mut ScriptMessageContext) {}
    fn start(&mut self, _graph: &mut Graph, _node: NodeHandle, _window: Option<&Window>) {}
    fn stop(&mut self, _graph: &mut Graph, _window: Option<&Window>) {}
    fn hear(&mut self, _event: &Event<()>) {}
    /// Sends or draws what the tick has to tell.
    fn announce(&mut self, _ctx: &mut ScriptMessageContext) {}
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Ticker {
    late: LateTick,
    complaints: Complaints,
}

pub(crate) fn window(graphics: &GraphicsContext) -> Option<&Window> {
    match graphics {
        GraphicsContext::Initialized(graphics) => Some(&graphics.window),
        GraphicsContext::Uninitialized(_) => None,
    }
}

fn screen(scene: &Scene, graphics: &GraphicsContext) -> Option<Vec2> {
    match (&scene.rendering_options.render_target, graphics) {
        (Some(texture), _) => lens::texture_size(texture),
        (None, GraphicsContext::Initialized(graphics)) => {
            Some(graphics.renderer.get_frame_bounds())
        }
        (None, GraphicsContext::Uninitialized(_)) => None,
    }
}

pub(crate) fn update<T: Part>(part: &mut T, ctx: &mut ScriptContext) -> GameResult {
    part.prepare(ctx);
    part.ticker().late.begin(ctx);
    Ok(())
}

pub(crate) fn message<T: Part>(
    part: &mut T,
    message: &dyn ScriptMessagePayload,
    ctx: &mut ScriptMessageContext,
) -> GameResult {
    match part.ticker().late.receive(message, ctx, T::LAST) {
        Arrival::Waiting => {}
        Arrival::OtherMessage => part.obey(message, ctx),
        Arrival::Stage(stage) => {
            let (node, dt) = (ctx.handle, bounded(ctx.dt, 0.0, LONGEST_TICK));
            let screen = screen(ctx.scene, ctx.graphics_context);
            part.run(stage, &mut Frame { graph: &mut ctx.scene.graph, node, dt, screen });
            if stage == T::LAST {
                part.announce(ctx);
                complain(part, &ctx.scene.graph, node, dt);
            }
        }
    }
    Ok(())
}

fn complain<T: Part>(part: &mut T, graph: &Graph, node: NodeHandle, dt: f32) {
    if part.ticker().complaints.is_due(dt) {
        let mut complaints = part.ticker().complaints;
        part.problems(graph, node, &mut |problem| {
            complaints.log_once(T::NAME, graph, node, problem)
        });
        part.ticker().complaints = complaints;
    }
}

/// Implements `ScriptTrait` for a [`Part`].
macro_rules! script {
    ($script:ty) => {
        const _: () = {
            use fyrox::plugin::error::GameResult;
            use fyrox::script::*;
            use $crate::scripts::part::{self, Part};

            impl ScriptTrait for $script {
                fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
                    self.start(
                        &mut ctx.scene.graph,
                        ctx.handle,
                        part::window(ctx.graphics_context),
                    );
                    Ok(())
                }

                fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
                    self.stop(&mut ctx.scene.graph, part::window(ctx.graphics_context));
                    Ok(())
                }

                fn on_os_event(
                    &mut self,
                    event: &fyrox::event::Event<()>,
                    _: &mut ScriptContext,
                ) -> GameResult {
                    self.hear(event);
                    Ok(())
                }

                fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
                    part::update(self, ctx)
                }

                fn on_message(
                    &mut self,
                    message: &mut dyn ScriptMessagePayload,
                    ctx: &mut ScriptMessageContext,
                ) -> GameResult {
                    part::message(self, message, ctx)
                }
            }
        };
    };
}

/// Calls a generic function once for each of our scripts.
macro_rules! for_each_script {
    ($function:ident($($argument:expr),*)) => {{
        $function::<$crate::OrbitCamera>($($argument),*);
        $function::<$crate::FirstPersonLook>($($argument),*);
        $function::<$crate::CameraShake>($($argument),*);
        $function::<$crate::GunKickback>($($argument),*);
        $function::<$crate::ImpulseSource>($($argument),*);
        $function::<$crate::FixedShot>($($argument),*);
        $function::<$crate::CameraDirector>($($argument),*);
    }};
}

pub(crate) use {for_each_script, script};
