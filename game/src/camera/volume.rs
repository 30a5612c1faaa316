//! A camera volume's shape and settings, as the rigs see them in one tick.

use super::prelude::*;
use crate::settings::volume::{VolumeShape, VolumeTuning};

#[derive(Clone, Copy, Debug)]
pub(crate) struct ActiveVolume {
    /// Its node, and its script's index there.
    pub id: (NodeHandle, usize),
    /// The only rig that it is for, if any.
    pub rig: NodeHandle,
    pub priority: i32,
    pub pose: Pose,
    pub shape: VolumeShape,
    pub half_size: Vec3,
    pub weight: f32,
    pub fade_time: f32,
    fade_depth: f32,
    by_pitch: Option<(f32, f32)>,
    pub distance: Option<f32>,
    pub shoulder: Option<f32>,
    pub height: Option<f32>,
    pub pitch_limits: Option<(f32, f32)>,
    pub fov_factor: Option<f32>,
    /// The half-life and the delay with which the heading turns to the volume's.
    pub drift: Option<(f32, f32)>,
}

impl ActiveVolume {
    pub fn new(tuning: &VolumeTuning, pose: Pose, scale: Vec3) -> Self {
        let VolumeTuning { area, change } = tuning;
        Self {
            id: Default::default(),
            rig: NodeHandle::NONE,
            priority: 0,
            pose,
            shape: *area.shape,
            half_size: area.size().component_mul(&scale.abs()) / 2.0,
            weight: area.weight(),
            fade_time: area.fade_time(),
            fade_depth: area.fade_depth(),
            by_pitch: area.by_pitch.then(|| (area.none_at_pitch(), area.full_at_pitch())),
            distance: change.set_distance.then(|| change.distance()),
            shoulder: change.set_shoulder.then(|| change.shoulder()),
            height: change.set_height.then(|| change.height()),
            pitch_limits: change.set_pitch.then(|| ordered(change.min_pitch(), change.max_pitch())),
            fov_factor: change.set_fov.then(|| change.fov_factor()),
            drift: change.set_heading.then(|| (change.heading_half_life(), change.heading_delay())),
        }
    }

    /// How deep a point is, from 0 at the sides to 1 at the fade depth. None if it is outside.
    pub fn depth(&self, point: Vec3) -> Option<f32> {
        let local = self.pose.inverse().apply(point);
        let metres = match self.shape {
            VolumeShape::Everywhere => return Some(1.0),
            VolumeShape::Ball => self.half_size.x - local.norm(),
            // A player is always near the floor, so only the sides count for depth.
            VolumeShape::Box => {
                Some(self.half_size - local.abs()).filter(|it| it.y >= 0.0)?.xz().min()
            }
        };
        (metres >= 0.0)
            .then(|| if metres >= self.fade_depth { 1.0 } else { metres / self.fade_depth })
    }

    pub fn fraction_at(&self, pitch: f32) -> f32 {
        self.by_pitch.map_or(1.0, |(none, full)| {
            let sign = if full < none { -1.0 } else { 1.0 };
            inverse_lerp(none * sign, full * sign, pitch * sign)
        })
    }
}
