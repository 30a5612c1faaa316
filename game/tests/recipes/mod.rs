//! The code in `docs/recipes.md`.

pub mod action;
pub mod first_person;
pub mod platformer;
pub mod shooter;
pub mod top_down;
