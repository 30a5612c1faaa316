//! A camera's state: what a rig computes, and a director or a camera shows.

use super::writer::ShownLens;
use crate::math::{confiner::Confiner, frustum::Frustum, pixel_snap::PixelSnapper};
use crate::{engine::lens::LensOverride, prelude::*};

#[derive(Clone, Copy, Debug)]
pub(crate) struct CameraState {
    pub pose: Pose,
    /// A rig leaves this empty to get its tuned lens, or else its camera's.
    pub lens: LensOverride,
    /// Multiplies the field of view, or the orthographic size.
    pub fov_factor: f32,
    /// A rig leaves this empty to get its tuned exposure and planes.
    pub render: RenderValues,
    /// A point in open space that the camera can see, such as an orbit's pivot. Blends try it as a
    /// detour.
    pub anchor: Vec3,
    /// The point on its subject that it keeps on the screen, if it watches one.
    pub watched: Option<Vec3>,
    /// Whether the camera jumped here, so that nothing may interpolate from the last tick.
    pub is_cut: bool,
    /// Whether it keeps out of obstacles at all, and whether its whole near plane does.
    pub collides: bool,
    pub is_kept_clear: bool,
    /// Only for a dialogue's shot: the one whom it looks at, and the other.
    pub speakers: Option<[NodeHandle; 2]>,
    /// Only for a framing camera, which looks from a fixed direction.
    pub framing: Option<FramedView>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct FramedView {
    /// The centre of what it frames.
    pub subject: Vec3,
    pub frustum: Frustum,
    pub confiner: Option<Confiner>,
    pub grid: Option<PixelGrid>,
}

/// The pixel grid that a view snaps to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PixelGrid {
    /// The size of a pixel, in metres.
    pub pixel: f32,
    /// A screen of an odd size has its middle half way through a pixel.
    pub phase: Vec2,
    /// The camera's position before snapping, and the target that must not shimmer against it.
    pub eye: Vec3,
    pub steady: Vec3,
}

impl PixelGrid {
    /// The move that puts a camera on the grid.
    pub fn to_nearest_pixel(self, camera: Pose) -> Vec3 {
        let pixels = (camera.rotation.inverse() * camera.position).xy() / self.pixel - self.phase;
        camera.rotation * ((pixels.map(f32::round) - pixels) * self.pixel).push(0.0)
    }
}

impl FramedView {
    /// The camera's position on the grid. Snapping never takes it further outside the confiner.
    pub fn snapped(&self, grid: PixelGrid, view: Pose, snapper: &mut PixelSnapper) -> Vec3 {
        /// Pixels.
        const ROUNDING: f32 = 0.01;
        let pixels = |point: Vec3| (view.rotation.inverse() * point).xy() / grid.pixel;
        let metres = |pixels: Vec2| view.rotation * (pixels * grid.pixel).push(0.0);
        let wanted = pixels(grid.eye) - grid.phase;
        let position = grid.eye + metres(snapper.advance(wanted, pixels(grid.steady)) - wanted);
        let confiner = self
            .confiner
            .map(|it| it.grown_around(Pose { position: grid.eye, ..view }, self.frustum));
        let back = confiner.map(|it| it.correction(Pose { position, ..view }, self.frustum));
        let whole = |part: f32| (part.abs() - ROUNDING).ceil().copysign(part);
        position + metres(pixels(back.unwrap_or_default()).map(whole))
    }
}

impl CameraState {
    /// A camera at a pose, with its usual lens.
    pub fn at(pose: Pose) -> Self {
        Self {
            pose,
            lens: LensOverride::default(),
            fov_factor: 1.0,
            render: RenderValues::default(),
            anchor: pose.position,
            watched: None,
            is_cut: false,
            collides: false,
            is_kept_clear: false,
            speakers: None,
            framing: None,
        }
    }

    pub fn shift_origin(&mut self, by: Vec3) {
        self.pose.position += by;
        self.anchor += by;
        if let Some(point) = &mut self.watched {
            *point += by;
        }
        if let Some(framing) = &mut self.framing {
            framing.subject += by;
            if let Some(it) = &mut framing.confiner {
                it.plane.position += by;
            }
            if let Some(it) = &mut framing.grid {
                (it.eye, it.steady) = (it.eye + by, it.steady + by);
            }
        }
    }

    /// Its lens, as a camera whose own lens is `camera` would show it.
    pub fn shown_through(&self, camera: Lens) -> ShownLens {
        let fov_or_size = camera.with(self.lens).fov_or_size() * self.fov_factor;
        ShownLens { fov_or_size, render: self.render }
    }

    /// The point on the view's centre line that is level with the anchor.
    pub fn line_start(&self) -> Vec3 {
        let forward = self.pose.forward();
        self.pose.position + forward * (self.anchor - self.pose.position).dot(&forward).max(0.0)
    }
}
