//! Turns a look with the vehicle or platform that the player rides, and limits its yaw.

use super::prelude::*;
use crate::collision::ground;
use crate::settings::look::{HeadingSettings, TurnWith};

/// The node that is ridden, and its rotation in the last tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mount(Option<(NodeHandle, Quat)>);

/// The character who rides.
pub(crate) struct Rider {
    pub body: NodeHandle,
    pub head: Vec3,
    /// Metres below the head within which the ground still carries the player, as in a jump.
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
        let (graph, up) = (probe.graph, look.up_frame * Vec3::y());
        let node = match *settings.turn_with {
            TurnWith::Nothing => NodeHandle::NONE,
            TurnWith::Body => rider.body,
            TurnWith::Carrier => {
                let body = hierarchy::whole_of(graph, rider.body);
                let vehicle = hierarchy::body_above(graph, hierarchy::parent(graph, body));
                let ground = || ground::below(probe, rider.head, up, rider.reach);
                hierarchy::link_or(vehicle, || ground().map(|it| it.body).unwrap_or_default())
            }
        };
        let now = pose::drawn(graph, node).map(|at| at.rotation);
        let last = std::mem::replace(&mut self.0, now.map(|now| (node, now)));
        let last = last.filter(|(last, _)| *last == node && !look.is_snapping());
        if let Some(((_, last), now)) = last.zip(now) {
            let twist = angles::rotation_vector(now * last.inverse()).dot(&up);
            look.carry(Vec2::x() * twist.to_degrees());
        }
        let front = now.map_or(0.0, |now| angles::of_rotation(look.up_frame.inverse() * now).x);
        let (low, high) = ordered(settings.min_yaw(), settings.max_yaw());
        look.yaw_limits =
            settings.limit_yaw.then_some((front + (low + high) / 2.0, (high - low) / 2.0));
    }
}
