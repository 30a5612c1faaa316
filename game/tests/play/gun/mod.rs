//! The gun, and its recoil.

pub mod feel;
pub mod kick;
pub mod recoil;
pub mod view_model;
