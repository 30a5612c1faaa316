//! The late, ordered tick that Fyrox lacks.
//!
//! Script messages are handled after every `on_update`, first in, first out, and a message sent
//! from `on_message` is handled in the same tick. A script that keeps sending itself a message
//! thus moves through the stages in step with all the others.

use super::NodeHandle;
use fyrox::script::{
    DynamicTypeId, ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptMessageSender,
};

/// The stages of a tick, numbered by hop. The hops before them let a game's messages, and two
/// relays of them, arrive first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// Guns fire, impulses go off and directors choose.
    Act = 3,
    Look,
    Blend,
    Shake,
    /// Guns are posed, now that the view that carries them is.
    Carry,
}

impl Stage {
    pub const ALL: [Self; 5] = [Self::Act, Self::Look, Self::Blend, Self::Shake, Self::Carry];
}

/// One subscription serves every hop.
const HOP_ID: DynamicTypeId = 0x6361_6d72_6967_0001;

/// The number is in the type, because boxing an empty message allocates nothing.
#[derive(Debug)]
struct Hop<const N: u8>;

impl<const N: u8> ScriptMessagePayload for Hop<N> {
    fn get_dynamic_type_id(&self) -> Option<DynamicTypeId> {
        Some(HOP_ID)
    }
}

macro_rules! hops {
    ($($n:literal)*) => {
        fn send(hop: u8, sender: &ScriptMessageSender, node: NodeHandle) {
            match hop {
                $($n => sender.send_to_target(node, Hop::<$n>),)*
                _ => {}
            }
        }

        fn is_hop(hop: u8, message: &dyn ScriptMessagePayload) -> bool {
            match hop {
                $($n => message.downcast_ref::<Hop<$n>>().is_some(),)*
                _ => false,
            }
        }
    };
}
hops!(0 1 2 3 4 5 6 7);

pub(crate) enum Arrival {
    Stage(Stage),
    Waiting,
    OtherMessage,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LateTick {
    /// A message reaches every script on its node, so each takes only the hop that it awaits.
    awaited: u8,
}

impl LateTick {
    /// Call from `on_update`. It subscribes every time, because the engine unsubscribes a whole
    /// node when any one of its scripts is removed.
    pub fn begin(&mut self, ctx: &mut ScriptContext) {
        ctx.message_dispatcher.subscribe_dynamic_to(ctx.handle, HOP_ID);
        self.awaited = 0;
        send(0, ctx.message_sender, ctx.handle);
    }

    /// Call from `on_message`. The hops end at `last`.
    pub fn receive(
        &mut self,
        message: &dyn ScriptMessagePayload,
        ctx: &ScriptMessageContext,
        last: Stage,
    ) -> Arrival {
        let hop = self.awaited;
        if !is_hop(hop, message) {
            return Arrival::OtherMessage;
        }
        self.awaited = if hop < last as u8 { hop + 1 } else { u8::MAX };
        send(self.awaited, ctx.message_sender, ctx.handle);
        Stage::ALL
            .into_iter()
            .find(|stage| *stage as u8 == hop)
            .map_or(Arrival::Waiting, Arrival::Stage)
    }
}
