//! Shake from the world.

use super::{keeper::SceneCameras, roles::Shaker, wiring};
use crate::motion::{across, blend::smoothstep, bounded, is_usable, Vec3};
use crate::seam::loan::{self, Asset};
use crate::seam::{hierarchy, lens, pose, role, NodeHandle};
use fyrox::core::algebra::Vector3;
use fyrox::scene::graph::Graph;
use fyrox::script::ScriptMessagePayload;

/// A blast that every [`CameraShake`](crate::CameraShake) in reach feels, as trauma and as a push
/// away from it.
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
    /// In world space.
    pub position: Vector3<f32>,
    /// The trauma at the centre. Above 1, the full effect reaches further out.
    pub strength: f32,
    /// Metres at which it has faded to nothing.
    pub radius: f32,
}

impl Impulse {
    /// A blast at `position` that fades from `strength` to nothing over `radius` metres.
    pub fn new(position: Vector3<f32>, strength: f32, radius: f32) -> Self {
        Self { position, strength, radius }
    }

    /// Sets it off in a scene.
    pub fn apply(&self, graph: &mut Graph) {
        SceneCameras::with(graph, |keeper, graph| {
            let cast = &keeper.troupe(graph).commons.roster.cast;
            self.reach(graph, cast);
        });
    }

    pub(crate) fn reach(&self, graph: &mut Graph, cast: &[NodeHandle]) {
        for node in cast.iter().copied() {
            let is_listening = role::get::<dyn Shaker>(graph, node).is_some()
                && hierarchy::is_enabled(graph, node);
            let at = is_listening.then(|| self.heard_at(graph, node)).flatten();
            if let Some((at, shake)) = at.zip(role::get_mut::<dyn Shaker>(graph, node)) {
                self.strike(shake, at);
            }
        }
    }

    /// Where a shake feels it. A framing camera stands far off, so there it is at the subject. An
    /// orthographic picture has no depth, so that doesn't count.
    pub(crate) fn heard_at(&self, graph: &Graph, shake: NodeHandle) -> Option<Vec3> {
        let own = pose::drawn(graph, shake)?;
        let Some(camera) = lens::camera(graph, lens::camera_below(graph, shake)) else {
            return Some(own.position);
        };
        let view = wiring::shown(graph, wiring::viewer_above(graph, shake));
        let (place, forward) = match view.and_then(|view| view.framing) {
            _ if loan::is_lent(&graph[camera.handle()], Asset::Position) => {
                (camera.global_position(), camera.look_vector().normalize())
            }
            Some(framing) => (framing.subject, own.forward()),
            None => (own.position, own.forward()),
        };
        let is_flat = camera.projection().is_orthographic();
        Some(if is_flat { self.position + across(place - self.position, forward) } else { place })
    }

    pub(crate) fn strike(&self, shake: &mut dyn Shaker, place: Vec3) {
        if is_usable(self.position) {
            let away = place - self.position;
            let nearness = bounded(1.0 - away.norm() / self.radius.max(0.0), 0.0, 1.0);
            let strength = bounded(self.strength * smoothstep(nearness), 0.0, 1.0);
            shake.feel(strength, away.try_normalize(1e-6).unwrap_or(Vec3::y()));
        }
    }
}
