//! Where an arm starts: a pivot that is clear, and the share of the shoulder that is.

use super::stance::Stance;
use crate::motion::Vec3;
use crate::seam::probe::{Contact, Probe};

/// The share of the probe's radius by which each sweep is thinner than the one before it, so that
/// it starts clear.
const SKIN: f32 = 0.05;
/// The share of its radius that a sphere is kept from a hit, as sweeps are only so precise.
pub(super) const PRECISION: f32 = 0.01;
/// A mesh takes one for each triangle that is overlapped.
const MOST_PUSHES: usize = 16;
/// Along the arm, at which to look for room.
const PLACES: usize = 6;
/// Shares of its sphere. Where the whole fits nowhere, the middle of the gap is the best there is.
const SQUEEZES: [f32; 4] = [1.0, 0.9, 0.8, 0.7];

/// The sizes of the boom's sphere: as tuned, and the least that holds the near plane.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Radii {
    pub roomy: f32,
    pub tight: f32,
    pub skin: f32,
}

impl Radii {
    pub fn new(tuned: f32, near_plane: f32) -> Self {
        let skin = tuned.max(near_plane) * SKIN;
        let tight = near_plane + 2.0 * skin;
        Self { roomy: tuned.max(tight), tight, skin }
    }
}

/// Where an arm starts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Root {
    pub anchor: Vec3,
    /// The share of the shoulder offset that is clear.
    pub side: f32,
    pub radius: f32,
}

impl Root {
    pub fn find(probe: &Probe, stance: &Stance, radii: Radii) -> Self {
        // In a gap too narrow for even the near plane, a thin probe still finds the way out.
        let mut sizes = [radii.roomy, radii.tight, radii.tight / 2.0, 2.0 * radii.skin].into_iter();
        let found = sizes.find_map(|radius| {
            let (anchor, reach) =
                sweep_from_clear(probe, stance.pivot, stance.offset, radius + radii.skin)?;
            let side = reach.map_or(1.0, |reach| {
                (reach - radius * PRECISION).max(0.0) / stance.offset.norm().max(radius * PRECISION)
            });
            Some(Self { anchor, side, radius })
        });
        found.unwrap_or(Self { anchor: stance.pivot, side: 0.0, radius: 2.0 * radii.skin })
    }

    /// An arm from a narrow gap is swept thinner than the near plane, so its eye needs room of its
    /// own: beside the boom, nearer along it, or else where it last was.
    pub fn room_for(&self, probe: &Probe, eye: Vec3, last: Option<Vec3>, radii: Radii) -> Vec3 {
        if self.radius >= radii.tight {
            return eye;
        }
        let places = (0..=PLACES).map(|step| eye.lerp(&self.anchor, step as f32 / PLACES as f32));
        let places = places.chain(last);
        let mut tries =
            SQUEEZES.into_iter().flat_map(|share| places.clone().map(move |at| (at, share)));
        tries
            .find_map(|(place, share)| push_clear(probe, place, radii.tight * share))
            .unwrap_or(eye)
    }
}

/// The nearest place at which a sphere overlaps nothing.
pub(super) fn push_clear(probe: &Probe, from: Vec3, radius: f32) -> Option<Vec3> {
    sweep_from_clear(probe, from, Vec3::zeros(), radius).map(|(place, _)| place)
}

/// Pushes a sphere out of whatever it overlaps, then sweeps it along `way`. Gives where it started
/// from, and how far it got if it was stopped.
fn sweep_from_clear(
    probe: &Probe,
    mut from: Vec3,
    way: Vec3,
    radius: f32,
) -> Option<(Vec3, Option<f32>)> {
    let (start, mut last_normal) = (from, Vec3::zeros());
    for _ in 0..MOST_PUSHES {
        let contact = probe.sweep_to(from, from + way, radius);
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
