//! Collide-and-slide: moves the camera as a sphere that slides along what it hits.

use super::{probe::Probe, sweep::Contact};
use crate::engine::prelude::*;

/// The fraction of the probe's radius by which each sweep is thinner than the one before it, so
/// that it starts clear.
pub(crate) const SKIN: f32 = 0.05;
/// The gap kept from a hit, as a fraction of the radius, because sweeps are only so precise.
pub(crate) const PRECISION: f32 = 0.01;
/// A mesh takes one push for each triangle that is overlapped.
const MOST_PUSHES: usize = 16;
/// Two surfaces make a crease to follow, and a third makes a corner.
const MOST_SWEEPS: usize = 4;
/// The fraction of the radius that is kept from a surface, so that the next sweep starts clear.
const GAP: f32 = 0.02;

/// Returns where the sphere ends up, or `None` if it is trapped in an obstacle.
pub(crate) fn slide(probe: &Probe, mut at: Vec3, to: Vec3, radius: f32) -> Option<Vec3> {
    let mut left = to - at;
    let mut last_normal = None::<Vec3>;
    for _ in 0..MOST_SWEEPS {
        let Some(contact) = probe.sweep_to(at, at + left, radius) else { return Some(at + left) };
        if contact.distance == 0.0 {
            at = push_clear(probe, at, radius * (1.0 + GAP))?;
            left = to - at;
            continue;
        }
        let direction = left.try_normalize(1e-9).unwrap_or_default();
        let step = direction * (contact.distance - radius * GAP).max(0.0);
        at += step;
        left = project_on_plane(left - step, contact.normal);
        if let Some(last) = last_normal.replace(contact.normal).filter(|last| left.dot(last) < 0.0)
        {
            let crease = last.cross(&contact.normal).try_normalize(1e-3).unwrap_or_default();
            left = crease * crease.dot(&left);
        }
        left += contact.normal * (radius * GAP).min(left.norm());
    }
    Some(at)
}

/// The nearest position at which a sphere overlaps nothing.
pub(crate) fn push_clear(probe: &Probe, from: Vec3, radius: f32) -> Option<Vec3> {
    sweep_from_clear(probe, from, Vec3::zeros(), radius).map(|(place, _)| place)
}

/// Pushes a sphere out of whatever it overlaps, then sweeps it along `direction`. Returns where it
/// started from, and how far it got if it was stopped.
pub(crate) fn sweep_from_clear(
    probe: &Probe,
    mut from: Vec3,
    direction: Vec3,
    radius: f32,
) -> Option<(Vec3, Option<f32>)> {
    let (start, mut last_normal) = (from, Vec3::zeros());
    for _ in 0..MOST_PUSHES {
        let contact = probe.sweep_to(from, from + direction, radius);
        let Some(overlap) = contact.filter(|contact| contact.distance == 0.0 && !probe.rays_only)
        else {
            // A mesh is hollow, so a sphere that was pushed through a face would find room inside.
            let is_through =
                from != start && probe.ray_to(start, from).is_some_and(|it| it.distance > 0.0);
            return (!is_through).then_some((from, contact.map(|contact| contact.distance)));
        };
        let opposes = last_normal.dot(&overlap.normal) < 0.0;
        let overlap = if opposes { nearest(probe, from, overlap, radius * SKIN) } else { overlap };
        let depth =
            (radius - (from - overlap.point).dot(&overlap.normal)).max(0.0) + radius * PRECISION;
        // In a wedge, go along the last wall rather than back into it. Between parallel walls there is no way.
        let slide = overlap.normal - last_normal * last_normal.dot(&overlap.normal).min(0.0);
        let gain = Some(slide.dot(&overlap.normal)).filter(|gain| *gain > 0.01)?;
        from += (slide * (depth / gain)).cap_magnitude(depth.max(radius));
        last_normal = overlap.normal;
    }
    None
}

/// A sweep reports any one overlap, which may be the edge of a triangle in a flat wall and point
/// the wrong way. Ever smaller spheres find the surface that is nearest.
fn nearest(probe: &Probe, centre: Vec3, overlap: Contact, skin: f32) -> Contact {
    let nearer = |contact: &Contact| {
        let radius = (centre - contact.point).dot(&contact.normal) - skin;
        (radius > skin).then(|| probe.sweep_to(centre, centre, radius))?
    };
    std::iter::successors(Some(overlap), nearer).take(MOST_PUSHES).last().unwrap_or(overlap)
}
