//! Feeds the overlay, and outlines in the world what it names.

use super::SceneCameras;
use crate::camera::prelude::*;
use crate::diagnostics::{explanation::Explanation, gizmo, overlay::OverlayView};
use crate::engine::{panes, region::LocalBox, window};
use crate::runtime::{explain, script::CameraScript};
use fyrox::scene::debug::SceneDrawingContext;
use fyrox::script::ScriptMessageContext;

impl SceneCameras {
    pub(crate) fn explain(&self, graph: &Graph, player: u32) -> Explanation {
        let (shared, preferences) = (&self.state.scheduler.shared, self.preferences(player));
        explain::of_view(graph, shared, player, preferences.usable(), self.state.screen)
    }

    /// One for the first player, and one for each other who has a view.
    fn overlay_views(&self, graph: &Graph, window: Vec2) -> Vec<OverlayView> {
        let shared = &self.state.scheduler.shared;
        let mut players: Vec<u32> = shared.views.cameras().iter().map(|it| it.player).collect();
        players.sort_unstable();
        players.dedup();
        players.extend(players.is_empty().then_some(0));
        let view = |player: u32| {
            let camera = shared.views.main(player, NodeHandle::NONE).camera;
            (self.explain(graph, player), panes::pixels(shared.split.place_of(camera), window))
        };
        players.into_iter().map(view).collect()
    }

    /// Returns the lines to draw in the world.
    pub(super) fn update_overlay(
        &mut self,
        ctx: &mut ScriptMessageContext,
        dt: f32,
    ) -> SceneDrawingContext {
        let (graph, mut lines) = (&ctx.scene.graph, SceneDrawingContext::default());
        if !self.has_overlay() {
            std::mem::take(&mut self.state.overlay).hide(ctx.scene_handle, ctx.user_interfaces);
            return lines;
        }
        let size = window::size(ctx.scene, ctx.graphics_context).unwrap_or(panes::HEADLESS);
        let ratio = window::window(ctx.graphics_context).map_or(1.0, |it| it.scale_factor() as f32);
        let (views, dt) =
            (self.overlay_views(graph, size), if self.is_paused() { 0.0 } else { dt });
        let overlay = &mut self.state.overlay;
        overlay.record(&views, dt);
        overlay.show(&views, (size, ratio), ctx.scene_handle, ctx.user_interfaces);

        for outline in overlay.blockers().filter_map(|it| LocalBox::of(graph, it)?.region(graph)) {
            gizmo::cuboid(&mut lines, outline, gizmo::PINK);
        }
        let volumes =
            views.iter().flat_map(|(it, _)| &it.volumes).filter_map(|it| it.volume.as_ref());
        for volume in volumes.map(|it| it.handle) {
            let script = role::get::<dyn CameraScript>(graph, volume);
            script.into_iter().for_each(|it| it.draw_gizmo(graph, volume, &mut lines));
        }
        lines
    }
}
