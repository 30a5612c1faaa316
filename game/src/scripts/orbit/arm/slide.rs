//! Moves the eye as a ball that slides along what it meets, so that it is always clear.

use super::root::push_clear;
use crate::motion::{across, Vec3};
use crate::seam::probe::Probe;

/// Two surfaces make a crease to follow, and a third makes a corner.
const MOST_SWEEPS: usize = 4;
/// The share of the radius that is kept from a surface, so that the next sweep starts clear.
const GAP: f32 = 0.02;

/// Where the ball ends up. There is nowhere if something has closed in on it.
pub(super) fn slide(probe: &Probe, mut at: Vec3, to: Vec3, radius: f32) -> Option<Vec3> {
    let (mut left, mut last_normal) = (to - at, None::<Vec3>);
    for _ in 0..MOST_SWEEPS {
        let Some(contact) = probe.sweep_to(at, at + left, radius) else { return Some(at + left) };
        if contact.distance == 0.0 {
            at = push_clear(probe, at, radius * (1.0 + GAP))?;
            left = to - at;
            continue;
        }
        let way = left.try_normalize(1e-9).unwrap_or_default();
        let step = way * (contact.distance - radius * GAP).max(0.0);
        (at, left) = (at + step, across(left - step, contact.normal));
        if let Some(last) = last_normal.replace(contact.normal).filter(|last| left.dot(last) < 0.0)
        {
            let crease = last.cross(&contact.normal).try_normalize(1e-3).unwrap_or_default();
            left = crease * crease.dot(&left);
        }
        left += contact.normal * (radius * GAP).min(left.norm());
    }
    Some(at)
}
