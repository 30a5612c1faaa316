//! An enemy.

use crate::{prelude::*, shooting::Hit};
use fyrox::script::{ScriptMessageContext, ScriptMessagePayload};

/// An enemy to lock on to. It circles its post, and reels when it is hit.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "de300000-0004-4b7a-8c11-6e2f4a9d0b04")]
#[visit(optional)]
pub struct Sentry {
    /// The part that reels.
    pub model: InheritableVariable<Handle<Node>>,
    #[reflect(hidden)]
    angle: f32,
    #[reflect(hidden)]
    #[visit(skip)]
    reeling: f32,
}

impl ScriptTrait for Sentry {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<Hit>(ctx.handle);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let on_circle = |angle: f32| Vector3::new(angle.sin(), 0.0, angle.cos()) * 3.0;
        let (before, dt) = (self.angle, game_time(ctx));
        self.reeling = (self.reeling - dt * 1.5).max(0.0);
        self.angle = (self.angle + 0.6 * dt * (1.0 - self.reeling)) % std::f32::consts::TAU;
        ctx.scene.graph[ctx.handle]
            .local_transform_mut()
            .offset(on_circle(self.angle) - on_circle(before));
        let model = ctx.scene.graph.try_get_node_mut(*self.model)?;
        model.set_rotation_angles(
            (self.reeling * 14.0).sin() * self.reeling * 0.5,
            self.angle + std::f32::consts::FRAC_PI_2,
            0.0,
        );
        Ok(())
    }

    fn on_message(
        &mut self,
        _: &mut dyn ScriptMessagePayload,
        _: &mut ScriptMessageContext,
    ) -> GameResult {
        self.reeling = 1.0;
        Ok(())
    }
}
