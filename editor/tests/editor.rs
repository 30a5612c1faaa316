//! The real editor, on the demo scene.

#![cfg(target_os = "linux")]

#[allow(dead_code, reason = "the executor's test uses the rest")]
#[path = "../../executor/tests/desktop/mod.rs"]
mod desktop;

#[test]
fn the_demo_scene_opens_and_is_drawn_with_no_complaint() {
    let mut desktop = desktop::Desktop::run(env!("CARGO_BIN_EXE_editor"), &[]);
    desktop.expect(&["Native collider was created"]);
    desktop.expect(&["scene rendering data was created"]);
    // By the time of the asset previews, the plugin has been through many updates.
    desktop.expect(&["Standard2DShader"]);
    desktop.assert_no_complaints();
}
