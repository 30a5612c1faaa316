//! The ignore set: the player's own colliders, which never block their camera, gun or shots.

use super::passers_by::USUAL_PLAYER_HEIGHT;
use super::registry::{each_limb, NodeRegistry};
use super::{extent, ground, ground::MAX_GROUND_DEPTH, movers::Movers, probe::Probe};
use crate::engine::{hierarchy::upward, prelude::*};
use fyrox::scene::rigidbody::{RigidBody, RigidBodyType};
use fyrox::scene::{joint::Joint, ragdoll::Ragdoll};

/// Metres that a standing player's feet may sink into the floor.
const FOOT_TOLERANCE: f32 = 0.15;

#[derive(Clone, Debug)]
pub(crate) struct IgnoreSet {
    /// Each stands for everything at and below it.
    nodes: Vec<NodeHandle>,
    /// The collision groups that block.
    pub groups: u32,
    /// The height of the character that was added first.
    player_height: Option<f32>,
    /// That character and their greatest height, which outlasts `clear`.
    tallest: (NodeHandle, f32),
    movers: Movers,
}

impl Default for IgnoreSet {
    fn default() -> Self {
        // Reserves room for a usual rig, so that a tick need not allocate.
        Self {
            nodes: Vec::with_capacity(8),
            groups: u32::MAX,
            player_height: None,
            tallest: (NodeHandle::NONE, 0.0),
            movers: Movers::default(),
        }
    }
}

impl IgnoreSet {
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.groups = u32::MAX;
        self.player_height = None;
        self.movers = Movers::default();
    }

    /// Moves the set out without allocating a new one, for a caller that will put it back.
    pub fn take(&mut self) -> Self {
        Self { nodes: std::mem::take(&mut self.nodes), ..*self }
    }

    pub fn add(&mut self, node: NodeHandle) {
        if node.is_some() && !self.nodes.contains(&node) {
            self.nodes.push(node);
        }
    }

    pub fn add_all(&mut self, other: &Self) {
        for node in &other.nodes {
            self.add(*node);
        }
        self.groups &= other.groups;
        self.player_height = self.player_height.or(other.player_height);
        if other.movers.iter().next().is_some() {
            self.movers = other.movers;
        }
    }

    /// Finds the bodies that scripts have moved within a sphere, so that probes see them where they
    /// will be drawn.
    pub fn find_movers(&mut self, graph: &Graph, centre: Vec3, radius: f32) {
        self.movers = Movers::near(&self.probe(graph), centre, radius);
    }

    /// Adds a character: its body, its ragdoll, what it holds by a joint and what it rides.
    pub fn add_character(&mut self, graph: &Graph, registry: &NodeRegistry, body: NodeHandle) {
        if hierarchy::node(graph, body).is_none() {
            return;
        }
        if self.player_height.is_none() {
            self.player_height =
                extent::height(graph, body).map(|it| self.standing_height(body, it));
        }
        let first = self.nodes.len();
        self.nodes.push(body);
        for (carrier, _) in upward(graph, body).skip(1) {
            if moves_with(graph, body, carrier) {
                self.add(carrier);
            }
        }
        // Whatever is found may have more attached to it.
        let mut next = first;
        while let Some(node) = self.nodes.get(next).copied() {
            for attachment in registry.attachments.at_or_below(graph, node) {
                if let Some(ragdoll) = attachment.cast() {
                    self.add_ragdoll(graph, ragdoll, first);
                } else if let Some(joint) = attachment.cast() {
                    self.add_jointed(graph, joint, first);
                }
            }
            next += 1;
        }
    }

    /// A player who crouches must not turn the people round them into giants.
    fn standing_height(&mut self, body: NodeHandle, height: f32) -> f32 {
        /// One who is smaller by more than this has shrunk for good.
        const DEEPEST_CROUCH: f32 = 3.0;
        let (last_body, tallest) = self.tallest;
        let is_crouching =
            last_body == body && height < tallest && height * DEEPEST_CROUCH > tallest;
        if !is_crouching {
            self.tallest = (body, height);
        }
        self.tallest.1
    }

    fn holds(&self, graph: &Graph, first: usize, node: NodeHandle) -> bool {
        upward(graph, node).any(|(above, _)| self.nodes[first..].contains(&above))
    }

    fn add_ragdoll(&mut self, graph: &Graph, ragdoll: &Ragdoll, first: usize) {
        let owner = ragdoll.character_rigid_body.to_base();
        let mut is_ours = self.holds(graph, first, owner);
        each_limb(&ragdoll.root_limb, &mut |limb| is_ours |= limb == self.nodes[first]);
        if is_ours {
            self.add(owner);
            each_limb(&ragdoll.root_limb, &mut |limb| self.add(limb));
        }
    }

    fn add_jointed(&mut self, graph: &Graph, joint: &Joint, first: usize) {
        let ends = [joint.body1().to_base(), joint.body2().to_base()];
        let other = match ends.map(|end| self.holds(graph, first, end)) {
            [true, false] => ends[1],
            [false, true] => ends[0],
            _ => return,
        };
        if joint.is_globally_enabled() && moves_with(graph, self.nodes[first], other) {
            self.add(other);
        }
    }

    /// Whether a node is the character that was added first.
    pub fn is_body(&self, node: NodeHandle) -> bool {
        self.nodes.first() == Some(&node)
    }

    /// The player's height, in metres.
    pub fn player_height(&self) -> f32 {
        self.player_height.unwrap_or(USUAL_PLAYER_HEIGHT)
    }

    pub fn probe<'a>(&'a self, graph: &'a Graph) -> Probe<'a> {
        Probe {
            graph,
            ignored: &self.nodes,
            only_body: None,
            only_static: false,
            groups: self.groups,
            player_height: Some(self.player_height()),
            movers: &self.movers,
            rays_only: false,
        }
    }

    /// For the ground alone: the static bodies in some groups.
    pub fn ground_probe<'a>(&'a self, graph: &'a Graph, groups: u32) -> Probe<'a> {
        Probe { only_static: true, groups, ..self.probe(graph) }
    }
}

pub(crate) fn can_move(graph: &Graph, body: NodeHandle) -> bool {
    let body = hierarchy::node(graph, body).and_then(|node| node.cast::<RigidBody>());
    body.is_some_and(|body| body.body_type() != RigidBodyType::Static)
}

/// A car or a sword goes with the player. A lift that they stand in is a room, whose walls block.
fn moves_with(graph: &Graph, player: NodeHandle, attached: NodeHandle) -> bool {
    let stands_on = || {
        let at = pose::drawn(graph, player)?;
        let up = at.rotation * Vec3::y();
        let extent = extent::of(graph, player, at, up)?;
        let only_body = Some(attached);
        let movers = &Movers::default();
        let probe = Probe {
            graph,
            ignored: &[],
            only_body,
            only_static: false,
            groups: u32::MAX,
            player_height: None,
            movers,
            rays_only: false,
        };
        let floor = ground::below(&probe, extent.centre, up, MAX_GROUND_DEPTH)?;
        Some(floor.distance >= extent.half_height - FOOT_TOLERANCE)
    };
    can_move(graph, attached) && stands_on() != Some(true)
}
