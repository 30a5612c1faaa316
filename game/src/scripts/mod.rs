//! The scripts that a user can attach. None of them uses another.

pub(crate) mod control;
pub(crate) mod effects;
pub(crate) mod markers;
pub(crate) mod rigs;
