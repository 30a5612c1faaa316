//! Keys, the mouse, the cursor, touches and gamepads, as a scene's cameras read them.

mod absolute;
#[cfg(target_arch = "wasm32")]
mod browser;
pub(crate) mod cursor;
pub(crate) mod drag;
#[cfg(feature = "gamepad")]
mod gamepad_devices;
#[cfg(feature = "gamepad")]
mod gamepad_motors;
pub(crate) mod gamepads;
pub(crate) mod key_map;
pub(crate) mod keyboard;
pub(crate) mod mouse;
mod touch;
