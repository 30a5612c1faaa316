//! What users stored must open, whole, in every later release.
//!
//! The files in `tests/fixtures` are frozen: never regenerate or edit them. Each is compared with what
//! it loads as, value by value. A new setting needs only a new file.

use crate::near;
use crate::stage::fields::{each_leaf, if_a};
use crate::stage::{saving::LogCapture, v, Stage, DT};
use fyrox::core::visitor::{Visitor, VisitorFlags};
use fyrox::graph::SceneGraph;
use fyrox_camera_rig::tuning::{OrbitTuning, SplitLayout};
use fyrox_camera_rig::*;
use std::collections::BTreeSet;
use std::path::Path;

const FOLDER: &str = "tests/fixtures";
/// These settings are gone, and are dropped as a file loads.
const REMOVED: [&str; 5] =
    ["ExactPeek", "FollowRoll", "KeepModelSettings", "exact_peek", "follow_roll"];

fn read(name: &str) -> String {
    std::fs::read_to_string(Path::new(FOLDER).join(name)).unwrap()
}

fn files(extension: &str) -> Vec<String> {
    let names = Path::new(FOLDER)
        .read_dir()
        .unwrap()
        .map(|it| it.unwrap().file_name().into_string().unwrap());
    names.filter(|name| name.ends_with(extension)).collect()
}

fn open(name: &str) -> Stage {
    let mut stage = Stage::empty();
    stage.use_assets(Path::new(FOLDER));
    stage.load(&read(name));
    stage
}

/// A `path = value` line for each script's type, link and setting in a scene's text, which is indented by tabs.
fn scene_values(text: &str) -> BTreeSet<String> {
    let (mut lines, mut path, mut node) = (BTreeSet::new(), Vec::new(), "");
    for line in text.lines() {
        let Some((region, fields)) = line.trim().split_once('[') else { continue };
        path.truncate(line.len() - line.trim_start().len());
        path.push(region);
        let scripts = path.iter().position(|it| *it == "Scripts");
        for (name, value) in fields.split('>').filter_map(|field| field.split_once('<')) {
            match scripts {
                None if name == "Name"
                    && value.starts_with("str:")
                    && !fields.contains("Flags")
                    && fields.contains("InstanceId") =>
                {
                    node = value
                }
                Some(start) if name != "Flags" && !path.contains(&"State") => {
                    lines.insert(format!("{node}.{}.{name} = {value}", path[start..].join(".")));
                }
                _ => {}
            }
        }
    }
    lines
}

/// With the values that an instance inherits.
fn loaded_values(stage: &mut Stage) -> BTreeSet<String> {
    let mut visitor = Visitor::new();
    visitor.flags = VisitorFlags::SERIALIZE_EVERYTHING;
    stage.engine.scenes[stage.scene].save("Scene", &mut visitor).unwrap();
    scene_values(&visitor.save_ascii_to_string())
}

/// A `path = value` line for each number and word in a preset's text.
fn preset_values(text: &str) -> BTreeSet<String> {
    let code: String = text.lines().map(|line| line.split("//").next().unwrap()).collect();
    // Each step of the path is a setting's name, or an item's place in a list.
    let (mut lines, mut path) = (BTreeSet::new(), vec![String::new()]);
    for piece in code.split_inclusive(['(', ')', '[', ']', ',', ':']) {
        let (word, mark) = piece.split_at(piece.len() - 1);
        let word = word.trim();
        if mark != ":" && !word.is_empty() {
            let value = word.parse::<f32>().map_or(word.to_owned(), |number| number.to_string());
            lines.insert(format!("{} = {value}", path.join(".")));
        }
        let last = path.last_mut().unwrap();
        match mark {
            ":" => *last = word.to_owned(),
            "," => *last = last.parse::<u32>().map_or(0, |place| place + 1).to_string(),
            "(" | "[" => path.push("0".to_owned()),
            _ => _ = path.pop(),
        }
    }
    lines
}

/// Returns how many values there are.
fn assert_holds(name: &str, stored: &BTreeSet<String>, loaded: &BTreeSet<String>) -> usize {
    let is_removed = |line: &&String| REMOVED.iter().any(|it| line.contains(it));
    let lost: Vec<&String> = stored.difference(loaded).filter(|line| !is_removed(line)).collect();
    assert!(lost.is_empty(), "{name} has lost {lost:#?}");
    stored.len()
}

#[test]
fn every_frozen_scene_opens_with_every_script_link_and_setting() {
    let check = |name: &String| {
        assert_holds(name, &scene_values(&read(name)), &loaded_values(&mut open(name)))
    };
    assert!(files(".rgs").iter().map(check).sum::<usize>() > 3000);
}

#[test]
fn every_frozen_preset_opens_with_every_setting() {
    let folder = tempfile::tempdir().unwrap();
    let check = |name: &String| {
        let copy = folder.path().join(name);
        Preset::load(Path::new(FOLDER).join(name)).unwrap().save(&copy).unwrap();
        let loaded = preset_values(&std::fs::read_to_string(copy).unwrap());
        assert_holds(name, &preset_values(&read(name)), &loaded)
    };
    assert!(files(".camrig").iter().map(check).sum::<usize>() > 700);
}

#[test]
fn a_new_save_holds_nothing_that_is_only_migrated() {
    let saved = open("saved_game.rgs").save() + &open("panned.rgs").save();
    for name in ["IsOffset<", "Authored<", "\tHidden["].into_iter().chain(REMOVED) {
        assert!(!saved.contains(name), "{name}");
    }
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
fn the_frozen_prefab_instance_inherits_all_that_it_does_not_override() {
    let path = |line: &str| line.split(" = ").next().unwrap().to_owned();
    let overridden: BTreeSet<String> =
        scene_values(&read("instance.rgs")).iter().map(|it| path(it)).collect();
    let mut inherited = scene_values(&read("scene.rgs"));
    inherited.retain(|line| line.contains(".Tuning.") && !overridden.contains(&path(line)));
    let mut stage = open("instance.rgs");
    assert!(assert_holds("instance.rgs", &inherited, &loaded_values(&mut stage)) > 100);
}

#[test]
fn an_instance_inherits_a_group_that_is_newer_than_its_file_and_does_not_pin_it() {
    assert!(!read("instance.rgs").contains("Render["));
    let folder = tempfile::Builder::new().prefix("scratch-").tempdir_in(".").unwrap();
    let copies = Path::new(folder.path().file_name().unwrap());
    for name in [files(".camrig"), files(".rgs"), files(".meta")].concat() {
        std::fs::write(copies.join(&name), read(&name)).unwrap();
    }
    let find_orbit = |stage: &mut Stage| {
        stage.rig = stage.graph().find_by_name_from_root("OrbitCamera").unwrap().0;
    };
    let mut instance = read("instance.rgs");
    for exposure in [2.0, 3.0] {
        let mut prefab = open("scene.rgs");
        find_orbit(&mut prefab);
        *prefab.orbit().tuning.render.exposure = exposure;
        std::fs::write(copies.join("scene.rgs"), prefab.save()).unwrap();
        let mut level = Stage::empty();
        level.use_assets(copies);
        level.load(&instance);
        find_orbit(&mut level);
        assert_eq!(*level.orbit().tuning.render.exposure, exposure);
        instance = level.save();
    }
}

#[test]
fn a_script_that_stored_the_defaults_of_its_day_logs_nothing_under_a_preset() {
    let log = LogCapture::open();
    for (is_edited, lines) in [(false, 0), (true, 1)] {
        let mut stage = open("former_defaults.rgs");
        let scripts = stage.engine.serialization_context.clone();
        for node in stage.graph_mut().linear_iter_mut() {
            let name = format!("Untouched {}", node.name());
            node.set_name(name);
            for script in node.scripts_mut() {
                let fresh = scripts.script_constructors.try_create(&script.id()).unwrap();
                let preset =
                    PresetResource::new_embedded(Preset::new(tooling::describe(&fresh).unwrap().1));
                each_leaf(script, "", &mut |_, value| if_a(value, |it| *it = Some(preset.clone())));
            }
        }
        stage.rig = stage.graph().find_by_name_from_root("Untouched OrbitCamera").unwrap().0;
        assert_ne!(stage.orbit().tuning, OrbitTuning::default());
        if is_edited {
            *stage.orbit().tuning.aim.max_correction = 1.0;
        }
        stage.wait(1.5);
        let found = log.lines_with("\"Untouched");
        assert_eq!(
            found.iter().filter(|it| it.contains("has a preset")).count(),
            lines,
            "{found:#?}"
        );
    }
}

#[test]
fn a_saved_director_with_its_rigs_shake_and_gun_goes_on_where_it_was() {
    let mut stage = open("saved_game.rgs");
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
fn preferences_of_only_sensitivity_inversion_and_effects_open_whole() {
    let Preferences { sensitivity, invert_x, invert_y, shake, bob, fov_effects, .. } =
        Preferences::load(Path::new(FOLDER).join("preferences.ron")).unwrap();
    assert_eq!(
        (sensitivity, invert_x, invert_y, shake, bob, fov_effects),
        (1.5, true, true, 0.25, 0.5, 0.75)
    );
}

#[test]
fn the_frozen_split_screen_game_goes_on_and_gives_everything_back() {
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
    // The file is older than this limit, whose default would narrow a stacked pane.
    *stage.orbit().tuning.lens.max_horizontal_fov = 180.0;
    stage.gun().fire();
    stage.wait(0.14);
    near!(stage.look().pitch(), -6.0, 0.02);
    near!(stage.fov(), 60.0, 1e-3);
    assert!(stage.gun().is_aiming() && stage.orbit().locked_on() == Some(enemy));
    // The other player still sees the model.
    assert!(stage.showing().is_empty() && stage.graph()[model].visibility());

    [split, rig, director, shake]
        .into_iter()
        .for_each(|it| stage.graph_mut()[it].remove_all_scripts());
    stage.wait(3.0);
    near!(stage.look().pitch().abs(), 0.0, 1e-3);
    near!(stage.local(shake).0.norm(), 0.0, 1e-3);
    near!((stage.fov() - 75.0).abs(), 0.0, 1e-3);
    stage.graph_mut()[head].remove_all_scripts();
    stage.tick(DT);
    assert!(stage.showing().len() == 3 && stage.showing().contains(&own));
    assert!(stage.graph()[model].visibility());
}

#[test]
fn the_frozen_third_person_game_opens_whole_and_goes_on() {
    let mut stage = open("third_person.rgs");
    let find = |name: &str| stage.graph().find_by_name_from_root(name).unwrap().0;
    let [rig, director, volume, enemy, dead] =
        ["Orbit", "Director", "Volume", "Enemy", "Dead"].map(find);
    (stage.rig, stage.director) = (rig, director);
    stage.wait(0.1);
    assert_eq!(stage.script::<CameraVolume>(volume).weight(), 0.25);
    assert!(!stage.script::<LockTarget>(dead).is_active());
    assert!(!stage.director().zones_enabled() && stage.orbit().locked_on() == Some(enemy));
}

#[test]
fn the_frozen_2d_game_opens_whole_and_its_cutscene_goes_on() {
    let mut stage = open("framing.rgs");
    let find = |name: &str| stage.graph().find_by_name_from_root(name).unwrap().0;
    let [camera, cutscene, shot] = ["Camera", "Cutscene", "Rider"].map(find);
    stage.camera = camera;
    stage.screen(1280, 720);
    stage.wait(0.5);
    // It was saved 1.5 s into a ride at 2 m/s, zoomed out by two notches.
    near!(stage.sequence(cutscene).time(), 2.0, 1e-3);
    near!(stage.script::<FixedShot>(shot).along_rail(), 4.0, 1e-2);
    near!(stage.eye().x, 4.0, 1e-2);
    stage.wait(6.0);
    near!(stage.size(), 5.0 * 1.1 * 1.1, 1e-2);
}

#[test]
fn the_games_that_were_saved_in_mid_action_go_on() {
    for name in ["mid_action.rgs", "panned.rgs"] {
        let mut stage = open(name);
        let [orbit, gun, director] = ["Node3", "Node10", "Node5"]
            .map(|it| stage.graph().find_by_name_from_root(it).unwrap().0);
        (stage.rig, stage.gun, stage.director) = (orbit, gun, director);
        stage.tick(DT);
        assert!(stage.orbit().locked_on().is_some() && stage.gun().aim_weight() == 1.0, "{name}");
        assert_eq!(stage.director().live_rig(), Some(orbit), "{name}");
        let sequences = stage.nodes_where(|node| node.has_script::<CameraSequence>());
        assert!(stage.sequence(sequences[0]).time() > 0.4, "{name}");
    }
}

#[test]
fn the_frozen_panning_preferences_keep_every_value_and_binding() {
    let saved = Preferences::load(Path::new(FOLDER).join("panning.ron")).unwrap();
    let text = saved.to_text();
    assert_eq!(read("panning.ron").lines().find(|line| text.lines().all(|it| it != *line)), None);
    assert_eq!(
        (saved.invert_wheel, saved.pan_speed, saved.edge_scrolling),
        (true, 1.75, Some(false))
    );
}

#[test]
fn a_frozen_game_holds_the_built_in_preset_that_it_was_saved_with() {
    let mut stage = open("built_in_preset.rgs");
    let orbit = stage.graph_mut().linear_iter().find_map(|it| it.try_get_script::<OrbitCamera>());
    let orbit = orbit.unwrap();
    assert_eq!((*orbit.active_tuning().zoom.distance, *orbit.tuning.zoom.distance), (10.0, 5.0));
}
