//! Set up and tune [`fyrox_camera_rig`] cameras in the Fyrox editor, without pressing Play: rigs in
//! the Create menu, a form, gizmos with handles, a preview to walk in, plots, a list of problems, and presets.
//!
//! This is not an official Fyrox crate.
//!
//! ```no_run
//! let mut editor = fyroxed_base::Editor::new(None);
//! fyrox_camera_rig_editor::add_to(&mut editor);
//! ```

#![forbid(unsafe_code)]
#![deny(missing_docs)]

mod actions;
mod create;
mod dragging;
mod fields;
mod form;
mod handles;
mod inspector;
mod panel;
mod placing;
mod plots;
mod plugin;
mod prefab_scripts;
mod presets;
mod preview;
mod preview_scene;
mod problems;
mod selection;
mod sights;
mod steps;
mod walk;
mod widgets;

#[cfg(test)]
mod tests;

use fyroxed_base::Editor;

/// Adds the plugin to an editor. With code hot reloading, call it before the game is added.
pub fn add_to(editor: &mut Editor) {
    fyrox_camera_rig::register_presets(&editor.engine.resource_manager);
    presets::register_property_editors(&editor.property_editors, editor.message_sender.clone());
    inspector::wrap_editors(&editor.property_editors);
    editor.add_editor_plugin(plugin::CameraRigPlugin::default());
}
