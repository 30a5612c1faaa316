//! The field of view: its cap, and what becomes of it when a subject is lost.

use crate::stage::{angle_between, v, Node, Stage, Vec3};
use crate::{changes, largest, near};
use fyrox_camera_rig::*;

fn degrees_across(stage: &Stage) -> f32 {
    2.0 * stage.graph()[stage.camera].as_camera().projection_matrix()[(0, 0)]
        .recip()
        .atan()
        .to_degrees()
}

#[test]
fn the_horizontal_field_of_view_can_be_capped_and_aiming_still_zooms() {
    for mut stage in [Stage::third_person(), Stage::directed()] {
        *stage.orbit().tuning.lens.max_horizontal_fov = 110.0;
        stage.screen(1280, 720);
        stage.wait(0.1);
        near!(stage.fov(), 75.0, 1e-3);
        stage.screen(1920, 540);
        stage.wait(0.1);
        near!(degrees_across(&stage), 110.0, 1e-2);
        let capped = stage.fov();
        stage.orbit().set_aiming(true);
        stage.wait(1.0);
        near!(stage.fov(), capped * 0.8, 1e-2);
    }
}

#[test]
fn by_default_a_wide_pane_is_capped_and_the_games_own_zooms_still_show() {
    for mut stage in [Stage::third_person(), Stage::directed(), Stage::first_person()] {
        stage.screen(1920, 540);
        stage.wait(0.1);
        near!(degrees_across(&stage), 125.0, 1e-2);
        let capped = stage.fov();
        for factor in [1.2, 0.8] {
            stage.lens().fov = 75f32.to_radians() * factor;
            stage.wait(0.1);
            near!(stage.fov(), capped * factor, 1e-2);
            stage.reload();
            stage.screen(1920, 540);
            stage.wait(0.1);
            near!(stage.fov(), capped * factor, 1e-2);
        }
    }
}

#[test]
fn a_volume_widens_a_framing_camera_that_is_capped() {
    let mut stage = Stage::framed(0.0, 30.0);
    stage.screen(1920, 540);
    stage.wait(0.1);
    let capped = stage.fov();
    let mut volume = CameraVolume::default();
    (*volume.tuning.change.set_fov, *volume.tuning.change.fov_factor) = (true, 1.3);
    stage.scripted(Node::NONE, Vec3::zeros(), volume);
    stage.wait(2.0);
    near!(stage.fov(), capped * 1.3, 1e-2);
}

#[test]
fn losing_the_subject_jumps_neither_the_zoom_nor_the_view() {
    let aiming = |mut stage: Stage| {
        *stage.orbit().tuning.lens.own_fov = true;
        stage.orbit().set_aiming(true);
        stage
    };
    let watching = |is_on_rail: bool| {
        let (mut stage, mut shot) = (Stage::empty(), FixedShot::default());
        stage.player = stage.pivot(Node::NONE, v(9.0, 0.0, 0.0));
        (*shot.target, *shot.tuning.zoom.hold_size) = (stage.player, true);
        if is_on_rail {
            *shot.rail = stage.rail(&[Vec3::zeros(), v(0.0, 0.0, 30.0)], false);
        }
        stage.rig = stage.scripted(Node::NONE, Vec3::zeros(), shot);
        stage.add_camera(stage.rig);
        stage
    };
    for mut stage in
        [aiming(Stage::third_person()), aiming(Stage::directed()), watching(false), watching(true)]
    {
        stage.wait(2.0);
        let lose = |stage: &mut Stage, time: f32| {
            _ = (time == 3.0 * crate::stage::DT).then(|| stage.remove(stage.player))
        };
        let (fovs, views): (Vec<f32>, Vec<_>) =
            stage.record(3.0, lose, |it| (it.fov(), it.view())).into_iter().unzip();
        assert!(
            largest(changes(&fovs).map(f32::abs)) < 4.0 && fovs[179] > fovs[0] + 10.0,
            "{fovs:?}"
        );
        assert!(largest(views.windows(2).map(|pair| angle_between(pair[0], pair[1]))) < 6.0);
    }
}
