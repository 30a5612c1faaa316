//! A barrel, and its explosion.

use crate::{prelude::*, shooting::Hit};
use fyrox::resource::model::{ModelResource, ModelResourceExtension};
use fyrox::scene::rigidbody::RigidBody;
use fyrox::script::{ScriptMessageContext, ScriptMessagePayload};

/// Metres, and metres a second at the centre.
const BLAST_RADIUS: f32 = 5.0;
const BLAST_SPEED: f32 = 9.0;
/// Seconds.
const FUSE: f32 = 0.15;

/// Blows up when it is hit, and drops in again where it stood.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "de300000-0002-4b7a-8c11-6e2f4a9d0b02")]
#[visit(optional)]
pub struct Barrel {
    /// Its ImpulseSource shakes the camera, with no code here.
    pub explosion: InheritableVariable<Option<ModelResource>>,
    #[reflect(hidden)]
    #[visit(skip)]
    home: Vector3<f32>,
    #[reflect(hidden)]
    #[visit(skip)]
    fuse: Option<f32>,
    /// Seconds until it can be set off again.
    #[reflect(hidden)]
    #[visit(skip)]
    calm: f32,
}

impl Barrel {
    fn explode(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let centre = ctx.scene.graph[ctx.handle].global_position();
        if let Some(explosion) = self.explosion.as_ref().filter(|prefab| prefab.is_ok()) {
            let blast = explosion.instantiate_at(ctx.scene, centre, UnitQuaternion::identity());
            ctx.scene.graph[blast].set_lifetime(Some(Blast::DURATION));
        }
        for (handle, node) in ctx.scene.graph.pair_iter_mut() {
            let away = node.global_position() - centre;
            if let Some(body) = node
                .cast_mut::<RigidBody>()
                .filter(|_| away.norm() < BLAST_RADIUS && handle != ctx.handle)
            {
                let way = (away + Vector3::y()).normalize();
                body.set_lin_vel(way * BLAST_SPEED * (1.0 - away.norm() / BLAST_RADIUS));
                ctx.message_sender.send_to_target(handle, Hit);
            }
        }
        let body = ctx.scene.graph.try_get_mut_of_type::<RigidBody>(ctx.handle)?;
        body.local_transform_mut()
            .set_position(self.home + Vector3::y() * 30.0)
            .set_rotation(UnitQuaternion::identity());
        body.set_lin_vel(Vector3::zeros());
        body.set_ang_vel(Vector3::zeros());
        (self.fuse, self.calm) = (None, 3.0);
        Ok(())
    }
}

impl ScriptTrait for Barrel {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<Hit>(ctx.handle);
        self.home = **ctx.scene.graph[ctx.handle].local_transform().position();
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let dt = game_time(ctx);
        self.calm -= dt;
        self.fuse = self.fuse.map(|fuse| fuse - dt);
        if self.fuse.is_some_and(|fuse| fuse <= 0.0) {
            self.explode(ctx)?;
        }
        Ok(())
    }

    fn on_message(
        &mut self,
        _: &mut dyn ScriptMessagePayload,
        _: &mut ScriptMessageContext,
    ) -> GameResult {
        if self.calm <= 0.0 {
            self.fuse.get_or_insert(FUSE);
        }
        Ok(())
    }
}

/// A fireball that swells and collapses.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "de300000-0003-4b7a-8c11-6e2f4a9d0b03")]
#[visit(optional)]
pub struct Blast {
    #[reflect(hidden)]
    age: f32,
}

impl Blast {
    const DURATION: f32 = 0.5;
}

impl ScriptTrait for Blast {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.age += game_time(ctx);
        let swell = ((self.age / Self::DURATION).min(1.0).sqrt() * std::f32::consts::PI).sin();
        ctx.scene.graph[ctx.handle].set_uniform_scale(0.01 + 1.6 * swell);
        Ok(())
    }
}
