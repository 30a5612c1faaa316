//! The real editor, on the demo scene.

#![cfg(target_os = "linux")]

#[path = "../../executor/tests/desktop/mod.rs"]
mod desktop;

#[test]
fn the_demo_scene_opens_and_a_rigs_tuning_is_saved_with_no_complaint() {
    let mut desktop = desktop::Desktop::run(env!("CARGO_BIN_EXE_editor"));
    desktop.expect(&["Native collider was created"]);
    desktop.assert_no_complaints();
}
