//! Tells the engine about the scripts and the preset files.

use crate::scripts::part::{for_each_script, Part};
use crate::scripts::preset::loader::PresetLoader;
use crate::Preset;
use fyrox::asset::{constructor::ResourceDataConstructor, manager::ResourceManager};
use fyrox::core::{log::Log, TypeUuidProvider};
use fyrox::plugin::error::{GameError, GameResult};
use fyrox::plugin::{Plugin, PluginRegistrationContext};
use fyrox::script::constructor::{ScriptConstructor, ScriptConstructorContainer};
use fyrox::script::Script;

/// Registers the scripts and the preset files. Call it from `Plugin::register`, with `self`.
///
/// Calling it twice does no harm. It fails only if another script has taken one of our type ids.
/// In a build for code hot reloading, it leaves the preset files to [`register_presets`].
pub fn register(host: &dyn Plugin, context: &PluginRegistrationContext) -> GameResult {
    // The engine's hot reloading profiles all build with this flag.
    if !option_env!("RUSTFLAGS").is_some_and(|flags| flags.contains("prefer-dynamic")) {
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
pub fn register_scripts(host: &dyn Plugin, context: &PluginRegistrationContext) -> GameResult {
    let mut result = Ok(());
    let constructors = &context.serialization_context.script_constructors;
    for_each_script!(add_script(constructors, host.assembly_name(), &mut result));
    result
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

/// Hot reloading saves and restores only the scripts that carry the game's own assembly name.
fn add_script<T: Part + TypeUuidProvider>(
    constructors: &ScriptConstructorContainer,
    assembly_name: &'static str,
    result: &mut GameResult,
) {
    if constructors.map().get(&T::type_uuid()).is_some_and(|known| known.name == T::NAME) {
        return;
    }
    let constructor = ScriptConstructor {
        constructor: Box::new(|| Script::new(T::default())),
        name: T::NAME.to_owned(),
        source_path: T::source_path(),
        assembly_name,
    };
    if let Err(cause) = constructors.add_custom(T::type_uuid(), constructor) {
        *result = Err(GameError::str(cause));
    }
}
