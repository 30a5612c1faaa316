//! The shake, and what feeds it.

pub mod impulses;
pub mod sources;
pub mod walking;
