//! The mouse, the cursor, touches and gamepads, as a scene's cameras read them.

mod absolute;
pub(crate) mod cursor;
pub(crate) mod gamepads;
pub(crate) mod mouse;
mod touch;
