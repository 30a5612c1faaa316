//! Turns a look with what the player rides, and limits its yaw.

use super::look::Look;
use crate::motion::{angles, ordered, Quat, Vec2, Vec3};
use crate::seam::{hierarchy, pose, probe::Probe, NodeHandle};
use crate::settings::look::{HeadingSettings, TurnWith};

/// What is ridden, and how it was turned in the last tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mount(Option<(NodeHandle, Quat)>);

/// Who rides.
pub(crate) struct Rider {
    pub body: NodeHandle,
    pub head: Vec3,
    /// Metres below the head that a floor still carries, as in a jump.
    pub reach: f32,
}

impl Mount {
    pub fn advance(
        &mut self,
        settings: &HeadingSettings,
        rider: Rider,
        probe: &Probe,
        look: &mut Look,
    ) {
        let (graph, up) = (probe.graph, look.frame * Vec3::y());
        let node = match *settings.turn_with {
            TurnWith::Nothing => NodeHandle::NONE,
            TurnWith::Body => rider.body,
            TurnWith::Carrier => {
                let body = hierarchy::whole_of(graph, rider.body);
                hierarchy::link_or(
                    hierarchy::body_above(graph, hierarchy::parent(graph, body)),
                    || {
                        let floor =
                            probe.ray(rider.head, -up, rider.reach).map(|floor| floor.collider);
                        hierarchy::parent(graph, floor.unwrap_or_default())
                    },
                )
            }
        };
        let now = pose::drawn(graph, node).map(|at| at.rotation);
        let last = std::mem::replace(&mut self.0, now.map(|now| (node, now)));
        let last = last.filter(|(last, _)| *last == node && !look.is_snapping());
        if let Some(((_, last), now)) = last.zip(now) {
            let twist = angles::rotation_vector(now * last.inverse()).dot(&up);
            look.carry(Vec2::x() * twist.to_degrees());
        }
        let front = now.map_or(0.0, |now| angles::of_rotation(look.frame.inverse() * now).x);
        let (low, high) = ordered(settings.min_yaw(), settings.max_yaw());
        look.yaw_limits =
            settings.limit_yaw.then_some((front + (low + high) / 2.0, (high - low) / 2.0));
    }
}
