//! Things in the level that move or react.

mod barrel;
mod guide;
mod lift;
mod sentry;

pub use barrel::{Barrel, Blast};
pub use guide::Guide;
pub use {lift::Lift, sentry::Sentry};
