use crate::near;
use crate::stage::fields::{each_leaf, if_a};
use crate::stage::{saving::LogCapture, Stage, DT, GUN_REST};
use fyrox::core::futures::executor::block_on;
use fyrox::core::watcher::FileSystemWatcher;
use fyrox_camera_rig::tuning::{GunTuning, OrbitTuning, RecoilStep, SplitLayout};
use fyrox_camera_rig::{FileErrorKind, Preferences, Preset, PresetResource, PresetTuning};
use std::path::Path;
use std::time::{Duration, Instant};

const CLEAN: &str = "(\n    version: 1,\n    tuning: Orbit(zoom: (distance: 3.0), pivot: (offset: (0.0, 2.0, 0.0)))\n)\n";

fn load(bytes: impl AsRef<[u8]>) -> Result<Preset, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("view.camrig");
    std::fs::write(&path, bytes).unwrap();
    Preset::load(path).map_err(|error| error.to_string())
}

pub fn shipped(name: &str) -> Preset {
    Preset::load(Path::new("../data/presets").join(name).with_extension(Preset::EXTENSION)).unwrap()
}

#[test]
fn a_file_as_people_save_it_loads_like_a_clean_one() {
    let clean = load(CLEAN).unwrap();
    let mut expected = OrbitTuning::default();
    (*expected.zoom.distance, expected.pivot.offset.y) = (3.0, 2.0);
    assert_eq!(clean.tuning, PresetTuning::Orbit(expected));
    let utf16: Vec<u8> =
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants = [
        CLEAN.replace('\n', "\r\n").into_bytes(),
        format!("// close\n{CLEAN}").replace('\n', "\r").into_bytes(),
        format!("\u{feff}{CLEAN}").into_bytes(),
        format!("// close\n{} /* more */ // the end", CLEAN).into_bytes(),
        [b"// caf\xe9\n", CLEAN.as_bytes()].concat(),
        CLEAN
            .replace("3.0)", "3.0,),")
            .replace(",,", ",")
            .replace(")))\n", "),),),\n")
            .into_bytes(),
        CLEAN.replace(".0", "").into_bytes(),
        utf16,
    ];
    for bytes in variants {
        assert_eq!(load(&bytes), Ok(clean.clone()), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_broken_file_names_itself_its_line_and_its_cause() {
    let long =
        format!("(version: 1,\ntuning: Gun(recoil: (pattern: [{}])))", "(0, -1),".repeat(257));
    let faults = [
        (CLEAN.replace("distance", "distanse"), ["line 3", "distanse"]),
        (CLEAN.replace("3.0", "\"far\""), ["line 3", "float"]),
        (CLEAN.replace("Orbit", "Orbet"), ["line 3", "Orbet"]),
        (CLEAN.replace("version: 1", "version: 2"), ["line 2", "`version` is 2"]),
        (CLEAN.replace("version: 1,", ""), ["line 4", "version"]),
        (
            CLEAN.replace("zoom: (distance: 3.0)", "zoom.distance: 3"),
            ["line 3", "`zoom: (distance: …)`"],
        ),
        (CLEAN.replace("3.0", "3,5"), ["line 3", "`3.5`"]),
        (String::new(), ["is", "empty"]),
        (long, ["`pattern` has 257 steps", "256"]),
        (CLEAN.to_owned() + &" ".repeat(1 << 20), ["larger", "1 MiB"]),
    ];
    for (text, words) in faults {
        let error = load(text).unwrap_err();
        assert!(
            error.contains("view.camrig") && words.iter().all(|word| error.contains(word)),
            "{error}"
        );
    }
}

#[test]
fn every_shipped_preset_loads_and_survives_saving() {
    let folder = tempfile::tempdir().unwrap();
    for name in [
        "shoulder",
        "centred",
        "chase",
        "pistol",
        "rifle",
        "shotgun",
        "sniper",
        "hit",
        "explosion",
        "hand-held",
    ] {
        let path = folder.path().join("copy.camrig");
        shipped(name).save(&path).unwrap();
        assert_eq!(Preset::load(&path).unwrap(), shipped(name));
    }
    assert_eq!(shipped("centred").tuning, PresetTuning::Orbit(OrbitTuning::centred()));
}

#[test]
fn a_save_never_writes_into_the_old_file_and_a_failed_one_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let [path, old, taken] = ["gun.camrig", "old.camrig", "taken"].map(|it| folder.path().join(it));
    shipped("rifle").save(&path).unwrap();
    // A second name for the same bytes shows any write into them, which a crash could cut short.
    std::fs::hard_link(&path, &old).unwrap();
    shipped("pistol").save(&path).unwrap();
    assert_eq!(Preset::load(&old).unwrap(), shipped("rifle"));

    let mut endless = GunTuning::default();
    *endless.recoil.pattern = vec![RecoilStep::default(); 300];
    let refused = Preset::new(PresetTuning::Gun(endless)).save(&path).unwrap_err();
    std::fs::create_dir(&taken).unwrap();
    let blocked = shipped("rifle").save(&taken).unwrap_err();
    let missing = Preferences::load(folder.path().join("comfort.ron")).unwrap_err();
    assert_eq!(
        [refused, blocked, missing].map(|error| error.kind()),
        [FileErrorKind::Invalid, FileErrorKind::Io, FileErrorKind::NotFound]
    );
    assert_eq!(Preset::load(&path).unwrap(), shipped("pistol"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
}

#[test]
fn a_broken_preset_or_one_of_another_kind_replaces_the_last_all_the_same() {
    let folder = tempfile::Builder::new().prefix("scratch-").tempdir_in(".").unwrap();
    let assets = Path::new(folder.path().file_name().unwrap());
    std::fs::write(assets.join("broken.camrig"), "(version: 1, tuning: Orbit(zom: ()))").unwrap();
    let mut stage = Stage::third_person();
    stage.use_assets(assets);
    let broken = stage.engine.resource_manager.request::<Preset>(assets.join("broken.camrig"));
    assert!(block_on(broken.clone()).is_err());
    for wrong in [broken, PresetResource::new_embedded(shipped("rifle"))] {
        let arms = [PresetResource::new_embedded(load(CLEAN).unwrap()), wrong].map(|preset| {
            *stage.orbit().preset = Some(preset);
            stage.wait(2.0);
            (stage.arm(), *stage.orbit().active_tuning().zoom.distance)
        });
        assert_eq!(arms, [(3.0, 3.0), (5.0, 5.0)]);
    }
}

#[test]
fn swapping_a_weapon_is_swapping_a_preset() {
    let mut stage = Stage::first_person();
    let pushes = [Some("pistol"), Some("shotgun"), None].map(|name| {
        *stage.gun().preset = name.map(|name| PresetResource::new_embedded(shipped(name)));
        stage.gun().fire();
        crate::largest(stage.record(
            3.0,
            |_, _| {},
            |stage| GUN_REST.z - stage.local(stage.gun).0.z,
        ))
    });
    // The pistol's includes its turn about the grip.
    let errors = pushes.into_iter().zip([0.037, 0.11, 0.04]).map(|(push, it)| (push - it).abs());
    assert!(crate::largest(errors) < 0.003, "{pushes:?}");
    assert_eq!(stage.gun().tuning, GunTuning::default());
}

#[test]
fn preferences_are_kept_as_text_just_as_in_a_file() {
    let (mut preferences, folder) = (Preferences::default(), tempfile::tempdir().unwrap());
    (preferences.sensitivity, preferences.invert_y) = (1.5, true);
    let path = folder.path().join("comfort.ron");
    preferences.save(&path).unwrap();
    assert_eq!(preferences.to_text(), std::fs::read_to_string(path).unwrap());
    let typed = "\u{feff}(sensitivity: 1.5,\r\n invert_y: true) // mine";
    assert_eq!(Preferences::from_text(typed).unwrap(), preferences);
    let error = Preferences::from_text("(\nshak: 0)").unwrap_err().to_string();
    assert!(error.starts_with("Camera preferences, line 2") && error.contains("shak"), "{error}");
}

#[test]
fn saving_the_file_retunes_the_game_and_a_broken_save_keeps_the_last_good_values() {
    let folder = tempfile::Builder::new().prefix("scratch-").tempdir_in(".").unwrap();
    let assets = Path::new(folder.path().file_name().unwrap());
    let path = assets.join("live.camrig");
    std::fs::write(&path, CLEAN).unwrap();
    let (mut stage, log) = (Stage::third_person(), LogCapture::open());
    stage.use_assets(assets);
    stage
        .engine
        .resource_manager
        .state()
        .set_watcher(FileSystemWatcher::new(assets, Duration::ZERO).ok());
    *stage.orbit().preset = block_on(stage.engine.resource_manager.request::<Preset>(&path)).ok();
    let tick_until = |stage: &mut Stage, is_done: &dyn Fn(&mut Stage) -> bool| {
        let start = Instant::now();
        while !is_done(stage) {
            assert!(start.elapsed() < Duration::from_secs(60), "the change never arrived");
            stage.tick(DT);
        }
    };
    tick_until(&mut stage, &|stage| stage.arm() == 3.0);
    std::fs::write(assets.join("other.camrig"), CLEAN).unwrap();
    std::fs::write(&path, CLEAN.replace("3.0", "7")).unwrap();
    tick_until(&mut stage, &|stage| stage.arm() == 7.0);
    // The watcher may be reading the last save still, so this one is repeated until it is noticed.
    tick_until(&mut stage, &|_| {
        std::fs::write(&path, CLEAN.replace("zoom", "zom")).unwrap();
        std::thread::sleep(Duration::from_millis(20));
        log.lines_with("live.camrig, line 3").iter().any(|line| line.contains("zom"))
    });
    stage.wait(1.0);
    assert_eq!(stage.arm(), 7.0);
    Preset::new(PresetTuning::Orbit(OrbitTuning::centred())).save(&path).unwrap();
    tick_until(&mut stage, &|stage| stage.arm() == 10.0);
    assert!(!assets.join("other.camrig.meta").exists(), "the game's other files are left alone");
}

#[test]
fn every_scripts_tuning_can_be_saved_as_a_preset_that_another_then_goes_by() {
    use crate::stage::fields::{each_leaf, if_a};
    use fyrox::scene::{base::BaseBuilder, pivot::PivotBuilder};
    use fyrox_camera_rig::tooling::active_tuning;
    let (stage, folder) = (Stage::empty(), tempfile::tempdir().unwrap());
    let mut kinds = std::collections::HashSet::new();
    for script in stage.engine.serialization_context.script_constructors.map().values_mut() {
        let mut node = || {
            let mut node = PivotBuilder::new(BaseBuilder::new()).build_node();
            node.add_script(fyrox_camera_rig::SplitScreen::default());
            node.replace_script(0, Some((script.constructor)()));
            node
        };
        let [mut tuned, mut other] = [node(), node()];
        each_leaf(tuned.script_mut(0).unwrap(), "", &mut |_, value| {
            if_a(value, |number: &mut f32| *number += 0.5);
            if_a(value, |flag: &mut bool| *flag ^= true);
            if_a(value, |layout: &mut SplitLayout| *layout = SplitLayout::Stacked);
        });
        let Some(tuning) = active_tuning(&tuned) else { continue };
        assert_ne!(active_tuning(&other).as_ref(), Some(&tuning));
        let path = folder.path().join("any.camrig");
        Preset::new(tuning.clone()).save(&path).unwrap();
        let preset = PresetResource::new_embedded(Preset::load(&path).unwrap());
        each_leaf(other.script_mut(0).unwrap(), "", &mut |_, value| {
            if_a(value, |link: &mut Option<PresetResource>| *link = Some(preset.clone()))
        });
        assert_eq!(active_tuning(&other).as_ref(), Some(&tuning));
        kinds.insert(std::mem::discriminant(&tuning));
    }
    assert_eq!(kinds.len(), 16);
}

#[test]
fn a_head_a_shot_and_a_director_play_by_their_presets() {
    let preset = |tuning: &str| {
        Some(PresetResource::new_embedded(load(format!("(version: 1, tuning: {tuning})")).unwrap()))
    };
    let mut stage = Stage::directed();
    let (head, shot) = (stage.head, stage.shot(crate::stage::v(0.0, 2.0, 3.0)));
    *stage.look().preset = preset("FirstPerson(rotation: (max_pitch: 20))");
    *stage.script::<fyrox_camera_rig::FixedShot>(shot).preset =
        preset("FixedShot(own_fov: true, fov: 40)");
    *stage.director().preset = preset("Director(duration: 1, easing: Curve, curve: [Linear(0, 0), Constant(0.1, 0.3), Cubic(1, 1, 0, 0)])");
    stage.director().cut_to(head);
    stage.wait(0.1);
    stage.look().set_angles(0.0, 60.0);
    stage.director().blend_to(shot);
    stage.wait(0.5);
    near!(stage.director().blend_weight(), 0.3, 1e-5);
    stage.wait(0.6);
    near!(stage.fov(), 40.0, 1e-3);
    near!(stage.look().pitch(), 20.0, 1e-3);
}

#[test]
fn saving_over_a_preset_changes_only_the_values_that_changed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.camrig");
    let text = "// Mine (1).\n(\n    version: 1,\n    tuning: Orbit(\n        // Close.\n        zoom: (distance: 4 /* m */, step: 2), // Metres.\n        pivot: (\n            shoulder: 0.6 // Right.\n        )\n    ),\n) // The end.\n";
    std::fs::write(&path, text).unwrap();
    let mut preset = Preset::load(&path).unwrap();
    let PresetTuning::Orbit(orbit) = &mut preset.tuning else { panic!() };
    (*orbit.zoom.distance, *orbit.zoom.half_life, *orbit.pivot.swap_time) = (3.5, 0.5, 1.0);
    *orbit.collision.enabled = false;
    preset.save(&path).unwrap();
    let expected = text
        .replace("4 /* m */, step: 2", "3.5 /* m */, step: 2, half_life: 0.5")
        .replace("0.6 // Right.\n        )", "0.6, // Right.\n            swap_time: 1.0,\n        ),\n        collision: (enabled: false),");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), expected);
}

#[test]
fn random_edits_of_the_demos_presets_keep_every_comment() {
    use fyrox::core::reflect::Reflect;
    use fyrox_camera_rig::tuning::RecoilStep;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("edited.camrig");
    let comments = || {
        let text = std::fs::read_to_string(&path).unwrap();
        text.lines()
            .filter_map(|line| Some(line.split_once("//")?.1.to_owned()))
            .collect::<Vec<_>>()
    };
    for (name, seed) in ["rifle", "shoulder", "hit", "chase"]
        .into_iter()
        .flat_map(|it| crate::seeds(5).map(move |seed| (it, seed)))
    {
        std::fs::copy(format!("../data/presets/{name}.camrig"), &path).unwrap();
        let (before, mut preset, mut rng) =
            (comments(), Preset::load(&path).unwrap(), fastrand::Rng::with_seed(seed));
        for _ in 0..6 {
            preset.tuning.fields_mut(&mut |fields| {
                each_leaf(fields[0].value.field_value_as_reflect_mut(), "", &mut |_, value| {
                    if rng.u32(..4) == 0 {
                        if_a(value, |number: &mut f32| *number = rng.f32());
                        if_a(value, |flag: &mut bool| *flag ^= true);
                        if_a(value, |vector: &mut crate::stage::Vec3| vector.y = rng.f32());
                        if_a(value, |list: &mut Vec<RecoilStep>| {
                            list.resize(rng.usize(..4).pow(3), RecoilStep::new(1.0, 2.0))
                        });
                    }
                })
            });
            preset.save(&path).unwrap();
            assert!(!before.is_empty() && comments() == before, "{name} with seed {seed}");
            assert_eq!(Preset::load(&path).unwrap(), preset);
        }
    }
}

#[test]
fn an_edit_in_the_editor_keeps_what_another_program_changed_in_the_file_meanwhile() {
    let folder = tempfile::tempdir_in(".").unwrap();
    let path = Path::new(folder.path().file_name().unwrap()).join("view.camrig");
    std::fs::write(&path, CLEAN).unwrap();
    let mut stage = Stage::empty();
    stage.use_assets(path.parent().unwrap());
    let resource = block_on(stage.engine.resource_manager.request::<Preset>(&path)).unwrap();
    let edit = |shoulder: f32| {
        let PresetTuning::Orbit(tuning) = &mut resource.data_ref().tuning else { unreachable!() };
        *tuning.pivot.shoulder = shoulder;
    };
    std::fs::write(&path, format!("// further\n{}", CLEAN.replace("3.0", "7.0"))).unwrap();
    for shoulder in [0.9, -0.2] {
        edit(shoulder);
        resource.save(&path).unwrap();
        let saved = Preset::load(&path).unwrap();
        let PresetTuning::Orbit(tuning) = &saved.tuning else { unreachable!() };
        assert_eq!((*tuning.zoom.distance, *tuning.pivot.shoulder), (7.0, shoulder));
        assert_eq!(*resource.data_ref(), saved);
    }
    assert!(std::fs::read_to_string(&path).unwrap().starts_with("// further"));

    for half_written in ["(version: 1, tuning: Orbit(zoom: (dist", "(version: 1, tuning: Gun())"] {
        std::fs::write(&path, half_written).unwrap();
        edit(0.1);
        assert!(resource.save(&path).unwrap_err().to_string().contains("view.camrig"));
        assert_eq!(std::fs::read_to_string(&path).unwrap(), half_written);
    }
}

#[test]
fn a_gun_keeps_what_was_fitted_to_its_model_under_a_preset_and_an_untouched_one_gets_the_presets() {
    use crate::stage::{angle_between, geometry::Block, v, Quat};
    let (own, presets) = (v(0.15, 0.05, 0.0), v(0.1, 0.1, 0.0));
    for is_fitted in [false, true] {
        let mut stage = Stage::first_person();
        let gun = stage.gun();
        if is_fitted {
            (*gun.tuning.sights.offset, *gun.tuning.wall.length) = (own, 1.2);
        }
        let mut of_preset = GunTuning::default();
        (*of_preset.sights.fov_factor, *of_preset.wall.length) = (0.5, 0.3);
        (*of_preset.sights.offset, of_preset.sights.rotation.x) = (presets, 7.0);
        *gun.preset = Some(PresetResource::new_embedded(Preset::new(PresetTuning::Gun(of_preset))));
        gun.set_aiming(true);
        assert_eq!(*gun.active_tuning().wall.length, if is_fitted { 1.2 } else { 0.3 });
        assert!(fyrox_camera_rig::tooling::problems(stage.graph()).is_empty());
        stage.wait(1.0);
        near!(stage.fov(), 37.5, 1e-3);
        let (offset, degrees) = if is_fitted { (own, 0.0) } else { (presets, 7.0) };
        near!((stage.local(stage.gun).0 - GUN_REST - offset).norm(), 0.0, 1e-5);
        near!(angle_between(stage.local(stage.gun).1, Quat::identity()), degrees, 1e-3);
        stage.add(Block::between([-5.0, 0.0, 1.0], [5.0, 3.0, 2.0]));
        stage.wait(1.0);
        assert_eq!(stage.local(stage.gun).0.z < -0.15, is_fitted, "only a long gun meets the wall");
    }
}

#[test]
fn the_crate_has_every_preset_of_the_demo_and_one_outlasts_a_save() {
    use fyrox_camera_rig::BuiltInPreset;
    let files = Path::new("../data/presets").read_dir().unwrap().map(|it| it.unwrap().path());
    assert_eq!(
        files.filter(|it| it.extension().unwrap() == "camrig").count(),
        BuiltInPreset::ALL.len()
    );
    for preset in BuiltInPreset::ALL {
        let file = Preset::load(format!("../data/presets/{}.camrig", preset.name())).unwrap();
        assert_eq!(preset.tuning(), file.tuning, "{preset:?}");
    }
    let mut stage = Stage::third_person();
    *stage.orbit().preset = Some(BuiltInPreset::Centred.resource());
    let saved = stage.save();
    stage.load(&saved);
    stage.wait(1.0);
    near!(stage.arm(), 10.0, 1e-3);
}
