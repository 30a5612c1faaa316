//! Wiring checks, `explain` and the overlay.

pub mod explaining;
pub mod overlay;
pub mod wiring;
