//! Plays the demo in a browser. `page/main.js` loads and starts it.

#![cfg(target_arch = "wasm32")]

mod stored_preferences;

use fyrox::core::{log::Log, reflect::prelude::*, visitor::prelude::*};
use fyrox::engine::{executor::Executor, GraphicsContext, GraphicsContextParams};
use fyrox::platform::web::WindowExtWebSys;
use fyrox::plugin::{error::GameResult, Plugin, PluginContext};
use fyrox::{event_loop::EventLoop, window::WindowAttributes};
use stored_preferences::StoredPreferences;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = log)]
    fn print(line: &str);
}

/// Fits the engine's canvas to the page.
#[derive(Clone, Debug, Default, Reflect, Visit)]
struct Canvas;

impl Plugin for Canvas {
    fn before_rendering(&mut self, context: PluginContext) -> GameResult {
        let GraphicsContext::Initialized(graphics) = context.graphics_context else {
            return Ok(());
        };
        let Some(canvas) = graphics.window.canvas() else { return Ok(()) };
        // The style sheet sizes the element, but nothing else sizes what is drawn into it.
        let (width, height) = graphics.renderer.get_frame_size();
        if (canvas.width(), canvas.height()) != (width, height) {
            canvas.set_width(width);
            canvas.set_height(height);
        }
        if canvas.class_name().is_empty() && context.scenes.iter().next().is_some() {
            // The style sheet takes the progress bar away when it sees this.
            canvas.set_class_name("playing");
            // Or else the keys would do nothing until a click.
            graphics.window.focus_window();
        }
        Ok(())
    }
}

/// Starts the demo, and returns at once. `is_traced` prints each new status and frame.
#[wasm_bindgen]
pub fn play(scene: String, tick_rate: f32, is_traced: bool) -> Result<(), JsError> {
    Log::set_log_info(false);
    let window_attributes = WindowAttributes::default().with_title("fyrox-camera-rig");
    let mut executor = Executor::from_params(
        Some(EventLoop::new()?),
        GraphicsContextParams { window_attributes, ..Default::default() },
    );
    executor.set_desired_update_rate(tick_rate);
    executor.set_throttle_threshold(2.0 / tick_rate);
    executor.add_plugin(demo::Demo::playing(scene.into(), is_traced.then_some(print)));
    executor.add_plugin(Canvas);
    executor.add_plugin(StoredPreferences::default());
    executor.run();
    Ok(())
}
