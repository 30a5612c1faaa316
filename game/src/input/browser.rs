//! What a browser does differently from a desktop's window, and winit doesn't hide.

use super::cursor::CursorHost;
use fyrox::core::js_sys::{Array, Function, Promise, Reflect};
use fyrox::core::wasm_bindgen::{JsCast, JsValue};
use fyrox::platform::web::WindowExtWebSys;
use fyrox::window::{CursorGrabMode, Window};

/// Calls a method that an iPhone lacks, and whose promise may be rejected. winit lets both through
/// as errors, of which the first ends the game.
fn call(object: &JsValue, method: &str) -> Option<()> {
    let method: Function = Reflect::get(object, &method.into()).ok()?.dyn_into().ok()?;
    _ = Promise::all_settled(&Array::of1(&method.call0(object).ok()?));
    Some(())
}

fn document() -> Option<web_sys::Document> {
    web_sys::window()?.document()
}

/// Whether the player has just clicked or pressed a key. Old browsers don't say.
fn has_recent_gesture() -> Option<bool> {
    let activation =
        Reflect::get(&web_sys::window()?.navigator(), &"userActivation".into()).ok()?;
    Reflect::get(&activation, &"isActive".into()).ok()?.as_bool()
}

impl CursorHost for Window {
    fn grab(&self, mode: CursorGrabMode) -> bool {
        let called = match mode {
            // A request that is bound to fail would make that of a click in the same frame fail too.
            CursorGrabMode::Locked if has_recent_gesture() == Some(false) => Some(()),
            CursorGrabMode::Locked => self.canvas().and_then(|it| call(&it, "requestPointerLock")),
            CursorGrabMode::None => document().and_then(|it| call(&it, "exitPointerLock")),
            CursorGrabMode::Confined => None,
        };
        called.is_some()
    }

    /// A browser hides the cursor by itself, for just as long as it is locked.
    fn show(&self, _: bool) {}

    fn centre(&self) {}

    fn has_pointer_lock(&self) -> Option<bool> {
        Some(document().and_then(|document| document.pointer_lock_element()).is_some())
    }
}

/// winit multiplies mouse motion by the pixel ratio, in every browser but those built on Chromium.
pub(super) fn scales_motion() -> bool {
    let agent = web_sys::window().and_then(|window| window.navigator().user_agent().ok());
    !agent.is_some_and(|agent| agent.contains("Chrome/"))
}
