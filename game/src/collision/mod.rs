//! The pieces that keep a camera out of walls, and other queries about the level.
//!
//! The orbit's arm puts them together, in `scripts/rigs/orbit/arm`. Sweeps and rays themselves are
//! in `engine/probe`.

pub(crate) mod collide_and_slide;
pub(crate) mod ground;
pub(crate) mod ignore_set;
pub(crate) mod platform;
pub(crate) mod trigger;
