//! A rig's own exposure, and near and far planes.

use crate::near;
use crate::stage::{geometry::Block, v, Stage, DT};
use fyrox::scene::camera::Exposure;
use fyrox_camera_rig::{tuning::RenderSettings, FixedShot};

fn own(exposure: f32, near: f32, far: f32) -> RenderSettings {
    let mut settings = RenderSettings::default();
    (*settings.own_exposure, *settings.own_planes) = (true, true);
    (*settings.exposure, *settings.near, *settings.far) = (exposure, near, far);
    settings
}

fn assert_shows(stage: &mut Stage, exposure: f32, near: f32, far: f32) {
    let Exposure::Manual(shown) = stage.camera_mut(stage.camera).exposure() else {
        panic!("it is automatic")
    };
    near!(shown, exposure, 1e-3);
    near!(stage.lens().z_near, near, 1e-3);
    near!(stage.lens().z_far, far, 0.1);
}

#[test]
fn every_rig_shows_its_own_and_gives_back_what_the_game_set_even_after_a_save() {
    for kind in 0..3 {
        let mut stage =
            [Stage::third_person, Stage::first_person, || Stage::framed(0.0, 40.0)][kind]();
        let (node, settings) = match kind {
            0 => (stage.rig, &mut stage.orbit().tuning.render),
            1 => (stage.head, &mut stage.look().tuning.render),
            _ => (stage.rig, &mut stage.framing().tuning.render),
        };
        *settings = own(3.0, 0.2, 50.0);
        stage.tick(DT);
        let camera = stage.camera;
        stage.in_tick(move |ctx| {
            _ = ctx.scene.graph[camera].as_camera_mut().set_exposure(Exposure::Manual(0.7))
        });
        stage.wait(0.1);
        stage.reload();
        stage.tick(DT);
        assert_shows(&mut stage, 3.0, 0.2, 50.0);
        stage.graph_mut()[node].remove_all_scripts();
        stage.wait(0.1);
        assert_shows(&mut stage, 0.7, 0.1, 2048.0);
    }
}

#[test]
fn a_director_blends_them_with_no_jump_when_it_turns_back() {
    let mut stage = Stage::directed();
    let (rig, shot) = (stage.rig, stage.shot(v(6.0, 3.0, -6.0)));
    stage.script::<FixedShot>(shot).tuning.render = own(4.0, 0.3, 48.0);
    stage.wait(0.1);
    stage.director().blend_over(shot, 1.0);
    stage.wait(0.5);
    assert_shows(&mut stage, 2.0, 0.2, 1048.0);
    stage.director().blend_over(rig, 1.0);
    stage.wait(0.5);
    assert_shows(&mut stage, 2f32.sqrt(), 0.15, 1548.0);
    stage.wait(0.6);
    assert_shows(&mut stage, 1.0, 0.1, 2048.0);
}

#[test]
fn a_cutscene_blends_from_the_rigs_to_the_cameras_own_and_narrows_an_automatic_exposure() {
    let mut stage = Stage::third_person();
    stage.orbit().tuning.render = own(4.0, 0.3, 48.0);
    let cutscene = stage.cutscene();
    stage.sequence(cutscene).play();
    stage.wait(0.5);
    assert_shows(&mut stage, 2.0, 0.2, 1048.0);
    stage.wait(1.0);
    assert_shows(&mut stage, 1.0, 0.1, 2048.0);

    let automatic = Exposure::Auto { min_luminance: 0.035, max_luminance: 10.0 };
    stage.camera_mut(stage.camera).set_exposure(automatic);
    stage.tick(DT);
    assert_eq!(stage.camera_mut(stage.camera).exposure(), automatic);
    stage.wait(4.0);
    let Exposure::Auto { min_luminance, max_luminance } = stage.camera_mut(stage.camera).exposure()
    else {
        panic!("it is manual")
    };
    [min_luminance, max_luminance].into_iter().for_each(|it| near!(1.0 / (9.6 * it), 4.0, 1e-3));
}

#[test]
fn the_arm_makes_room_for_the_rigs_own_near_plane() {
    let mut stage = Stage::plain_arm();
    stage.orbit().tuning.render = own(1.0, 0.4, 100.0);
    stage.add(Block::wall_behind(-2.0));
    stage.wait(1.0);
    assert!(stage.eye().z > -1.2 && stage.is_clear(), "{}", stage.eye());
}
