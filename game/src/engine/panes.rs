//! Draws cameras side by side.
//!
//! The engine squeezes the image of a camera whose viewport is less than the whole window. So each
//! camera gets a whole viewport and a texture, which an image shows at the back of the game's UI.

use super::overrides::{flag, NodeProperty};
use super::{lens, prelude::*};
use fyrox::core::math::Rect;
use fyrox::gui::image::{Image, ImageBuilder};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::{message::UiMessage, UiContainer, UserInterface};
use fyrox::resource::texture::{TextureResource, TextureResourceExtension};
use fyrox::scene::camera::Camera;
use std::sync::mpsc::Sender;

/// Pixels, with no window to measure.
const HEADLESS: Vec2 = Vec2::new(1080.0 * lens::WIDE_ASPECT, 1080.0);

/// A camera and its fraction of the window, measured from the bottom left as a viewport is.
pub(crate) type PanePlace = (NodeHandle, Rect<f32>);

#[derive(Debug)]
struct Pane {
    camera: NodeHandle,
    /// In pixels, from the top left.
    area: Rect<f32>,
    texture: TextureResource,
    ui: Handle<UserInterface>,
    image: Handle<Image>,
    to_ui: Sender<UiMessage>,
}

/// A scene that is removed tells its scripts nothing, but it does drop them.
impl Drop for Pane {
    fn drop(&mut self) {
        self.to_ui.send(UiMessage::for_widget(self.image, WidgetMessage::Remove)).ok();
    }
}

impl Pane {
    fn new(camera: NodeHandle, area: Rect<f32>, window: Vec2, all: &mut UiContainer) -> Self {
        let first = all.pair_iter().find(|(_, ui)| ui.render_target.is_none()).map(|(ui, _)| ui);
        let handle = first.unwrap_or_else(|| all.add(UserInterface::new(window)));
        let ui = &mut all[handle];
        let texture = TextureResource::new_render_target(area.w() as u32, area.h() as u32);
        let widget = WidgetBuilder::new()
            .with_desired_position(area.position)
            .with_width(area.w())
            .with_height(area.h())
            .with_hit_test_visibility(false);
        let image = ImageBuilder::new(widget)
            .with_texture(texture.clone())
            .with_flip(true)
            .with_keep_aspect_ratio(false)
            .with_sync_with_texture_size(false)
            .build(&mut ui.build_ctx());
        ui.send(image, WidgetMessage::Lowermost);
        Self { camera, area, texture, ui: handle, image, to_ui: ui.sender() }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Panes(Vec<Pane>);

impl Panes {
    /// Shows these cameras for this tick, and no others.
    pub fn show(
        &mut self,
        places: &[PanePlace],
        window: Option<Vec2>,
        graph: &mut Graph,
        overrides: &mut Overrides,
        interfaces: &mut UiContainer,
    ) {
        let window = window.unwrap_or(HEADLESS);
        let areas = places.iter().map(|(camera, fraction)| (*camera, pixels(*fraction, window)));
        self.0.retain(|pane| {
            interfaces.try_get(pane.ui).is_ok()
                && areas.clone().any(|area| area == (pane.camera, pane.area))
        });
        for (camera, area) in areas {
            let index = self.0.iter().position(|pane| pane.camera == camera).unwrap_or_else(|| {
                self.0.push(Pane::new(camera, area, window, interfaces));
                self.0.len() - 1
            });
            overrides.set(graph, camera, NodeProperty::Viewport, |_| [0.0, 0.0, 1.0, 1.0]);
            overrides.set(graph, camera, NodeProperty::RenderTarget, |_| flag(true));
            let found = hierarchy::node_mut(graph, camera).and_then(|it| it.cast_mut::<Camera>());
            if let Some(camera) = found {
                camera.set_render_target(Some(self.0[index].texture.clone()));
            }
        }
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

/// Whole pixels, with no gap between neighbours.
fn pixels(fraction: Rect<f32>, window: Vec2) -> Rect<f32> {
    let corner = |x: f32, y: f32| Vec2::new(x, 1.0 - y).component_mul(&window).map(f32::round);
    let top_left = corner(fraction.x(), fraction.y() + fraction.h());
    let size = corner(fraction.x() + fraction.w(), fraction.y()) - top_left;
    Rect { position: top_left, size: size.map(|side| side.max(1.0)) }
}
