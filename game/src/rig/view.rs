//! What a rig would show.

use crate::motion::{fence::Fence, picture::Frustum, pixels::Snapper, Pose, Vec2, Vec3};
use crate::seam::lens::Optics;

#[derive(Clone, Copy, Debug)]
pub(crate) struct View {
    pub pose: Pose,
    /// In radians, if the rig has one of its own.
    pub fov: Option<f32>,
    /// The same, in metres, for an orthographic camera.
    pub size: Option<f32>,
    pub fov_factor: f32,
    /// A point that the eye can see and that is likely in the open: a way round for blends.
    pub anchor: Vec3,
    /// Whether it has jumped here, with no way from the last tick's view.
    pub is_cut: bool,
    /// Whether its near plane is kept out of walls.
    pub is_kept_clear: bool,
    /// Only for a view that looks from a fixed direction.
    pub framing: Option<Framing>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Framing {
    /// The middle of what it frames.
    pub subject: Vec3,
    pub frustum: Frustum,
    pub fence: Option<Fence>,
    pub grid: Option<Grid>,
}

/// The pixels that a view is kept on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    /// In metres.
    pub pixel: f32,
    /// A screen of an odd size has its middle half way through a pixel.
    pub phase: Vec2,
    /// Where the eye would be without them, and the point that must not shimmer against it.
    pub eye: Vec3,
    pub steady: Vec3,
}

impl Framing {
    /// Where an eye is on the grid, no further beyond the fence than it would be without.
    pub fn snapped(&self, grid: Grid, view: Pose, snapper: &mut Snapper) -> Vec3 {
        /// Pixels.
        const ROUNDING: f32 = 0.01;
        let pixels = |point: Vec3| (view.rotation.inverse() * point).xy() / grid.pixel;
        let metres = |pixels: Vec2| view.rotation * (pixels * grid.pixel).push(0.0);
        let wanted = pixels(grid.eye) - grid.phase;
        let position = grid.eye + metres(snapper.advance(wanted, pixels(grid.steady)) - wanted);
        let fence =
            self.fence.map(|it| it.around(Pose { position: grid.eye, ..view }, self.frustum));
        let back = fence.map(|it| it.correction(Pose { position, ..view }, self.frustum));
        let whole = |part: f32| (part.abs() - ROUNDING).ceil().copysign(part);
        position + metres(pixels(back.unwrap_or_default()).map(whole))
    }
}

impl View {
    /// A view from a place that is in the open.
    pub fn from(pose: Pose) -> Self {
        let anchor = pose.position;
        Self {
            pose,
            fov: None,
            fov_factor: 1.0,
            anchor,
            is_cut: false,
            is_kept_clear: false,
            size: None,
            framing: None,
        }
    }

    /// What a camera's own field of view or size is multiplied by, to show it.
    pub fn factor(&self, optics: Option<Optics>) -> f32 {
        let own = |optics: Optics| optics.with(self.fov, self.size).opening() / optics.opening();
        optics.map_or(1.0, own) * self.fov_factor
    }

    /// Where the line through the middle of the view passes the anchor.
    pub fn line_start(&self) -> Vec3 {
        let forward = self.pose.forward();
        self.pose.position + forward * (self.anchor - self.pose.position).dot(&forward).max(0.0)
    }
}
