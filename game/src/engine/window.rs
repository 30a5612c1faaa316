//! The window that a scene is drawn in, and the UI over it.

use super::{lens, prelude::*};
use fyrox::window::Window;
use fyrox::{engine::GraphicsContext, graph::SceneGraph, gui::UiContainer, scene::Scene};

/// A widget that covers this fraction of the window is a backdrop, such as a vignette.
const BACKDROP: f32 = 0.9;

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

/// Scripts get an event before the UI does, and are never told whether it took it.
pub(crate) fn is_on_ui(interfaces: &UiContainer, point: Vec2) -> bool {
    interfaces.iter().filter(|ui| ui.render_target.is_none()).any(|ui| {
        // While one finger holds a button, the UI answers with that button for every point.
        let is_held = ui.captured_node().is_some();
        let hit = if is_held { ui.hit_test_unrestricted(point) } else { ui.hit_test(point) };
        ui.try_get_node(hit).is_ok_and(|widget| {
            widget.screen_bounds().size.product() < BACKDROP * ui.screen_size().product()
        })
    })
}
