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
    let mut desktop = desktop::Desktop::run(EXECUTOR, &[]);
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
    desktop.expect(&["paused", "cursor free"]);
    desktop.xdotool("mousemove_relative -- 100 0 key c");
    desktop.expect(&["motion reduced"]);
    assert!(can_leave_the_window(&desktop));
    desktop.xdotool("mousemove 800 310 click 1");
    desktop.expect(&["third person", "cursor captured"]);
    desktop.xdotool("key v");
    // The head turns a little further, onto the wall's spot that the crosshair was on.
    desktop.expect(&["first person", "yaw -31.", "pitch 5."]);
    desktop.assert_no_complaints();
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "it needs Weston: run `./dev test-wayland`"]
fn on_wayland_the_mouse_the_wheel_and_escape_take_effect() {
    let mut desktop = desktop::Desktop::run_on_wayland(EXECUTOR, &[]);
    desktop.xdotool("mousemove 800 450");
    desktop.expect(&["third person", "pitch 10.0", "arm 5.0", "cursor captured"]);
    desktop.xdotool("mousemove_relative -- 100 -50");
    desktop.expect(&["yaw -10.0", "pitch 5.0"]);
    desktop.expect(&["frame:", "drawn -10.00"]);
    desktop.xdotool("click 4");
    desktop.expect(&["arm 4.0"]);
    desktop.xdotool("key Escape");
    desktop.expect(&["paused", "cursor free"]);
    desktop.xdotool("mousemove_relative -- 100 0 key c");
    desktop.expect(&["motion reduced"]);
    desktop.xdotool("key Escape");
    desktop.expect(&["yaw -10.0", "shots 0", "cursor captured"]);
    await_screenshot(&desktop, "level", |screenshot| screenshot[150 * 320 + 300] > 150);
    desktop.assert_no_complaints();
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "it needs Weston: run `./dev test-wayland`"]
fn on_wayland_the_mouse_turns_the_drawn_view_between_two_ticks() {
    let arguments = ["--tick-rate", "2", "--override-scene", "data/prefabs/first_person_rig.rgs"];
    let mut desktop = desktop::Desktop::run_on_wayland(EXECUTOR, &arguments);
    desktop.xdotool("mousemove 800 450");
    desktop.expect(&["frames smooth"]);
    assert!(turns_within_a_tick(&mut desktop, 300));
    desktop.assert_no_complaints();
}

/// A frame is printed if its tick or its yaw is new, so two of one tick differ in yaw.
#[cfg(target_os = "linux")]
fn turns_within_a_tick(desktop: &mut desktop::Desktop, frames: usize) -> bool {
    let mut last_tick = String::new();
    (0..frames).any(|frame| {
        // Back and forth, as Weston's own window doesn't hold the cursor.
        desktop.xdotool(&format!(
            "mousemove_relative -- {} 0",
            if frame / 4 % 2 == 0 { 20 } else { -20 }
        ));
        let line = desktop.expect(&["frame:"]);
        let tick = line.split(" drawn ").next().unwrap().to_owned();
        std::mem::replace(&mut last_tick, tick.clone()) == tick
    })
}

/// Waits until the window shows what `is_expected` looks for.
#[cfg(target_os = "linux")]
fn await_screenshot(
    desktop: &desktop::Desktop,
    kind: &str,
    is_expected: impl Fn(&[u8]) -> bool,
) -> Vec<u8> {
    let screenshots = (0..240).map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(500));
        desktop.screenshot()
    });
    screenshots
        .into_iter()
        .find(|screenshot| is_expected(screenshot))
        .unwrap_or_else(|| panic!("no {kind} was drawn"))
}

#[cfg(target_os = "linux")]
#[test]
fn the_pause_menu_works_and_split_screen_draws_two_true_pictures() {
    // Between two blocks of 140 by 90 pixels, clear of the panels, that start at these columns.
    let difference = |a: &[u8], a_left: usize, b: &[u8], b_left: usize| {
        let pixels = (50..140).flat_map(|row| (0..140).map(move |column| row * 320 + column));
        pixels.map(|at| f32::from(a[at + a_left].abs_diff(b[at + b_left]))).sum::<f32>() / 12_600.0
    };
    let floor = |screenshot: &[u8]| screenshot[150 * 320 + 280];
    let mut desktop = desktop::Desktop::run(EXECUTOR, &[]);
    desktop.expect(&["third person", "cursor captured"]);
    await_screenshot(&desktop, "level", |screenshot| floor(screenshot) > 150);

    desktop.xdotool("key p");
    desktop.expect(&["paused", "cursor free"]);
    await_screenshot(&desktop, "menu", |screenshot| floor(screenshot) < 130);
    desktop.xdotool("mousemove 800 460 click 4 click 1");
    desktop.expect(&["paused", "motion reduced"]);
    desktop.xdotool("key Escape");
    desktop.expect(&["third person", "shots 0", "yaw 0.0", "arm 5.0", "cursor captured"]);
    let whole = await_screenshot(&desktop, "level", |screenshot| floor(screenshot) > 150);
    desktop.xdotool("key m");

    // The first player's half is the middle of what the whole window showed, and is not squeezed.
    let split = await_screenshot(&desktop, "left half", |it| difference(it, 10, &whole, 90) < 10.0);
    assert!(difference(&whole, 10, &whole, 90) > 16.0, "the check must be able to fail");
    assert!(difference(&split, 170, &split, 10) > 8.0 && floor(&split) > 150);
    desktop.xdotool("mousemove_relative -- 900 0");
    let turned = await_screenshot(&desktop, "turn", |it| difference(it, 10, &split, 10) > 16.0);
    assert!(difference(&turned, 170, &split, 170) < 4.0, "the second player's view turned too");
    desktop.assert_no_complaints();
}

#[cfg(target_os = "linux")]
#[test]
fn the_mouse_turns_the_drawn_view_between_two_ticks_until_smoothing_is_switched_off() {
    // With next to nothing to draw, software rendering makes several frames for each tick.
    let scene = "data/prefabs/first_person_rig.rgs";
    let arguments = ["--tick-rate", "5", "--width", "160", "--override-scene", scene];
    let mut desktop = desktop::Desktop::run(EXECUTOR, &arguments);
    desktop.expect(&["frames smooth"]);
    assert!(turns_within_a_tick(&mut desktop, 300));
    desktop.xdotool("key b");
    desktop.expect(&["frames plain"]);
    assert!(!turns_within_a_tick(&mut desktop, 20));
    desktop.assert_no_complaints();
}

#[cfg(target_os = "linux")]
#[test]
fn a_banner_that_hides_the_player_is_seen_through_and_the_free_camera_flies_by_the_keys() {
    // The mean grey of a block of the screenshot, right of the player. A banner is dark, the floor light.
    let block = |screenshot: &[u8]| {
        let pixels = (110..140).flat_map(|row| (170..190).map(move |column| row * 320 + column));
        pixels.map(|at| u32::from(screenshot[at])).sum::<u32>() / 600
    };
    // The player starts just beyond the banners.
    let start = |scene: String| scene.replace("vec3f32:0; 0; -6>", "vec3f32:0.3; 0; -12>");
    let mut desktop = desktop::Desktop::run_edited(EXECUTOR, &["--width", "640"], start);
    desktop.expect(&["third person", "cursor captured"]);
    await_screenshot(&desktop, "faded banner", |screenshot| block(screenshot) > 130);
    // The next banner hides nobody, and is whole.
    desktop.xdotool("key F8");
    desktop.expect(&["photo mode"]);
    desktop.xdotool("mousemove_relative -- 450 0");
    desktop.expect(&["drawn -45.00"]);
    await_screenshot(&desktop, "whole banner", |screenshot| block(screenshot) < 110);
    desktop.xdotool("keydown e");
    await_screenshot(&desktop, "view over the banners", |screenshot| block(screenshot) > 130);
    desktop.xdotool("keyup e key F8");
    desktop.expect(&["third person", "yaw 0.0"]);
    desktop.assert_no_complaints();
}

#[cfg(target_os = "linux")]
#[test]
fn a_key_skips_the_opening_switches_show_their_state_and_the_menu_leads_to_the_other_scenes() {
    let endless = |scene: String| scene.replace("Hold<f32:5.25>", "Hold<f32:3000>");
    let mut desktop = desktop::Desktop::run_edited(EXECUTOR, &[], endless);
    desktop.expect(&["any key skips"]);
    desktop.expect(&["frame:", "from x 3"]);
    desktop.xdotool("key y");
    desktop.expect(&["third person", "camera=glides past", "from outside=off"]);
    desktop.xdotool("key k g");
    desktop.expect(&["camera=jumps in and out", "from outside=on"]);

    let go_to = |desktop: &desktop::Desktop, row: u32| {
        let floor = |screenshot: &[u8]| screenshot[150 * 320 + 280];
        let bright = floor(&await_screenshot(desktop, "level", |it| floor(it) > 100));
        desktop.xdotool("key p");
        await_screenshot(desktop, "menu", |it| floor(it) < bright - 30);
        desktop.xdotool(&format!("mousemove 800 {} click 1", 310 + 50 * row));
    };
    go_to(&desktop, 5);
    desktop.expect(&["Frame the sentry too=off"]);
    desktop.xdotool("key f q");
    desktop.expect(&["Frame the sentry too=on"]);
    desktop.expect(&["drawn 45.00"]);
    desktop.xdotool("key v");
    desktop.expect(&["Strategy view=on", "Follow the player=on"]);
    desktop.xdotool("mousemove 800 450 sleep 0.5 mousedown 2 mousemove 900 450 mouseup 2");
    desktop.expect(&["Follow the player=off"]);
    desktop.xdotool("key f");
    desktop.expect(&["Follow the player=on"]);
    go_to(&desktop, 6);
    desktop.expect(&["Run, jump"]);
    // The player starts by the wall, and the view's edge stops there.
    desktop.expect(&["from x -10"]);
    desktop.xdotool("keydown d");
    assert!((0..600).any(|_| !desktop.expect(&["frame:"]).ends_with("from x -10")));
    desktop.assert_no_complaints();
}

#[cfg(target_os = "linux")]
#[test]
fn the_guide_talks_between_bars_and_each_key_goes_on() {
    let start = |scene: String| scene.replace("vec3f32:0; 0; -6>", "vec3f32:3.4; 0; -6>");
    let mut desktop = desktop::Desktop::run_edited(EXECUTOR, &["--width", "640"], start);
    desktop.expect(&["third person", "cursor captured"]);
    desktop.xdotool("keydown w");
    desktop.expect(&["dialogue", "Hello"]);
    desktop.xdotool("keyup w");
    let top = |screenshot: &[u8]| screenshot[..320 * 12].iter().copied().max().unwrap();
    await_screenshot(&desktop, "bar", |it| {
        top(it) == 0 && it[90 * 320..91 * 320].iter().any(|it| *it > 100)
    });
    for words in ["no code", "any of this", "Press M", "third person"] {
        desktop.xdotool("key y");
        desktop.expect(&[words]);
    }
    await_screenshot(&desktop, "sky", |it| top(it) > 100);
    desktop.assert_no_complaints();
}

#[cfg(target_os = "linux")]
#[test]
fn the_menus_options_and_keys_take_effect_and_are_written_to_a_file() {
    let mut desktop = desktop::Desktop::run(EXECUTOR, &[]);
    desktop.expect(&["third person", "cursor captured"]);
    desktop.xdotool("key Escape");
    desktop.expect(&["paused"]);
    // The clicks go by the layout, which takes a frame or two to change.
    let click = |desktop: &mut desktop::Desktop, x: u32, y: u32| {
        (0..3).for_each(|_| _ = desktop.expect(&["frame:"]));
        desktop.xdotool(&format!("mousemove {x} {y} click 1"));
    };
    click(&mut desktop, 800, 360);
    click(&mut desktop, 659, 277);
    desktop.expect(&["motion custom"]);
    desktop.xdotool("key Escape");
    desktop.expect(&["third person"]);
    desktop.xdotool("key Escape");
    desktop.expect(&["paused"]);
    click(&mut desktop, 800, 410);
    click(&mut desktop, 722, 373);
    // C is the demo's key for camera motion, which must not act while it is being bound.
    (0..3).for_each(|_| _ = desktop.expect(&["frame:"]));
    desktop.xdotool("key c");
    let is_saved = (0..100).any(|_| {
        desktop.expect(&["frame:"]);
        let saved = desktop.read("camera-preferences.ron");
        saved.contains("TurnLeft: Some(Key(KeyC))") && saved.contains("shake: 0.")
    });
    assert!(is_saved, "{}", desktop.read("camera-preferences.ron"));
    desktop.assert_no_complaints();
}
