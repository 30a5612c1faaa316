//! The glue that makes a [`Part`] a Fyrox script.

use super::keeper::SceneCameras;
use super::part::Part;
use super::roles::{Director, Rig, Steered};
use crate::seam::probe;
use crate::seam::role::Role;
use fyrox::core::{uuid::Uuid, ComponentProvider, TypeUuidProvider};
use fyrox::script::{Script, ScriptContext, ScriptDeinitContext, ScriptTrait};
use std::any::TypeId;

/// A line in the list of scripts.
pub(crate) struct Entry {
    pub new: fn() -> Script,
    pub id: fn() -> Uuid,
    pub type_name: fn() -> &'static str,
    pub source_path: fn() -> &'static str,
}

impl Entry {
    pub const fn of<T: ScriptTrait + TypeUuidProvider + Default>() -> Self {
        Self {
            new: || Script::new(T::default()),
            id: T::type_uuid,
            type_name: std::any::type_name::<T>,
            source_path: T::source_path,
        }
    }
}

pub(crate) fn start<T: ComponentProvider>(part: &T, ctx: &mut ScriptContext) {
    let has = |role: TypeId| part.query_component_ref(role).is_some();
    let sweeps = has(TypeId::of::<Role<dyn Rig>>()) || has(TypeId::of::<Role<dyn Director>>());
    let must_reveal = SceneCameras::with(&mut ctx.scene.graph, |keeper, graph| {
        let roster = &mut keeper.troupe(graph).commons.roster;
        roster.enrol(ctx.handle);
        sweeps && roster.take_unseen()
    });
    if must_reveal == Some(true) {
        probe::reveal_colliders(&mut ctx.scene.graph);
    }
}

pub(crate) fn update(part: &mut dyn Part, ctx: &mut ScriptContext) {
    part.hear_keys(ctx.input_state);
    part.subscribe(ctx);
    let keeper = SceneCameras::of(&mut ctx.scene.graph);
    if let Some(preset) = part.preset() {
        keeper.reloader().watch(preset.as_ref(), ctx.resource_manager);
    }
}

/// A rig may be told to free the cursor and be removed in the same tick.
pub(crate) fn stop<T: ComponentProvider + 'static>(part: &mut T, ctx: &mut ScriptDeinitContext) {
    let role = part.query_component_ref(TypeId::of::<Role<dyn Steered>>());
    let as_rig = role.and_then(|role| Some(role.downcast_ref::<Role<dyn Steered>>()?.of_mut));
    let rig = as_rig.and_then(|as_rig| as_rig(part));
    if let Some(is_free) = rig.and_then(|rig| rig.look_mut().cursor.take_request()) {
        SceneCameras::of(&mut ctx.scene.graph).set_cursor_free(is_free);
    }
}

/// Makes a [`Part`] a script that has these roles. It needs `preset`, `tuning`, `state.slot` and
/// `state.presence`.
macro_rules! script {
    ($script:ident($tuning:ty) $(: $($role:path),*)?) => {
        const _: () = {
            use fyrox::plugin::error::GameResult;
            use fyrox::script::*;
            use $crate::rig::part::{Basics, Part, Presence};
            use $crate::files::preset::{PresetResource, PresetTuning};
            use $crate::rig::{problem::Problem, script, slot};
            use $crate::settings::shown::{self, Editors};

            $crate::seam::role::roles!($script: Part $($(, $role)*)?);

            impl $script {
                /// A copy of the tuning in force: the preset's, if there is one.
                pub fn active_tuning(&self) -> $tuning {
                    self.state.slot.read(&self.preset, &self.tuning, Clone::clone)
                }

                /// The tuning of this tick.
                fn tuned(&self) -> &$tuning {
                    self.state.slot.or(&self.tuning)
                }
            }

            impl Basics for $script {
                fn preset(&self) -> Option<&PresetResource> {
                    self.preset.as_ref()
                }

                fn read_preset(&mut self) {
                    self.state.slot.refresh(&self.preset);
                }

                fn check_preset(&self, report: &mut dyn FnMut(Problem)) {
                    slot::check(&self.preset, &self.tuning, report);
                }

                fn to_preset(&self) -> PresetTuning {
                    slot::Kind::into_preset(self.active_tuning())
                }

                fn name(&self) -> &'static str {
                    stringify!($script)
                }

                fn presence(&mut self) -> &mut Presence {
                    &mut self.state.presence
                }

                fn show_settings(&self, editors: &Editors) {
                    shown::type_of(self.tuned(), editors);
                }
            }

            impl ScriptTrait for $script {
                fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
                    script::start(self, ctx);
                    Ok(())
                }

                fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
                    script::stop(self, ctx);
                    Ok(())
                }

                fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
                    script::update(self, ctx);
                    Ok(())
                }

                fn on_message(
                    &mut self,
                    message: &mut dyn ScriptMessagePayload,
                    ctx: &mut ScriptMessageContext,
                ) -> GameResult {
                    self.obey(message, ctx);
                    Ok(())
                }
            }
        };
    };
}
pub(crate) use script;
