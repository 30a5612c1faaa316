//! The engine's prelude, and what scripts, rigs and their settings use.

pub(crate) use crate::engine::prelude::*;
pub(crate) use crate::files::settings::{choice, settings, tuning_groups, Ranged};
pub(crate) use crate::files::{preferences::Preferences, preset::PresetResource};
pub(crate) use crate::input::player_input::PlayerInput;
pub(crate) use crate::physics::{extent, ignore_set::IgnoreSet, probe::Probe};
pub(crate) use crate::runtime::script::{rig, script, tuned, CameraScript, CommonState};
pub(crate) use crate::view::context::{TickContext, TickStage, TickTime};
pub(crate) use crate::view::rig::{
    NodeMotion, Rig, RigInfo, RigInput, RigKind, RigOutput, RigState,
};
pub(crate) use crate::view::{look::Look, state::CameraState, wiring, writer::RenderValues};
pub(crate) use fyrox::core::{
    reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
};
pub(crate) use fyrox::script::{ScriptMessageContext, ScriptMessagePayload};
