//! A camera's field of view, and the sphere that holds its near plane.

use super::hierarchy::{below, link_or, node};
use super::loan::{self, Asset, Loans};
use super::NodeHandle;
use crate::motion::{bounded, Vec2};
use fyrox::resource::texture::{TextureKind, TextureResource};
use fyrox::scene::camera::{Camera, Projection};
use fyrox::scene::{graph::Graph, node::Node};

/// With no window to measure, assume a wide one.
pub(crate) const WIDE_ASPECT: f32 = 21.0 / 9.0;
const MIN_FOV: f32 = 0.5f32.to_radians();
const MAX_FOV: f32 = 170.0f32.to_radians();

pub(crate) fn camera(graph: &Graph, handle: NodeHandle) -> Option<&Camera> {
    node(graph, handle)?.cast()
}

/// Whether it is a camera, and not one that the game has draw to a scope or a mirror.
pub(crate) fn draws_to_screen(node: &Node) -> bool {
    loan::own_flag(node, Asset::RenderTarget) == Some(false)
}

/// Whether it is a camera that the game has switched off.
pub(crate) fn is_switched_off(node: &Node) -> bool {
    loan::own_flag(node, Asset::CameraOn) == Some(false)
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

/// The shape of a perspective view. The field of view is vertical, in radians.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Optics {
    /// The camera's own, whatever it shows now.
    pub fov: f32,
    /// The most that shake can multiply that by.
    pub widening: f32,
    pub near: f32,
    pub aspect: f32,
}

impl Optics {
    pub fn of(graph: &Graph, handle: NodeHandle, screen: Option<Vec2>) -> Option<Self> {
        let camera = camera(graph, handle)?;
        let Projection::Perspective(projection) = camera.projection() else { return None };
        let screen = camera.render_target().and_then(texture_size).or(screen);
        let shape = screen.map_or(WIDE_ASPECT, |size| size.x / size.y);
        let viewport = camera.viewport().size;
        Some(Self {
            fov: loan::own(node(graph, handle)?, Asset::Fov)?[0],
            widening: 1.0,
            near: bounded(projection.z_near, 0.0, 100.0),
            aspect: bounded(shape * viewport.x / viewport.y, 0.0, 16.0),
        })
    }

    /// The distance from the eye to a corner of the near plane, at a field of view.
    pub fn near_radius(self, fov: f32) -> f32 {
        let slope = (bounded(fov, MIN_FOV, MAX_FOV) / 2.0).tan();
        self.near * (1.0 + slope * slope * (1.0 + self.aspect * self.aspect)).sqrt()
    }
}

/// Shows a camera's own field of view times a factor, for this tick.
pub(crate) fn scale_fov(graph: &mut Graph, loans: &mut Loans, camera: NodeHandle, factor: f32) {
    loans.borrow(graph, camera, Asset::Fov, |[own, ..]| {
        let keeps = factor == 1.0 || !own.is_finite();
        [if keeps { own } else { bounded(own * factor, MIN_FOV, MAX_FOV) }, 0.0, 0.0, 0.0]
    });
}

/// The field of view that a node shows now, if it is a perspective camera.
pub(crate) fn fov(node: &Node) -> Option<f32> {
    match node.cast::<Camera>()?.projection() {
        Projection::Perspective(lens) => Some(lens.fov),
        Projection::Orthographic(_) => None,
    }
}

/// Computes the matrices that a camera is drawn with, as a tick does. Only they get `fov`.
pub(crate) fn project(node: &mut Node, fov: Option<f32>, screen: Option<Vec2>) {
    let Some(camera) = node.cast_mut::<Camera>() else { return };
    let size = camera.render_target().and_then(texture_size).or(screen);
    let swap = |camera: &mut Camera, fov: f32| match camera.projection_mut() {
        Projection::Perspective(lens) => std::mem::replace(&mut lens.fov, fov),
        Projection::Orthographic(_) => fov,
    };
    let own = fov.map(|fov| swap(camera, fov));
    camera.calculate_matrices(size.unwrap_or(Vec2::repeat(1.0)));
    if let Some(own) = own {
        swap(camera, own);
    }
}
