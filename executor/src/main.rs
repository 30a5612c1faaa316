//! Plays the demo.

use clap::Parser;
use fyrox::core::log::Log;
use fyrox::dpi::LogicalSize;
use fyrox::engine::{executor::Executor, GraphicsContextParams};
use fyrox::{event_loop::EventLoop, window::WindowAttributes};
use std::path::PathBuf;
use std::process::ExitCode;

/// Plays the fyrox-camera-rig demo.
#[derive(Parser)]
struct Arguments {
    /// The scene to play. The editor's Play button passes this.
    #[arg(short, long, default_value = demo::SCENE)]
    override_scene: PathBuf,
}

fn play(scene: PathBuf) -> Result<(), String> {
    let folder = std::env::current_dir().map_err(|cause| cause.to_string())?;
    if !folder.join("data").is_dir() {
        return Err(format!(
            "There is no data folder in {}. Start the demo from the repository's top folder.",
            folder.display()
        ));
    }
    if !scene.is_file() {
        return Err(format!("There is no scene at {}.", folder.join(scene).display()));
    }
    let events =
        EventLoop::new().map_err(|cause| format!("A window could not be opened: {cause}"))?;
    let window_attributes = WindowAttributes::default()
        .with_title("fyrox-camera-rig")
        .with_inner_size(LogicalSize::new(1280, 720));
    let mut executor = Executor::from_params(
        Some(events),
        GraphicsContextParams { window_attributes, ..Default::default() },
    );
    executor.add_plugin(demo::Demo::default());
    executor.run();
    Ok(())
}

fn main() -> ExitCode {
    Log::set_log_info(false);
    play(Arguments::parse().override_scene).map_or_else(
        |message| {
            eprintln!("{message}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
