//! What users stored must open, whole, in every later release.
//!
//! The files in `tests/fixtures` are frozen: never regenerate or edit them. Each `.txt` lists every
//! setting of the file that it is named after. A new setting needs no entry, only a new fixture.

use crate::near;
use crate::stage::fields::each_leaf;
use crate::stage::{v, Stage, DT};
use fyrox::core::reflect::Reflect;
use fyrox::graph::SceneGraph;
use fyrox_camera_rig::{Preferences, Preset, PresetResource};
use std::collections::HashSet;
use std::path::Path;

const FOLDER: &str = "tests/fixtures";
const LATER_KINDS: [&str; 13] = [
    "later_orbit",
    "first_person",
    "director",
    "later_shake",
    "later_gun",
    "volume",
    "lock_target",
    "fade",
    "free_camera",
    "smooth_frames",
    "split",
    "impulse",
    "fixed_shot",
];

fn read(name: &str) -> String {
    std::fs::read_to_string(Path::new(FOLDER).join(name)).unwrap()
}

/// One `path = value` line for each setting.
fn list(value: &mut dyn Reflect, owner: &str, lines: &mut Vec<String>) {
    each_leaf(value, owner, &mut |path, value| {
        let mut words = String::new();
        value.as_reflect(&mut |inner| {
            words = format!("{inner:?}");
            inner.downcast_ref::<Option<PresetResource>>(&mut |preset| {
                if let Some(Some(preset)) = preset {
                    words = format!("{} loaded: {}", preset.resource_uuid(), preset.is_ok());
                }
            });
        });
        lines.push(format!("{path} = {words}"));
    });
}

fn scene_settings(stage: &mut Stage) -> Vec<String> {
    let mut lines = Vec::new();
    for node in stage.graph_mut().linear_iter_mut() {
        let name = node.name_owned();
        node.scripts_mut().for_each(|script| list(script, &name, &mut lines));
    }
    lines
}

fn preset_settings(name: &str) -> Vec<String> {
    let mut lines = Vec::new();
    let path = Path::new(FOLDER).join(name).with_extension(Preset::EXTENSION);
    Preset::load(path).unwrap().tuning.fields_mut(&mut |fields| {
        list(fields[0].value.field_value_as_reflect_mut(), name, &mut lines)
    });
    lines
}

fn default_settings() -> Vec<String> {
    let mut lines = Vec::new();
    for script in Stage::empty().engine.serialization_context.script_constructors.map().values_mut()
    {
        list(&mut (script.constructor)(), &script.name, &mut lines);
    }
    lines
}

fn assert_holds(listing: &str, found: &[String]) {
    let (frozen, found) = (read(listing), found.iter().map(String::as_str).collect::<HashSet<_>>());
    let lost: Vec<&str> = frozen.lines().filter(|line| !found.contains(line)).collect();
    assert!(lost.is_empty() && frozen.lines().count() > 50, "{listing} has lost {lost:#?}");
}

fn open(name: &str) -> Stage {
    let mut stage = Stage::empty();
    stage.use_assets(Path::new(FOLDER));
    stage.load(&read(name));
    stage
}

#[test]
fn the_defaults_are_part_of_the_format() {
    assert_holds("defaults.txt", &default_settings());
    let Preferences { sensitivity, invert_x, invert_y, shake, bob, fov_effects, .. } =
        ron::from_str("()").unwrap();
    assert_eq!(
        (sensitivity, invert_x, invert_y, shake, bob, fov_effects),
        (1.0, false, false, 1.0, 1.0, 1.0)
    );
}

#[test]
fn the_defaults_of_options_collision_panning_and_dialogue_are_part_of_it_too() {
    assert_holds("panning_defaults.txt", &default_settings());
    let presets = ["strategy", "model_viewer", "dialogue", "ringing_gun"];
    assert_holds("panning_presets.txt", &presets.map(preset_settings).concat());
}

#[test]
fn the_frozen_options_keep_every_value_and_binding() {
    let (frozen, saved) =
        (read("options.ron"), Preferences::from_text(&read("options.ron")).unwrap());
    let text = saved.to_text();
    assert_eq!(frozen.lines().find(|line| text.lines().all(|it| it != *line)), None);
    assert_eq!((saved.fov, saved.distance, saved.stick.invert_y), (Some(95.0), 1.25, true));
}

#[test]
fn the_frozen_scene_has_no_default_in_it() {
    let defaults = read("defaults.txt");
    assert_eq!(read("scene.txt").lines().count(), defaults.lines().count());
    assert_eq!(
        read("scene.txt").lines().find(|line| defaults.lines().any(|default| default == *line)),
        None
    );
}

#[test]
fn the_frozen_scene_opens_whole() {
    assert_holds("scene.txt", &scene_settings(&mut open("scene.rgs")));
}

#[test]
fn the_frozen_prefab_instance_keeps_its_overrides_and_inherits_the_rest() {
    assert_holds("instance.txt", &scene_settings(&mut open("instance.rgs")));
    assert!(!read("instance.rgs").contains("SwapTime"), "the rest must come from the prefab");
}

#[test]
fn the_frozen_saved_game_goes_on_where_it_was() {
    let mut stage = open("saved_game.rgs");
    assert_holds("scene.txt", &scene_settings(&mut stage));
    let find = |name: &str| stage.graph().find_by_name_from_root(name).unwrap().0;
    [stage.rig, stage.head, stage.director, stage.shake, stage.gun, stage.camera] = [
        "OrbitCamera",
        "FirstPersonLook",
        "CameraDirector",
        "CameraShake",
        "GunKickback",
        "Camera",
    ]
    .map(find);
    stage.tick(DT);
    assert_eq!(stage.director().live_rig(), Some(stage.head));
    assert_eq!((stage.orbit().yaw(), stage.orbit().pitch()), (40.0, 20.0));
    assert_eq!((stage.look().yaw(), stage.look().pitch()), (-70.0, 5.0));
    // It was saved in mid-shake and mid-kick, zoomed out by two notches, on the other shoulder.
    near!((stage.local(stage.shake).0 - v(0.0, 0.1, 0.0)).norm(), 0.0, 1e-6);
    near!((stage.local(stage.gun).0 - v(-0.2, -0.1, 0.4)).norm(), 0.0, 1e-6);

    near!(stage.arm(), 6.2766, 1e-3);
    assert!(stage.position(stage.rig).dot(&stage.orbit().flat_right()) < -0.3);
    // Without the head's own camera to lend a field of view, the authored one is back.
    let lender = *stage.look().camera;
    stage.graph_mut().remove_node(lender);
    stage.tick(DT);
    near!(stage.lens().fov, 1.0, 1e-6);
}

#[test]
fn the_frozen_presets_and_preferences_open_whole() {
    assert_holds("presets.txt", &["orbit", "shake", "gun"].map(preset_settings).concat());
    let Preferences { sensitivity, invert_x, invert_y, shake, bob, fov_effects, .. } =
        Preferences::load(Path::new(FOLDER).join("preferences.ron")).unwrap();
    assert_eq!(
        (sensitivity, invert_x, invert_y, shake, bob, fov_effects),
        (1.5, true, true, 0.25, 0.5, 0.75)
    );
}

#[test]
fn the_frozen_split_screen_game_goes_on_and_gives_everything_back() {
    use fyrox_camera_rig::{tuning::SplitLayout, FirstPersonLook, SplitScreen};
    let mut stage = open("split_screen.rgs");
    let names = [
        "Split",
        "Model",
        "Enemy",
        "Orbit",
        "Orbit Camera",
        "Director",
        "Shake",
        "Head",
        "Gun",
        "Director Camera",
    ];
    let [split, model, enemy, rig, own, director, shake, head, gun, camera] =
        names.map(|name| stage.graph().find_by_name_from_root(name).unwrap().0);
    (stage.rig, stage.director, stage.head, stage.gun, stage.camera) =
        (rig, director, head, gun, camera);
    assert_eq!(*stage.script::<SplitScreen>(split).tuning.layout, SplitLayout::Stacked);
    assert_eq!([*stage.orbit().player, *stage.director().player, *stage.look().player], [2, 2, 1]);
    assert_eq!(*stage.script::<FirstPersonLook>(head).ignored, [enemy]);
    stage.gun().fire();
    stage.wait(0.14);
    near!(stage.look().pitch(), -6.0, 0.02);
    near!(stage.fov(), 60.0, 1e-3);
    assert!(stage.gun().is_aiming() && stage.orbit().locked_on() == Some(enemy));
    assert!(stage.showing().is_empty() && !stage.graph()[model].visibility());

    [split, rig, director, shake]
        .into_iter()
        .for_each(|it| stage.graph_mut()[it].remove_all_scripts());
    stage.wait(3.0);
    near!(stage.look().pitch().abs(), 0.0, 1e-3);
    near!(stage.local(shake).0.norm(), 0.0, 1e-3);
    near!((stage.fov() - 75.0).abs(), 0.0, 1e-3);
    assert!(stage.showing().len() == 3 && stage.showing().contains(&own));
    assert!(stage.graph()[model].visibility());
}

#[test]
fn the_frozen_third_person_game_opens_whole_and_goes_on() {
    let mut stage = open("third_person.rgs");
    assert_holds("third_person.txt", &scene_settings(&mut stage));
    let find = |name: &str| stage.graph().find_by_name_from_root(name).unwrap().0;
    let [rig, director, volume, enemy, dead] =
        ["Orbit", "Director", "Volume", "Enemy", "Dead"].map(find);
    (stage.rig, stage.director) = (rig, director);
    stage.wait(0.1);
    assert_eq!(stage.script::<fyrox_camera_rig::CameraVolume>(volume).weight(), 0.25);
    assert!(!stage.script::<fyrox_camera_rig::LockTarget>(dead).is_active());
    assert!(!stage.director().zones_enabled() && stage.orbit().locked_on() == Some(enemy));
    assert_holds("later_defaults.txt", &default_settings());
}

#[test]
fn the_frozen_presets_of_every_later_kind_open_whole() {
    assert_holds("later_presets.txt", &LATER_KINDS.map(preset_settings).concat());
}

#[test]
fn the_frozen_2d_game_opens_whole_and_its_cutscene_goes_on() {
    let mut stage = open("framing.rgs");
    assert_holds("framing.txt", &scene_settings(&mut stage));
    assert_holds("framing_defaults.txt", &default_settings());
    let kinds = ["framing", "rail", "sequence", "composing_shot", "orbit_lens"];
    assert_holds("framing_presets.txt", &kinds.map(preset_settings).concat());

    let find = |name: &str| stage.graph().find_by_name_from_root(name).unwrap().0;
    let [camera, cutscene, shot] = ["Camera", "Cutscene", "Rider"].map(find);
    stage.camera = camera;
    stage.screen(1280, 720);
    stage.wait(0.5);
    // It was saved 1.5 s into a ride at 2 m/s, zoomed out by two notches.
    near!(stage.sequence(cutscene).time(), 2.0, 1e-3);
    near!(stage.script::<fyrox_camera_rig::FixedShot>(shot).along_rail(), 4.0, 1e-2);
    near!(stage.eye().x, 4.0, 1e-2);
    stage.wait(6.0);
    near!(stage.size(), 5.0 * 1.1 * 1.1, 1e-2);
}

#[test]
fn the_frozen_scene_of_caps_peeks_and_priorities_opens_whole() {
    assert_holds("choices.txt", &scene_settings(&mut open("choices.rgs")));
}

#[test]
fn the_frozen_preset_keeps_its_aim_correction_and_an_older_one_has_none() {
    for (preset, degrees) in [("aim_correction", 3.5), ("later_orbit", 0.0)] {
        let line = format!("{preset}.aim.max_correction = {degrees:?}");
        assert!(preset_settings(preset).contains(&line), "no {line}");
    }
}
