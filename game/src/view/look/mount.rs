//! What the player stands on: it says which way is up, turns the look with it, and limits the yaw.

use super::settings::{HeadingSettings, TurnWith};
use crate::{physics::ground, prelude::*};

/// Follows the node that says which way is up.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct UpTracker {
    node: NodeHandle,
    /// That node's last rotation.
    pub carrier: Option<Quat>,
    /// The up frame before the last tick, if it turned exactly over in that.
    before_flip: Option<Quat>,
}

impl UpTracker {
    /// The step from one node's rotation to another's is no turn that anything made.
    pub fn follow(&mut self, node: NodeHandle) {
        if node != self.node {
            *self = Self { node, ..Self::default() };
        }
    }
}

impl Look {
    /// Turns an up frame so that its +Y is that of `carrier`.
    pub fn align_up(&mut self, frame: Quat, carrier: Quat) -> Quat {
        let UpTracker { carrier: last_carrier, before_flip, .. } = self.up;
        let up = carrier * Vec3::y();
        let cosine = (frame * Vec3::y()).dot(&up);
        let is_flip = cosine < angles::OPPOSITE;
        self.up.carrier = Some(carrier);
        self.up.before_flip = (is_flip && last_carrier.is_some()).then_some(frame);

        // A flip by exactly 180° goes about the axis that the node turned about. If it did not turn,
        // the view keeps its direction.
        let flip_axis = match last_carrier {
            Some(last) if last != carrier => angles::rotation_vector(carrier * last.inverse()),
            _ => self.flat(Vec3::z()),
        };
        // Physics can throw a body most of the way back from a half turn. The shortest way there
        // would leave the heading twisted, so the flip is undone first.
        let from = match before_flip {
            Some(before_flip) if cosine < 0.0 && !is_flip => before_flip,
            _ => frame,
        };
        angles::align_up(from, up, flip_axis)
    }
}

/// Turns a look with the vehicle or platform that the player rides.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mount {
    node: NodeHandle,
    /// Its rotation in the last tick.
    rotation: Option<Quat>,
}

/// The character who rides.
pub(crate) struct Rider {
    pub body: NodeHandle,
    pub head: Vec3,
    /// Metres below the head within which the ground still carries the player, as in a jump.
    pub reach: f32,
}

impl Rider {
    /// The vehicle that they are a part of, or else the body that they stand on.
    fn carrier(&self, probe: &Probe, up: Vec3) -> NodeHandle {
        let graph = probe.graph;
        let body = hierarchy::whole_of(graph, self.body);
        let vehicle = hierarchy::body_above(graph, hierarchy::parent(graph, body));
        if vehicle.is_some() {
            return vehicle;
        }
        ground::below(probe, self.head, up, self.reach).map_or(NodeHandle::NONE, |it| it.body)
    }
}

impl Mount {
    pub fn advance(
        &mut self,
        settings: &HeadingSettings,
        rider: Rider,
        probe: &Probe,
        look: &mut Look,
    ) {
        let up = look.up_frame * Vec3::y();
        let node = match *settings.turn_with {
            TurnWith::Nothing => NodeHandle::NONE,
            TurnWith::Body => rider.body,
            TurnWith::Carrier => rider.carrier(probe, up),
        };
        let rotation = pose::drawn(probe.graph, node).map(|at| at.rotation);
        let goes_on = node == self.node && !look.is_snapping();
        if let (true, Some(last), Some(now)) = (goes_on, self.rotation, rotation) {
            let twist = angles::rotation_vector(now * last.inverse()).dot(&up);
            look.carry(Vec2::x() * twist.to_degrees());
        }
        *self = Self { node, rotation };

        let front = rotation.map_or(0.0, |rotation| look.angles_of(rotation).x);
        let (low, high) = ordered(settings.min_yaw(), settings.max_yaw());
        look.limits.yaw =
            settings.limit_yaw.then_some((front + (low + high) / 2.0, (high - low) / 2.0));
    }
}
