//! The four weapons, and what their shots do to the level.

use fyrox::core::algebra::{UnitQuaternion, Vector3};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::collider::Collider;
use fyrox::scene::graph::physics::{Intersection, RayCastOptions};
use fyrox::scene::rigidbody::{RigidBody, RigidBodyType};
use fyrox::scene::{graph::Graph, node::Node};
use fyrox::script::{ScriptContext, ScriptMessagePayload};

/// Metres.
pub const RANGE: f32 = 200.0;
/// Seconds.
const MARK_LIFETIME: f32 = 20.0;

pub struct Weapon {
    /// Also the name of its preset, which holds all of its feel.
    pub name: &'static str,
    /// Seconds.
    pub interval: f32,
    pub is_automatic: bool,
    pellets: u32,
    /// Newton seconds, for each pellet.
    punch: f32,
}

pub const WEAPONS: [Weapon; 4] = [
    Weapon { name: "pistol", interval: 0.2, is_automatic: false, pellets: 1, punch: 25.0 },
    Weapon { name: "rifle", interval: 0.1, is_automatic: true, pellets: 1, punch: 20.0 },
    Weapon { name: "shotgun", interval: 0.8, is_automatic: false, pellets: 9, punch: 12.0 },
    Weapon { name: "sniper", interval: 1.2, is_automatic: false, pellets: 1, punch: 90.0 },
];

/// Sent to a scripted body that a shot or a blast reaches.
#[derive(Debug, ScriptMessagePayload)]
pub struct Hit;

pub fn first_hit(
    graph: &Graph,
    shooter: Handle<Node>,
    from: Vector3<f32>,
    direction: Vector3<f32>,
    range: f32,
) -> Option<Intersection> {
    let options = RayCastOptions {
        ray_origin: from.into(),
        ray_direction: direction,
        max_len: range,
        groups: Default::default(),
        sort_results: true,
    };
    let mut hits = Vec::new();
    graph.physics.cast_ray(options, &mut hits);
    let is_solid = |collider: &Collider| !collider.is_sensor() && collider.parent() != shooter;
    hits.into_iter().find(|hit| graph.try_get(hit.collider).is_ok_and(is_solid))
}

impl Weapon {
    /// The first pellet goes to `target`, and the others spiral out from it.
    pub fn shoot(
        &self,
        ctx: &mut ScriptContext,
        muzzle: Vector3<f32>,
        target: Vector3<f32>,
        mark: Handle<Node>,
    ) {
        let aim = UnitQuaternion::face_towards(&(target - muzzle), &Vector3::y());
        for pellet in (0..self.pellets).map(|pellet| pellet as f32) {
            let (sine, cosine) = (pellet * 2.4).sin_cos();
            let direction =
                aim * (Vector3::z() + Vector3::new(cosine, sine, 0.0) * 0.018 * pellet.sqrt());
            if let Some(hit) = first_hit(&ctx.scene.graph, ctx.handle, muzzle, direction, RANGE) {
                strike(ctx, &hit, direction * self.punch, mark);
            }
        }
    }
}

fn strike(ctx: &mut ScriptContext, hit: &Intersection, impulse: Vector3<f32>, mark: Handle<Node>) {
    let graph = &mut ctx.scene.graph;
    let handle = graph[hit.collider].parent();
    let Ok(body) = graph.try_get_mut_of_type::<RigidBody>(handle) else { return };
    if body.has_scripts_assigned() {
        ctx.message_sender.send_to_target(handle, Hit);
    }
    if body.body_type() != RigidBodyType::Static {
        body.apply_impulse_at_point(impulse, hit.position.coords);
        body.wake_up();
    } else if let Ok(mark) = graph.try_get_node(mark) {
        let mut copy = mark.clone_box();
        copy.set_position(hit.position.coords);
        copy.set_visibility(true);
        copy.set_lifetime(Some(MARK_LIFETIME));
        graph.add_node(copy);
    }
}
