//! Volumes change an orbit, and give it back.

use crate::stage::{geometry::Block, v, yawed, Node, Stage, Vec3, DT};
use crate::{changes, largest, near};
use fyrox_camera_rig::tuning::{VolumeShape, VolumeTuning};
use fyrox_camera_rig::{CameraVolume, VolumeMessage};

/// A box of 6 by 4 by 6 m that asks for 2.5 m, unless it is changed.
fn volume(stage: &mut Stage, x: f32, change: impl FnOnce(&mut VolumeTuning)) -> Node {
    let mut volume = CameraVolume::default();
    change(&mut volume.tuning);
    stage.scripted(Node::NONE, v(x, 2.0, 0.0), volume)
}

fn arms_at(stage: &mut Stage, x: f32) -> Vec<f32> {
    let before = stage.arm();
    [vec![before], stage.record(2.0, |stage, _| stage.walk_to(v(x, 0.0, 0.0)), Stage::arm)].concat()
}

fn assert_eases_to(arms: &[f32], end: f32) {
    near!(arms[arms.len() - 1], end, 1e-3);
    assert!(largest(changes(arms).map(f32::abs)) < 0.2, "{arms:?}");
}

#[test]
fn the_players_zoom_comes_back_whatever_they_do_with_the_wheel_inside() {
    let mut stage = Stage::third_person();
    volume(&mut stage, 5.0, |_| {});
    stage.orbit().set_zoom_distance(8.0);
    stage.wait(1.0);
    assert_eases_to(&arms_at(&mut stage, 5.0), 2.5);
    stage.orbit().zoom(-1.0);
    assert_eases_to(&arms_at(&mut stage, 5.0), 3.5);
    stage.reload();
    stage.tick(DT);
    assert_eases_to(&arms_at(&mut stage, 5.0), 3.5);
    assert_eases_to(&arms_at(&mut stage, 0.0), 8.0);
    assert_eases_to(&arms_at(&mut stage, 5.0), 2.5);
}

#[test]
fn it_changes_each_chosen_part_and_no_other() {
    let mut stage = Stage::third_person();
    let node = volume(&mut stage, 0.0, |VolumeTuning { change, .. }| {
        (*change.set_distance, *change.set_shoulder, *change.shoulder) = (false, true, -1.0);
        (*change.set_height, *change.height) = (true, -0.6);
        (*change.set_pitch, *change.set_fov, *change.set_heading) = (true, true, true);
    });
    stage.graph_mut()[node].set_rotation(yawed(90.0));
    stage.orbit().set_angles(0.0, 70.0);
    stage.wait(0.5);
    assert_eq!((stage.orbit().yaw(), stage.orbit().pitch(), stage.arm()), (0.0, 30.0, 5.0));
    near!(stage.fov(), 82.5, 1e-3);
    near!((stage.eye() + stage.forward() * 5.0 - v(1.0, 0.975, 0.0)).norm(), 0.0, 1e-3);
    stage.wait(8.0);
    near!(stage.orbit().yaw(), 90.0, 0.1);
    stage.play(1.0, 60.0, |stage, _| stage.orbit().add_look(-1.0, 0.0));
    stage.wait(0.5);
    near!(stage.orbit().yaw(), 30.0, 0.1, "the player keeps control");
}

#[test]
fn a_raised_pivot_stays_under_a_roof() {
    let mut stage = Stage::third_person();
    stage.add(Block::between([-30.0, 2.3, -30.0], [30.0, 2.5, 30.0]));
    volume(&mut stage, 0.0, |it| (*it.change.set_height, *it.change.height) = (true, 2.0));
    stage.wait(1.0);
    assert!(stage.is_clear() && (1.9..2.3).contains(&stage.eye().y), "{:?}", stage.eye());
}

#[test]
fn it_fades_by_depth_and_by_pitch_and_the_highest_priority_wins() {
    let mut stage = Stage::third_person();
    volume(&mut stage, 0.0, |it| *it.area.fade_depth = 2.0);
    for (x, arm) in [(3.1, 5.0), (2.0, 3.75), (0.9, 2.5)] {
        near!(arms_at(&mut stage, x)[120], arm, 1e-3);
    }
    let other = volume(&mut stage, 0.0, |it| {
        (*it.area.shape, *it.change.distance) = (VolumeShape::Ball, 7.0)
    });
    for (priority, arm) in [(-1, 2.5), (1, 7.0)] {
        *stage.script::<CameraVolume>(other).priority = priority;
        near!(arms_at(&mut stage, 0.0)[120], arm, 1e-3);
    }

    let mut stage = Stage::third_person();
    volume(&mut stage, 99.0, |it| {
        (*it.area.shape, *it.area.by_pitch) = (VolumeShape::Everywhere, true)
    });
    for (pitch, arm) in [(20.0, 5.0), (-15.0, 3.75), (-30.0, 2.5)] {
        stage.orbit().set_angles(0.0, pitch);
        near!(arms_at(&mut stage, 0.0)[120], arm, 1e-3);
    }
}

#[test]
fn a_weight_from_code_is_eased_to_and_is_for_the_linked_rig_only() {
    let mut stage = Stage::third_person();
    let node = volume(&mut stage, 99.0, |it| {
        (*it.area.shape, *it.area.weight) = (VolumeShape::Everywhere, 0.0)
    });
    stage.wait(0.1);
    stage.send(node, VolumeMessage::SetWeight(0.4));
    assert_eases_to(&arms_at(&mut stage, 0.0), 4.0);
    stage.reload();
    stage.tick(DT);
    near!(stage.arm(), 4.0, 1e-3);
    *stage.script::<CameraVolume>(node).rig = stage.pivot(Node::NONE, Vec3::zeros());
    assert_eases_to(&arms_at(&mut stage, 0.0), 5.0);
}

#[test]
fn one_that_goes_fades_out_and_a_pause_holds_a_fade() {
    type VolumeEnding = fn(&mut Stage, Node);
    let ends: [VolumeEnding; 3] = [
        |stage, node| stage.remove(node),
        |stage, node| stage.enable(node, false),
        |stage, node| stage.graph_mut()[node].remove_all_scripts(),
    ];
    for end in ends {
        let mut stage = Stage::third_person();
        let node = volume(&mut stage, 0.0, |_| {});
        let copy = stage.copy(node);
        stage.wait(0.1);
        end(&mut stage, node);
        assert_eases_to(&arms_at(&mut stage, 0.0), 2.5);
        end(&mut stage, copy);
        stage.wait(0.4);
        stage.cameras().set_paused(true);
        let held = arms_at(&mut stage, 0.0);
        assert!((3.0..4.5).contains(&held[0]) && held[0] == held[120], "{held:?}");
        stage.cameras().set_paused(false);
        assert_eases_to(&arms_at(&mut stage, 0.0), 5.0);
    }
}

#[test]
fn volumes_that_touch_cross_fade_whatever_their_times_and_priorities() {
    for (first_time, second_time, priority) in
        [(0.8, 0.8, 0), (0.2, 1.0, 0), (1.0, 0.2, -1), (0.0, 0.5, 1)]
    {
        let mut stage = Stage::plain_arm();
        volume(&mut stage, 0.0, |it| *it.area.fade_time = first_time);
        let second = volume(&mut stage, 6.0, |it| *it.area.fade_time = second_time);
        *stage.script::<CameraVolume>(second).priority = priority;
        let arms =
            stage.record(2.0, |stage, time| stage.walk_to(v(4.0 * time, 0.0, 0.0)), Stage::arm);
        near!(largest(arms), 2.5, 1e-3);
        assert_eases_to(&arms_at(&mut stage, 14.0), 4.0);
    }
}

#[test]
fn a_locked_aim_hits_under_every_volume() {
    let changes: [fn(&mut VolumeTuning); 5] = [
        |it| (*it.change.set_height, *it.change.height) = (true, -0.6),
        |it| (*it.change.set_height, *it.change.height) = (true, 0.8),
        |it| (*it.change.set_shoulder, *it.change.shoulder) = (true, -1.0),
        |it| (*it.change.set_pitch, *it.change.min_pitch) = (true, 20.0),
        |it| (*it.change.set_heading, *it.change.set_fov) = (true, true),
    ];
    for change in changes {
        let (mut stage, point) = (Stage::third_person(), v(3.0, 2.5, 10.0));
        volume(&mut stage, 0.0, change);
        let enemy = stage.pivot(Node::NONE, point);
        stage.orbit().lock_on(enemy);
        stage.orbit().set_aiming(true);
        stage.wait(3.0);
        near!((point - stage.eye()).cross(&stage.forward()).norm(), 0.0, 0.01);
    }
}

#[test]
fn a_volume_of_no_size_says_so() {
    let mut stage = Stage::third_person();
    let mut volume = CameraVolume::default();
    volume.tuning.area.size.y = 0.0;
    stage.scripted(Node::NONE, Vec3::zeros(), volume);
    let problems = fyrox_camera_rig::tooling::problems(stage.graph());
    assert!(matches!(&problems[..], [(_, words)] if words.contains("size of 0")), "{problems:?}");
}
