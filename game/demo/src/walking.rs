//! Moves the player's body, and animates the model.

use crate::controls::{Control, Controls};
use crate::{prelude::*, shooting::first_hit};
use fyrox::scene::rigidbody::RigidBody;

/// Metres a second, and metres a second squared.
const WALK_SPEED: f32 = 4.0;
const SPRINT_SPEED: f32 = 7.5;
const JUMP_SPEED: f32 = 6.0;
const ACCELERATION: f32 = 35.0;
/// Seconds.
const TURN_HALF_LIFE: f32 = 0.05;

#[derive(Clone, Debug, Default)]
pub struct Walking {
    /// Radians.
    stride: f32,
}

impl Walking {
    /// `forward` is the camera's, and level. Gives the body's velocity.
    pub fn drive(
        &self,
        graph: &mut Graph,
        body: Handle<Node>,
        controls: &Controls,
        forward: Vector3<f32>,
        dt: f32,
    ) -> Result<Vector3<f32>, GameError> {
        let floor = first_hit(
            graph,
            body,
            graph[body].global_position() + Vector3::y() * 0.3,
            -Vector3::y(),
            0.45,
        );
        let is_grounded = floor.is_some();
        // The capsule has no friction, so a turntable would turn away under it.
        let carried = floor.and_then(|floor| {
            let under = graph.try_get_of_type::<RigidBody>(graph[floor.collider].parent()).ok()?;
            let spin = Vector3::y() * under.ang_vel().y;
            let lift = under.has_script::<crate::props::Lift>().then(|| under.lin_vel());
            Some(lift.unwrap_or(spin.cross(&(floor.position.coords - under.global_position()))))
        });
        let carried = carried.unwrap_or_default();
        let speed = if controls.holds(Control::Key(KeyCode::ShiftLeft)) {
            SPRINT_SPEED
        } else {
            WALK_SPEED
        };
        let desired = (forward.cross(&Vector3::y()) * controls.walk().x
            + forward * controls.walk().y)
            * speed
            + carried;
        let body = graph.try_get_mut_of_type::<RigidBody>(body)?;
        let mut velocity = body.lin_vel();
        velocity += Vector3::new(desired.x - velocity.x, 0.0, desired.z - velocity.z)
            .cap_magnitude(ACCELERATION * dt);
        let jumps = is_grounded && controls.pressed.contains(&Control::Key(KeyCode::Space));
        // The capsule has no friction, so without this it would creep down the ramp.
        let stands = is_grounded
            && !jumps
            && velocity.xz().norm() < 1e-3
            && (velocity.y - carried.y).abs() < 1.0;
        if jumps || stands {
            velocity.y = carried.y + if jumps { JUMP_SPEED } else { 0.0 };
        }
        body.set_gravity_scale(if stands { 0.0 } else { 1.6 });
        body.set_lin_vel(velocity);
        Ok(velocity - carried)
    }

    /// Turns the model to `facing`, or else the way that it walks, and swings its legs.
    pub fn animate(
        &mut self,
        graph: &mut Graph,
        model: Handle<Node>,
        legs: &[Handle<Node>],
        velocity: Vector3<f32>,
        facing: Option<Vector3<f32>>,
        dt: f32,
    ) -> GameResult {
        let speed = velocity.xz().norm();
        if let Some(way) = facing.or((speed > 0.5).then_some(velocity)) {
            let model = graph.try_get_node_mut(model)?;
            let goal = UnitQuaternion::from_axis_angle(&Vector3::y_axis(), way.x.atan2(way.z));
            let turned = model.local_transform().rotation().try_slerp(
                &goal,
                1.0 - (-dt / TURN_HALF_LIFE).exp2(),
                1e-6,
            );
            model.set_rotation(turned.unwrap_or(goal));
        }
        self.stride = (self.stride + speed * dt * 2.2) % std::f32::consts::TAU;
        for (leg, side) in legs.iter().zip([1.0, -1.0]) {
            graph
                .try_get_node_mut(*leg)?
                .set_rotation_x(side * self.stride.sin() * (speed * 0.14).min(0.8));
        }
        Ok(())
    }
}
