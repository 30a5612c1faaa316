//! Physics queries against what may block a view.
//!
//! The engine's filter flags are one bit off and its `exclude_rigid_body` does nothing, while its
//! rays hit sensors. So everything is filtered here.

use super::sweep::{cast_sphere, ColliderFilter, SHORTEST};
use super::{movers::Movers, passers_by, physics_2d, physics_lag, physics_lag::QueryWorld};
use crate::engine::hierarchy::{is_static_body, node, upward};
use crate::engine::prelude::*;
use fyrox::scene::collider::{Collider, InteractionGroups};
use fyrox::scene::graph::physics::RayCastOptions;
use fyrox::scene::graph::{physics::Intersection, physics::QueryResultsStorage};
use std::cmp::Ordering;

pub(crate) use super::sweep::Contact;

#[derive(Clone, Copy)]
pub(crate) struct Probe<'a> {
    pub graph: &'a Graph,
    /// Subtrees that never block.
    pub ignored: &'a [NodeHandle],
    /// If set, nothing but this body's own colliders blocks.
    pub only_body: Option<NodeHandle>,
    /// Whether only the colliders of static bodies block.
    pub only_static: bool,
    pub groups: u32,
    /// The player's height, by which passers-by are known. With `None` they block too.
    pub player_height: Option<f32>,
    pub movers: &'a Movers,
    /// Replaces each sphere sweep by a ray that keeps the radius as a margin.
    pub rays_only: bool,
}

impl Probe<'_> {
    /// For bullets and feet, which meet passers-by too.
    pub fn with_passers_by(self) -> Self {
        Self { player_height: None, ..self }
    }

    /// The engine's rays pass a collider that collides with nothing, so sweeps do too.
    fn blocks(&self, handle: NodeHandle, collider: &Collider) -> bool {
        !collider.is_sensor()
            && self.only_body.is_none_or(|body| body == collider.parent())
            && (!self.only_static
                || node(self.graph, collider.parent()).is_some_and(is_static_body))
            && self.accepts(handle, collider.collision_groups())
            && self.player_height.is_none_or(|it| !passers_by::includes(self.graph, collider, it))
    }

    fn accepts(&self, collider: NodeHandle, groups: InteractionGroups) -> bool {
        groups.memberships.0 & self.groups != 0
            && groups.filter.0 != 0
            && !upward(self.graph, collider).any(|(above, _)| self.ignored.contains(&above))
    }

    /// Sweeps a sphere along a unit direction. One that starts in an obstacle stops at once.
    pub fn sweep(&self, from: Vec3, direction: Vec3, length: f32, radius: f32) -> Option<Contact> {
        if self.rays_only {
            let contact = self.ray(from, direction, length + radius)?;
            return Some(Contact { distance: (contact.distance - radius).max(0.0), ..contact });
        }
        self.nearest(from, direction, |from, direction, blocks| {
            cast_sphere(self.graph, from, direction, length, radius, blocks)
        })
    }

    /// Runs a query against all that holds still, and against each mover.
    fn nearest(
        &self,
        from: Vec3,
        direction: Vec3,
        query: impl Fn(Vec3, Vec3, ColliderFilter) -> Option<Contact>,
    ) -> Option<Contact> {
        let still = query(from, direction, &|handle, collider| {
            self.movers.iter().all(|it| it.body != collider.parent())
                && self.blocks(handle, collider)
        });
        let solid =
            self.movers.iter().filter(|it| !it.is_passer_by || self.player_height.is_none());
        let moving = solid.filter_map(|mover| {
            let blocks: ColliderFilter =
                &|handle, it| it.parent() == mover.body && self.blocks(handle, it);
            mover.query_moved(from, direction, |from, direction| query(from, direction, blocks))
        });
        still.into_iter().chain(moving).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    pub fn sweep_to(&self, from: Vec3, to: Vec3, radius: f32) -> Option<Contact> {
        let (direction, length) = heading(from, to);
        self.sweep(from, direction, length, radius)
    }

    /// The fraction of the distance that a sphere travels before it hits something.
    pub fn clear_fraction(&self, from: Vec3, to: Vec3, radius: f32) -> f32 {
        let (direction, length) = heading(from, to);
        self.sweep(from, direction, length, radius)
            .map_or(1.0, |contact| (contact.distance / length).min(1.0))
    }

    pub fn ray(&self, from: Vec3, direction: Vec3, length: f32) -> Option<Contact> {
        if !is_usable(from + direction * length) {
            return None;
        }
        self.nearest(from, direction, |from, direction, blocks| {
            let mut contact = None;
            for world in physics_lag::worlds(self.graph) {
                let options = RayCastOptions {
                    ray_origin: (from - world.offset).into(),
                    ray_direction: direction,
                    max_len: length,
                    groups: InteractionGroups::default(),
                    sort_results: false,
                };
                world.graph.physics.cast_ray(
                    options,
                    &mut NearestHit { graph: self.graph, world, blocks, contact: &mut contact },
                );
            }
            contact
        })
    }

    /// A ray in the 2D physics world. Returns the distance and the collider.
    pub fn ray_2d(&self, from: Vec3, direction: Vec2, length: f32) -> Option<(f32, NodeHandle)> {
        physics_2d::ray(self.graph, from, direction, length, &|handle, it| {
            !it.is_sensor()
                && self.only_body.is_none()
                && self.accepts(handle, it.collision_groups())
        })
    }

    pub fn ray_to(&self, from: Vec3, to: Vec3) -> Option<Contact> {
        let (direction, length) = heading(from, to);
        self.ray(from, direction, length)
    }
}

fn heading(from: Vec3, to: Vec3) -> (Vec3, f32) {
    let length = (to - from).norm();
    if length > SHORTEST {
        ((to - from) / length, length)
    } else {
        (Vec3::x(), SHORTEST)
    }
}

/// Keeps only the nearest hit that blocks, so a ray needs no buffer.
struct NearestHit<'a> {
    graph: &'a Graph,
    world: QueryWorld<'a>,
    blocks: ColliderFilter<'a>,
    contact: &'a mut Option<Contact>,
}

impl QueryResultsStorage for NearestHit<'_> {
    fn push(&mut self, hit: Intersection) -> bool {
        let collider = self.world.original(hit.collider.transmute());
        let blocks = || {
            let found = node(self.graph, collider).and_then(|node| node.cast());
            found.is_some_and(|found| (self.blocks)(collider, found))
        };
        if self.contact.is_none_or(|nearest| hit.toi < nearest.distance) && blocks() {
            *self.contact = Some(Contact {
                distance: hit.toi,
                point: hit.position.coords + self.world.offset,
                normal: hit.normal,
                collider,
            });
        }
        true
    }

    /// Each cast starts with this, but the hit from an earlier world must stay.
    fn clear(&mut self) {}

    fn sort_intersections_by<C: FnMut(&Intersection, &Intersection) -> Ordering>(&mut self, _: C) {}
}
