//! The window that a scene is drawn in, and the UI over it.

use super::{lens, prelude::*};
use fyrox::gui::{border::Border, canvas::Canvas, grid::Grid, image::Image, screen::Screen};
use fyrox::gui::{
    stack_panel::StackPanel, text::Text, vector_image::VectorImage, UiNode, UserInterface,
};
use fyrox::window::Window;
use fyrox::{engine::GraphicsContext, graph::SceneGraph, gui::UiContainer, scene::Scene};

/// A widget that covers this fraction of the window is a backdrop, such as a vignette.
const BACKDROP: f32 = 0.9;
/// The furthest that a crosshair reaches from the middle, as a fraction of the window's shorter side.
const CROSSHAIR: f32 = 0.1;

pub(crate) fn window(graphics: &GraphicsContext) -> Option<&Window> {
    match graphics {
        GraphicsContext::Initialized(graphics) => Some(&graphics.window),
        GraphicsContext::Uninitialized(_) => None,
    }
}

/// Whether a frame waits for the display before it is drawn, as on Wayland and the web. Elsewhere it
/// is drawn straight after its ticks, and waits to be shown.
#[cfg(target_os = "linux")]
pub(crate) fn waits_to_draw(window: &Window) -> bool {
    fyrox::platform::wayland::WindowExtWayland::xdg_toplevel(window).is_some()
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn waits_to_draw(_: &Window) -> bool {
    cfg!(target_arch = "wasm32")
}

/// The size of what the scene is drawn into, if it is drawn.
pub(crate) fn size(scene: &Scene, graphics: &GraphicsContext) -> Option<Vec2> {
    match (&scene.rendering_options.render_target, graphics) {
        (Some(texture), _) => lens::texture_size(texture),
        (None, GraphicsContext::Initialized(graphics)) => {
            Some(graphics.renderer.get_frame_bounds())
        }
        (None, GraphicsContext::Uninitialized(_)) => None,
    }
}

/// Whether a scene is drawn into a texture that isn't the window's shape, as for a portrait. One that is
/// is taken to fill the window, as for large pixels.
pub(crate) fn is_inset(scene: &Scene, graphics: &GraphicsContext) -> bool {
    /// The fraction by which rounding to whole pixels may change a shape.
    const ROUNDING: f32 = 0.05;
    let GraphicsContext::Initialized(initialized) = graphics else { return false };
    let window = initialized.renderer.get_frame_bounds();
    size(scene, graphics)
        .is_some_and(|size| (size.x * window.y / (size.y * window.x) - 1.0).abs() > ROUNDING)
}

/// Scripts get an event before the UI does, and are never told whether it took it.
pub(crate) fn is_on_ui(interfaces: &UiContainer, point: Vec2) -> bool {
    interfaces.iter().filter(|ui| ui.render_target.is_none()).any(|ui| {
        // While one finger holds a button, the UI answers with that button for every point.
        let is_held = ui.captured_node().is_some();
        let hit = if is_held { ui.hit_test_unrestricted(point) } else { ui.hit_test(point) };
        ui.try_get_node(hit).is_ok_and(|widget| {
            let is_backdrop =
                widget.screen_bounds().size.product() >= BACKDROP * ui.screen_size().product();
            !is_backdrop && !is_crosshair(ui, widget)
        })
    })
}

/// Whether a widget is a small picture in the middle of the window, and no part of a control. A cursor
/// that is freed starts right on that.
fn is_crosshair(ui: &UserInterface, widget: &UiNode) -> bool {
    let is_in_middle = |node: &UiNode| {
        let bounds = node.screen_bounds();
        let reach = (bounds.center() - ui.screen_size() / 2.0).abs() + bounds.size / 2.0;
        reach.max() <= CROSSHAIR * ui.screen_size().min()
    };
    let is_layout = |node: &UiNode| {
        node.cast::<Grid>().is_some()
            || node.cast::<Canvas>().is_some()
            || node.cast::<Screen>().is_some()
            || node.cast::<StackPanel>().is_some()
    };
    let is_picture = |node: &UiNode| {
        node.cast::<Image>().is_some()
            || node.cast::<Text>().is_some()
            || node.cast::<Border>().is_some()
            || node.cast::<VectorImage>().is_some()
    };
    let mut upward = std::iter::successors(Some(widget), |it| ui.try_get_node(it.parent()).ok());
    is_in_middle(widget)
        && upward.all(|node| is_layout(node) || is_picture(node) && is_in_middle(node))
}
