//! What only a real renderer and real devices show, in a game made for that.

#![cfg(target_os = "linux")]

#[allow(dead_code, reason = "the executor's tests use the rest")]
#[path = "../desktop/mod.rs"]
mod desktop;
mod game;

use desktop::Desktop;

/// One of the game's shaders doesn't compile with our additions.
fn assert_only_the_clash_is_logged(desktop: &mut Desktop) {
    let mut complaints = desktop.complaints();
    // Its view model hangs from an orbit's camera on purpose.
    complaints.retain(|line| !line.contains("hangs from an orbit's camera"));
    assert!(
        matches!(&complaints[..], [line] if line.contains("Clashing can't fade")),
        "{complaints:?}"
    );
}

#[test]
#[ignore = "the other tests start it, as their game"]
fn the_game() {
    if std::env::var_os("DEMO_TRACE").is_some() {
        game::play();
    }
}

fn start() -> Desktop {
    let program = std::env::current_exe().unwrap();
    Desktop::run(program.to_str().unwrap(), &["the_game", "--exact", "--ignored", "--nocapture"])
}

/// What the engine holds some frames after a key, or after the start.
fn after(desktop: &mut Desktop, key: Option<char>) -> String {
    key.into_iter().for_each(|key| _ = desktop.xdotool(&format!("key {key}")));
    let name = key.map(|key| format!("Key{}", key.to_ascii_uppercase())).unwrap_or_default();
    let line =
        std::iter::repeat_with(|| desktop.expect(&[&format!("after {name}:")])).nth(30).unwrap();
    line.rsplit(": ").next().unwrap().to_owned()
}

/// The grey at half the window's height, in a column of 320.
fn grey(desktop: &Desktop, column: usize) -> u8 {
    desktop.screenshot()[90 * 320 + column]
}

#[test]
fn a_first_fade_compiles_no_shader_and_a_new_scene_starts_no_thread() {
    let mut desktop = start();
    let before = after(&mut desktop, None);
    assert!(before.contains("passes 0"), "{before}");
    assert_eq!(after(&mut desktop, Some('w')), before);
    assert!((60..200).contains(&grey(&desktop, 160)), "the wall is faded");
    let threads = |line: &str| line.split(" threads ").nth(1).map(str::to_owned);
    assert_eq!(threads(&after(&mut desktop, Some('n'))), threads(&before));
}

#[test]
fn a_mesh_whose_shader_is_embedded_fades_too() {
    let mut desktop = start();
    after(&mut desktop, None);
    after(&mut desktop, Some('e'));
    assert!((60..200).contains(&grey(&desktop, 160)));
    assert_only_the_clash_is_logged(&mut desktop);
}

#[test]
fn a_mesh_whose_shader_cannot_dither_stays_whole_with_one_warning() {
    let mut desktop = start();
    after(&mut desktop, None);
    assert!(grey(&desktop, 160) > 200);
    after(&mut desktop, Some('c'));
    assert!(grey(&desktop, 160) < 60);
    assert_only_the_clash_is_logged(&mut desktop);
}

#[test]
fn split_screen_shows_nothing_stale_through_smoke_or_in_a_gap() {
    let mut desktop = start();
    after(&mut desktop, None);
    after(&mut desktop, Some('s'));
    let smoke = grey(&desktop, 160);
    assert!((60..230).contains(&smoke), "{smoke}");
    after(&mut desktop, Some('t'));
    let [left, gap, right] = [64, 160, 256].map(|column| grey(&desktop, column));
    assert!(
        left.abs_diff(smoke) < 3 && right.abs_diff(smoke) < 3,
        "{left} and {right}, not {smoke}"
    );
    assert_eq!(gap, 0);
}

#[test]
fn a_view_model_keeps_its_size_at_any_field_of_view_and_is_drawn_over_a_wall() {
    let mut desktop = start();
    after(&mut desktop, None);
    let mut height_after = |key: char| {
        after(&mut desktop, Some(key));
        desktop.screenshot().chunks(320).filter(|row| row[160] < 100).count()
    };
    // 0.6 m at 1.99 m, in a view of 60° that is 180 pixels high.
    let [usual, wide, hidden, on_top] = ['g', 'f', 'h', 'o'].map(&mut height_after);
    assert!([usual, wide, on_top].iter().all(|it| it.abs_diff(47) <= 1), "{usual} {wide} {on_top}");
    assert_eq!(hidden, 0);
    assert_only_the_clash_is_logged(&mut desktop);
}

#[test]
fn a_cut_out_is_a_hole_round_the_subject_and_above_its_feet_in_each_view() {
    let mut desktop = start();
    after(&mut desktop, None);
    after(&mut desktop, Some('u'));
    // The subject is a point, so its feet are in the middle of the view. Its hole is 23 or 30 pixels high.
    let has_hole = |desktop: &Desktop, column: usize| {
        let screenshot = desktop.screenshot();
        let [inside, above, below] = [80, 54, 100].map(|row| screenshot[row * 320 + column]);
        assert!(above < 60 && below < 60, "{above} {below}");
        inside > 200
    };
    for key in ['w', 'p'] {
        after(&mut desktop, Some(key));
        assert!(has_hole(&desktop, 160), "after {key}");
    }
    after(&mut desktop, Some('t'));
    assert!(has_hole(&desktop, 64) && has_hole(&desktop, 256));
    assert_only_the_clash_is_logged(&mut desktop);
}
