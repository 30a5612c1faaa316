//! The late, ordered tick that Fyrox lacks.
//!
//! Script messages are handled after every `on_update`, first in, first out, and a message sent
//! from `on_message` is handled in the same tick. A script that keeps sending itself a message thus
//! steps through the tick together with all the others.

use super::prelude::*;
use fyrox::script::ScriptMessageSender;
use fyrox::script::{DynamicTypeId, ScriptContext, ScriptMessageContext, ScriptMessagePayload};

/// A point in the tick at which a [`LateTick`] runs your code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Moment {
    /// Every `on_update` has run, guns have fired and directors have chosen. The cameras see what
    /// is moved, called or sent now.
    BeforeCamera,
    /// The cameras, their shake and the guns are where they will be drawn.
    AfterCamera,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LateStep {
    /// Lets the messages that were sent in the step before arrive.
    Wait,
    EarlyStages,
    LateStages,
    Game(Moment),
    /// The game has finished moving nodes for this tick.
    End,
}

/// The first three let a game's messages, and two relays of them, arrive.
const STEPS: [LateStep; 11] = [
    LateStep::Wait,
    LateStep::Wait,
    LateStep::Wait,
    LateStep::EarlyStages,
    LateStep::Game(Moment::BeforeCamera),
    LateStep::Wait,
    LateStep::LateStages,
    LateStep::Game(Moment::AfterCamera),
    LateStep::Wait,
    LateStep::Wait,
    LateStep::End,
];

/// One subscription serves both kinds of [`StepMessage`].
const MESSAGE_ID: DynamicTypeId = 0x6361_6d72_6967_0001;

/// A message reaches every script on its node, so a script may get several for one step. Odd and
/// even steps use different types, which tells those repeats from the next step. Boxing an empty
/// message allocates nothing.
#[derive(Debug)]
struct StepMessage<const IS_ODD: bool>;

impl<const IS_ODD: bool> ScriptMessagePayload for StepMessage<IS_ODD> {
    fn get_dynamic_type_id(&self) -> Option<DynamicTypeId> {
        Some(MESSAGE_ID)
    }
}

/// A late update for your own script: it runs once just before the cameras move, and once just
/// after.
///
/// Keep one in the script. Call [`begin`](Self::begin) from `on_update`, and pass every message
/// to [`receive`](Self::receive). The manual's page "Extending" has whole examples.
#[derive(Clone, Debug, Default)]
pub struct LateTick {
    /// The index of the next step, while a tick is under way.
    awaited: Option<usize>,
}

impl LateTick {
    /// Call it from `on_update`, in every tick whose moments you want.
    pub fn begin(&mut self, ctx: &mut ScriptContext) {
        // The engine unsubscribes a whole node when any one of its scripts is removed.
        ctx.message_dispatcher.subscribe_dynamic_to(ctx.handle, MESSAGE_ID);
        self.await_step(0, ctx.message_sender, ctx.handle);
    }

    /// Call it from `on_message`. It returns each moment once in a tick, in order.
    pub fn receive(
        &mut self,
        message: &dyn ScriptMessagePayload,
        ctx: &ScriptMessageContext,
    ) -> Option<Moment> {
        match self.step(message, ctx, LateStep::Game(Moment::AfterCamera))? {
            LateStep::Game(moment) => Some(moment),
            _ => None,
        }
    }

    /// Takes no more steps in this tick.
    pub(crate) fn stop(&mut self) {
        self.awaited = None;
    }

    /// Returns the step that `message` stands for, if any, and asks for the next, up to `last`.
    pub(crate) fn step(
        &mut self,
        message: &dyn ScriptMessagePayload,
        ctx: &ScriptMessageContext,
        last: LateStep,
    ) -> Option<LateStep> {
        let index = self.awaited?;
        let has_arrived = match index % 2 {
            0 => message.downcast_ref::<StepMessage<false>>().is_some(),
            _ => message.downcast_ref::<StepMessage<true>>().is_some(),
        };
        has_arrived.then(|| {
            let next = if STEPS[index] == last { STEPS.len() } else { index + 1 };
            self.await_step(next, ctx.message_sender, ctx.handle);
            STEPS[index]
        })
    }

    fn await_step(&mut self, index: usize, sender: &ScriptMessageSender, node: NodeHandle) {
        self.awaited = (index < STEPS.len()).then_some(index);
        match self.awaited.map(|index| index % 2) {
            Some(0) => sender.send_to_target(node, StepMessage::<false>),
            Some(_) => sender.send_to_target(node, StepMessage::<true>),
            None => {}
        }
    }
}
