//! The platformer's player.

use crate::controls::{Control, Controls};
use crate::prelude::*;
use fyrox::scene::dim2::{collider::Collider, physics::RayCastOptions, rigidbody::RigidBody};

/// Metres a second.
const SPEED: f32 = 7.0;
const JUMP_SPEED: f32 = 13.5;
const HARD_LANDING: f32 = 17.0;
/// Metres from its middle.
const SOLES: [Vector2<f32>; 2] = [Vector2::new(-0.3, -0.45), Vector2::new(0.3, -0.45)];

#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "de300000-0009-4b7a-8c11-6e2f4a9d0b09")]
#[visit(optional)]
pub struct PlatformerPlayer {
    #[reflect(hidden)]
    #[visit(skip)]
    pub controls: Controls,
    #[reflect(hidden)]
    #[visit(skip)]
    fall_speed: f32,
}

fn is_grounded(graph: &Graph, body: Handle<Node>) -> bool {
    SOLES.iter().any(|sole| {
        let options = RayCastOptions {
            ray_origin: (graph[body].global_position().xy() + sole).into(),
            ray_direction: -Vector2::y(),
            max_len: 0.15,
            groups: Default::default(),
            sort_results: false,
        };
        let mut hits = Vec::new();
        graph.physics2d.cast_ray(options, &mut hits);
        let is_floor = |it: &Collider| it.parent() != body;
        hits.iter().any(|hit| graph.try_get(hit.collider).is_ok_and(is_floor))
    })
}

impl ScriptTrait for PlatformerPlayer {
    fn on_os_event(&mut self, event: &Event<()>, _: &mut ScriptContext) -> GameResult {
        self.controls.handle_event(event, false);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let jumps = self.controls.pressed.drain(..).any(|it| it == Control::Key(KeyCode::Space));
        if game_time(ctx) == 0.0 {
            return Ok(());
        }
        let graph = &mut ctx.scene.graph;
        let is_grounded = is_grounded(graph, ctx.handle);
        let body = graph.try_get_mut_of_type::<RigidBody>(ctx.handle)?;
        let rise = if jumps && is_grounded { JUMP_SPEED } else { body.lin_vel().y };
        // Right is −X.
        body.set_lin_vel(Vector2::new(-self.controls.walk().x * SPEED, rise));
        if std::mem::replace(&mut self.fall_speed, -rise) > HARD_LANDING && -rise < 1.0 {
            view_of(graph, 0)?.add_trauma(0.8);
        }
        Ok(())
    }
}
