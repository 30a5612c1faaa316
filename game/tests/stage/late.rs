//! Stands in for a game's script that acts just before or after the cameras.

use super::{Node, Stage, Vec3};
use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use fyrox::plugin::error::GameResult;
use fyrox::script::*;
use fyrox_camera_rig::{LateTick, Moment};
use std::sync::{Arc, Mutex};

type Habit = dyn FnMut(Moment, &mut ScriptMessageContext) + Send;

#[derive(Clone)]
struct Shared(Arc<Mutex<Habit>>);

impl std::fmt::Debug for Shared {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Habit")
    }
}

#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5a1d0c3e-7b52-4f0e-8a44-0d6f3c9e1003")]
pub struct Latecomer {
    #[reflect(hidden)]
    #[visit(skip)]
    habit: Shared,
    #[reflect(hidden)]
    #[visit(skip)]
    late: LateTick,
}

impl Latecomer {
    pub fn new(habit: impl FnMut(Moment, &mut ScriptMessageContext) + Send + 'static) -> Self {
        Self { habit: Shared(Arc::new(Mutex::new(habit))), late: LateTick::default() }
    }
}

impl ScriptTrait for Latecomer {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.late.begin(ctx);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        if let Some(moment) = self.late.receive(message, ctx) {
            (self.habit.0.lock().unwrap())(moment, ctx);
        }
        Ok(())
    }
}

impl Stage {
    /// Runs in every tick from now on, on a node of its own.
    pub fn at_moment(
        &mut self,
        wanted: Moment,
        mut habit: impl FnMut(&mut ScriptMessageContext) + Send + 'static,
    ) -> Node {
        let script = Latecomer::new(move |moment, ctx| {
            if moment == wanted {
                habit(ctx)
            }
        });
        self.scripted(Node::NONE, Vec3::zeros(), script)
    }
}
