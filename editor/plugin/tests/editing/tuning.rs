//! Creating rigs, and tuning them by the form, the handles and presets.

use crate::headless::{graph, node, small_scene, texts, Headless};
use crate::user::{Pixels, REDO, UNDO};
use fyrox::graph::SceneGraph;
use fyrox::gui::{dropdown_list::DropdownList, numeric::NumericUpDown, UiNode};
use fyrox_camera_rig::{tooling, CameraSequence, CameraVolume, OrbitCamera};

#[test]
fn every_entry_makes_something_that_is_wired_and_one_undo_takes_it_back() {
    let editor = Headless::open(small_scene());
    let problems = || editor.with(|editor| tooling::problems(graph(editor)));
    let try_entry = |selected: &'static str, title: &'static str| {
        editor.select(selected);
        let before = editor.outline();
        editor.create(title);
        let after = editor.outline();
        assert!(after != before && problems().is_empty(), "{title}: {:?}", problems());
        for (message, expected) in [(UNDO, &before), (REDO, &after), (UNDO, &before)] {
            editor.send(message);
            assert_eq!(&editor.outline(), expected, "{title}");
        }
    };
    try_entry("Old Camera", "Camera Shake");
    let rigs = [
        "Third-Person Camera Rig",
        "First-Person Camera Rig",
        "Top-Down Camera Rig",
        "2D Camera Rig",
    ];
    rigs.into_iter().for_each(|title| try_entry("Player", title));
    editor.create("Third-Person Camera Rig");
    let views = [
        "Camera Director",
        "Cutscene",
        "Shot From This View",
        "Shot Watching Selection",
        "Camera Rail",
    ];
    let others = [
        "Camera Volume",
        "Impulse Source",
        "Gun Kickback",
        "Lock Target",
        "Free Camera",
        "Smooth Frames",
        "Split Screen",
    ];
    views.into_iter().chain(others).for_each(|title| try_entry("Player", title));
}

#[test]
fn a_new_rig_adopts_a_plain_camera_and_a_second_one_is_remarked_on() {
    let editor = Headless::with_a_rig();
    let (camera, is_on) = editor
        .with(|it| (node(it, "Old Camera").0, node(it, "Old Camera").1.as_camera().is_enabled()));
    assert!(is_on && *editor.script::<OrbitCamera>("Camera Rig").camera == camera);
    assert!(!editor.says("each draw"));
    editor.select("Player");
    editor.create("Top-Down Camera Rig");
    assert!(editor.says("\"Camera Rig\" and \"Top-Down Rig\" each draw"));
    editor.create("Camera Director");
    assert!(!editor.says("each draw"));
}

#[test]
fn one_drag_of_a_handle_or_a_number_is_one_step_of_undo() {
    let editor = Headless::with_a_rig();
    editor.create("Camera Volume");
    assert_eq!(editor.with(|it| node(it, "Camera Volume").1.global_position().z), 9.0);
    let width = || editor.script::<CameraVolume>("Camera Volume").tuning.area.size.x;
    let distance = || *editor.script::<OrbitCamera>("Camera Rig").tuning.zoom.distance;
    let is_one_step = |value: &dyn Fn() -> f32, before: f32| {
        let after = value();
        editor.send(UNDO);
        assert!(
            value() == before && (after - before).abs() > 0.3,
            "{before}, {after}, {}",
            value()
        );
        editor.send(REDO);
        assert_eq!(value(), after);
    };
    let way = Pixels::x() * -40.0;
    assert!((editor.drag_dot("Width", way) - way).norm() < 2.0, "the dot left the mouse");
    is_one_step(&width, 6.0);

    editor.select("Camera Rig");
    let row = editor.bounds("zoom.distance");
    let arrow = editor.with(move |editor| {
        let ui = editor.engine.user_interfaces.first();
        let mut numbers = ui.linear_iter().filter_map(UiNode::cast::<NumericUpDown<f32>>);
        let number = numbers
            .find(|it| it.is_globally_visible() && row.contains(it.screen_bounds().center()));
        ui[*number.unwrap().increase].screen_bounds().center()
    });
    editor.drag(arrow, Pixels::y() * -60.0);
    is_one_step(&distance, 5.0);
    let before = distance();
    editor.drag_dot("Distance", Pixels::y() * -40.0);
    is_one_step(&distance, before);
}

#[test]
fn the_form_comes_first_unfolds_and_edits_and_the_list_of_scripts_names_the_selected_one() {
    let editor = Headless::with_a_rig();
    ["Model", "Camera Rig"].into_iter().for_each(|name| editor.select(name));
    assert!(!editor.says("has adopted"));
    assert!(editor.bounds("@0.target").y() < editor.bounds("zoom.distance").y());
    assert!(editor.says("Not used while Own Fov is off") && !editor.says("Swap Time"));
    let row = editor.bounds("lens.own_fov");
    editor.drag(row.position + Pixels::new(186.0, row.h() / 2.0), Pixels::zeros());
    assert!(*editor.script::<OrbitCamera>("Camera Rig").tuning.lens.own_fov);
    editor.click("+ Pivot");
    assert!(editor.says("Not used while From Collider is on") && !editor.says("Own Fov is off"));
    assert!(!editor.says("Fire"));

    editor.select("Shake");
    editor.with(|_| {});
    let chosen = editor.with(|editor| {
        let ui = editor.engine.user_interfaces.first();
        let lists = ui.linear_iter().filter_map(UiNode::cast::<DropdownList>);
        let items: Vec<_> =
            lists.filter_map(|it| it.items.get((*it.selection)?).copied()).collect();
        let is_chosen = |label| items.iter().any(|item| ui.has_descendant_or_equal(label, *item));
        texts(ui)
            .filter(|(label, _)| is_chosen(*label))
            .map(|(_, it)| it.text())
            .collect::<Vec<_>>()
    });
    assert!(
        chosen.contains(&"CameraShake".into()) && !chosen.contains(&"OrbitCamera".into()),
        "{chosen:?}"
    );
    assert!(["pitch", "yaw", "roll", "seconds"]
        .iter()
        .all(|it| editor.words().contains(&it.to_string())));
}

#[test]
fn a_cutscene_is_built_from_views_and_scrubbed_in_a_clean_picture_of_the_chosen_shape() {
    let editor = Headless::with_a_rig();
    editor.create("Cutscene");
    editor.select("Player");
    editor.create("Shot From This View");
    let (shots, view) = editor.with(|it| {
        (["Shot 1", "Shot 2"].map(|name| node(it, name).0), node(it, "Shot 1").1.global_position())
    });
    assert!(editor.script::<CameraSequence>("Cutscene").shots.iter().map(|it| it.rig).eq(shots));
    editor.select("Old Camera");
    editor.select("Shot 2");
    editor.click("Preview");
    let first = editor.target();
    editor.select("Cutscene");
    assert!(editor.target() != first, "another copy of the scene can't draw into the same target");
    for (button, aspect) in [("Guides", 16.0 / 9.0), ("4:3", 4.0 / 3.0)] {
        editor.click(button);
        let image = editor.bounds("Preview image");
        assert!((image.w() / image.h() - aspect).abs() < 0.01, "{image:?}");
    }
    let (eye, lines) = editor.previewed();
    assert!((eye - view).norm() < 1e-3 && lines == 0, "{eye:?} with {lines} lines");
    let slider = editor.bounds("Sequence time");
    editor.drag(slider.position + Pixels::new(30.0, 11.0), Pixels::x() * slider.w());
    assert!(editor.says("6.0 of 6.0 s"));
    assert!((editor.previewed().0 - view).norm() > 1.0);
}

#[test]
fn under_a_preset_a_rigs_own_tuning_is_left_alone_until_it_is_reset() {
    use fyrox_camera_rig::{tuning::OrbitTuning, Preset, PresetResource, PresetTuning};
    let editor = Headless::with_a_rig();
    let change = |change: fn(&mut OrbitCamera)| editor.edit("Camera Rig", change);
    let distance = || *editor.script::<OrbitCamera>("Camera Rig").tuning.zoom.distance;
    change(|orbit| *orbit.tuning.zoom.distance = 3.0);
    assert!(!editor.says("Reset own tuning"));
    change(|orbit| {
        let mut tuning = OrbitTuning::default();
        *tuning.zoom.distance = 8.0;
        *orbit.preset =
            Some(PresetResource::new_embedded(Preset::new(PresetTuning::Orbit(tuning))));
    });
    assert!(editor.says("has a preset") && editor.says("this preset's") && distance() == 3.0);
    editor.click("Reset own tuning");
    assert!(distance() == 5.0 && !editor.says("has a preset") && !editor.says("Reset own tuning"));
    editor.send(UNDO);
    assert_eq!(distance(), 3.0);
}

#[test]
fn our_presets_are_offered_by_kind_and_one_in_use_can_be_cleared_or_copied() {
    use fyrox_camera_rig::BuiltInPreset;
    let editor = Headless::with_a_rig();
    let orbit = || {
        let orbit = editor.script::<OrbitCamera>("Camera Rig");
        (orbit.preset.is_some(), *orbit.tuning.zoom.distance)
    };
    assert!(editor.says("chase") && !editor.says("pistol") && !editor.says("Clear preset"));
    editor.click("shoulder");
    assert_eq!(orbit(), (false, 4.0));
    editor.edit("Camera Rig", |it: &mut OrbitCamera| {
        *it.preset = Some(BuiltInPreset::Centred.resource())
    });
    for (button, distance) in [("Clear preset", 4.0), ("Copy to own tuning", 10.0)] {
        editor.click(button);
        assert_eq!(orbit(), (false, distance));
        editor.send(UNDO);
        assert_eq!(orbit(), (true, 4.0));
    }

    editor.select("Old Camera");
    editor.create("Gun Kickback");
    editor.edit("Gun", |it: &mut fyrox_camera_rig::GunKickback| *it.tuning.wall.length = 0.8);
    editor.press("rifle");
    let gun = editor.script::<fyrox_camera_rig::GunKickback>("Gun").tuning;
    assert_eq!((*gun.kick.push, *gun.wall.length, gun.sights.offset.norm()), (0.04, 0.8, 0.0));
}

#[test]
fn a_fade_dims_what_is_not_for_its_place_and_twins_are_told_apart_in_a_problem() {
    use fyrox::scene::{base::BaseBuilder, pivot::PivotBuilder};
    use fyrox_camera_rig::CameraFade;
    let mut scene = small_scene();
    let model = scene.graph.find_by_name_from_root("Model").unwrap().0;
    scene.graph[model].add_script(CameraFade::default());
    for folder in ["Woods", "Town"] {
        let fade = BaseBuilder::new().with_name("Fade").with_script(CameraFade::default());
        let fade = PivotBuilder::new(fade).build(&mut scene.graph);
        PivotBuilder::new(BaseBuilder::new().with_name(folder).with_child(fade))
            .build(&mut scene.graph);
    }
    let editor = Headless::open(scene);
    editor.select("Player");
    editor.create("Third-Person Camera Rig");
    assert!(
        editor.says("under \"Woods\") has no mesh") && editor.says("under \"Town\") has no mesh")
    );
    for (name, is_on_player) in [("Model", true), ("Fade", false)] {
        editor.select(name);
        assert_eq!(editor.says("Only used on scenery"), is_on_player);
        assert_eq!(editor.says("Only used on the player"), !is_on_player);
    }
}
