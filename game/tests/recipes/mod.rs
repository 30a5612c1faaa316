//! The manual's recipes. `tests/play/project/recipes.rs` plays each.

pub mod action;
pub mod first_person;
pub mod platformer;
pub mod shooter;
pub mod top_down;
