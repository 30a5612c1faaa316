//! The properties of a node that can be overridden, each read and written as up to four numbers.

use super::prelude::*;
use fyrox::core::{algebra::Quaternion, math::Rect};
use fyrox::scene::camera::{Camera, Exposure, Projection};

/// A property's numbers, padded with zeros. A flag is 0 or 1.
pub(crate) type PropertyFloats = [f32; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum NodeProperty {
    Position,
    Rotation,
    Visibility,
    Fov,
    /// Half the height of an orthographic view.
    Size,
    CameraOn,
    Viewport,
    /// Whether there is one. The caller sets the texture itself.
    RenderTarget,
    /// Near and far.
    Planes,
    /// A flag for an automatic one, and then its two luminances, or its one level.
    Exposure,
}

pub(crate) fn flag(is_set: bool) -> PropertyFloats {
    [f32::from(is_set), 0.0, 0.0, 0.0]
}

impl NodeProperty {
    pub(super) const ALL: [Self; 10] = [
        Self::Position,
        Self::Rotation,
        Self::Visibility,
        Self::Fov,
        Self::Size,
        Self::CameraOn,
        Self::Viewport,
        Self::RenderTarget,
        Self::Planes,
        Self::Exposure,
    ];

    pub(super) fn read(self, node: &Node) -> Option<PropertyFloats> {
        let camera = || node.cast::<Camera>();
        Some(match self {
            Self::Position => node.local_transform().position().push(0.0).into(),
            Self::Rotation => node.local_transform().rotation().coords.into(),
            Self::Visibility => flag(node.visibility()),
            Self::Fov => match camera()?.projection() {
                Projection::Perspective(lens) => [lens.fov, 0.0, 0.0, 0.0],
                Projection::Orthographic(_) => return None,
            },
            Self::Size => match camera()?.projection() {
                Projection::Orthographic(lens) => [lens.vertical_size, 0.0, 0.0, 0.0],
                Projection::Perspective(_) => return None,
            },
            Self::CameraOn => flag(camera()?.is_enabled()),
            Self::Viewport => {
                let Rect { position, size } = camera()?.viewport();
                [position.x, position.y, size.x, size.y]
            }
            Self::RenderTarget => flag(camera()?.render_target().is_some()),
            Self::Planes => {
                [camera()?.projection().z_near(), camera()?.projection().z_far(), 0.0, 0.0]
            }
            Self::Exposure => of_exposure(camera()?.exposure()),
        })
    }

    pub(super) fn write(self, node: &mut Node, value: PropertyFloats) {
        let [x, y, z, w] = value;
        match (self, node.cast_mut::<Camera>()) {
            (Self::Position, _) => _ = node.local_transform_mut().set_position(Vec3::new(x, y, z)),
            (Self::Rotation, _) => _ = node.local_transform_mut().set_rotation(rotation(value)),
            (Self::Visibility, _) => _ = node.set_visibility(x != 0.0),
            (Self::Fov, Some(camera)) => {
                if let Projection::Perspective(lens) = camera.projection_mut() {
                    lens.fov = x;
                }
            }
            (Self::Size, Some(camera)) => {
                if let Projection::Orthographic(lens) = camera.projection_mut() {
                    lens.vertical_size = x;
                }
            }
            (Self::CameraOn, Some(camera)) => _ = camera.set_enabled(x != 0.0),
            (Self::Viewport, Some(camera)) => _ = camera.set_viewport(Rect::new(x, y, z, w)),
            (Self::RenderTarget, Some(camera)) if x == 0.0 => _ = camera.set_render_target(None),
            (Self::Planes, Some(camera)) => {
                camera.projection_mut().set_z_near(x);
                camera.projection_mut().set_z_far(y);
            }
            (Self::Exposure, Some(camera)) => _ = camera.set_exposure(exposure(value)),
            _ => {}
        }
    }
}

pub(super) fn of_exposure(exposure: Exposure) -> PropertyFloats {
    match exposure {
        Exposure::Auto { min_luminance, max_luminance } => [1.0, min_luminance, max_luminance, 0.0],
        Exposure::Manual(level) => [0.0, level, 0.0, 0.0],
    }
}

pub(super) fn exposure([is_automatic, first, second, _]: PropertyFloats) -> Exposure {
    if is_automatic == 0.0 {
        Exposure::Manual(first)
    } else {
        Exposure::Auto { min_luminance: first, max_luminance: second }
    }
}

pub(super) fn rotation(value: PropertyFloats) -> Quat {
    Quat::new_unchecked(Quaternion::from(value))
}
