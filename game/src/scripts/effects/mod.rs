//! Scripts that add to a view: shake, recoil and fading.

pub(crate) mod fade;
pub(crate) mod gun;
pub(crate) mod impulse;
pub(crate) mod shake;
