//! Keys, the mouse, touches and gamepads. `devices` reads them and owns the cursor, and
//! `player_input` hands each player their share.

pub(crate) mod absolute;
#[cfg(target_arch = "wasm32")]
pub(crate) mod browser;
pub(crate) mod buttons;
pub(crate) mod cursor;
pub(crate) mod devices;
#[cfg(feature = "gamepad")]
pub(crate) mod gamepad_devices;
pub(crate) mod gamepads;
pub(crate) mod key_map;
pub(crate) mod mouse;
pub(crate) mod player_input;
pub(crate) mod pointer;
pub(crate) mod touch;
