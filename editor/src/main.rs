//! The Fyrox editor, with the demo's scripts and the camera rig plugin.

mod opening_view;

use fyrox::event_loop::EventLoop;
use fyroxed_base::{Editor, StartupData};
use std::path::Path;
use std::process::ExitCode;

fn edit() -> Result<(), String> {
    if !Path::new(demo::SCENE).is_file() {
        return Err(format!(
            "There is no {} here. Start the editor from the repository's top folder.",
            demo::SCENE
        ));
    }
    let events =
        EventLoop::new().map_err(|cause| format!("A window could not be opened: {cause}"))?;
    let startup = StartupData {
        working_directory: Default::default(),
        scenes: vec![demo::SCENE.into()],
        named_objects: false,
    };
    let mut editor = Editor::new(Some(startup));
    fyrox_camera_rig_editor::add_to(&mut editor);
    editor.add_editor_plugin(opening_view::OpeningView);
    editor.add_game_plugin(demo::Demo::default());
    editor.run(events);
    Ok(())
}

fn main() -> ExitCode {
    edit()
        .inspect_err(|message| eprintln!("{message}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
