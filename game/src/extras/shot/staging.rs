//! Places a shot by the two speakers of a dialogue.

use super::settings::{FixedShotTuning, LineSide, Staging};
use crate::extras::group::{self, BoundingSphere};
use crate::{prelude::*, view::settings::FramedTarget};

/// Where a staged shot stands, and whom it looks at.
#[derive(Clone, Copy)]
pub(super) struct StagedShot {
    pub eye: Vec3,
    pub main: NodeHandle,
    /// Only in a two-shot.
    pub other: Option<FramedTarget>,
}

impl FixedShotTuning {
    /// The fraction of the screen's half size that its targets may fill.
    pub(super) fn room(&self) -> Vec2 {
        let anchor = self.composes.then(|| self.compose.screen_zones().anchor);
        self.group.room_around(anchor.unwrap_or_default())
    }

    /// A staged shot always goes by Height, as its speakers' middles would cut off their heads.
    pub(super) fn aim_height(&self) -> Option<f32> {
        (*self.aim.own_height || *self.dialogue.staging != Staging::Off).then(|| self.aim.height())
    }
}

impl StagedShot {
    /// `None` if staging is off, or a speaker is missing.
    pub fn of(
        tick: &TickContext,
        tuning: &FixedShotTuning,
        [target, partner]: [NodeHandle; 2],
        lens: Lens,
    ) -> Option<Self> {
        let graph = &*tick.graph;
        let settings = &tuning.dialogue;
        if *settings.staging == Staging::Off {
            return None;
        }
        let head = |speaker: NodeHandle| extent::at_height(graph, speaker, tuning.aim_height());
        let far = head(target)?;
        let near = head(partner)?;
        let along =
            Vec3::new(far.x - near.x, 0.0, far.z - near.z).try_normalize(1e-4).unwrap_or(Vec3::z());
        let side =
            along.cross(&Vec3::y()) * if *settings.side == LineSide::Right { 1.0 } else { -1.0 };
        let back = along * settings.distance();
        let shoulder = side * settings.aside();
        let rise = Vec3::y() * settings.rise();
        Some(match *settings.staging {
            Staging::OverTarget => {
                Self { eye: far + back + shoulder + rise, main: partner, other: None }
            }
            Staging::TwoShot => {
                let radius = tuning.group.radius();
                let frustum = lens.frustum(1.0);
                let rotation = angles::rotation(angles::of_direction(-side));
                let centre = Pose { position: (far + near) / 2.0, rotation };
                let heads = [far, near].into_iter().map(|point| BoundingSphere { point, radius });
                let room = tuning.room();
                let height = group::half_height_to_fit(heads, centre, room, frustum);
                let to_fit = if lens.is_perspective() { height / frustum.slope } else { 0.0 };
                let other = FramedTarget { node: partner, weight: tuning.group.weight(), radius };
                let eye = centre.position + side * to_fit.max(settings.distance()) + rise;
                Self { eye, main: target, other: Some(other) }
            }
            _ => Self { eye: near - back + shoulder + rise, main: target, other: None },
        })
    }
}
