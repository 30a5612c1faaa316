//! Plays cameras through levels that people built and shipped. The scripts beside this fetch the
//! maps, make the walks and judge the frames, and call this program back to play each walk.

pub mod play;

use std::error::Error;
use std::path::Path;
use std::process::Command;

fn run(command: &mut Command) -> Result<(), Box<dyn Error>> {
    let status = command.status().map_err(|cause| format!("{command:?} did not start: {cause}"))?;
    Ok(status.success().then_some(()).ok_or(format!("{command:?} failed"))?)
}

pub fn report(folder: &Path, options: &[String]) -> Result<(), Box<dyn Error>> {
    let (cache, scripts) = (folder.join("levels"), "benches/bench/levels/main.py");
    let python = cache.join("venv/bin/python");
    run(Command::new("python3").args(["-m", "venv"]).arg(cache.join("venv")))?;
    run(Command::new(&python)
        .args(["-m", "pip", "install", "--quiet", "numpy", "scipy", "embreex"]))?;
    let player = std::env::current_exe()?;
    run(Command::new(python)
        .args(["-B", scripts])
        .args(options)
        .env("CACHE", cache)
        .env("PLAYER", player))
}
