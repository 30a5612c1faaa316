//! The hook before every `on_update` that Fyrox lacks.
//!
//! The engine initialises new scripts before it updates any. So an empty script is replaced by a new
//! one in each tick, which allocates nothing.

use super::SceneCameras;
use crate::engine::singleton;
use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use fyrox::plugin::error::GameResult;
use fyrox::script::{ScriptContext, ScriptTrait};

#[derive(Clone, Debug, Reflect, ComponentProvider)]
pub(super) struct TickStart;

impl TypeUuidProvider for TickStart {
    fn type_uuid() -> Uuid {
        singleton::SCRIPT_ID
    }
}

/// It must save a region, as the `SceneCameras` that it is loaded as expects one.
impl Visit for TickStart {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        visitor.enter_region(name).map(drop)
    }
}

impl ScriptTrait for TickStart {
    fn on_init(&mut self, ctx: &mut ScriptContext) -> GameResult {
        SceneCameras::with(&mut ctx.scene.graph, SceneCameras::show_originals);
        Ok(())
    }
}
