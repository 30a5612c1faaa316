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
    /// Ticks a second. At 5, what SmoothFrames does can be seen on any display.
    #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u16).range(1..=1000))]
    tick_rate: u16,
    /// The window's width in pixels. Its shape is 16:9.
    #[arg(long, default_value_t = 1280, value_parser = clap::value_parser!(u32).range(64..=16384))]
    width: u32,
}

fn play(Arguments { override_scene: scene, tick_rate, width }: Arguments) -> Result<(), String> {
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
        .with_inner_size(LogicalSize::new(width, width * 9 / 16));
    let mut executor = Executor::from_params(
        Some(events),
        GraphicsContextParams { window_attributes, ..Default::default() },
    );
    executor.set_desired_update_rate(tick_rate.into());
    executor.set_throttle_threshold(2.0 / f32::from(tick_rate));
    let print: fn(&str) = |line| println!("{line}");
    let demo = demo::Demo::playing(scene, std::env::var_os("DEMO_TRACE").map(|_| print));
    executor.add_plugin(demo.with_preferences_in(folder.join("camera-preferences.ron")));
    executor.run();
    Ok(())
}

fn main() -> ExitCode {
    Log::set_log_info(false);
    play(Arguments::parse()).map_or_else(
        |message| {
            eprintln!("{message}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
