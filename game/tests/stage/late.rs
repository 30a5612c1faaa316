//! Stands in for a game's script that acts just before or after the cameras, or that listens.

use super::{Node, Stage, Vec3};
use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use fyrox::engine::ScriptMessageDispatcher;
use fyrox::plugin::error::GameResult;
use fyrox::script::*;
use fyrox_camera_rig::{LateTick, Moment};
use std::sync::mpsc::{channel, Receiver};
use std::sync::{Arc, Mutex};

type MomentCallback = dyn FnMut(Moment, &mut ScriptMessageContext) + Send;

#[derive(Clone)]
struct SharedCallback(Arc<Mutex<MomentCallback>>);

impl std::fmt::Debug for SharedCallback {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Habit")
    }
}

#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5a1d0c3e-7b52-4f0e-8a44-0d6f3c9e1003")]
pub struct LateScript {
    #[reflect(hidden)]
    #[visit(skip)]
    callback: SharedCallback,
    #[reflect(hidden)]
    #[visit(skip)]
    late: LateTick,
}

impl LateScript {
    pub fn new(callback: impl FnMut(Moment, &mut ScriptMessageContext) + Send + 'static) -> Self {
        Self { callback: SharedCallback(Arc::new(Mutex::new(callback))), late: LateTick::default() }
    }
}

impl ScriptTrait for LateScript {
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
            (self.callback.0.lock().unwrap())(moment, ctx);
        }
        Ok(())
    }
}

/// Passes on the messages of one type that reach it.
type MessageCallback = dyn Fn(&dyn ScriptMessagePayload, &mut ScriptMessageContext) + Send + Sync;

#[derive(Clone, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5a1d0c3e-7b52-4f0e-8a44-0d6f3c9e1004")]
struct MessageListener {
    #[reflect(hidden)]
    #[visit(skip)]
    callback: Arc<MessageCallback>,
    #[reflect(hidden)]
    #[visit(skip)]
    subscribe: fn(&mut ScriptMessageDispatcher, Node),
}

impl std::fmt::Debug for MessageListener {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Bystander")
    }
}

impl ScriptTrait for MessageListener {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        (self.subscribe)(ctx.message_dispatcher, ctx.handle);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        (self.callback)(message, ctx);
        Ok(())
    }
}

impl Stage {
    /// The global messages of one type, from now on.
    pub fn listen_for<T: ScriptMessagePayload + Copy>(&mut self) -> Receiver<T> {
        let (sender, receiver) = channel();
        self.answer(move |message: &T, _| _ = sender.send(*message));
        receiver
    }

    /// Answers each global message of one type, from a script's `on_message`.
    pub fn answer<T: ScriptMessagePayload>(
        &mut self,
        answer: impl Fn(&T, &mut ScriptMessageContext) + Send + Sync + 'static,
    ) {
        let callback =
            Arc::new(move |it: &dyn ScriptMessagePayload, ctx: &mut ScriptMessageContext| {
                it.downcast_ref().into_iter().for_each(|it| answer(it, ctx))
            });
        let subscribe =
            |dispatcher: &mut ScriptMessageDispatcher, node| dispatcher.subscribe_to::<T>(node);
        self.scripted(Node::NONE, Vec3::zeros(), MessageListener { callback, subscribe });
    }

    /// Runs in every tick from now on, on a node of its own.
    pub fn at_moment(
        &mut self,
        wanted: Moment,
        mut callback: impl FnMut(&mut ScriptMessageContext) + Send + 'static,
    ) -> Node {
        let script = LateScript::new(move |moment, ctx| {
            if moment == wanted {
                callback(ctx)
            }
        });
        self.scripted(Node::NONE, Vec3::zeros(), script)
    }
}
