//! Where an arm starts: a pivot that is clear, and the share of the shoulder that is.

use super::stance::Stance;
use crate::motion::Vec3;
use crate::rig::ball::{push_clear, sweep_from_clear, PRECISION, SKIN};
use crate::seam::probe::Probe;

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
