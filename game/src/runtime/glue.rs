//! The glue that makes a [`CameraScript`] a Fyrox script.

use super::{scene_cameras::SceneCameras, script::CameraScript};
use crate::camera::rig::Rig;
use crate::camera::roles::{Director, Steerable};
use crate::engine::role::Role;
use fyrox::core::{uuid::Uuid, ComponentProvider, TypeUuidProvider};
use fyrox::script::{Script, ScriptContext, ScriptDeinitContext, ScriptTrait};
use std::any::TypeId;

/// What registering a script takes.
pub(crate) struct ScriptEntry {
    pub new: fn() -> Script,
    pub id: fn() -> Uuid,
    pub type_name: fn() -> &'static str,
    pub source_path: fn() -> &'static str,
}

impl ScriptEntry {
    pub const fn of<T: ScriptTrait + TypeUuidProvider + Default>() -> Self {
        Self {
            new: || Script::new(T::default()),
            id: T::type_uuid,
            type_name: std::any::type_name::<T>,
            source_path: T::source_path,
        }
    }
}

pub(crate) fn start<T: ComponentProvider>(script: &T, ctx: &mut ScriptContext) {
    let has = |role: TypeId| script.query_component_ref(role).is_some();
    let sweeps = has(TypeId::of::<Role<dyn Rig>>()) || has(TypeId::of::<Role<dyn Director>>());
    SceneCameras::with(&mut ctx.scene.graph, |cameras, graph| {
        let scheduler = cameras.scheduler(graph);
        scheduler.shared.registry.register(ctx.handle);
        scheduler.has_new_viewer |= sweeps;
    });
}

pub(crate) fn update(script: &mut dyn CameraScript, ctx: &mut ScriptContext) {
    script.subscribe(ctx);
    let cameras = SceneCameras::of(&mut ctx.scene.graph);
    cameras.keyboard().read(ctx.input_state);
    if let Some(preset) = script.preset() {
        cameras.preset_watcher().watch(preset.as_ref(), ctx.resource_manager);
    }
}

/// A rig may be told to free the cursor and be removed in the same tick.
pub(crate) fn stop<T: ComponentProvider + 'static>(script: &mut T, ctx: &mut ScriptDeinitContext) {
    let role = script.query_component_ref(TypeId::of::<Role<dyn Steerable>>());
    let as_rig = role.and_then(|role| Some(role.downcast_ref::<Role<dyn Steerable>>()?.of_mut));
    let rig = as_rig.and_then(|as_rig| as_rig(script));
    if let Some(is_free) = rig.and_then(|rig| rig.look_mut().cursor.take_request()) {
        SceneCameras::of(&mut ctx.scene.graph).set_cursor_free(is_free);
    }
}

/// Makes a [`CameraScript`] a Fyrox script, with the roles that other scripts find it by, the stages
/// that it runs in and the messages that it receives. It needs the fields `preset`, `tuning` and
/// `state.common`.
macro_rules! script {
    (
        $script:ident($tuning:ty)
        $(, roles: [$($role:path),*])? $(, stages: [$($stage:ident),*])? $(, messages: [$($message:ty),*])?
    ) => {
        const _: () = {
            use fyrox::{plugin::error::GameResult, script::*};
            use $crate::files::kinds::{PresetKind, PresetTuning};
            use $crate::runtime::glue;
            use $crate::runtime::script::{Lifecycle, ScriptBasics};
            use $crate::settings::{copy_settings, inspector::Editors, inspector::Inspectable};

            $crate::engine::role::roles!($script: CameraScript $($(, $role)*)?);

            impl $script {
                /// A copy of the tuning in use: the preset's if there is one, and else its own.
                pub fn active_tuning(&self) -> $tuning {
                    let mut tuning = self.read_tuning(Clone::clone);
                    copy_settings(&self.tuning, &mut tuning, &self.kept_settings());
                    tuning
                }

                /// Reads the tuning that the next tick will use, without copying it.
                fn read_tuning<R>(&self, read: impl FnOnce(&$tuning) -> R) -> R {
                    self.state.common.preset_cache.read(&self.preset, &self.tuning, read)
                }

                /// The tuning of this tick.
                #[allow(dead_code, reason = "a script may need only `CommonState::tuning`")]
                fn tuned(&self) -> &$tuning {
                    self.state.common.tuning(&self.tuning)
                }
            }

            impl ScriptBasics for $script {
                fn name(&self) -> &'static str {
                    stringify!($script)
                }

                fn stages(&self) -> &'static [TickStage] {
                    &[$($(TickStage::$stage),*)?]
                }

                fn subscribe(&self, _ctx: &mut ScriptContext) {
                    $($(_ctx.message_dispatcher.subscribe_to::<$message>(_ctx.handle);)*)?
                }

                fn lifecycle(&mut self) -> &mut Lifecycle {
                    &mut self.state.common.lifecycle
                }

                fn register_editors(&self, editors: &Editors) {
                    <$tuning>::register_editors(editors);
                }

                fn preset(&self) -> Option<&PresetResource> {
                    self.preset.as_ref()
                }

                fn read_preset(&mut self) {
                    self.state.common.preset_cache.refresh(&self.preset);
                }

                fn check_preset(&self, check: &mut WiringCheck) {
                    let Some(preset) = self.preset.as_ref() else { return };
                    if self.kept_settings().is_empty() {
                        return check.preset(preset, &self.tuning);
                    }
                    let mut replaced = self.tuning.clone();
                    copy_settings(&<$tuning>::default(), &mut replaced, &self.kept_settings());
                    check.preset(preset, &replaced);
                }

                fn to_preset(&self) -> PresetTuning {
                    self.active_tuning().into_preset()
                }
            }

            impl ScriptTrait for $script {
                fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
                    glue::start(self, ctx);
                    Ok(())
                }

                fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
                    glue::stop(self, ctx);
                    Ok(())
                }

                fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
                    glue::update(self, ctx);
                    Ok(())
                }

                fn on_message(
                    &mut self,
                    message: &mut dyn ScriptMessagePayload,
                    ctx: &mut ScriptMessageContext,
                ) -> GameResult {
                    CameraScript::on_message(self, message, ctx);
                    Ok(())
                }
            }
        };
    };
}
/// As `script!`, for a script that implements [`Rig`]. It also needs the field `state.rig_state`.
macro_rules! rig {
    ($script:ident($tuning:ty) $(, roles: [$($role:path),*])? $(, messages: [$($message:ty),*])?) => {
        script!(
            $script($tuning), roles: [Rig $($(, $role)*)?], stages: [Rigs] $(, messages: [$($message),*])?
        );

        impl $crate::camera::rig::HasRigState for $script {
            fn rig_state(&self) -> &RigState {
                &self.state.rig_state
            }

            fn rig_state_mut(&mut self) -> &mut RigState {
                &mut self.state.rig_state
            }
        }
    };
}
pub(crate) use {rig, script};
