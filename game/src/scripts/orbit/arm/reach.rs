//! How far an arm can reach at one moment: from the pivot to the shoulder, then along the boom.

use super::stance::Stance;
use crate::motion::Vec3;
use crate::seam::probe::{Contact, Probe};

/// Metres by which each sweep is thinner than the one before it, so that it starts clear.
pub(crate) const SKIN: f32 = 0.01;
/// Metres kept from a hit, as sweeps are only this precise.
const PRECISION: f32 = 0.002;
/// Enough for a corner of three walls, twice.
const MOST_PUSHES: usize = 6;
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
#[derive(Clone, Copy, Debug)]
pub(crate) struct Root {
    pub anchor: Vec3,
    /// The share of the shoulder offset that is clear.
    pub side: f32,
    pub radius: f32,
}

impl Root {
    pub fn find(probe: &Probe, stance: &Stance, radii: Radii) -> Self {
        // In a gap too narrow for even the near plane, a thin probe still keeps the eye out.
        let mut sizes = [radii.roomy, radii.tight, 2.0 * SKIN].into_iter();
        let found = sizes.find_map(|radius| Self::with_radius(probe, stance, radius));
        found.unwrap_or(Self { anchor: stance.pivot, side: 0.0, radius: radii.roomy })
    }

    fn with_radius(probe: &Probe, stance: &Stance, radius: f32) -> Option<Self> {
        let (mut anchor, size) = (stance.pivot, radius + SKIN);
        for _ in 0..MOST_PUSHES {
            let Some(contact) = probe.sweep_to(anchor, anchor + stance.offset, size) else {
                return Some(Self { anchor, side: 1.0, radius });
            };
            if contact.distance > 0.0 || probe.rays_only {
                let side =
                    (contact.distance - PRECISION).max(0.0) / stance.offset.norm().max(PRECISION);
                return Some(Self { anchor, side, radius });
            }
            let depth = size - (anchor - contact.point).dot(&contact.normal);
            anchor += contact.normal * (depth.max(0.0) + PRECISION);
        }
        None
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
