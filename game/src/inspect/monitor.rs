//! Watches a running scene: it logs bad wiring, feeds the overlay, and draws debug lines.

use super::overlay::{Overlay, OverlayView};
use super::{check, check::WiringCheck, explain, gizmo, problem::Problem, script_gizmos};
use crate::runtime::{scene_cameras::SceneCameras, scheduler::ActiveScript, script};
use crate::{engine::window, orbit::OrbitCamera, physics::region::LocalBox, prelude::*};
use crate::{render::panes, view::context::SharedState};
use fyrox::scene::debug::{Line, SceneDrawingContext};
use fyrox::{core::log::Log, fxhash::FxHashMap};

/// Seconds between checks.
const CHECK_INTERVAL: f32 = 1.0;
/// The golden ratio, whose multiples fall evenly between whole numbers.
const SPREAD: f32 = 0.618_034;

#[derive(Debug, Default)]
pub(crate) struct Monitor {
    /// By a script's node, and its index there.
    warnings: FxHashMap<(NodeHandle, usize), Warnings>,
    overlay: Overlay,
    lines: DebugLines,
}

/// What has been logged of one script.
#[derive(Debug, Default)]
struct Warnings {
    logged: Vec<Problem>,
    /// Seconds until it is checked again.
    wait: f32,
}

impl Monitor {
    /// Called at the end of each tick, with the scripts that ran in it.
    pub fn update(
        &mut self,
        cameras: &SceneCameras,
        active: &[ActiveScript],
        ctx: &mut ScriptMessageContext,
        dt: f32,
    ) {
        self.log_problems(&ctx.scene.graph, cameras.shared(), active, dt);
        // The history stands still in a pause, so that it can be read.
        if !cameras.is_paused() && dt > 0.0 {
            self.overlay.record(&ctx.scene.graph, cameras.shared(), dt);
        }
        let outlines = self.update_overlay(cameras, ctx);
        let graph = &ctx.scene.graph;
        self.lines.redraw(&mut ctx.scene.drawing_context, |lines| {
            lines.lines.extend(outlines.lines);
            for orbit in active.iter().filter_map(|it| {
                hierarchy::node(graph, it.node)?.script(it.script_index)?.cast::<OrbitCamera>()
            }) {
                if let (true, Some(arm)) = (*orbit.debug_lines, orbit.state.solver.solved_arm) {
                    arm.draw(lines);
                }
            }
        });
    }

    /// Logs each script's bad wiring, once.
    fn log_problems(
        &mut self,
        graph: &Graph,
        shared: &SharedState,
        active: &[ActiveScript],
        dt: f32,
    ) {
        let script_nodes = &shared.registry.script_nodes;
        let viewers = &shared.viewers;
        self.warnings.retain(|(node, _), _| hierarchy::node(graph, *node).is_some());
        for &ActiveScript { node, script_index, .. } in active {
            let warnings = self.warnings.entry((node, script_index)).or_default();
            warnings.wait -= dt;
            if warnings.wait > 0.0 {
                continue;
            }
            // Scripts that started together are spread over the interval, so that no one tick has all.
            let is_first = warnings.wait == -dt;
            let delay = if is_first { (node.index() as f32 * SPREAD).fract() } else { 1.0 };
            warnings.wait = CHECK_INTERVAL * delay;
            let script = hierarchy::node(graph, node).and_then(|it| script::at(it, script_index));
            let Some(script) = script else { continue };
            let report = &mut |problem: Problem| {
                if !warnings.logged.contains(&problem) {
                    warnings.logged.push(problem);
                    Log::warn(problem.describe(script.name(), graph, node));
                }
            };
            check::check_script(
                script_index,
                &mut WiringCheck { graph, node, script_nodes, viewers, report },
            );
        }
    }

    /// Returns the outlines, in the world, of the colliders and volumes that the overlay names.
    fn update_overlay(
        &mut self,
        cameras: &SceneCameras,
        ctx: &mut ScriptMessageContext,
    ) -> SceneDrawingContext {
        let graph = &ctx.scene.graph;
        let mut lines = SceneDrawingContext::default();
        if !cameras.has_overlay() {
            self.overlay.hide(ctx.scene_handle, ctx.user_interfaces);
            return lines;
        }
        let size = window::size(ctx.scene, ctx.graphics_context).unwrap_or(panes::HEADLESS);
        let ratio = window::window(ctx.graphics_context).map_or(1.0, |it| it.scale_factor() as f32);
        let views = overlay_views(cameras, graph, size);
        self.overlay.show(&views, (size, ratio), (ctx.scene_handle, graph), ctx.user_interfaces);

        for outline in
            self.overlay.blockers().filter_map(|it| LocalBox::of(graph, it)?.region(graph))
        {
            gizmo::cuboid(&mut lines, outline, gizmo::PINK);
        }
        let volumes = views.iter().flat_map(|(explanation, _)| &explanation.volumes);
        for volume in volumes.filter_map(|it| it.volume.as_ref()) {
            script_gizmos::draw(graph, volume.handle, &mut lines);
        }
        lines
    }
}

/// One for each player who has a view, or else one for the first player.
fn overlay_views(cameras: &SceneCameras, graph: &Graph, window: Vec2) -> Vec<OverlayView> {
    let shared = cameras.shared();
    let mut players: Vec<u32> = shared.views.cameras().iter().map(|it| it.player).collect();
    players.sort_unstable();
    players.dedup();
    if players.is_empty() {
        players.push(0);
    }
    let view = |player: u32| {
        let pane = shared.split.pane_of(shared.views.of(player).camera);
        (explain::of_player(cameras, graph, player), panes::pixels(pane, window))
    };
    players.into_iter().map(view).collect()
}

/// Lines that last one tick. The engine never clears a scene's lines, and clearing them all would
/// take the game's own.
#[derive(Clone, Debug, Default)]
struct DebugLines {
    drawn: Vec<Line>,
}

impl DebugLines {
    fn redraw(
        &mut self,
        scene: &mut SceneDrawingContext,
        draw: impl FnOnce(&mut SceneDrawingContext),
    ) {
        if !self.drawn.is_empty() {
            let is_ours = |run: &[Line]| {
                run.iter().zip(&self.drawn).all(|(a, b)| a.begin == b.begin && a.end == b.end)
            };
            if let Some(start) = scene.lines.windows(self.drawn.len()).position(is_ours) {
                scene.lines.drain(start..start + self.drawn.len());
            }
            self.drawn.clear();
        }
        let start = scene.lines.len();
        draw(scene);
        self.drawn.extend_from_slice(&scene.lines[start..]);
    }
}
