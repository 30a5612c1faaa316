//! Draws cameras side by side.
//!
//! The engine squeezes the image of a camera whose viewport is less than the whole window. So each
//! camera gets a whole viewport and a texture, which an image shows at the back of the game's UI.

use super::ui;
use crate::engine::node_property::{flag, NodeProperty};
use crate::engine::{lens, prelude::*};
use crate::render;
use fyrox::core::{color::Color, math::Rect};
use fyrox::gui::image::{Image, ImageBuilder};
use fyrox::gui::{RcUiNodeHandle, UiContainer, UserInterface};
use fyrox::resource::texture::{TextureResource, TextureResourceExtension};
use fyrox::scene::{camera::Camera, Scene};
use fyrox::{graph::SceneGraph, renderer::Renderer};

/// Pixels, with no window to measure.
pub(crate) const HEADLESS: Vec2 = Vec2::new(1080.0 * lens::WIDE_ASPECT, 1080.0);
/// Smoke and sprites lower a render target's alpha. The UI multiplies alpha by an image's opacity,
/// and the GPU caps the product at 1, so this makes every pixel opaque.
const OPAQUE: f32 = 255.0;

/// A camera and its fraction of the window, measured from the bottom left as a viewport is.
pub(crate) type PanePlace = (NodeHandle, Rect<f32>);

#[derive(Debug)]
struct Pane {
    camera: NodeHandle,
    /// In pixels, from the top left.
    area: Rect<f32>,
    in_ui: Rect<f32>,
    texture: TextureResource,
    /// Dropping it removes the image, as when the scene is removed. The engine's own code sends
    /// that message, so it can safely outlive ours in a hot reload.
    image: RcUiNodeHandle,
}

impl Pane {
    fn new(camera: NodeHandle, area: Rect<f32>, name: &str, ui: &mut UserInterface) -> Self {
        let texture = TextureResource::new_render_target(area.w() as u32, area.h() as u32);
        let in_ui = ui::from_window(area, ui);
        let widget = ui::widget_at(in_ui).with_name(name).with_opacity(Some(OPAQUE));
        let image = ImageBuilder::new(widget)
            .with_texture(texture.clone())
            .with_flip(true)
            .with_keep_aspect_ratio(false)
            .with_sync_with_texture_size(false)
            .build(&mut ui.build_ctx());
        // The first child is drawn first. A message would put it there only in the next tick.
        ui.link_nodes(image, ui.root(), true);
        Self { camera, area, in_ui, texture, image: RcUiNodeHandle::new(image, ui.sender()) }
    }

    /// A game may replace its UI in place, after which the handle is another widget's or nobody's.
    fn is_in(&self, ui: &UserInterface) -> bool {
        let image = ui.try_get_of_type::<Image>(self.image.handle());
        image.is_ok_and(|image| image.texture.as_ref() == Some(&self.texture))
            && ui::from_window(self.area, ui) == self.in_ui
    }
}

#[derive(Debug, Default)]
pub(crate) struct Panes {
    shown: Vec<Pane>,
    /// Those of the last frame. The renderer would keep each for a minute, and a resize makes many.
    drawn_textures: Vec<TextureResource>,
}

impl Panes {
    /// Shows these cameras of a scene for this tick, and no others.
    pub fn show(
        &mut self,
        places: &[PanePlace],
        window: Option<Vec2>,
        (scene, graph): (Handle<Scene>, &mut Graph),
        overrides: &mut Overrides,
        interfaces: &mut UiContainer,
    ) {
        if places.is_empty() {
            return self.clear(scene, interfaces);
        }
        let window = window.unwrap_or(HEADLESS);
        let areas = places.iter().map(|(camera, fraction)| (*camera, pixels(*fraction, window)));
        let ui = ui::find_or_add(interfaces, window);
        let is_current = self.shown.iter().map(|pane| (pane.camera, pane.area)).eq(areas.clone())
            && self.shown.iter().all(|pane| pane.is_in(&interfaces[ui]));
        if !is_current {
            let name = image_name(scene);
            ui::remove_named(&name, interfaces);
            let ui = &mut interfaces[ui];
            self.shown = areas.map(|(camera, area)| Pane::new(camera, area, &name, ui)).collect();
        }
        for Pane { camera, texture, .. } in &self.shown {
            overrides.set(graph, *camera, NodeProperty::Viewport, |_| [0.0, 0.0, 1.0, 1.0]);
            overrides.set(graph, *camera, NodeProperty::RenderTarget, |_| flag(true));
            let found = hierarchy::node_mut(graph, *camera).and_then(|it| it.cast_mut::<Camera>());
            if let Some(camera) = found {
                camera.set_render_target(Some(texture.clone()));
            }
        }
    }

    fn clear(&mut self, scene: Handle<Scene>, interfaces: &mut UiContainer) {
        if !std::mem::take(&mut self.shown).is_empty() {
            ui::remove_named(&image_name(scene), interfaces);
            ui::remove_if_unused(interfaces);
        }
    }

    /// Call it before each frame.
    pub fn begin_frame(&mut self, scene: Handle<Scene>, renderer: &mut Renderer) {
        for texture in self.drawn_textures.drain(..) {
            if self.shown.iter().all(|pane| pane.texture != texture) {
                renderer.unload_texture(&texture);
            }
        }
        self.drawn_textures.extend(self.shown.iter().map(|pane| pane.texture.clone()));
        if self.shown.is_empty() {
            return;
        }
        // The engine clears a scene's picture only where a camera draws to it, so what was last
        // drawn there would stay between the panes.
        if let Some(buffers) = renderer.scene_data_map.get(&scene) {
            let (width, height) = renderer.get_frame_size();
            let whole = Rect::new(0, 0, width as i32, height as i32);
            buffers.scene_data.ldr_scene_framebuffer.clear(whole, Some(Color::BLACK), None, None);
        }
        // It empties its batches of sprites and particles only once a frame, so the second camera
        // would draw each of them twice.
        render::add_hook(renderer, |ctx| ctx.dynamic_surface_cache.clear());
    }
}

/// Puts a scene's panes behind all else again.
pub(super) fn send_to_back(scene: Handle<Scene>, ui: &mut UserInterface) {
    let name = image_name(scene);
    let mut images = ui.node(ui.root()).children().to_vec();
    images.retain(|it| ui[*it].name() == name);
    for image in images.into_iter().rev() {
        ui.link_nodes(image, ui.root(), true);
    }
}

fn image_name(scene: Handle<Scene>) -> String {
    ui::widget_name("Split screen", scene)
}

/// Whole pixels, with no gap between neighbours.
pub(crate) fn pixels(fraction: Rect<f32>, window: Vec2) -> Rect<f32> {
    let corner = |x: f32, y: f32| Vec2::new(x, 1.0 - y).component_mul(&window).map(f32::round);
    let top_left = corner(fraction.x(), fraction.y() + fraction.h());
    let size = corner(fraction.x() + fraction.w(), fraction.y()) - top_left;
    Rect { position: top_left, size: size.map(|side| side.max(1.0)) }
}
