//! Every other script.

pub mod animation_states;
pub mod composing;
pub mod dialogue;
pub mod dialogue_rooms;
pub mod director;
pub mod fading;
pub mod framing;
pub mod framing_bounds;
pub mod free_camera;
pub mod outlines;
pub mod panning;
pub mod rails;
pub mod sequences;
pub mod strategy;
pub mod two_d;
pub mod volumes;
