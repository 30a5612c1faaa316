//! A camera's field of view or orthographic size, and the sphere that holds its near plane.

use super::hierarchy::{below, link_or, node};
use super::{node_property::NodeProperty, overrides, prelude::*};
use crate::math::frustum::Frustum;
use fyrox::resource::texture::{TextureKind, TextureResource};
use fyrox::scene::camera::{Camera, Projection};

/// With no window to measure, assume a wide one.
pub(crate) const WIDE_ASPECT: f32 = 21.0 / 9.0;
const MIN_FOV: f32 = 0.5f32.to_radians();
const MAX_FOV: f32 = 170.0f32.to_radians();
const MIN_SIZE: f32 = 1e-3;
const MAX_SIZE: f32 = 1e6;

pub(crate) fn camera(graph: &Graph, handle: NodeHandle) -> Option<&Camera> {
    node(graph, handle)?.cast()
}

/// Whether it is a camera that the game has not given a render target, as for a scope or a mirror.
pub(crate) fn draws_to_screen(node: &Node) -> bool {
    overrides::original_flag(node, NodeProperty::RenderTarget) == Some(false)
}

/// Whether it is a camera that the game has switched off.
pub(crate) fn is_switched_off(node: &Node) -> bool {
    overrides::original_flag(node, NodeProperty::CameraOn) == Some(false)
}

/// Whether it is a camera that draws to the screen in this tick, unless a later stage switches it off.
pub(crate) fn is_shown(graph: &Graph, handle: NodeHandle) -> bool {
    camera(graph, handle).is_some_and(Camera::is_enabled) && draws_to_screen(&graph[handle])
}

/// Whether it is a camera that would draw to the screen, if we left it alone.
pub(crate) fn is_on_screen(graph: &Graph, handle: NodeHandle) -> bool {
    node(graph, handle).is_some_and(|node| draws_to_screen(node) && !is_switched_off(node))
        && super::hierarchy::is_enabled(graph, handle)
}

/// Whether we write a camera's lens.
pub(crate) fn is_driven(node: &Node) -> bool {
    overrides::is_overridden(node, NodeProperty::Fov)
        || overrides::is_overridden(node, NodeProperty::Size)
}

/// Whether it is a camera that the game has given the whole window.
pub(crate) fn fills_window(node: &Node) -> bool {
    let viewport = overrides::original(node, NodeProperty::Viewport);
    draws_to_screen(node) && viewport.is_some_and(|[.., width, height]| width.min(height) >= 1.0)
}

/// The nearest camera at or below `from` that draws to the screen.
pub(crate) fn screen_camera_below(graph: &Graph, from: NodeHandle) -> NodeHandle {
    below(graph, from, draws_to_screen)
}

/// The nearest camera that draws to the screen, or else the nearest of any kind.
pub(crate) fn camera_below(graph: &Graph, from: NodeHandle) -> NodeHandle {
    link_or(screen_camera_below(graph, from), || below(graph, from, Node::is_camera))
}

pub(crate) fn texture_size(texture: &TextureResource) -> Option<Vec2> {
    match texture.state().data_ref()?.kind() {
        TextureKind::Rectangle { width, height } => Some(Vec2::new(width as f32, height as f32)),
        _ => None,
    }
}

/// A rig's own field of view and orthographic size. Where one is `None`, the camera's is used.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct LensOverride {
    /// Vertical, in radians.
    pub fov: Option<f32>,
    /// Half the height, in metres.
    pub size: Option<f32>,
    /// The widest horizontal field of view, in radians.
    pub max_horizontal_fov: Option<f32>,
}

impl LensOverride {
    pub fn or(self, other: Self) -> Self {
        Self {
            fov: self.fov.or(other.fov),
            size: self.size.or(other.size),
            max_horizontal_fov: self.max_horizontal_fov.or(other.max_horizontal_fov),
        }
    }
}

/// A camera's projection. The field of view is vertical, in radians.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lens {
    /// From `Lens::of`, it is the camera's own, before any change of ours.
    pub fov: f32,
    /// That, without the game's own passing changes. A limit goes by it.
    pub resting_fov: f32,
    /// Half the height, if it is orthographic. Factors then apply to this.
    pub size: Option<f32>,
    /// The most that shake can multiply the field of view or size by.
    pub widening: f32,
    pub near: f32,
    pub far: f32,
    pub aspect: f32,
    /// The size of its viewport in pixels, if that is known.
    pub pixels: Option<Vec2>,
}

impl Lens {
    /// The engine's default camera, for a rig that has none.
    pub const USUAL: Self = Self {
        fov: 75f32.to_radians(),
        resting_fov: 75f32.to_radians(),
        size: None,
        widening: 1.0,
        near: 0.0,
        far: 2048.0,
        aspect: 16.0 / 9.0,
        pixels: None,
    };

    pub fn of(graph: &Graph, handle: NodeHandle, screen: Option<Vec2>) -> Option<Self> {
        let node = node(graph, handle)?;
        let camera = camera(graph, handle)?;
        let screen = camera.render_target().and_then(texture_size).or(screen);
        let shape = screen.map_or(WIDE_ASPECT, |size| size.x / size.y);
        // A pane's camera fills its texture, whatever viewport the game gave it.
        let is_in_pane = overrides::is_overridden(node, NodeProperty::RenderTarget);
        let viewport = if is_in_pane { Vec2::repeat(1.0) } else { camera.viewport().size };
        let original = |property| overrides::original(node, property).map(|value| value[0]);
        let fov = original(NodeProperty::Fov).unwrap_or(Self::USUAL.fov);
        Some(Self {
            fov,
            resting_fov: overrides::resting_fov(node).unwrap_or(fov),
            size: original(NodeProperty::Size).map(usable_size),
            widening: 1.0,
            near: bounded(camera.projection().z_near(), 0.0, 100.0),
            far: camera.projection().z_far(),
            aspect: bounded(shape * viewport.x / viewport.y, 0.0, 16.0),
            pixels: screen.map(|size| size.component_mul(&viewport)),
        })
    }

    pub fn is_perspective(&self) -> bool {
        self.size.is_none()
    }

    /// With a rig's own field of view and size, where it has them. Its limit needs a screen to measure.
    pub fn with(self, LensOverride { fov, size, max_horizontal_fov }: LensOverride) -> Self {
        let resting_fov = fov.unwrap_or(self.resting_fov);
        let mut narrowing = 1.0;
        if let (Some(across), Some(_)) = (max_horizontal_fov, self.pixels) {
            let widest = 2.0 * (across / 2.0).tan().atan2(self.aspect);
            narrowing = bounded(widest / resting_fov.abs(), 0.0, 1.0);
        }
        Self {
            fov: fov.unwrap_or(self.fov) * narrowing,
            resting_fov: resting_fov * narrowing,
            size: self.size.and(size.or(self.size)),
            ..self
        }
    }

    /// The override that gives another camera this lens.
    pub fn as_override(self) -> LensOverride {
        LensOverride {
            fov: self.is_perspective().then_some(self.fov),
            size: self.size,
            max_horizontal_fov: None,
        }
    }

    /// The field of view, or the size if it is orthographic.
    pub fn fov_or_size(self) -> f32 {
        self.size.unwrap_or(self.fov)
    }

    pub fn with_fov_or_size(self, value: f32) -> Self {
        match self.size {
            Some(_) => Self { size: Some(value), ..self },
            None => Self { fov: value, ..self },
        }
    }

    pub fn frustum(self, factor: f32) -> Frustum {
        let (size, slope) = match self.size {
            Some(size) => (usable_size(size * factor), 0.0),
            None => (0.0, (usable_fov(self.fov * factor) / 2.0).tan()),
        };
        Frustum { size, slope, aspect: self.aspect }
    }

    /// The distance from the eye to a corner of the near plane, at a field of view. An orthographic
    /// one is as large as its view, and is not kept out of walls.
    pub fn near_radius(self, fov: f32) -> f32 {
        let slope = (usable_fov(fov) / 2.0).tan();
        let radius = self.near * (1.0 + slope * slope * (1.0 + self.aspect * self.aspect)).sqrt();
        if self.is_perspective() {
            radius
        } else {
            0.0
        }
    }
}

fn usable_fov(fov: f32) -> f32 {
    bounded(fov, MIN_FOV, MAX_FOV)
}

/// A negative size flips the view upside down.
fn usable_size(size: f32) -> f32 {
    bounded(size.abs(), MIN_SIZE, MAX_SIZE)
}

/// Shows a field of view through a camera for this tick, or a size if it is orthographic.
pub(crate) fn set_fov_or_size(
    graph: &mut Graph,
    overrides: &mut Overrides,
    camera: NodeHandle,
    value: f32,
) {
    overrides.set_number(graph, camera, NodeProperty::Fov, |own| {
        let is_left_alone = value == own || !own.is_finite();
        if is_left_alone {
            own
        } else {
            usable_fov(value)
        }
    });
    overrides.set_number(graph, camera, NodeProperty::Size, |own| {
        let is_left_alone = value == usable_size(own) || !own.is_finite();
        if is_left_alone {
            own
        } else {
            usable_size(value).copysign(own)
        }
    });
}

/// The field of view that a camera shows now, or its size if it is orthographic.
pub(crate) fn fov(node: &Node) -> Option<f32> {
    match node.cast::<Camera>()?.projection() {
        Projection::Perspective(lens) => Some(lens.fov),
        Projection::Orthographic(lens) => Some(lens.vertical_size),
    }
}

/// Computes the matrices that a camera is drawn with, as a tick does. `fov` goes into the matrices,
/// and the camera's own value stays.
pub(crate) fn project(node: &mut Node, fov: Option<f32>, screen: Option<Vec2>) {
    let Some(camera) = node.cast_mut::<Camera>() else { return };
    let size = camera.render_target().and_then(texture_size).or(screen);
    let swap = |camera: &mut Camera, fov: f32| match camera.projection_mut() {
        Projection::Perspective(lens) => std::mem::replace(&mut lens.fov, fov),
        Projection::Orthographic(lens) => std::mem::replace(&mut lens.vertical_size, fov),
    };
    let original = fov.map(|fov| swap(camera, fov));
    camera.calculate_matrices(size.unwrap_or(Vec2::repeat(1.0)));
    if let Some(original) = original {
        swap(camera, original);
    }
}
