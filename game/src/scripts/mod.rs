//! The scripts: their links, tuning, state and messages.

pub(crate) mod director;
pub(crate) mod first_person;
pub(crate) mod fixed_shot;
pub(crate) mod gun;
pub(crate) mod impulse;
pub(crate) mod look;
pub(crate) mod orbit;
pub(crate) mod part;
pub(crate) mod preferences;
pub(crate) mod preset;
pub(crate) mod problem;
pub(crate) mod rig;
pub(crate) mod shake;
pub(crate) mod wiring;
