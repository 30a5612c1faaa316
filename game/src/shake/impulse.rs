//! Shake from the world: blasts, and their way to each shake in range.

use super::CameraShake;
use crate::view::{context::SharedState, player_views::PlayerView};
use crate::{engine::lens, physics::registry::NodeRegistry};
use crate::{prelude::*, runtime::scene_cameras::SceneCameras};

/// An explosion or other blast. Every view in range gets trauma from it, and a push away from it.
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

    /// `source` is its node, if it has one.
    pub(crate) fn shake_all(
        &self,
        graph: &mut Graph,
        shared: &mut SharedState,
        source: NodeHandle,
    ) {
        shared.shake_nodes.refresh(graph, &shared.registry);
        for node in shared.shake_nodes.nodes.iter().copied() {
            let Some(shake) = hierarchy::script::<CameraShake>(graph, node) else { continue };
            if !hierarchy::is_enabled(graph, node) {
                continue;
            }
            let Some(position) = shake.listening_position(self, graph, node) else { continue };
            if let Some(shake) = hierarchy::script_mut::<CameraShake>(graph, node) {
                shake.receive(*self, position, source);
            }
        }
        self.shake_built_in(graph, shared, source);
    }

    /// Shakes the views that have no shake script.
    pub(crate) fn shake_built_in(
        &self,
        graph: &Graph,
        shared: &mut SharedState,
        source: NodeHandle,
    ) {
        for index in 0..shared.views.cameras().len() {
            let PlayerView { player, camera, .. } = shared.views.cameras()[index];
            if shared.views.of(player).camera != camera || shared.shake_of_player(player).is_some()
            {
                continue;
            }
            let shake = shared.built_in_shakes.of_mut(player);
            if let Some(position) = shake.listening_position(self, graph, camera) {
                shake.receive(*self, position, source);
            }
        }
    }

    /// Shakes every camera in range.
    pub fn apply(&self, graph: &mut Graph) {
        if !SceneCameras::is_needed(graph) {
            return;
        }
        SceneCameras::with(graph, |cameras, graph| {
            let shared = &mut cameras.scheduler(graph).shared;
            self.shake_all(graph, shared, NodeHandle::NONE);
        });
    }

    /// Its strength at a position, from 0 to 1.
    pub(crate) fn strength_at(&self, position: Vec3) -> f32 {
        let nearness =
            bounded(1.0 - (position - self.position).norm() / self.radius.max(0.0), 0.0, 1.0);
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

/// The nodes that hold a shake, so that an impulse need not look at every script.
#[derive(Debug, Default)]
pub(crate) struct ShakeNodes {
    nodes: Vec<NodeHandle>,
    /// The registry's, when they were listed.
    revision: u64,
}

impl ShakeNodes {
    fn refresh(&mut self, graph: &Graph, registry: &NodeRegistry) {
        if self.revision != registry.revision {
            self.revision = registry.revision;
            self.nodes.clone_from(&registry.script_nodes);
            self.nodes.retain(|node| hierarchy::node(graph, *node).is_some_and(wiring::has_shake));
        }
    }
}

/// Beyond this many the weakest are dropped, as a shake is at full trauma long before.
const MOST_TRAVELLING: usize = 256;

#[derive(Clone, Copy, Debug)]
pub(crate) struct SentImpulse {
    pub impulse: Impulse,
    /// Its `ImpulseSource`, if it had one.
    pub source: NodeHandle,
    /// Seconds since it went off.
    age: f32,
}

/// Where a shake listens for impulses, as of its last tick.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Listening {
    pub camera: NodeHandle,
    /// Whether the writer has moved that camera, and whether that was for a sequence or a free camera.
    pub is_moved: bool,
    pub is_taken_over: bool,
    /// The centre of what a framing camera frames.
    pub framed_point: Option<Vec3>,
    /// Set for the shake of a rig whose director has one too, so that a blast isn't felt twice.
    pub is_deaf: bool,
}

impl CameraShake {
    /// Where it listens for an impulse. A framing camera stands far off, so it listens at its
    /// subject. For an orthographic camera, depth doesn't count.
    pub(super) fn listening_position(
        &self,
        impulse: &Impulse,
        graph: &Graph,
        node: NodeHandle,
    ) -> Option<Vec3> {
        let Listening { camera, is_moved, is_taken_over, framed_point, is_deaf } =
            self.state.listening;
        if is_deaf {
            return None;
        }
        let handle = hierarchy::link_or(camera, || lens::camera_below(graph, node));
        let Some(camera) = lens::camera(graph, handle) else {
            return Some(pose::drawn(graph, node)?.position);
        };
        // Between ticks, only its global transform says where we have moved it to.
        let eye = if is_moved || is_taken_over {
            pose::without_scale(&camera.global_transform())
        } else {
            pose::drawn(graph, handle)?
        };
        let forward = eye.forward();
        let position =
            if is_taken_over { eye.position } else { framed_point.unwrap_or(eye.position) };
        if camera.projection().is_orthographic() {
            Some(impulse.position + project_on_plane(position - impulse.position, forward))
        } else {
            Some(position)
        }
    }

    pub(super) fn receive(&mut self, impulse: Impulse, position: Vec3, source: NodeHandle) {
        let channels = tuned!(self).trauma.impulse_channels.0;
        if impulse.channels & channels == 0 || !is_usable(impulse.position) {
            return;
        }
        let sent = SentImpulse { impulse, source, age: 0.0 };
        if impulse.travel_time(1.0) == 0.0 {
            return self.feel(sent, position);
        }
        let travelling = &mut self.state.travelling;
        if travelling.len() < MOST_TRAVELLING {
            return travelling.push(sent);
        }
        let strength = |it: &SentImpulse| it.impulse.strength_at(position);
        let weakest = travelling.iter_mut().min_by(|a, b| strength(a).total_cmp(&strength(b)));
        if let Some(weakest) = weakest.filter(|it| strength(it) < strength(&sent)) {
            *weakest = sent;
        }
    }

    fn feel(&mut self, sent: SentImpulse, position: Vec3) {
        let strength = sent.impulse.strength_at(position);
        if strength > 0.0 {
            self.add_trauma(strength);
            self.state.last_impulse = Some(sent);
            let away = (position - sent.impulse.position).try_normalize(1e-6).unwrap_or(Vec3::y());
            self.state.sources.push(tuned!(self), away * strength);
        }
    }

    /// Runs the shake up to each impulse that arrives in this tick, so that the tick rate doesn't
    /// show. Returns the seconds that are left of the tick.
    pub(super) fn advance_through_impulses(&mut self, tick: &TickContext) -> f32 {
        let mut left = tick.time.dt;
        while let Some((index, wait, position)) = self.next_arrival(tick).filter(|it| it.1 <= left)
        {
            self.advance_sources(wait);
            left -= wait;
            for sent in &mut self.state.travelling {
                sent.age += wait;
            }
            let sent = self.state.travelling.swap_remove(index);
            self.feel(sent, position);
        }
        self.state.travelling.retain_mut(|sent| {
            sent.age += left;
            sent.age < sent.impulse.travel_time(sent.impulse.radius)
        });
        left
    }

    /// Its index, the seconds until it arrives, and where the shake listens for it.
    fn next_arrival(&self, tick: &TickContext) -> Option<(usize, f32, Vec3)> {
        let arrival = |(index, SentImpulse { impulse, age, .. }): (usize, &SentImpulse)| {
            let position = self.listening_position(impulse, tick.graph, tick.node)?;
            let wait = impulse.travel_time((position - impulse.position).norm()) - age;
            Some((index, wait.max(0.0), position))
        };
        self.state
            .travelling
            .iter()
            .enumerate()
            .filter_map(arrival)
            .min_by(|a, b| a.1.total_cmp(&b.1))
    }
}
