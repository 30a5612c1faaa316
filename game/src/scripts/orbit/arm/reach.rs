//! How far an arm can reach at one moment: from the pivot to the shoulder, then along the boom.

use super::stance::Stance;
use crate::motion::Vec3;
use crate::seam::probe::{Contact, Probe};

/// Metres by which each sweep is thinner than the one before it, so that it starts clear.
pub(crate) const SKIN: f32 = 0.01;
/// Metres kept from a hit, as sweeps are only this precise.
const PRECISION: f32 = 0.002;
/// A mesh takes one for each triangle that is overlapped.
const MOST_PUSHES: usize = 16;
/// Along the arm, at which to look for room.
const PLACES: usize = 6;
const MOST_SIGHT_STEPS: usize = 4;

/// The sizes of the boom's sphere: as tuned, and the least that holds the near plane.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Radii {
    pub roomy: f32,
    pub tight: f32,
}

impl Radii {
    pub fn new(tuned: f32, near_plane: f32) -> Self {
        let tight = near_plane + 2.0 * SKIN;
        Self { roomy: tuned.max(tight), tight }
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
        let mut sizes = [radii.roomy, radii.tight, radii.tight / 2.0, 2.0 * SKIN].into_iter();
        let found = sizes.find_map(|radius| {
            let (anchor, reach) =
                sweep_from_clear(probe, stance.pivot, stance.offset, radius + SKIN)?;
            let side = reach.map_or(1.0, |reach| {
                (reach - PRECISION).max(0.0) / stance.offset.norm().max(PRECISION)
            });
            Some(Self { anchor, side, radius })
        });
        found.unwrap_or(Self { anchor: stance.pivot, side: 0.0, radius: 2.0 * SKIN })
    }

    /// An arm from a narrow gap is swept thinner than the near plane, so its eye needs room of its
    /// own: beside the boom, or else nearer along it.
    pub fn room_for(&self, probe: &Probe, eye: Vec3, radii: Radii) -> Vec3 {
        if self.radius >= radii.tight {
            return eye;
        }
        let places = (0..=PLACES).map(|step| eye.lerp(&self.anchor, step as f32 / PLACES as f32));
        // Where it fits nowhere, the middle of the gap is the best that there is.
        let mut tries = [1.0, 0.9, 0.8, 0.7]
            .into_iter()
            .flat_map(|share| places.clone().map(move |place| (place, radii.tight * share)));
        tries
            .find_map(|(place, radius)| sweep_from_clear(probe, place, Vec3::zeros(), radius))
            .map_or(eye, |(place, _)| place)
    }

    /// The free length of the boom, and what ends it.
    pub fn boom(&self, probe: &Probe, stance: &Stance, side: f32) -> (f32, Option<Contact>) {
        let shoulder = stance.eye(self.anchor, side.min(self.side), 0.0);
        let contact = probe.sweep(shoulder, stance.back, stance.length + PRECISION, self.radius);
        (contact.map_or(stance.length, |contact| (contact.distance - PRECISION).max(0.0)), contact)
    }

    /// The longest arm, up to `length`, from which the pivot can be seen. Beside a clear boom,
    /// something may still stand between the eye and the head.
    pub fn in_sight(&self, probe: &Probe, stance: &Stance, side: f32, mut length: f32) -> f32 {
        let shoulder = stance.eye(self.anchor, side.min(self.side), 0.0);
        if (shoulder - self.anchor).cross(&stance.back).norm() < self.radius / 2.0 {
            return length;
        }
        for _ in 0..MOST_SIGHT_STEPS {
            let Some(contact) = probe.ray_to(self.anchor, shoulder + stance.back * length) else {
                break;
            };
            length =
                ((contact.point - shoulder).dot(&stance.back) - self.radius).clamp(0.0, length);
        }
        length
    }

    /// The longest arm that is both clear and in sight.
    pub fn free_length(&self, probe: &Probe, stance: &Stance, side: f32) -> f32 {
        self.in_sight(probe, stance, side, self.boom(probe, stance, side).0)
    }
}

/// Pushes a sphere out of whatever it overlaps, then sweeps it along `way`. Gives where it started
/// from, and how far it got if it was stopped.
fn sweep_from_clear(
    probe: &Probe,
    mut from: Vec3,
    way: Vec3,
    radius: f32,
) -> Option<(Vec3, Option<f32>)> {
    let mut last_normal = Vec3::zeros();
    for _ in 0..MOST_PUSHES {
        let contact = probe.sweep_to(from, from + way, radius);
        let Some(overlap) = contact.filter(|contact| contact.distance == 0.0 && !probe.rays_only)
        else {
            return Some((from, contact.map(|contact| contact.distance)));
        };
        let opposes = last_normal.dot(&overlap.normal) < 0.0;
        let overlap = if opposes { nearest(probe, from, overlap) } else { overlap };
        let depth = (radius - (from - overlap.point).dot(&overlap.normal)).max(0.0) + PRECISION;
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
fn nearest(probe: &Probe, centre: Vec3, overlap: Contact) -> Contact {
    let nearer = |contact: &Contact| {
        let radius = (centre - contact.point).dot(&contact.normal) - SKIN;
        (radius > SKIN).then(|| probe.sweep_to(centre, centre, radius))?
    };
    std::iter::successors(Some(overlap), nearer).take(MOST_PUSHES).last().unwrap_or(overlap)
}
