use crate::near;
use crate::stage::{saving::Logbook, Stage, DT, GUN_REST};
use fyrox::core::futures::executor::block_on;
use fyrox::core::watcher::FileSystemWatcher;
use fyrox_camera_rig::tuning::{GunTuning, OrbitTuning, RecoilStep};
use fyrox_camera_rig::{Preferences, Preset, PresetResource, PresetTuning};
use std::path::Path;
use std::time::{Duration, Instant};

const CLEAN: &str = "(\n    version: 1,\n    tuning: Orbit(zoom: (distance: 3.0), pivot: (offset: (0.0, 2.0, 0.0)))\n)\n";

fn load(bytes: impl AsRef<[u8]>) -> Result<Preset, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("view.camrig");
    std::fs::write(&path, bytes).unwrap();
    Preset::load(path).map_err(|error| error.to_string())
}

fn shipped(name: &str) -> Preset {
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
fn a_failed_save_leaves_the_old_file_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("gun.camrig");
    shipped("rifle").save(&path).unwrap();
    let mut endless = GunTuning::default();
    *endless.recoil.pattern = vec![RecoilStep::default(); 300];
    assert!(Preset::new(PresetTuning::Gun(endless)).save(&path).is_err());
    assert!(Preferences::default().save(folder.path().join("missing/comfort.ron")).is_err());
    assert_eq!(Preset::load(&path).unwrap(), shipped("rifle"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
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
    pushes
        .into_iter()
        .zip([0.032, 0.113, 0.04])
        .for_each(|(push, expected)| near!(push, expected, 0.002));
    assert_eq!(stage.gun().tuning, GunTuning::default());
}

#[test]
fn saving_the_file_retunes_the_game_and_a_broken_save_keeps_the_last_good_values() {
    let folder = tempfile::Builder::new().prefix("scratch-").tempdir_in(".").unwrap();
    let assets = Path::new(folder.path().file_name().unwrap());
    let path = assets.join("live.camrig");
    std::fs::write(&path, CLEAN).unwrap();
    let (mut stage, log) = (Stage::third_person(), Logbook::open());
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
    std::fs::write(&path, CLEAN.replace("3.0", "7")).unwrap();
    tick_until(&mut stage, &|stage| stage.arm() == 7.0);
    // The engine's watcher may be reading the last save still, so this one is repeated until it is heard.
    tick_until(&mut stage, &|_| {
        std::fs::write(&path, CLEAN.replace("zoom", "zom")).unwrap();
        std::thread::sleep(Duration::from_millis(20));
        log.lines_with("live.camrig, line 3").iter().any(|line| line.contains("zom"))
    });
    stage.wait(1.0);
    assert_eq!(stage.arm(), 7.0);
    Preset::new(PresetTuning::Orbit(OrbitTuning::centred())).save(&path).unwrap();
    tick_until(&mut stage, &|stage| stage.arm() == 10.0);
}
