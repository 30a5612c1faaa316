//! The late, ordered tick that Fyrox lacks.
//!
//! Script messages are handled after every `on_update`, first in, first out, and a message sent
//! from `on_message` is handled in the same tick. A script that keeps sending itself a message
//! thus hops through the tick in step with all the others.

use super::NodeHandle;
use fyrox::script::{
    DynamicTypeId, ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptMessageSender,
};

/// A place in the tick that a [`LateTick`] stops at.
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
pub(crate) enum Hop {
    /// Lets the messages sent in the hop before arrive.
    Wait,
    Prepare,
    Cameras,
    Game(Moment),
    /// The game has had its last word on where nodes are drawn.
    End,
}

/// The first three let a game's messages, and two relays of them, arrive.
const HOPS: [Hop; 11] = [
    Hop::Wait,
    Hop::Wait,
    Hop::Wait,
    Hop::Prepare,
    Hop::Game(Moment::BeforeCamera),
    Hop::Wait,
    Hop::Cameras,
    Hop::Game(Moment::AfterCamera),
    Hop::Wait,
    Hop::Wait,
    Hop::End,
];

/// One subscription serves both kinds of beat.
const BEAT_ID: DynamicTypeId = 0x6361_6d72_6967_0001;

/// A message reaches every script on its node, so a script may get several for one hop. Beats
/// alternate, which tells those from the next hop's. Boxing an empty message allocates nothing.
#[derive(Debug)]
struct Beat<const IS_ODD: bool>;

impl<const IS_ODD: bool> ScriptMessagePayload for Beat<IS_ODD> {
    fn get_dynamic_type_id(&self) -> Option<DynamicTypeId> {
        Some(BEAT_ID)
    }
}

/// Gives a script of your own a turn just before the cameras move, and another just after.
///
/// Keep one in the script. Call [`begin`](Self::begin) from `on_update`, and pass every message
/// to [`receive`](Self::receive). The manual's page "Extending" has whole examples.
#[derive(Clone, Debug, Default)]
pub struct LateTick {
    /// The index of the next hop, while a tick is under way.
    awaited: Option<usize>,
}

impl LateTick {
    /// Call it from `on_update`, in every tick whose moments you want.
    pub fn begin(&mut self, ctx: &mut ScriptContext) {
        // The engine unsubscribes a whole node when any one of its scripts is removed.
        ctx.message_dispatcher.subscribe_dynamic_to(ctx.handle, BEAT_ID);
        self.await_hop(0, ctx.message_sender, ctx.handle);
    }

    /// Call it from `on_message`. It gives each moment once in a tick, in order.
    pub fn receive(
        &mut self,
        message: &dyn ScriptMessagePayload,
        ctx: &ScriptMessageContext,
    ) -> Option<Moment> {
        match self.hop(message, ctx, Hop::Game(Moment::AfterCamera))? {
            Hop::Game(moment) => Some(moment),
            _ => None,
        }
    }

    /// Hops no further in this tick.
    pub(crate) fn stop(&mut self) {
        self.awaited = None;
    }

    /// It hops no further than `last`.
    pub(crate) fn hop(
        &mut self,
        message: &dyn ScriptMessagePayload,
        ctx: &ScriptMessageContext,
        last: Hop,
    ) -> Option<Hop> {
        let index = self.awaited?;
        let has_arrived = match index % 2 {
            0 => message.downcast_ref::<Beat<false>>().is_some(),
            _ => message.downcast_ref::<Beat<true>>().is_some(),
        };
        has_arrived.then(|| {
            let next = if HOPS[index] == last { HOPS.len() } else { index + 1 };
            self.await_hop(next, ctx.message_sender, ctx.handle);
            HOPS[index]
        })
    }

    fn await_hop(&mut self, index: usize, sender: &ScriptMessageSender, node: NodeHandle) {
        self.awaited = (index < HOPS.len()).then_some(index);
        match self.awaited.map(|index| index % 2) {
            Some(0) => sender.send_to_target(node, Beat::<false>),
            Some(_) => sender.send_to_target(node, Beat::<true>),
            None => {}
        }
    }
}
