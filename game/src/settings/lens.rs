//! A rig's own field of view, exposure and planes.

use super::{prelude::*, settings};
use crate::engine::lens::LensOverride;

settings! {
    /// A rig's own field of view or orthographic size, in place of its camera's.
    LensSettings {
        /// Overrides the camera's field of view with Fov.
        own_fov: bool = false;
        /// The vertical field of view, in degrees, if Own Fov is on.
        fov: f32 = 60.0, [1.0, 170.0, 1.0];
        /// Overrides an orthographic camera's size with Size.
        own_size: bool = false;
        /// Half the height of the orthographic view, in metres, if Own Size is on.
        size: f32 = 5.0, [0.01, 100000.0, 0.1];
        /// Narrows the field of view so that it is at most this many degrees across, on a wide
        /// screen or pane. Aiming and the game's own zooms apply on top. 180 is no limit.
        max_horizontal_fov: f32 = 125.0, [1.0, 180.0, 1.0];
    }

    /// The rig's own exposure, and near and far planes.
    RenderSettings {
        /// Overrides the camera's exposure with Exposure.
        own_exposure: bool = false;
        /// Multiplies the light, if Own Exposure is on. The engine's usual is 1.
        exposure: f32 = 1.0, [0.001, 1000.0, 0.1];
        /// Overrides the camera's near and far clipping planes with Near and Far.
        own_planes: bool = false;
        /// Metres to the near plane, if Own Planes is on.
        near: f32 = 0.025, [0.0001, 100.0, 0.01];
        /// Metres to the far plane, if Own Planes is on.
        far: f32 = 2048.0, [0.01, 1000000.0, 10.0];
    }
}

impl LensSettings {
    pub(crate) fn to_override(&self) -> LensOverride {
        let fov = self.own_fov.then(|| self.fov().to_radians());
        LensOverride {
            fov,
            size: self.own_size.then(|| self.size()),
            max_horizontal_fov: fov_limit(self.max_horizontal_fov()),
        }
    }
}

/// A Max Horizontal Fov setting in radians, unless it is no limit.
pub(crate) fn fov_limit(degrees: f32) -> Option<f32> {
    (degrees < 180.0).then(|| degrees.to_radians())
}
