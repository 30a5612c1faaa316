//! The manual, its reference and its recipes, and the layers of the source.

pub mod layers;
pub mod manual;
pub mod recipes;
pub mod reference;
pub mod source;
