//! A player's preferences survive slips, later releases and saving.

use crate::stage::saving::LogCapture;
use fastrand::Rng;
use fyrox::keyboard::KeyCode;
use fyrox_camera_rig::keys::{CameraAction, InputButton};
use fyrox_camera_rig::{FileErrorKind, Preferences, Preset};
use std::fs;

const CLEAN: &str = "(
    fov: 95, // wide: for the big screen
    shake: 0.5,
    stick: (invert_y: true, sensitivity_x: 2),
    keys: (keyboard: {TurnLeft: Key(KeyJ), TurnRight: Key(KeyK)}),
    bob: 0.25,
)";

fn clean() -> Preferences {
    Preferences::from_text(CLEAN).unwrap()
}

#[test]
fn one_slip_costs_only_its_own_setting_and_is_logged_with_its_line() {
    type Loss = fn(&mut Preferences);
    let no_shake: Loss = |it| it.shake = 1.0;
    let slips: [(&str, &str, Loss, &str); 14] = [
        ("0.5,", "0.5o,", no_shake, "line 3: `shake` was skipped"),
        ("0.5,", "0,5,", no_shake, "Write a decimal with a point"),
        ("0.5,", "\"half\",", no_shake, "line 3: `shake` was skipped"),
        ("0.5,", ",", no_shake, "line 3: `shake` was skipped"),
        ("shake", "shak", no_shake, "line 3: `shak` was skipped"),
        ("shake:", "shake", no_shake, "line 3"),
        ("95,", "Some(95,", |it| it.fov = None, "line 2: `fov` was skipped"),
        ("true", "True", |it| it.stick.invert_y = false, "line 4: `stick.invert_y` was skipped"),
        ("KeyJ", "J", |it| it.keys.reset(CameraAction::TurnLeft), "`J` is no key"),
        ("0.5,", "0.5", |_| {}, "line 4"),
        ("shake:", "shake =", |_| {}, "line 3"),
        ("2),", "2,", |_| {}, "line 5"),
        ("0.25,\n)", "0.25,", |_| {}, "line"),
        (
            "shake:",
            "touch: (invert_y: true, bob: 3),\nshake:",
            |_| {},
            "`touch.invert_y` was skipped",
        ),
    ];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("slipped.ron");
    for (good, bad, lose, words) in slips {
        let (log, mut expected) = (LogCapture::open(), clean());
        lose(&mut expected);
        fs::write(&path, CLEAN.replace(good, bad)).unwrap();
        assert_eq!(Preferences::load(&path).unwrap(), expected, "with {bad}");
        let lines = log.lines_with("slipped.ron");
        assert!(lines.iter().any(|line| line.contains(words)), "with {bad}: {lines:#?}");
    }
}

#[test]
fn whatever_one_letter_is_lost_most_of_a_saved_file_is_read() {
    let text = clean().to_text();
    for (index, _) in text.char_indices() {
        let mut slipped = text.clone();
        slipped.remove(index);
        let read = Preferences::from_text(&slipped).unwrap();
        let bound = |action, key| read.keys.buttons(action).eq([InputButton::Key(key)]);
        let kept = [
            read.fov == Some(95.0),
            read.shake == 0.5,
            read.bob == 0.25,
            read.stick == clean().stick,
            bound(CameraAction::TurnLeft, KeyCode::KeyJ)
                && bound(CameraAction::TurnRight, KeyCode::KeyK),
        ];
        assert!(kept.iter().filter(|it| !**it).count() <= 1, "{kept:?} of {slipped}");
    }
}

#[test]
fn saving_keeps_a_later_releases_settings_in_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("options.ron");
    let later = clean().to_text().replacen("    shake", "    touch: (speed: 3),\n    shake", 1);
    fs::write(&path, &later).unwrap();
    let mut preferences = Preferences::load(&path).unwrap();
    preferences.shake = 0.75;
    preferences.save(&path).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), later.replace("shake: 0.5", "shake: 0.75"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn whatever_a_file_held_is_still_somewhere_after_a_save() {
    for seed in crate::seeds(200) {
        let (rng, folder) = (&mut Rng::with_seed(seed), tempfile::tempdir().unwrap());
        let mut broken = CLEAN.as_bytes().to_vec();
        for _ in 0..rng.usize(1..12) {
            broken.insert(rng.usize(..broken.len()), *rng.choice(b"(){}[],:\"/*\xff x1").unwrap());
        }
        let path = folder.path().join("options.ron");
        fs::write(&path, &broken).unwrap();
        let mut preferences = Preferences::load(&path).unwrap_or_default();
        preferences.rumble = 0.125;
        preferences.save(&path).unwrap();
        assert_eq!(Preferences::load(&path).unwrap(), preferences, "seed {seed}");
        // It is either edited in place, or else copied whole.
        let saved = fs::read_to_string(&path).unwrap();
        let is_edited =
            String::from_utf8_lossy(&broken).lines().take(4).all(|it| saved.contains(it));
        let copy = fs::read(folder.path().join("options.ron.bak"));
        assert!(is_edited || copy.is_ok_and(|copy| copy == broken), "seed {seed}");
    }
}

#[test]
fn each_unreadable_file_gets_a_copy_of_its_own_and_a_short_message() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("view");
    let texts =
        [format!("({}: 1)", "word".repeat(250_000)), "a b ".repeat(900_000), "(".repeat(9999)];
    for text in &texts {
        fs::write(&path, text).unwrap();
        let error = Preferences::load(&path).unwrap_err();
        assert!(error.kind() == FileErrorKind::Invalid && error.to_string().len() < 600);
        assert!(Preset::load(&path).unwrap_err().to_string().len() < 600);
        Preset::default().save(&path).unwrap();
    }
    let copies = ["view.bak", "view.2.bak", "view.3.bak"];
    assert!(copies.map(|it| fs::read_to_string(folder.path().join(it)).unwrap()) == texts);
}

#[test]
#[cfg(unix)]
fn a_save_makes_the_folder_and_writes_through_a_link() {
    use std::os::unix::fs::{symlink, PermissionsExt};
    let folder = tempfile::tempdir().unwrap();
    let [link, real] = ["link.ron", "cloud/game/options.ron"].map(|it| folder.path().join(it));
    symlink("cloud/game/options.ron", &link).unwrap();
    Preferences::default().save(&link).unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o600)).unwrap();
    clean().save(&link).unwrap();
    assert!(link.is_symlink() && Preferences::load(&real).unwrap() == clean());
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn any_change_of_an_optional_preference_keeps_the_files_comments() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("options.ron");
    for written in ["Some(90.0)", "Some ( 90 )", "90", "None"] {
        for fov in [Some(80.0), None] {
            std::fs::write(&path, format!("// Mine.\n(fov: {written})")).unwrap();
            let mut preferences = Preferences::load(&path).unwrap();
            preferences.fov = fov;
            preferences.save(&path).unwrap();
            assert_eq!(Preferences::load(&path).unwrap().fov, fov);
            assert!(std::fs::read_to_string(&path).unwrap().starts_with("// Mine."));
            assert_eq!(folder.path().read_dir().unwrap().count(), 1);
        }
    }
}
