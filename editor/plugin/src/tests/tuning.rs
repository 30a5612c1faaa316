//! Aids to tuning: handles, plots and saved presets.

use crate::{handles, plots, presets};
use fyrox::scene::base::BaseBuilder;
use fyrox_camera_rig::{GunKickback, Preset, PresetTuning};

#[test]
fn a_handle_finds_the_value_under_the_mouse_within_its_range() {
    for (start, aim, expected) in [(5.0, 7.26, 7.26), (0.0, -30.0, -30.0), (80.0, 140.0, 90.0)] {
        assert_eq!(
            handles::draggable::minimise(start, (-90.0, 90.0), |value| (value - aim).abs()),
            expected
        );
    }
}

#[test]
fn a_shakes_plots_show_its_trauma_running_out_on_round_numbers() {
    let mut shake = fyrox_camera_rig::tuning::ShakeTuning::default();
    *shake.trauma.duration = 2.0;
    let plots = plots::of(&PresetTuning::Shake(shake));
    let trauma = plots.iter().find(|plot| plot.name == "Trauma").unwrap();
    assert!(trauma.points.iter().all(|it| (it.y - (1.0 - it.x / 2.0).max(0.0)).abs() < 1e-3));
    let written = |low, high| {
        plots::chart::ticks(low, high).into_iter().map(|it| it.1).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(written(0.0, 0.8), "0.0 0.2 0.4 0.6 0.8");
    assert_eq!(written(-13.0, 21.0), "-10 0 10 20");
}

#[test]
fn saving_a_preset_never_replaces_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut gun = GunKickback::default();
    *gun.tuning.kick.push = 0.11;
    let node = fyrox::scene::pivot::PivotBuilder::new(
        BaseBuilder::new().with_name("../Big Gun").with_script(gun.clone()),
    )
    .build_node();
    for name in ["big-gun.camrig", "big-gun-2.camrig"] {
        assert_eq!(presets::save(&node, folder.path()).unwrap(), folder.path().join(name));
        assert_eq!(
            Preset::load(folder.path().join(name)).unwrap().tuning,
            PresetTuning::Gun(gun.tuning.clone())
        );
    }
}
