//! The camera's prelude, and what declaring a script takes.

pub(crate) use super::glue::{rig, script};
pub(crate) use super::script::{CameraScript, CommonState};
pub(crate) use crate::camera::{context::TickStage, prelude::*, render_values::RenderValues};
pub(crate) use crate::diagnostics::{
    check::WiringCheck, explainer::Explainer, gizmo, problem::Problem,
};
pub(crate) use crate::{files::preset::PresetResource, settings::prelude::*};
pub(crate) use fyrox::scene::debug::SceneDrawingContext;
pub(crate) use fyrox::script::{ScriptMessageContext, ScriptMessagePayload};
