//! A rig's own field of view.

use crate::settings::{prelude::*, settings};

settings! {
    /// How much a rig's picture takes in.
    LensSettings {
        /// Uses the field of view below in place of the camera's.
        own_fov: bool = false;
        /// The vertical field of view, in degrees.
        fov: f32 = 60.0, [1.0, 170.0, 1.0];
        /// With an orthographic camera, uses the size below in place of the camera's.
        own_size: bool = false;
        /// Half the height of an orthographic picture, in metres.
        size: f32 = 5.0, [0.01, 100000.0, 0.1];
    }
}

impl LensSettings {
    /// Radians and metres, where the rig has its own.
    pub(crate) fn own(&self) -> (Option<f32>, Option<f32>) {
        (self.own_fov.then(|| self.fov().to_radians()), self.own_size.then(|| self.size()))
    }
}
