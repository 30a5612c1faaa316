//! What a user does in the real editor.

mod adopting;
mod headless;
mod markers;
mod prefabs;
mod tuning;
mod user;
mod walking;
