//! What a rig would show.

use crate::motion::{Pose, Vec3};

#[derive(Clone, Copy, Debug)]
pub(crate) struct View {
    pub pose: Pose,
    /// In radians, if the rig has one of its own.
    pub fov: Option<f32>,
    pub fov_factor: f32,
    /// A point that the eye can see and that is likely in the open: a way round for blends.
    pub anchor: Vec3,
    /// Whether it has jumped here, with no way from the last tick's view.
    pub is_cut: bool,
    /// Whether its near plane is kept out of walls.
    pub is_kept_clear: bool,
}

impl View {
    /// A view from a place that is in the open.
    pub fn from(pose: Pose) -> Self {
        let anchor = pose.position;
        Self { pose, fov: None, fov_factor: 1.0, anchor, is_cut: false, is_kept_clear: false }
    }

    /// Where the line through the middle of the view passes the anchor.
    pub fn line_start(&self) -> Vec3 {
        let forward = self.pose.forward();
        self.pose.position + forward * (self.anchor - self.pose.position).dot(&forward).max(0.0)
    }
}
