//! Wiring checks, gizmos, and what `explain` says and shows.

pub(crate) mod check;
pub(crate) mod explainer;
pub(crate) mod explanation;
pub(crate) mod gizmo;
pub(crate) mod gizmo_handle;
pub(crate) mod overlay;
pub(crate) mod problem;
