//! Where the arm starts: a pivot that is clear of obstacles, and as much of the shoulder offset as
//! is clear.

use super::ideal::IdealArm;
use crate::physics::collide_and_slide::{push_clear, sweep_from_clear, PRECISION, SKIN};
use crate::prelude::*;

/// The number of positions along the arm at which to look for room.
const POSITIONS: usize = 6;
/// Fractions of the probe's radius to try. Where the whole probe fits nowhere, the middle of the
/// gap is the best there is.
const SQUEEZES: [f32; 4] = [1.0, 0.9, 0.8, 0.7];

/// The probe's radii: as tuned, and the smallest that contains the near plane.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ProbeRadii {
    pub roomy: f32,
    pub tight: f32,
    pub skin: f32,
}

impl ProbeRadii {
    pub fn new(tuned: f32, near_plane: f32) -> Self {
        let skin = tuned.max(near_plane) * SKIN;
        let tight = near_plane + 2.0 * skin;
        Self { roomy: tuned.max(tight), tight, skin }
    }
}

/// Where an arm starts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ArmRoot {
    pub anchor: Vec3,
    /// The fraction of the shoulder offset that is clear.
    pub side: f32,
    pub radius: f32,
}

impl ArmRoot {
    pub fn find(probe: &Probe, ideal: &IdealArm, radii: ProbeRadii) -> Self {
        // In a gap too narrow for even the near plane, a thin probe still finds the way out.
        let mut sizes = [radii.roomy, radii.tight, radii.tight / 2.0, 2.0 * radii.skin].into_iter();
        let found = sizes.find_map(|radius| {
            let (anchor, reach) =
                sweep_from_clear(probe, ideal.pivot, ideal.offset, radius + radii.skin)?;
            let side = reach.map_or(1.0, |reach| {
                (reach - radius * PRECISION).max(0.0) / ideal.offset.norm().max(radius * PRECISION)
            });
            Some(Self { anchor, side, radius })
        });
        found.unwrap_or(Self { anchor: ideal.pivot, side: 0.0, radius: 2.0 * radii.skin })
    }

    /// An arm from a narrow gap is swept thinner than the near plane, so its eye needs room of its
    /// own: beside the boom, nearer along it, or else where it last was.
    pub fn room_for(
        &self,
        probe: &Probe,
        eye: Vec3,
        last: Option<Vec3>,
        radii: ProbeRadii,
    ) -> Vec3 {
        if self.radius >= radii.tight {
            return eye;
        }
        let positions =
            (0..=POSITIONS).map(|step| eye.lerp(&self.anchor, step as f32 / POSITIONS as f32));
        let positions = positions.chain(last);
        let mut tries = SQUEEZES
            .into_iter()
            .flat_map(|fraction| positions.clone().map(move |at| (at, fraction)));
        tries
            .find_map(|(position, fraction)| push_clear(probe, position, radii.tight * fraction))
            .unwrap_or(eye)
    }
}
