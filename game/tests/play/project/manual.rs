use crate::stage::fields::{each_leaf, if_a};
use crate::stage::Stage;

#[test]
fn each_scripts_page_has_every_field_and_the_true_default_of_every_number() {
    let pages = [
        "orbit-camera",
        "first-person-look",
        "camera-shake",
        "gun-kickback",
        "impulse-source",
        "fixed-shot",
        "camera-director",
        "split-screen",
        "scene-cameras",
        "smooth-frames",
        "camera-volume",
        "lock-on",
        "camera-fade",
        "free-camera",
        "framing-camera",
        "camera-rail",
        "camera-sequence",
    ];
    let read = |page: &str| std::fs::read_to_string(format!("../docs/{page}.md")).unwrap();
    let stage = Stage::empty();
    let mut scripts = stage.engine.serialization_context.script_constructors.map();
    assert_eq!(scripts.len(), pages.len());
    for (script, page) in scripts.values_mut().zip(pages) {
        each_leaf(&mut (script.constructor)(), "", &mut |path, value| {
            let name = path.trim_start_matches(".tuning").trim_start_matches('.');
            let mut row = format!("| `{name}` |");
            if_a(value, |number: &mut f32| row += &format!(" {number} |").replace('-', "−"));
            let page = match name.split_once('.').map(|(group, _)| group) {
                Some("input") => "first-person-look",
                Some("heading") => "vehicles",
                Some("assist") => "gamepads",
                Some("lock_on") => "lock-on",
                Some("blend") => "camera-director",
                Some("lens" | "render") => "orbit-camera",
                Some("compose" | "group") => "framing-camera",
                Some("collision") if page == "fixed-shot" => "framing-camera",
                Some("pan") if page == "framing-camera" => "strategy-camera",
                Some("pan" | "idle") => "model-viewer",
                Some("dialogue") => "dialogue",
                Some("ride") => "camera-rail",
                _ => page,
            };
            assert!(read(page).contains(&row), "docs/{page}.md lacks {row}");
        });
    }
}
