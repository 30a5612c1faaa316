//! A camera's field of view, and the sphere that holds its near plane.

use super::hierarchy::{below, node, node_mut};
use super::NodeHandle;
use crate::motion::{bounded, Vec2};
use fyrox::core::visitor::prelude::*;
use fyrox::resource::texture::{TextureKind, TextureResource};
use fyrox::scene::camera::{Camera, Projection};
use fyrox::scene::graph::Graph;

/// With no window to measure, assume a wide one.
const WIDE_ASPECT: f32 = 21.0 / 9.0;
const MIN_FOV: f32 = 0.5f32.to_radians();
const MAX_FOV: f32 = 170.0f32.to_radians();

pub(crate) fn camera(graph: &Graph, handle: NodeHandle) -> Option<&Camera> {
    node(graph, handle)?.cast()
}

pub(crate) fn camera_mut(graph: &mut Graph, handle: NodeHandle) -> Option<&mut Camera> {
    node_mut(graph, handle)?.cast_mut()
}

pub(crate) fn camera_below(graph: &Graph, from: NodeHandle) -> NodeHandle {
    below(graph, from, |node| node.cast::<Camera>().is_some())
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
    pub fov: f32,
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
            fov: projection.fov,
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

/// The one writer of a camera's field of view. As with a rest pose, a value that it did not
/// write is the new authored one.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct Lens {
    authored: f32,
    written: f32,
}

impl Lens {
    pub fn authored(self, found: f32) -> f32 {
        if found == self.written {
            self.authored
        } else {
            found
        }
    }

    pub fn is_scaled(self) -> bool {
        self.written != self.authored
    }

    pub fn write(&mut self, graph: &mut Graph, handle: NodeHandle, factor: f32) {
        let Some(camera) = camera_mut(graph, handle) else { return };
        let Projection::Perspective(found) = camera.projection() else { return };
        let (found, authored) = (found.fov, self.authored(found.fov));
        if !authored.is_finite() {
            return;
        }
        let written =
            if factor == 1.0 { authored } else { bounded(authored * factor, MIN_FOV, MAX_FOV) };
        *self = Self { authored, written };
        if written != found {
            if let Projection::Perspective(projection) = camera.projection_mut() {
                projection.fov = written;
            }
        }
    }
}
