//! Things in the level that move or react.

mod barrel;
mod lift;
mod sentry;

pub use barrel::{Barrel, Blast};
pub use {lift::Lift, sentry::Sentry};
