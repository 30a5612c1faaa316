//! Scripts that mark places and things for the rigs to find.

pub(crate) mod lock_target;
pub(crate) mod rail;
pub(crate) mod volume;
