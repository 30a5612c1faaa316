//! Stands in for a game's script that acts just before or after the cameras, or that listens.

use super::{Node, Stage, Vec3};
use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use fyrox::engine::ScriptMessageDispatcher;
use fyrox::plugin::error::GameResult;
use fyrox::script::*;
use fyrox_camera_rig::{LateTick, Moment};
use std::sync::mpsc::{channel, Receiver};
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

/// Passes on the messages of one type that reach it.
type Ear = dyn Fn(&dyn ScriptMessagePayload) + Send + Sync;

#[derive(Clone, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5a1d0c3e-7b52-4f0e-8a44-0d6f3c9e1004")]
struct Bystander {
    #[reflect(hidden)]
    #[visit(skip)]
    ear: Arc<Ear>,
    #[reflect(hidden)]
    #[visit(skip)]
    subscribe: fn(&mut ScriptMessageDispatcher, Node),
}

impl std::fmt::Debug for Bystander {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Bystander")
    }
}

impl ScriptTrait for Bystander {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        (self.subscribe)(ctx.message_dispatcher, ctx.handle);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        _: &mut ScriptMessageContext,
    ) -> GameResult {
        (self.ear)(message);
        Ok(())
    }
}

impl Stage {
    /// The global messages of one type, from now on.
    pub fn overhear<T: ScriptMessagePayload + Copy>(&mut self) -> Receiver<T> {
        let (sender, receiver) = channel();
        let ear = Arc::new(move |it: &dyn ScriptMessagePayload| {
            _ = it.downcast_ref().map(|it| sender.send(*it))
        });
        let subscribe =
            |dispatcher: &mut ScriptMessageDispatcher, node| dispatcher.subscribe_to::<T>(node);
        self.scripted(Node::NONE, Vec3::zeros(), Bystander { ear, subscribe });
        receiver
    }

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
