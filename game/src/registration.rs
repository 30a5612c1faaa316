//! Tells the engine about the scripts and the preset files.

use crate::extras::director::{settings::BlendRule, settings::StateRule};
use crate::extras::sequence::settings::SequenceShot;
use crate::files::inspector::{EnumEditor, Inspectable};
use crate::files::preset::{Preset, PresetLoader};
use crate::runtime::{game::Game, plugin_task, scene_cameras::SceneCameras};
use crate::scripts;
use crate::scripts::{with_all_scripts, PresetTuning};
use crate::{prelude::*, view::settings::FramedTarget};
use fyrox::asset::{constructor::ResourceDataConstructor, manager::ResourceManager};
use fyrox::core::log::Log;
use fyrox::gui::inspector::editors::PropertyEditorDefinitionContainer;
use fyrox::plugin::error::{GameError, GameResult};
use fyrox::plugin::{Plugin, PluginRegistrationContext};
use fyrox::script::constructor::{ScriptConstructor, ScriptConstructorContainer};
use fyrox::script::{Script, ScriptTrait};
use std::sync::Arc;

macro_rules! entries {
    ($($variant:ident($tuning:ident) for $script:ident,)*) => {
        const ALL_SCRIPTS: &[ScriptEntry] = &[$(ScriptEntry::of::<crate::$script>()),*];
    };
}
with_all_scripts!(entries);

/// What registering a script takes.
struct ScriptEntry {
    new: fn() -> Script,
    id: fn() -> Uuid,
    type_name: fn() -> &'static str,
    source_path: fn() -> &'static str,
}

impl ScriptEntry {
    const fn of<T: ScriptTrait + TypeUuidProvider + Default>() -> Self {
        Self {
            new: || Script::new(T::default()),
            id: T::type_uuid,
            type_name: std::any::type_name::<T>,
            source_path: T::source_path,
        }
    }
}

/// Registers the scripts and the preset files. Call it from `Plugin::register`, with `self`.
///
/// Calling it twice does no harm. It fails only if another script has taken one of our type ids.
/// In a build for code hot reloading, it leaves the preset files to [`register_presets`].
pub fn register<P: Plugin>(host: &P, context: &PluginRegistrationContext) -> GameResult {
    if !cfg!(hot_reloading) {
        register_presets(context.resource_manager);
    } else if !has_presets(context.resource_manager) {
        Log::warn(
            "Camera presets are off, as a hot reload would unload their code. To use them, call \
            `fyrox_camera_rig::register_presets` in `main`, before the game is added.",
        );
    }
    register_scripts(host, context)
}

/// Registers only the scripts, for a hot-reloaded game that has no presets.
pub fn register_scripts<P: Plugin>(host: &P, context: &PluginRegistrationContext) -> GameResult {
    let constructors = &context.serialization_context.script_constructors;
    let resources = context.resource_manager;
    let game = Game::of_engine(resources).unwrap_or_else(|| Game::begin(resources));
    if !cfg!(hot_reloading) {
        game.task_starter.get_or_init(|| plugin_task::start::<P>);
    }
    add_scripts(constructors, host.assembly_name(), Some(game))
}

/// Hot reloading saves and restores only the scripts that carry the game's own assembly name.
pub(crate) fn add_scripts(
    constructors: &ScriptConstructorContainer,
    assembly_name: &'static str,
    game: Option<Arc<Game>>,
) -> GameResult {
    let mut result = Ok(());
    for entry in ALL_SCRIPTS.iter().chain([const { &ScriptEntry::of::<SceneCameras>() }]) {
        // One script that fails doesn't keep the rest out.
        let added = add_script(constructors, assembly_name, entry, game.clone());
        result = result.and(added);
    }
    result
}

/// Makes every setting show in the inspector. Call it from `Plugin::register_property_editors`.
///
/// Calling it twice does no harm. The field for a preset comes with `fyrox-camera-rig-editor`.
pub fn register_property_editors(editors: &PropertyEditorDefinitionContainer) {
    editors.insert(EnumEditor::<PresetTuning>::new());
    <Vec<BlendRule> as Inspectable>::register_editors(editors);
    <Vec<StateRule> as Inspectable>::register_editors(editors);
    <Vec<FramedTarget> as Inspectable>::register_editors(editors);
    <Vec<SequenceShot> as Inspectable>::register_editors(editors);
    for script in ALL_SCRIPTS.iter().map(|entry| (entry.new)()) {
        if let Some(script) = scripts::ours(&script) {
            script.register_editors(editors);
        }
    }
}

/// Registers only the preset files, unless they are registered already.
///
/// The engine never lets go of a resource type. So with code hot reloading, call this from the
/// executor's and the editor's `main`, whose code stays loaded, before the game is added.
pub fn register_presets(resources: &ResourceManager) {
    if !has_presets(resources) {
        let state = resources.state();
        let constructor = ResourceDataConstructor {
            type_name: "CameraPreset".to_owned(),
            callback: Box::new(|| Box::<Preset>::default()),
        };
        state.constructors_container.add_custom(Preset::type_uuid(), constructor);
        state.add_loader(PresetLoader);
    }
}

fn has_presets(resources: &ResourceManager) -> bool {
    resources.state().constructors_container.map.lock().contains_key(&Preset::type_uuid())
}

/// The constructor keeps `game`, which thus lasts until the engine goes or unloads our code.
fn add_script(
    constructors: &ScriptConstructorContainer,
    assembly_name: &'static str,
    entry: &ScriptEntry,
    game: Option<Arc<Game>>,
) -> GameResult {
    let id = (entry.id)();
    // The editor lists every registered script, and this one must be registered for saved games to load.
    let name = if id == SceneCameras::type_uuid() {
        "SceneCameras (automatic: don't add it)"
    } else {
        (entry.type_name)().rsplit("::").next().unwrap_or_default()
    };
    if constructors.map().get(&id).is_some_and(|known| known.name == name) {
        return Ok(());
    }
    let new = entry.new;
    let constructor = ScriptConstructor {
        constructor: Box::new(move || {
            let _kept = &game;
            new()
        }),
        name: name.to_owned(),
        source_path: (entry.source_path)(),
        assembly_name,
    };
    constructors.add_custom(id, constructor).map_err(GameError::str)
}
