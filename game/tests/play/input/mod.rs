//! The mouse, the cursor, keys and sticks.

pub mod key_bindings;
pub mod mouse;
pub mod rumble;
pub mod sticks;
