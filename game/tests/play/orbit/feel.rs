//! A shooter's feel: punches, hits and steps, each under the player's preferences.

use crate::stage::{geometry::Block, v, Stage, Vec3};
use crate::{largest, near, smallest};
use fyrox_camera_rig::{Preferences, ShakeMessage};

fn preferring(mut stage: Stage, change: impl FnOnce(&mut Preferences)) -> Stage {
    let mut preferences = Preferences::default();
    change(&mut preferences);
    preferences.apply(stage.graph_mut());
    stage
}

#[test]
fn a_shot_punches_the_field_of_view_up_to_a_limit() {
    let widest = |scale: f32, shots: usize| {
        let mut stage = preferring(Stage::first_person(), |it| it.fov_effects = scale);
        *stage.gun().tuning.kick.fov_punch = 0.05;
        (0..shots).for_each(|_| stage.gun().fire());
        let fovs = stage.record(2.0, |_, _| {}, Stage::fov);
        assert_eq!(fovs[119], 75.0);
        largest(fovs) - 75.0
    };
    assert!((1.5..3.75).contains(&widest(1.0, 1)) && widest(0.0, 1) == 0.0);
    near!(widest(0.5, 1), widest(1.0, 1) / 2.0, 1e-3);
    near!(widest(1.0, 20), widest(1.0, 1) * 3.0, 1e-3);
}

#[test]
fn a_punch_never_puts_the_near_plane_in_a_wall() {
    let mut stage = Stage::third_person();
    stage.add(Block::wall_left(0.5));
    stage.orbit().set_angles(-60.0, 0.0);
    *stage.shake().tuning.limits.max_punch = 0.9;
    stage.wait(1.0);
    stage.send(stage.shake, ShakeMessage::PunchFov(0.9));
    assert!(!stage.record(0.5, |_, _| {}, Stage::is_clear).contains(&false));
}

#[test]
fn a_hit_tips_the_view_away_from_it_whichever_way_the_player_faces() {
    let tipped = |yaw: f32, from: Vec3, scale: f32| {
        let mut stage = preferring(Stage::first_person(), |it| it.shake = scale);
        stage.look().set_angles(yaw, 0.0);
        stage.send(stage.shake, ShakeMessage::KickFrom(from * 7.0, 1.0));
        stage.wait(0.05);
        assert_eq!(stage.look().pitch(), 0.0);
        stage.view() * Vec3::y() - Vec3::y()
    };
    for (yaw, from) in [0.0, 130.0]
        .into_iter()
        .flat_map(|yaw| [Vec3::x(), Vec3::z(), -Vec3::z()].map(|it| (yaw, it)))
    {
        let top = tipped(yaw, from, 1.0);
        assert!(top.norm() > 0.05 && top.normalize().dot(&from) < -0.99, "{top:?} from {from:?}");
        near!(tipped(yaw, from, 0.0).norm(), 0.0, 1e-6);
    }
}

#[test]
fn the_view_bobs_and_dips_if_asked_to_but_not_through_a_directors_orbit() {
    let offsets = |stage: Stage, is_on: bool, scale: f32, path: fn(f32) -> Vec3| {
        let mut stage = preferring(stage, |it| (it.bob, it.shake) = (scale, 0.0));
        if is_on {
            let walk = &mut stage.shake().tuning.walk;
            (*walk.bob, *walk.dip) = (0.04, 0.03);
        }
        stage.record(3.0, |stage, time| stage.walk_to(path(time)), |it| it.local(it.shake).0)
    };
    let walk: fn(f32) -> Vec3 = |time| v(0.0, 0.0, 5.0 * time);
    let fall: fn(f32) -> Vec3 = |time| v(0.0, (3.0 - 4.9 * time * time).max(0.0), 0.0);
    near!(
        largest(offsets(Stage::first_person(), true, 0.5, walk).iter().map(|it| it.x)),
        0.02,
        1e-3
    );
    let dips = offsets(Stage::first_person(), true, 1.0, fall);
    assert!(smallest(dips.iter().map(|it| it.y)) < -0.1 && dips[179] == Vec3::zeros());
    for (stage, is_on, scale) in [
        (Stage::first_person(), false, 1.0),
        (Stage::first_person(), true, 0.0),
        (Stage::directed(), true, 1.0),
    ] {
        assert!(offsets(stage, is_on, scale, walk).iter().all(|it| *it == Vec3::zeros()));
    }
}

#[test]
fn a_ride_on_a_platform_bobs_neither_the_view_nor_the_gun() {
    let mut stage = Stage::first_person();
    *stage.shake().tuning.walk.bob = 0.05;
    let platform = stage.add(Block::new(v(0.0, -0.5, 0.0), v(4.0, 1.0, 4.0)));
    stage.wait(0.1);
    let ride = |stage: &mut Stage, time: f32| {
        stage.put(platform, v(5.0 * time, -0.5, 0.0));
        stage.walk_to(v(5.0 * time, 0.0, 0.0));
    };
    let swings = stage.record(2.0, ride, |it| {
        [it.local(it.shake).0, it.local(it.gun).0 - crate::stage::GUN_REST]
    });
    near!(largest(swings.iter().map(|[view, _]| view.norm())), 0.0, 1e-5);
    near!(largest(swings.iter().map(|[_, gun]| gun.norm())), 0.0, 1e-5);
}
