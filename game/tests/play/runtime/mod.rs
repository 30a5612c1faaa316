//! The tick, and a script's life in the engine.

pub mod bad_values;
pub mod combinations;
pub mod engine;
pub mod extending;
pub mod guest;
pub mod hot_reloading;
pub mod levels;
pub mod lifecycle;
pub mod messages;
pub mod pause;
pub mod rates;
