//! Wiring checks, gizmos, `explain` and the editor's calls. They read the scripts, and no script
//! calls them.

pub(crate) mod check;
pub(crate) mod explain;
pub(crate) mod explanation;
pub(crate) mod gizmo;
pub(crate) mod monitor;
pub(crate) mod overlay;
pub(crate) mod problem;
pub(crate) mod script_checks;
pub(crate) mod script_gizmos;
pub(crate) mod status;
pub mod tooling;
