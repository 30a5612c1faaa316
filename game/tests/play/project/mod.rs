//! The manual, its recipes, and the layers of the source.

pub mod layers;
pub mod manual;
pub mod recipes;
