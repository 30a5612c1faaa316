//! Queries about the level: rays and sweeps, what they ignore, the ground, and the sizes of things.

pub(crate) mod collide_and_slide;
pub(crate) mod extent;
pub(crate) mod ground;
pub(crate) mod ignore_set;
pub(crate) mod movers;
pub(crate) mod passers_by;
pub(crate) mod physics_2d;
pub(crate) mod physics_lag;
pub(crate) mod probe;
pub(crate) mod region;
pub(crate) mod registry;
pub(crate) mod shape;
pub(crate) mod sweep;
pub(crate) mod zone;
