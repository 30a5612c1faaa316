//! Queries of a level's colliders, for placing things in it and for walking it in the preview.

use crate::physics::{collide_and_slide, ground, physics_2d, region::LocalBox};
use crate::prelude::*;

/// Metres.
const REACH: f32 = 200.0;

/// The solid colliders of a scene, as a character meets them.
pub struct Level<'a> {
    graph: &'a Graph,
    ignore_set: IgnoreSet,
    is_2d: bool,
}

impl<'a> Level<'a> {
    /// It is without the colliders of some characters, and is in 2D if the first of those is.
    pub fn without(graph: &'a Graph, characters: &[NodeHandle]) -> Self {
        let first = characters.first().and_then(|it| hierarchy::node(graph, *it));
        let mut ignore_set = IgnoreSet::default();
        for character in characters {
            ignore_set.add(*character);
            if let Some(cameras) = crate::SceneCameras::find(graph) {
                ignore_set.add_character(graph, &cameras.shared().registry, *character);
            }
        }
        Self { graph, ignore_set, is_2d: first.is_some_and(physics_2d::is_body) }
    }

    fn probe(&self) -> Probe<'_> {
        Probe { groups: u32::MAX, ..self.ignore_set.probe(self.graph).with_passers_by() }
    }

    /// The metres that a sphere goes along a unit direction, if it meets something within `length`. In 2D,
    /// rays from its middle and its sides stand in for it.
    pub fn sweep(&self, from: Vec3, direction: Vec3, length: f32, radius: f32) -> Option<f32> {
        let probe = self.probe();
        if !self.is_2d {
            return Some(probe.sweep(from, direction, length, radius)?.distance);
        }
        let side = direction.cross(&Vec3::z()) * radius / 2.0;
        let starts = [from, from + side, from - side].into_iter();
        let hits = starts.filter_map(|start| probe.ray_2d(start, direction.xy(), length + radius));
        hits.map(|(distance, _)| (distance - radius).max(0.0)).reduce(f32::min)
    }

    /// How much of a move a sphere makes, as it slides along what it meets.
    pub fn slide(&self, from: Vec3, step: Vec3, radius: f32) -> Vec3 {
        if !self.is_2d {
            let end = collide_and_slide::slide(&self.probe(), from, from + step, radius);
            return end.map_or(step, |end| end - from);
        }
        let along = |axis: Vec3| {
            let length = step.dot(&axis);
            let direction = axis * length.signum();
            direction * self.sweep(from, direction, length.abs(), radius).unwrap_or(length.abs())
        };
        along(Vec3::x()) + along(Vec3::y())
    }

    /// The floor at or below the first collider along a ray, or with none, a little way along it.
    pub fn floor_along(&self, from: Vec3, direction: Vec3, off_the_wall: f32) -> Option<Vec3> {
        /// Metres.
        const AHEAD: f32 = 5.0;
        let probe = self.probe();
        let above = match probe.ray(from, direction, REACH) {
            Some(hit) => hit.point + hit.normal * off_the_wall,
            None => from + direction * AHEAD,
        };
        Some(above - Vec3::y() * ground::below(&probe, above, Vec3::y(), REACH)?.distance)
    }
}

/// The middle of a character's collider, and its height.
pub fn body_extent(graph: &Graph, body: NodeHandle) -> Option<(Vec3, f32)> {
    let extent = extent::of(graph, body, pose::drawn(graph, body)?, Vec3::y())?;
    Some((extent.centre, extent.half_height * 2.0))
}

/// The middle and the size of the box round the meshes, terrains and static colliders below a node.
pub fn level_box(graph: &Graph, root: NodeHandle) -> Option<(Vec3, Vec3)> {
    let region = LocalBox::of(graph, root)?.region(graph)?;
    Some((region.pose.position, region.half * 2.0))
}
