//! A moving floor. The camera rides it with no lag, and needs no code for that.

use crate::prelude::*;
use fyrox::scene::rigidbody::RigidBody;

/// Metres, and seconds for a round trip.
const RISE: f32 = 3.5;
const PERIOD: f32 = 9.0;

/// Goes up and down from the ground, and waits at each end.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "de300000-0007-4b7a-8c11-6e2f4a9d0b07")]
#[visit(optional)]
pub struct Lift {
    #[reflect(hidden)]
    phase: f32,
}

impl ScriptTrait for Lift {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.phase = (self.phase + game_time(ctx) / PERIOD).fract();
        let fraction = (0.5 - 0.7 * (self.phase * std::f32::consts::TAU).cos()).clamp(0.0, 1.0);
        let height = RISE * fraction * fraction * (3.0 - 2.0 * fraction);
        let body = ctx.scene.graph.try_get_mut_of_type::<RigidBody>(ctx.handle)?;
        let speed = (height - body.local_transform().position().y) / ctx.dt;
        body.set_lin_vel(Vector3::y() * speed);
        Ok(())
    }
}
