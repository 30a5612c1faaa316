//! Makes up for what physics has yet to learn, without running it: an extra step would change the
//! game's simulation.
//!
//! Queries don't see a new collider for up to two ticks, so copies of those go into a scene of our
//! own, which is queried too. And in the tick that the game moves its whole world, they still see
//! it where it was, so they are moved back.

use super::registry::NodeRegistry;
use crate::engine::{pose::Placement, prelude::*, singleton};
use fyrox::core::reflect::{prelude::*, Reflect};
use fyrox::core::{algebra::Isometry3, uuid::Uuid, ComponentProvider, TypeUuidProvider};
use fyrox::fxhash::{FxHashMap, FxHashSet};
use fyrox::scene::graph::{physics::QueryFilter, GraphUpdateSwitches};
use fyrox::scene::{base::BaseBuilder, collider, dim2, transform::Transform};
use fyrox::{graph::SceneGraph, script::ScriptTrait};
use std::cell::RefCell;

/// The ticks that the engine takes to show a new collider to queries.
const UNSEEN_TICKS: u8 = 2;

/// A script on the singleton node, where every query can find it.
#[derive(Debug, Default, Reflect, Visit, ComponentProvider)]
pub(crate) struct PhysicsLag {
    #[reflect(hidden)]
    #[visit(skip)]
    copies: Option<ColliderCopies>,
    #[reflect(hidden)]
    #[visit(skip)]
    origin_shift: Vec3,
}

impl Clone for PhysicsLag {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl TypeUuidProvider for PhysicsLag {
    fn type_uuid() -> Uuid {
        singleton::SCRIPT_ID
    }
}

impl ScriptTrait for PhysicsLag {}

#[derive(Debug)]
struct ColliderCopies {
    graph: Graph,
    /// The scene's node for each copy.
    originals: FxHashMap<NodeHandle, NodeHandle>,
    ticks_left: u8,
}

/// A physics world to query.
#[derive(Clone, Copy)]
pub(super) struct QueryWorld<'a> {
    pub graph: &'a Graph,
    /// From its coordinates to the scene's.
    pub offset: Vec3,
    originals: Option<&'a FxHashMap<NodeHandle, NodeHandle>>,
}

impl QueryWorld<'_> {
    /// The scene's node for a collider of this world.
    pub fn original(&self, collider: NodeHandle) -> NodeHandle {
        self.originals.map_or(collider, |all| all.get(&collider).copied().unwrap_or_default())
    }
}

fn find(graph: &Graph) -> Option<&PhysicsLag> {
    graph[singleton::find(graph)?].try_get_script()
}

fn find_mut(graph: &mut Graph) -> Option<&mut PhysicsLag> {
    let node = singleton::find(graph)?;
    graph[node].try_get_script_mut()
}

/// The scene's own world, and that of the copies if there are any.
pub(super) fn worlds(graph: &Graph) -> impl Iterator<Item = QueryWorld<'_>> {
    let lag = find(graph);
    let offset = lag.map(|lag| lag.origin_shift).unwrap_or_default();
    let copies = lag.and_then(|lag| lag.copies.as_ref()).map(|copies| QueryWorld {
        graph: &copies.graph,
        offset: Vec3::zeros(),
        originals: Some(&copies.originals),
    });
    std::iter::once(QueryWorld { graph, offset, originals: None }).chain(copies)
}

/// Whether queries see a body where it is drawn, though the scene's own physics doesn't.
pub(super) fn covers(graph: &Graph, body: NodeHandle) -> bool {
    find(graph).is_some_and(|lag| {
        let is_new = |it: &ColliderCopies| {
            it.ticks_left == UNSEEN_TICKS && it.originals.values().any(|it| *it == body)
        };
        lag.origin_shift != Vec3::zeros() || lag.copies.as_ref().is_some_and(is_new)
    })
}

/// Tells this tick's queries that the game has moved its whole world.
pub(crate) fn shift_origin(graph: &mut Graph, by: Vec3) {
    if let Some(lag) = find_mut(graph) {
        lag.origin_shift += by;
    }
}

/// Shows new colliders to queries, until the engine does. Their shapes are built a second time, so
/// it is only for a camera that starts, or whose target was relocated.
pub(crate) fn copy_new_colliders(graph: &mut Graph, registry: &NodeRegistry) {
    let is_done =
        |lag: &PhysicsLag| lag.copies.as_ref().is_some_and(|it| it.ticks_left == UNSEEN_TICKS);
    let mut colliders = registry.new_colliders.iter().flatten().copied().peekable();
    if colliders.peek().is_none() || find(graph).is_none_or(is_done) {
        return;
    }
    let mut copies = Graph::new();
    let mut copy_of = FxHashMap::default();
    let mut placed_copy = |graph: &mut Graph, copies: &mut Graph, node: NodeHandle| {
        *copy_of.entry(node).or_insert_with(|| {
            let transform = Placement::of(&pose::drawn_matrix(graph, node)).transform();
            bare_copy(graph, node, transform).map(|copy| copies.add_node(copy)).unwrap_or_default()
        })
    };
    let mut originals = FxHashMap::default();
    for collider in colliders {
        let body = hierarchy::parent(graph, collider);
        if !hierarchy::is_enabled(graph, collider)
            || !hierarchy::node(graph, body).is_some_and(hierarchy::is_body)
        {
            continue;
        }
        let body_copy = placed_copy(graph, &mut copies, body);
        let transform = graph[collider].local_transform().clone();
        let Some(mut copy) = bare_copy(graph, collider, transform) else { continue };
        for source in geometry_sources(&mut copy) {
            *source = placed_copy(graph, &mut copies, *source);
        }
        let copy = copies.add_node(copy);
        copies.link_nodes(copy, body_copy);
        originals.extend([(copy, collider), (body_copy, body)]);
    }
    reveal_colliders(&mut copies);
    if let Some(lag) = find_mut(graph) {
        lag.copies = Some(ColliderCopies { graph: copies, originals, ticks_left: UNSEEN_TICKS });
    }
}

/// Called just before the scene's physics takes its step.
pub(crate) fn end_tick(graph: &mut Graph) {
    if let Some(lag) = find_mut(graph) {
        lag.origin_shift = Vec3::zeros();
        if let Some(copies) = &mut lag.copies {
            copies.ticks_left -= 1;
        }
        lag.copies.take_if(|copies| copies.ticks_left == 0);
    }
}

/// A copy with no scripts and no children. The node's base is swapped out meanwhile, as dropping a
/// copy of a game's script would call its `on_deinit`.
fn bare_copy(graph: &mut Graph, handle: NodeHandle, transform: Transform) -> Option<Node> {
    let node = hierarchy::node_mut(graph, handle)?;
    let bare = BaseBuilder::new()
        .with_name("CameraProbeCopy")
        .with_local_transform(transform)
        .build_base();
    let base = std::mem::replace(&mut ***node, bare);
    let copy = node.clone_box();
    ***node = base;
    Some(copy)
}

/// A collider's links to the nodes that its shape is built from.
fn geometry_sources(node: &mut Node) -> Vec<&mut NodeHandle> {
    use {collider::ColliderShape as In3d, dim2::collider::ColliderShape as In2d};
    if node.cast::<collider::Collider>().is_some() {
        return match node.as_collider_mut().shape_mut() {
            In3d::Trimesh(shape) => shape.sources.iter_mut().map(|source| &mut source.0).collect(),
            In3d::Heightfield(shape) => vec![&mut shape.geometry_source.0],
            In3d::Polyhedron(shape) => vec![&mut shape.geometry_source.0],
            _ => Vec::new(),
        };
    }
    match node.cast_mut().map(dim2::collider::Collider::shape_mut) {
        Some(In2d::TileMap(shape)) => vec![&mut shape.tile_map.0],
        _ => Vec::new(),
    }
}

/// Shows all colliders to queries, in a graph that is not a running game's. Two updates that pass
/// no time create the bodies, and then their colliders.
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

/// The 3D colliders that the scene's physics has already.
pub(super) fn seen_colliders(graph: &Graph) -> FxHashSet<NodeHandle> {
    /// Metres.
    const EVERYWHERE: f32 = 1e7;
    let seen = RefCell::new(FxHashSet::default());
    let visit = |collider, _: &collider::Collider| {
        seen.borrow_mut().insert(collider);
        false
    };
    let filter = QueryFilter { predicate: Some(&visit), ..Default::default() };
    let everything = parry3d::shape::Ball::new(EVERYWHERE);
    graph.physics.cast_shape(
        graph,
        &everything,
        &Isometry3::identity(),
        &Vec3::x(),
        1.0,
        true,
        filter,
    );
    seen.into_inner()
}
