//! Each player's part of the window: fades, letterbox bars, and where a node is drawn in it.

use super::scene_cameras::{SceneCameras, State};
use crate::render::{panes, ui::ScreenFill};
use crate::{engine::window, prelude::*, view::screen_effects::ScreenCover};
use fyrox::core::{algebra::Vector2, color::Color, math::Rect};

impl SceneCameras {
    /// Fades a player's view to a colour, under your game's UI. It stays until `fade_in`. A fade
    /// goes on in a pause and ignores slow motion.
    pub fn fade_to(&mut self, player: u32, color: Color, seconds: f32) {
        self.state.scheduler.shared.screen_effects.fade_to(player, color, seconds);
    }

    /// Fades a player's view back in, after `fade_to`.
    pub fn fade_in(&mut self, player: u32, seconds: f32) {
        self.fade_to(player, Color::TRANSPARENT, seconds);
    }

    /// Whether a fade that a call started is still under way.
    pub fn is_fading(&self, player: u32) -> bool {
        self.state.scheduler.shared.screen_effects.is_fading(player)
    }

    /// Slides black bars over the top and bottom of a player's view, under your game's UI. `height`
    /// is that of each, as a fraction of the view's. 0 takes them away.
    pub fn set_letterbox(&mut self, player: u32, height: f32, seconds: f32) {
        self.state.scheduler.shared.screen_effects.set_letterbox(player, height, seconds);
    }

    pub(super) fn show_screen_effects(&mut self, ctx: &mut ScriptMessageContext) {
        let window = window::size(ctx.scene, ctx.graphics_context).unwrap_or(panes::HEADLESS);
        let State { scheduler, fills, .. } = &mut self.state;
        let shared = &scheduler.shared;
        // A scene that draws into a texture has no place in the window.
        let is_on_screen = ctx.scene.rendering_options.render_target.is_none();
        let of_player = |(player, cover): (u32, ScreenCover)| {
            let camera = shared.views.of(player).camera;
            let area = panes::pixels(shared.split.pane_of(camera), window);
            // The first player can be faded before there is any camera.
            let is_alone = player == 0 && shared.views.cameras().is_empty();
            let has_view = is_on_screen && (is_alone || camera.is_some());
            fills_of(cover, area)
                .into_iter()
                .filter(move |(area, color)| has_view && area.h() > 0.0 && color.a > 0)
        };
        let all = shared.screen_effects.covers().flat_map(of_player);
        fills.show(all, window, ctx.scene_handle, ctx.user_interfaces);
    }
}

fn fills_of(cover: ScreenCover, area: Rect<f32>) -> [ScreenFill; 3] {
    let height = (area.h() * cover.letterbox).round();
    let bar = |top: f32| (Rect::new(area.x(), top, area.w(), height), Color::BLACK);
    [(area, cover.color()), bar(area.y()), bar(area.y() + area.h() - height)]
}

/// Where a player sees a node, in pixels from the window's top left, as the UI counts them.
///
/// `offset` is in metres along the world's axes, to mark a head, say. Ask in your plugin's
/// `before_rendering`, and the answer is for the very frame that is drawn, with
/// [`SmoothFrames`](crate::SmoothFrames), shake and split screen. There is none if the point is
/// outside that player's view, or the node is gone.
pub fn screen_position(
    graph: &Graph,
    player: u32,
    node: Handle<Node>,
    offset: Vector3<f32>,
) -> Option<Vector2<f32>> {
    let State { scheduler, interpolator, screen, .. } = &SceneCameras::find(graph)?.state;
    let camera = scheduler.shared.views.of(player).camera;
    let drawn = |node: NodeHandle| match interpolator.shown(node) {
        Some(shown) => hierarchy::node(graph, node).map(|_| pose::without_scale(&shown.world)),
        // Between frames, nodes hold the game's own values, and only their globals are as drawn.
        None if scheduler.shared.overrides.is_suspended => {
            hierarchy::node(graph, node).map(|it| pose::without_scale(&it.global_transform()))
        }
        None => pose::drawn(graph, node),
    };
    let point = drawn(camera)?.inverse().apply(drawn(node)?.position + offset);
    let lens = Lens::of(graph, camera, *screen)?;
    let mut lens = scheduler.shared.writer.lens(camera, lens);
    if let Some(interpolated) = interpolator.shown(camera).and_then(|it| it.fov) {
        lens = lens.with_fov_or_size(interpolated);
    }
    let position = lens.frustum(1.0).screen_position(point);
    let area =
        panes::pixels(scheduler.shared.split.pane_of(camera), screen.unwrap_or(panes::HEADLESS));
    let fraction = Vec2::new(1.0 + position.x, 1.0 - position.y) / 2.0;
    let is_seen = position.amax() <= 1.0 && (point.z > 0.0 || !lens.is_perspective());
    is_seen.then(|| area.position + fraction.component_mul(&area.size))
}
