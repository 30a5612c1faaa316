//! Physics queries against what may block a view.
//!
//! The engine's filter flags are one bit off and its `exclude_rigid_body` does nothing, while its
//! rays hit sensors. So everything is filtered here.

use super::hierarchy::{is_within, node, upward};
use super::movers::Movers;
use super::sweep::{cast_sphere, Filter, SHORTEST};
use super::{flat, NodeHandle};
use crate::motion::{is_usable, Vec2, Vec3};
use fyrox::scene::collider::{Collider, InteractionGroups};
use fyrox::scene::graph::physics::{Intersection, QueryResultsStorage, RayCastOptions};
use fyrox::scene::graph::{Graph, GraphUpdateSwitches};
use std::cmp::Ordering;

pub(crate) use super::sweep::Contact;

/// Queries see no colliders for a scene's first ticks. Two updates that pass no time make the
/// bodies, then their colliders.
pub(crate) fn reveal_colliders(graph: &mut Graph) {
    for _ in 0..2 {
        let switches = GraphUpdateSwitches {
            physics_dt: false,
            delete_dead_nodes: false,
            node_overrides: Some(Default::default()),
            ..Default::default()
        };
        graph.update(Vec2::new(1.0, 1.0), 0.0, switches);
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Probe<'a> {
    pub graph: &'a Graph,
    /// Subtrees that never block.
    pub ignored: &'a [NodeHandle],
    pub groups: u32,
    pub movers: &'a Movers,
    /// Stand in for each sphere with a ray that keeps the radius as a margin.
    pub rays_only: bool,
}

impl Probe<'_> {
    /// The engine's rays pass a collider that collides with nothing, so sweeps do too.
    fn blocks(&self, handle: NodeHandle, collider: &Collider) -> bool {
        let groups = collider.collision_groups();
        !collider.is_sensor()
            && groups.memberships.0 & self.groups != 0
            && groups.filter.0 != 0
            && !self.ignores(handle)
    }

    fn ignores(&self, handle: NodeHandle) -> bool {
        upward(self.graph, handle).any(|(above, _)| self.ignored.contains(&above))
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
        query: impl Fn(Vec3, Vec3, Filter) -> Option<Contact>,
    ) -> Option<Contact> {
        let still = query(from, direction, &|handle, collider| {
            self.movers.iter().all(|it| it.body != collider.parent())
                && self.blocks(handle, collider)
        });
        let moving = self.movers.iter().filter_map(|mover| {
            let blocks: Filter = &|handle, it| it.parent() == mover.body && self.blocks(handle, it);
            mover.ask(from, direction, |from, direction| query(from, direction, blocks))
        });
        still.into_iter().chain(moving).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    pub fn sweep_to(&self, from: Vec3, to: Vec3, radius: f32) -> Option<Contact> {
        let (direction, length) = heading(from, to);
        self.sweep(from, direction, length, radius)
    }

    /// The share of the way that a sphere gets.
    pub fn clear_share(&self, from: Vec3, to: Vec3, radius: f32) -> f32 {
        let (direction, length) = heading(from, to);
        self.sweep(from, direction, length, radius)
            .map_or(1.0, |contact| (contact.distance / length).min(1.0))
    }

    pub fn ray(&self, from: Vec3, direction: Vec3, length: f32) -> Option<Contact> {
        if !is_usable(from + direction * length) {
            return None;
        }
        self.nearest(from, direction, |from, direction, blocks| {
            let options = RayCastOptions {
                ray_origin: from.into(),
                ray_direction: direction,
                max_len: length,
                groups: InteractionGroups::default(),
                sort_results: false,
            };
            let mut nearest = Nearest { graph: self.graph, blocks, contact: None };
            self.graph.physics.cast_ray(options, &mut nearest);
            nearest.contact
        })
    }

    /// Metres down to a solid, in 3D or in 2D.
    pub fn floor(&self, from: Vec3, depth: f32) -> Option<f32> {
        let in_2d = || {
            flat::ray(self.graph, from, -Vec2::y(), depth, &|handle, collider| {
                !collider.is_sensor() && !self.ignores(handle)
            })
        };
        self.ray(from, -Vec3::y(), depth).map(|floor| floor.distance).or_else(in_2d)
    }

    pub fn ray_to(&self, from: Vec3, to: Vec3) -> Option<Contact> {
        let (direction, length) = heading(from, to);
        self.ray(from, direction, length)
    }
}

/// Whether a sphere overlaps a collider at or below `volume`. The engine's own sensor pairs leave
/// out kinematic bodies.
pub(crate) fn touches(graph: &Graph, volume: NodeHandle, centre: Vec3, radius: f32) -> bool {
    cast_sphere(graph, centre, Vec3::y(), SHORTEST, radius, &|handle, _| {
        is_within(graph, handle, volume)
    })
    .is_some()
        || flat::touches(graph, volume, centre, radius)
}

/// How far it is along a unit direction to a collider of `body` itself.
pub(crate) fn distance_to(
    graph: &Graph,
    body: NodeHandle,
    from: Vec3,
    direction: Vec3,
    length: f32,
) -> Option<f32> {
    const THIN: f32 = 0.01;
    let is_its = |_, collider: &Collider| collider.parent() == body && !collider.is_sensor();
    Some(cast_sphere(graph, from, direction, length, THIN, &is_its)?.distance)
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
struct Nearest<'a> {
    graph: &'a Graph,
    blocks: Filter<'a>,
    contact: Option<Contact>,
}

impl QueryResultsStorage for Nearest<'_> {
    fn push(&mut self, hit: Intersection) -> bool {
        let collider: NodeHandle = hit.collider.transmute();
        let blocks = || {
            let found = node(self.graph, collider).and_then(|node| node.cast());
            found.is_some_and(|found| (self.blocks)(collider, found))
        };
        if self.contact.is_none_or(|nearest| hit.toi < nearest.distance) && blocks() {
            self.contact = Some(Contact {
                distance: hit.toi,
                point: hit.position.coords,
                normal: hit.normal,
                collider,
            });
        }
        true
    }

    fn clear(&mut self) {
        self.contact = None;
    }

    fn sort_intersections_by<C: FnMut(&Intersection, &Intersection) -> Ordering>(&mut self, _: C) {}
}
