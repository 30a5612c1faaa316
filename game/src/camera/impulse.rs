//! Shake from the world.

use super::prelude::*;
use crate::engine::{lens, overrides, overrides::NodeProperty};
use crate::math::{easing::smoothstep, project_on_plane};
use fyrox::script::ScriptMessagePayload;

/// An explosion or other blast. Every [`CameraShake`](crate::CameraShake) in range gets trauma from
/// it, and a push away from it.
///
/// Call [`apply`](Self::apply), or send it as a global script message.
///
/// ```
/// # use fyrox::{core::algebra::Vector3, script::ScriptContext};
/// # use fyrox_camera_rig::Impulse;
/// # fn explode(ctx: &mut ScriptContext, at: Vector3<f32>) {
/// ctx.message_sender.send_global(Impulse::new(at, 0.8, 20.0));
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub struct Impulse {
    /// The centre of the blast, in world space.
    pub position: Vector3<f32>,
    /// The trauma at the centre, from 0 to 1. Above 1, the full effect reaches further out.
    pub strength: f32,
    /// The distance in metres at which the effect falls to zero.
    pub radius: f32,
    /// Metres a second that it travels at. At 0 it is felt everywhere at once.
    pub speed: f32,
    /// A bit for each channel. Only a shake that listens to one of them feels it.
    pub channels: u32,
}

impl Impulse {
    /// A blast at `position` that fades from `strength` to nothing over `radius` metres. It is felt
    /// at once, on the first channel.
    pub fn new(position: Vector3<f32>, strength: f32, radius: f32) -> Self {
        Self { position, strength, radius, speed: 0.0, channels: 1 }
    }

    pub(crate) fn shake_all(
        &self,
        graph: &mut Graph,
        script_nodes: &[NodeHandle],
        source: NodeHandle,
    ) {
        for node in script_nodes.iter().copied() {
            let is_listening = role::get::<dyn ShakeReceiver>(graph, node).is_some()
                && hierarchy::is_enabled(graph, node);
            let at = is_listening.then(|| self.listener_position(graph, node)).flatten();
            if let Some((at, shake)) = at.zip(role::get_mut::<dyn ShakeReceiver>(graph, node)) {
                shake.add_impulse(*self, at, source);
            }
        }
    }

    /// Where a shake listens for impulses. A framing camera stands far off, so it listens at its
    /// subject. For an orthographic camera, depth doesn't count.
    pub(crate) fn listener_position(&self, graph: &Graph, shake: NodeHandle) -> Option<Vec3> {
        let node_pose = pose::drawn(graph, shake)?;
        let Some(camera) = lens::camera(graph, lens::camera_below(graph, shake)) else {
            return Some(node_pose.position);
        };
        let view = wiring::shown(graph, wiring::viewer_above(graph, shake));
        let (place, forward) = match view.and_then(|view| view.framing) {
            _ if overrides::is_overridden(&graph[camera.handle()], NodeProperty::Position) => {
                (camera.global_position(), camera.look_vector().normalize())
            }
            Some(framing) => (framing.subject, node_pose.forward()),
            None => (node_pose.position, node_pose.forward()),
        };
        let is_orthographic = camera.projection().is_orthographic();
        Some(if is_orthographic {
            self.position + project_on_plane(place - self.position, forward)
        } else {
            place
        })
    }

    /// Its strength at a place, from 0 to 1.
    pub(crate) fn strength_at(&self, place: Vec3) -> f32 {
        let nearness =
            bounded(1.0 - (place - self.position).norm() / self.radius.max(0.0), 0.0, 1.0);
        bounded(self.strength * smoothstep(nearness), 0.0, 1.0)
    }

    /// Seconds that it takes to travel a distance.
    pub(crate) fn travel_time(&self, metres: f32) -> f32 {
        if self.speed > 0.0 {
            metres / self.speed
        } else {
            0.0
        }
    }
}
