//! The orbit's target: where its pivot is, and how it moves.

use super::settings::PivotSettings;
use crate::{math::teleport, prelude::*};

/// In heights of the pivot: an unexpected step that no walk or fall explains.
const RELOCATION: f32 = 0.6;
/// In the same, and in one tick: less is an animation or a tumble, which is smooth as it is.
const SUDDEN_GROWTH: f32 = 0.1;

#[derive(Clone, Copy, Debug)]
pub(crate) struct OrbitTarget {
    pub node: NodeHandle,
    pub pivot: Vec3,
    /// The pivot's height above the feet.
    pub height: f32,
    /// The centre of its body.
    pub middle: Vec3,
    pub rotation: Quat,
    /// The pivot's move since the last tick.
    pub step: Vec3,
    pub velocity: Vec3,
    /// Whether it has just been put somewhere else, even if that is too near for a snap.
    pub was_relocated: bool,
}

impl OrbitTarget {
    /// A point that belongs to no node.
    pub fn at(pivot: Vec3, height: f32) -> Self {
        Self {
            node: NodeHandle::NONE,
            pivot,
            height,
            middle: pivot,
            rotation: Quat::identity(),
            step: Vec3::zeros(),
            velocity: Vec3::zeros(),
            was_relocated: true,
        }
    }

    pub fn find(
        graph: &Graph,
        node: NodeHandle,
        settings: &PivotSettings,
        up: Vec3,
    ) -> Option<Self> {
        let at = pose::drawn(graph, node)?;
        let extent = (*settings.from_collider).then(|| extent::of(graph, node, at, up)).flatten();
        let pivot = match extent {
            Some(extent) => extent.centre + up * (extent.half_height * 0.75),
            None => {
                let offset = settings.offset();
                at.position + up * offset.y + at.rotation * project_on_plane(offset, Vec3::y())
            }
        };
        let height = extent.map_or(settings.offset().y.abs(), |extent| extent.half_height * 1.75);
        Some(Self {
            node,
            middle: extent.map_or((at.position + pivot) / 2.0, |extent| extent.centre),
            rotation: at.rotation,
            ..Self::at(pivot, height)
        })
    }

    /// The part of the pivot's step that a sudden change of the target's height made.
    pub fn growth_since(&self, last: &Self, up: Vec3) -> Vec3 {
        let taller = self.height - last.height;
        if taller.abs() < self.height * SUDDEN_GROWTH {
            return Vec3::zeros();
        }
        let risen = (self.pivot - last.pivot).dot(&up);
        up * risen.clamp(taller.min(0.0), taller.max(0.0))
    }

    pub fn moved_from(self, last: &Self, dt: f32) -> Self {
        let step = self.pivot - last.pivot;
        let unexpected = teleport::unexpected_distance(step, last.velocity, dt);
        Self {
            step,
            was_relocated: unexpected > self.height.max(0.01) * RELOCATION,
            velocity: if dt > 1e-6 { step / dt } else { last.velocity },
            ..self
        }
    }
}
