//! The real executor, as a player starts and drives it.

#[cfg(target_os = "linux")]
mod desktop;

use std::process::Command;

const EXECUTOR: &str = env!("CARGO_BIN_EXE_executor");

#[test]
fn the_wrong_folder_and_a_missing_scene_are_named() {
    for (folder, scene, words) in
        [("src", "data/scene.rgs", "no data folder"), ("..", "data/gone.rgs", "gone.rgs")]
    {
        let output = Command::new(EXECUTOR)
            .current_dir(folder)
            .args(["--override-scene", scene])
            .output()
            .unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && message.contains(words), "{message}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn mouse_wheel_trigger_and_escape_all_take_effect() {
    let mut desktop = desktop::Desktop::run(EXECUTOR);
    desktop.expect(&["third person", "pitch 10.0", "arm 5.0", "cursor captured"]);
    let can_leave_the_window = |desktop: &desktop::Desktop| {
        desktop.xdotool("mousemove 2 2 getmouselocation").starts_with("x:2 y:2 ")
    };
    let is_held = (0..300).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(200));
        !can_leave_the_window(&desktop)
    });
    assert!(is_held, "the cursor was never captured");

    // Exactly a tenth of a degree for each count, though X11 reports each of them twice.
    desktop.xdotool("mousemove_relative -- 300 -50");
    desktop.expect(&["yaw -30.0", "pitch 5.0"]);
    // A synthetic click of the wheel arrives as two notches.
    desktop.xdotool("click 4");
    desktop.expect(&["arm 3.0"]);
    desktop.xdotool("mousedown 1");
    desktop.expect(&["shots 3 "]);
    desktop.expect(&["pitch 1."]);
    desktop.xdotool("mouseup 1");
    desktop.expect(&["yaw -30.0", "pitch 5.0"]);

    desktop.xdotool("key Escape");
    desktop.expect(&["cursor free"]);
    desktop.xdotool("mousemove_relative -- 100 0 key 1");
    desktop.expect(&["pistol"]);
    assert!(can_leave_the_window(&desktop));
    desktop.xdotool("mousemove 800 450 click 1");
    desktop.expect(&["cursor captured"]);
    desktop.xdotool("key v");
    desktop.expect(&["first person", "yaw -30.0", "pitch 5.0"]);
    desktop.assert_no_complaints();
}
