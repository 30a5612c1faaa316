//! The engine's prelude, and what code that deals with rigs uses.

pub(crate) use super::rig::{NodeMotion, Rig, RigInfo, RigInput, RigKind, RigOutput};
pub(crate) use super::roles::{Director, Sequence, ShakeReceiver, Steerable};
pub(crate) use super::{context::TickContext, look::Look, rig_state::RigState};
pub(crate) use super::{state::CameraState, wiring};
pub(crate) use crate::{collision::ignore_set::IgnoreSet, engine::prelude::*};
