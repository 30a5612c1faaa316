//! Virtual cameras. Each implements [`Rig`](crate::camera::rig::Rig).

pub(crate) mod first_person;
pub(crate) mod fixed_shot;
pub(crate) mod framing;
pub(crate) mod orbit;
