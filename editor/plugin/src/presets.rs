//! Presets in the inspector and the asset browser.

use crate::{fields, selection};
use fyrox::core::{log::Log, pool::Handle, reflect::GetField, reflect::Reflect};
use fyrox::graph::SceneGraph;
use fyrox::gui::inspector::editors::{
    inherit::InheritablePropertyEditorDefinition, PropertyEditorDefinitionContainer,
};
use fyrox::gui::{widget::WidgetMessage, window::Window, UiNode};
use fyrox::{scene::node::Node, script::Script};
use fyrox_camera_rig::{tooling, Preset, PresetResource, PresetTuning};
use fyroxed_base::command::Command;
use fyroxed_base::plugins::inspector::editors::resource::ResourceFieldPropertyEditorDefinition;
use fyroxed_base::{message::MessageSender, utils::window_content, Editor, Message, Mode};
use std::error::Error;
use std::path::{Path, PathBuf};

pub fn register_property_editors(
    editors: &PropertyEditorDefinitionContainer,
    sender: MessageSender,
) {
    fyrox_camera_rig::register_property_editors(editors);
    editors.insert(ResourceFieldPropertyEditorDefinition::<Preset>::new(sender));
    editors.insert(InheritablePropertyEditorDefinition::<Option<PresetResource>>::new());
}

/// The tuning of the preset that is selected in the asset browser.
pub fn selected(editor: &Editor) -> Option<PresetTuning> {
    let (entry, mut tuning) = (editor.scenes.current_scene_entry_ref(), None);
    entry.selection.first_selected_entity(
        &*entry.controller,
        &editor.engine.scenes,
        &mut |selected| {
            selected.entity.downcast_ref::<Preset>(&mut |preset| {
                tuning = preset.map(|preset| preset.tuning.clone())
            });
        },
    );
    tuning
}

/// Writes a node's tuning to a new file named after the node. It never replaces a file.
pub fn save(node: &Node, folder: &Path) -> Result<PathBuf, Box<dyn Error>> {
    let tuning =
        tooling::active_tuning(node).ok_or("this node has no tuning that a preset can hold")?;
    let words: Vec<&str> = node
        .name()
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let stem = if words.is_empty() { "preset".to_owned() } else { words.join("-").to_lowercase() };
    let mut path = folder.join(&stem).with_extension(Preset::EXTENSION);
    let mut number = 1;
    while path.exists() {
        number += 1;
        path.set_file_name(format!("{stem}-{number}.{}", Preset::EXTENSION));
    }
    std::fs::create_dir_all(folder)?;
    Preset::new(tuning).save(&path)?;
    Ok(path)
}

pub fn save_and_show(node: &Node, editor: &Editor) {
    match save(node, Path::new("data/presets")) {
        Ok(path) => {
            Log::info(format!("The tuning of \"{}\" was saved as {}", node.name(), path.display()));
            editor.engine.resource_manager.update_or_load_registry();
            editor.message_sender.send(Message::ShowInAssetBrowser(path));
        }
        Err(cause) => Log::err(format!("The camera preset could not be saved: {cause}")),
    }
}

/// A copy of a script, with a preset's settings as its own.
pub fn with_tuning(script: &Script, tuning: &PresetTuning) -> Script {
    let mut copy = script.clone();
    tuning.fields_ref(&mut |inner| {
        let mut tuning = inner[0].value.field_value_as_reflect().try_clone_box();
        copy.field_mut("tuning", &mut |own| {
            own.zip(tuning.take()).map(|(own, tuning)| own.set(tuning));
        });
    });
    copy
}

/// A copy of a script, with the tuning in force as its own.
pub fn with_active_tuning(script: &Script) -> Script {
    match tooling::describe(script) {
        Some((_, tuning)) if tooling::has_preset(script) => with_tuning(script, &tuning),
        _ => script.clone(),
    }
}

pub fn own_tuning(script: &Script) -> Option<Box<dyn Reflect>> {
    fields::with(script, "tuning", |it| it.value.field_value_as_reflect().try_clone_box())?
}

/// Copies what a gun's settings say of its model, which no other tuning can know.
pub fn keep_model_settings(from: &Script, to: &mut Script) {
    let kept: Vec<String> =
        tooling::MODEL_SETTINGS.iter().map(|it| format!("tuning.{it}")).collect();
    tooling::copy_settings(from, to, &Vec::from_iter(kept.iter().map(String::as_str)));
}

/// The step that drops the selected script's own tuning, if it has one under a preset.
pub fn reset_tuning(editor: &Editor) -> Option<Command> {
    let (handle, node) = selection::node(editor)?;
    let (prefix, script) =
        fields::scripts(node).into_iter().find(|it| tooling::has_preset(it.1))?;
    let mut fresh =
        editor.engine.serialization_context.script_constructors.try_create(&script.id())?;
    keep_model_settings(script, &mut fresh);
    let mut own = script.clone();
    own.get_field_mut("preset", &mut |preset: Option<&mut Option<PresetResource>>| {
        _ = preset.map(Option::take)
    });
    let usual = own_tuning(&fresh)?;
    (tooling::describe(&own) != tooling::describe(&fresh))
        .then(|| fields::set_boxed(handle, format!("{prefix}tuning"), usual))
}

/// The editor locks its panels while the game runs. A preset is no part of the scene, so the asset
/// browser is unlocked again, and the inspector too while it shows a preset.
pub fn unlock_for_live_tuning(editor: &Editor, in_inspector: Handle<UiNode>) {
    let ui = editor.engine.user_interfaces.first();
    let (Mode::Play { .. }, Some((inspector, _))) =
        (&editor.mode, ui.find_component_up::<Window>(in_inspector))
    else {
        return;
    };
    for (window, is_open) in
        [(editor.asset_browser.window, true), (inspector.to_variant(), selected(editor).is_some())]
    {
        let content = window_content(window, ui);
        if ui.try_get_node(content).is_ok_and(|content| content.enabled() != is_open) {
            ui.send(content, WidgetMessage::Enabled(is_open));
        }
    }
}
