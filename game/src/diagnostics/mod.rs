//! Wiring checks, and the gizmos that the editor and debug lines draw.

pub(crate) mod check;
pub(crate) mod gizmo;
pub(crate) mod gizmo_handle;
pub(crate) mod problem;
