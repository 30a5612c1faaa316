//! Draws nodes somewhere else for one frame, and leaves no trace of it.
//!
//! The renderer reads global transforms, which can't be set. So a stand-in local transform goes in,
//! the globals are computed, and the node's own goes straight back: a game or a save never finds a
//! stand-in. Computing a body's global transform would move it in physics, so while that is done,
//! bodies are swapped out of the graph, and a spare pivot carries their models.

use crate::engine::{lens, pose::Placement, prelude::*};
use crate::physics::shape;
use fyrox::core::algebra::Matrix4;
use fyrox::fxhash::FxHashSet;
use fyrox::scene::{collider::Collider, rigidbody::RigidBody};
use fyrox::scene::{dim2, joint::Joint, pivot::Pivot, transform::Transform};
use std::any::TypeId;

/// A node, as the scripts of a tick left it.
#[derive(Debug)]
pub(crate) struct PosedNode {
    pub node: NodeHandle,
    pub parent: NodeHandle,
    /// The entry of its parent, if that has one.
    pub above: Option<usize>,
    /// The first entry that is not below it.
    pub end: usize,
    /// Its local transform. Physics and animation change the node's own after the globals are computed.
    pub matrix: Matrix4<f32>,
    /// The place of that in `captured`. A physical node has none, as it is never drawn elsewhere.
    transform: Option<usize>,
    /// Its own visibility and enabled flags when the frame began. Computing globals propagates
    /// those too.
    flags: (bool, bool),
    pub is_camera: bool,
    is_drawn: bool,
}

/// Where an entry is to be drawn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DrawnNode {
    pub world: Matrix4<f32>,
    /// The same, where it is known without taking that apart.
    pub placement: Option<Placement>,
    pub local: DrawnLocal,
    /// In radians, for a camera whose field of view is on the move.
    pub fov: Option<f32>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum DrawnLocal {
    AsItWas,
    At(Placement),
    FromWorld,
}

#[derive(Debug, Default)]
pub(crate) struct FramePoses {
    /// A parent comes before its children.
    entries: Vec<PosedNode>,
    /// By a node's index in the pool. A place is stale unless its entry is of that node.
    places: Vec<usize>,
    captured: Vec<Transform>,
    roots: FxHashSet<NodeHandle>,
    pub is_shown: bool,
    /// What is out of the graph, for the length of one call.
    transforms: Vec<(NodeHandle, Transform)>,
    detached: Vec<NodeHandle>,
    spares: Vec<Node>,
    carrier: Option<Node>,
}

impl FramePoses {
    /// Takes note of whole subtrees, at the end of a tick's scripts.
    pub fn capture(&mut self, graph: &Graph, roots: &[NodeHandle]) {
        self.entries.clear();
        self.captured.clear();
        self.places.resize(graph.capacity() as usize, 0);
        self.roots.clear();
        self.roots.extend(roots);
        for root in roots {
            let mut ancestors = hierarchy::upward(graph, *root).skip(1);
            if self.find(*root).is_none() && !ancestors.any(|(it, _)| self.roots.contains(&it)) {
                self.add(graph, *root, None);
            }
        }
    }

    fn add(&mut self, graph: &Graph, handle: NodeHandle, above: Option<usize>) {
        let Some(node) = hierarchy::node(graph, handle).filter(|it| it.is_enabled()) else {
            return;
        };
        if node.children().is_empty() && shape::is_collider(node) {
            return;
        }
        let matrix = node.local_transform().matrix();
        let mut transform = None;
        if !is_physical(node) {
            transform = Some(self.captured.len());
            self.captured.push(node.local_transform().clone());
        }
        let index = self.entries.len();
        self.places[handle.index() as usize] = index;
        self.entries.push(PosedNode {
            node: handle,
            parent: node.parent(),
            above,
            end: index,
            matrix,
            transform,
            flags: (true, true),
            is_camera: transform.is_some() && node.is_camera(),
            is_drawn: false,
        });
        for child in node.children() {
            self.add(graph, *child, Some(index));
        }
        self.entries[index].end = self.entries.len();
    }

    pub fn entries(&self) -> &[PosedNode] {
        &self.entries
    }

    pub fn find(&self, node: NodeHandle) -> Option<usize> {
        let place = *self.places.get(node.index() as usize)?;
        (self.entries.get(place)?.node == node).then_some(place)
    }

    /// `drawn` has an item for each entry.
    pub fn show(&mut self, graph: &mut Graph, drawn: &[DrawnNode], screen: Option<Vec2>) {
        for entry in &mut self.entries {
            entry.is_drawn = entry.transform.is_some() && entry.can_be_put_back(graph);
            if entry.is_drawn {
                entry.flags = flags(&graph[entry.node]);
            }
        }
        self.is_shown = true;
        self.compute_globals(graph, Some(drawn), screen);
    }

    pub fn put_back(&mut self, graph: &mut Graph, screen: Option<Vec2>) {
        if std::mem::take(&mut self.is_shown) {
            for entry in self.entries.iter_mut().filter(|entry| entry.is_drawn) {
                let node = hierarchy::node(graph, entry.node);
                entry.is_drawn = node.is_some_and(|node| node.parent() == entry.parent);
            }
            self.swap_flags(graph);
            self.compute_globals(graph, None, screen);
            self.swap_flags(graph);
        }
    }

    /// If the game has hidden or disabled a node since the frame, our recomputing must not make
    /// that take effect early.
    fn swap_flags(&mut self, graph: &mut Graph) {
        for entry in self.entries.iter_mut().filter(|entry| entry.is_drawn) {
            let node = &mut graph[entry.node];
            let (is_visible, is_enabled) = std::mem::replace(&mut entry.flags, flags(node));
            if is_visible != node.visibility() {
                node.set_visibility(is_visible);
            }
            if is_enabled != node.is_enabled() {
                node.set_enabled(is_enabled);
            }
        }
    }

    fn compute_globals(
        &mut self,
        graph: &mut Graph,
        drawn: Option<&[DrawnNode]>,
        size: Option<Vec2>,
    ) {
        for top in 0..self.entries.len() {
            if !self.entries[top].is_drawn || self.drawn_above(top).is_some() {
                continue;
            }
            let mut index = top;
            while index < self.entries[top].end {
                if self.entries[index].is_drawn {
                    self.stand_in(graph, index, drawn);
                    self.detach_children(graph, self.entries[index].node);
                    index += 1;
                } else {
                    index = self.entries[index].end;
                }
            }
            let PosedNode { node, parent, above, .. } = self.entries[top];
            match drawn.zip(above) {
                Some((drawn, above)) => self.compute_on_carrier(graph, node, parent, &drawn[above]),
                None => graph.update_hierarchical_data_for_descendants(node),
            }
            for (node, spare) in self.detached.drain(..).zip(&mut self.spares) {
                std::mem::swap(&mut graph[node], spare);
            }
            for (node, original) in self.transforms.drain(..) {
                graph[node].set_local_transform(original);
            }
        }
        for (index, entry) in self.entries.iter().enumerate() {
            if entry.is_drawn && entry.is_camera {
                lens::project(&mut graph[entry.node], drawn.and_then(|it| it[index].fov), size);
            }
        }
    }

    /// Computes a subtree's globals with a spare pivot in place of its parent, which can't be moved.
    /// Nothing below needs a stand-in for that, each of which costs the engine work in its next tick.
    fn compute_on_carrier(
        &mut self,
        graph: &mut Graph,
        top: NodeHandle,
        parent: NodeHandle,
        drawn: &DrawnNode,
    ) {
        let placement = drawn.placement.unwrap_or_else(|| Placement::of(&drawn.world));
        if !placement.pose.is_usable() {
            return;
        }
        let carrier = self.carrier.get_or_insert_with(|| Node::new(Pivot::default()));
        let Pose { position, rotation } = placement.pose;
        carrier
            .local_transform_mut()
            .set_position(position)
            .set_rotation(rotation)
            .set_scale(placement.scale);
        carrier.set_visibility(graph[parent].global_visibility());
        carrier.set_enabled(graph[parent].is_globally_enabled());
        std::mem::swap(&mut graph[parent], carrier);
        graph.update_hierarchical_data_for_descendants(parent);
        graph.update_hierarchical_data_for_descendants(top);
        std::mem::swap(&mut graph[parent], carrier);
    }

    fn drawn_above(&self, index: usize) -> Option<usize> {
        self.entries[index].above.filter(|above| self.entries[*above].is_drawn)
    }

    fn stand_in(&mut self, graph: &mut Graph, index: usize, drawn: Option<&[DrawnNode]>) {
        let PosedNode { node, parent, above, matrix, transform: Some(captured), .. } =
            self.entries[index]
        else {
            return;
        };
        let below =
            |above: Matrix4<f32>, world| Some(Placement::of(&(above.try_inverse()? * world)));
        let placement = drawn.and_then(|drawn| match (above, drawn[index].local) {
            (None, _) => below(global(graph, parent), drawn[index].world),
            (Some(above), DrawnLocal::FromWorld) => below(drawn[above].world, drawn[index].world),
            (_, DrawnLocal::At(placement)) => Some(placement),
            (_, DrawnLocal::AsItWas) => None,
        });
        let stand_in = match placement.filter(|it| it.pose.is_usable()) {
            Some(placement) => placement.transform(),
            None if graph[node].local_transform().matrix() == matrix => return,
            None => self.captured[captured].clone(),
        };
        let original = std::mem::replace(graph[node].local_transform_mut(), stand_in);
        self.transforms.push((node, original));
    }

    fn detach_children(&mut self, graph: &mut Graph, parent: NodeHandle) {
        for place in 0..graph[parent].children().len() {
            let child = graph[parent].children()[place];
            let is_drawn = self.find(child).is_some_and(|index| self.entries[index].is_drawn);
            if !is_drawn && hierarchy::node(graph, child).is_some() {
                if self.spares.len() == self.detached.len() {
                    self.spares.push(Node::new(Pivot::default()));
                }
                std::mem::swap(&mut graph[child], &mut self.spares[self.detached.len()]);
                self.detached.push(child);
            }
        }
    }
}

impl PosedNode {
    /// Whether computing its global state again gives just what it has now. Not if the game has
    /// changed it since it was captured.
    fn can_be_put_back(&self, graph: &Graph) -> bool {
        let Some(node) = hierarchy::node(graph, self.node) else { return false };
        let parent = hierarchy::node(graph, self.parent);
        let is_visible = node.visibility() && parent.is_none_or(|it| it.global_visibility());
        let is_enabled = node.is_enabled() && parent.is_none_or(|it| it.is_globally_enabled());
        node.parent() == self.parent
            && (is_visible, is_enabled) == (node.global_visibility(), node.is_globally_enabled())
            && node.global_transform() == global(graph, self.parent) * self.matrix
    }
}

fn flags(node: &Node) -> (bool, bool) {
    (node.visibility(), node.is_enabled())
}

pub(crate) fn global(graph: &Graph, node: NodeHandle) -> Matrix4<f32> {
    hierarchy::node(graph, node).map_or_else(Matrix4::identity, |node| node.global_transform())
}

/// Whether physics reacts to a change of its transform.
fn is_physical(node: &Node) -> bool {
    let kind = fyrox::scene::node::NodeAsAny::as_any(&**node).type_id();
    [
        TypeId::of::<RigidBody>(),
        TypeId::of::<Collider>(),
        TypeId::of::<Joint>(),
        TypeId::of::<dim2::rigidbody::RigidBody>(),
        TypeId::of::<dim2::collider::Collider>(),
        TypeId::of::<dim2::joint::Joint>(),
    ]
    .contains(&kind)
}
