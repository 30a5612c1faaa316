//! What all our scripts have in common, and the glue that makes each a Fyrox script.

use super::scene_cameras::SceneCameras;
use crate::files::{inspector::Editors, preset::PresetCache};
use crate::scripts;
use crate::view::{player_views::PlayerViews, takeovers::ViewRequest};
use crate::{prelude::*, scripts::PresetTuning};
use fyrox::script::{Script, ScriptContext, ScriptTrait};

/// What the scheduler calls on each of our scripts.
pub(crate) trait CameraScript: ScriptBasics {
    /// Does the script's work in one of its stages. A rig has [`Rig::evaluate`] instead.
    fn run(&mut self, _stage: TickStage, _tick: &mut TickContext) {}

    fn on_message(&mut self, _message: &dyn ScriptMessagePayload, _ctx: &mut ScriptMessageContext) {
    }

    /// Called once before any stage, for a script that is new, copied or loaded.
    fn on_attach(&mut self, _graph: &mut Graph, _node: NodeHandle, _overrides: &mut Overrides) {}

    /// Called before the stages of each tick, even while its node is disabled.
    fn begin_tick(&self, _graph: &Graph, _views: &mut PlayerViews, _is_enabled: bool) {}

    /// Called in each tick that its node is disabled. It should drop any motion that is under way.
    fn on_disabled(&mut self) {}

    /// Called in each tick that it is disabled or paused. It should drop the calls made for that tick.
    fn discard_input(&mut self) {}

    /// What it asks for, while it wants to take over a player's view.
    fn view_request(&self) -> Option<ViewRequest> {
        None
    }

    /// The paths of the settings in its own tuning that a preset doesn't replace.
    fn kept_settings(&self) -> Vec<&'static str> {
        Vec::new()
    }

    /// Visits the handles in its private state, which must follow it into a copy.
    fn private_links(&mut self, _visit: &mut dyn FnMut(&mut NodeHandle)) {}

    /// The game has moved its whole world. It should move the world positions that it remembers.
    fn shift_origin(&mut self, _by: Vec3) {}
}

/// The half of a script that the `script!` macro writes.
pub(crate) trait ScriptBasics {
    fn name(&self) -> &'static str;
    /// The stages in which it has work to do.
    fn stages(&self) -> &'static [TickStage];
    /// Called in every tick, as the engine may unsubscribe a node at any time.
    fn subscribe(&self, ctx: &mut ScriptContext);
    fn attachment(&mut self) -> &mut Attachment;
    fn register_editors(&self, editors: &Editors);
    fn preset(&self) -> Option<&PresetResource>;
    /// Copies the preset's values for this tick.
    fn read_preset(&mut self);
    fn to_preset(&self) -> PresetTuning;

    fn as_rig(&self) -> Option<&dyn Rig> {
        None
    }

    fn as_rig_mut(&mut self) -> Option<&mut dyn Rig> {
        None
    }
}

/// What every script has in its field `common`. None of it is saved.
#[derive(Clone, Debug, Default)]
pub(crate) struct CommonState<T> {
    pub preset_cache: PresetCache<T>,
    pub attachment: Attachment,
}

/// Whether `on_attach` has been called. It is reset on clone, so that a copy gets that call too.
#[derive(Debug, Default)]
pub(crate) struct Attachment {
    pub is_attached: bool,
}

impl Clone for Attachment {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// A script's tuning in force: its preset's, or else its own. This is a macro and not a method, so
/// that the script's `state` can be changed meanwhile.
macro_rules! tuned {
    ($script:expr) => {
        &*$script.common.preset_cache.get(&$script.preset, &$script.tuning)
    };
}

/// Makes a [`CameraScript`] a Fyrox script, with the stages that it runs in and the messages that it
/// receives. It needs the fields `preset`, `tuning` and `common`.
macro_rules! script {
    (
        $script:ident($tuning:ty)
        $(, stages: [$($stage:ident),*])? $(, messages: [$($message:ty),*])? $(, basics: {$($basics:tt)*})?
    ) => {
        const _: () = {
            use fyrox::{plugin::error::GameResult, script::*};
            use $crate::files::inspector::{Editors, Inspectable};
            use $crate::runtime::script::{self, Attachment, ScriptBasics};
            use $crate::scripts::{PresetKind, PresetTuning};

            impl $script {
                /// A copy of the tuning in use: the preset's if there is one, and else its own.
                pub fn active_tuning(&self) -> $tuning {
                    // The preset may have been edited since the last tick.
                    let mut cache = self.common.preset_cache.clone();
                    cache.refresh(&self.preset);
                    let mut tuning = cache.get(&self.preset, &self.tuning).into_owned();
                    let kept = self.kept_settings();
                    $crate::files::settings::copy_settings(&self.tuning, &mut tuning, &kept);
                    tuning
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

                fn attachment(&mut self) -> &mut Attachment {
                    &mut self.common.attachment
                }

                fn register_editors(&self, editors: &Editors) {
                    <$tuning>::register_editors(editors);
                }

                fn preset(&self) -> Option<&PresetResource> {
                    self.preset.as_ref()
                }

                fn read_preset(&mut self) {
                    self.common.preset_cache.refresh(&self.preset);
                }

                fn to_preset(&self) -> PresetTuning {
                    self.active_tuning().into_preset()
                }

                $($($basics)*)?
            }

            impl ScriptTrait for $script {
                fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
                    script::on_start(self, ctx);
                    Ok(())
                }

                fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
                    script::on_update(self, ctx);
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
    ($script:ident($tuning:ty) $(, messages: [$($message:ty),*])?) => {
        script!($script($tuning), stages: [Rigs] $(, messages: [$($message),*])?, basics: {
            fn as_rig(&self) -> Option<&dyn Rig> {
                Some(self)
            }

            fn as_rig_mut(&mut self) -> Option<&mut dyn Rig> {
                Some(self)
            }
        });

        impl $crate::view::rig::RigBasics for $script {
            fn rig_state(&self) -> &RigState {
                &self.state.rig_state
            }

            fn rig_state_mut(&mut self) -> &mut RigState {
                &mut self.state.rig_state
            }

            fn own_blend(&self) -> Option<$crate::view::blend::curve::BlendCurve> {
                tuned!(self).blend.to_curve()
            }
        }
    };
}
pub(crate) use {rig, script, tuned};

pub(crate) fn on_start(script: &mut dyn CameraScript, ctx: &mut ScriptContext) {
    SceneCameras::with(&mut ctx.scene.graph, |cameras, graph| {
        if let Some(rig) = script.as_rig_mut() {
            rig.rig_state_mut().cursor.join(&cameras.devices().cursor);
        }
        let scheduler = cameras.scheduler(graph);
        scheduler.shared.registry.register(ctx.handle);
        scheduler.has_new_viewer |= is_viewer(script.stages());
    });
}

/// The work of a tick comes later, from the scene's [`SceneCameras`].
pub(crate) fn on_update(script: &mut dyn CameraScript, ctx: &mut ScriptContext) {
    script.subscribe(ctx);
    let cameras = SceneCameras::of(&mut ctx.scene.graph);
    cameras.devices().mouse.read_keys(ctx.input_state);
    if let Some(preset) = script.preset() {
        cameras.preset_watcher().watch(preset.as_ref(), ctx.resource_manager);
    }
}

/// Whether a script with these stages is a rig or a director.
pub(crate) fn is_viewer(stages: &[TickStage]) -> bool {
    stages.contains(&TickStage::Rigs) || stages.contains(&TickStage::Blend)
}

/// Our scripts on a node.
pub(crate) fn all_on(node: &Node) -> impl Iterator<Item = &dyn CameraScript> {
    node.scripts().filter_map(scripts::ours)
}

pub(crate) fn is_on(node: &Node) -> bool {
    all_on(node).next().is_some()
}

pub(crate) fn at(node: &Node, script_index: usize) -> Option<&dyn CameraScript> {
    scripts::ours(node.script(script_index)?)
}

/// Whether a script is a rig or a director, and comes after another on its node. A node stands for
/// one rig, so the later one does nothing.
pub(crate) fn is_second_viewer(node: &Node, script_index: usize) -> bool {
    let views =
        |script_index: usize| at(node, script_index).is_some_and(|it| is_viewer(it.stages()));
    (0..script_index).any(views) && views(script_index)
}

/// Takes a script out of its node while it works on the graph, as the engine does.
pub(crate) fn take_out<T>(
    graph: &mut Graph,
    handle: NodeHandle,
    script_index: usize,
    work: impl FnOnce(&mut Script, &mut Graph) -> T,
) -> Option<T> {
    let slot = hierarchy::node_mut(graph, handle)?.script_mut(script_index)?;
    let mut script = std::mem::replace(slot, Script::new(StandIn));
    let result = work(&mut script, graph);
    *hierarchy::node_mut(graph, handle)?.script_mut(script_index)? = script;
    Some(result)
}

#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "ca3e7a00-00ff-4c6e-9d1b-5f0a1c2e3aff")]
struct StandIn;

impl ScriptTrait for StandIn {}
