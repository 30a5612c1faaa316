//! Shake from the world.

use super::scene_cameras::SceneCameras;
use crate::camera::{prelude::*, roles::ImpulseOrigin};
use crate::engine::{lens, overrides, overrides::NodeProperty};
use crate::math::{easing::smoothstep, is_usable, project_on_plane};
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
}

impl Impulse {
    /// A blast at `position` that fades from `strength` to nothing over `radius` metres.
    pub fn new(position: Vector3<f32>, strength: f32, radius: f32) -> Self {
        Self { position, strength, radius }
    }

    /// Shakes every camera in range.
    pub fn apply(&self, graph: &mut Graph) {
        if !SceneCameras::is_needed(graph) {
            return;
        }
        SceneCameras::with(graph, |cameras, graph| {
            let script_nodes = &cameras.scheduler(graph).shared.registry.script_nodes;
            self.shake_all(graph, script_nodes, NodeHandle::NONE);
        });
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
                self.shake_at(shake, at, source);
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

    pub(crate) fn shake_at(&self, shake: &mut dyn ShakeReceiver, place: Vec3, source: NodeHandle) {
        if is_usable(self.position) {
            let away = place - self.position;
            let nearness = bounded(1.0 - away.norm() / self.radius.max(0.0), 0.0, 1.0);
            let strength = bounded(self.strength * smoothstep(nearness), 0.0, 1.0);
            let origin = ImpulseOrigin { source, position: self.position };
            shake.add_impulse(strength, away.try_normalize(1e-6).unwrap_or(Vec3::y()), origin);
        }
    }
}
