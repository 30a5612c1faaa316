use crate::stage::{angle_between, geometry::Block, v, Stage, Vec3, DT};
use crate::{largest, near, recipe};
use fyrox_camera_rig::view;

#[test]
fn the_shooters_bullet_lands_on_the_crosshair_or_on_cover_and_the_gun_kicks() {
    let mut stage = Stage::third_person();
    let rest = v(-0.2, 1.0, 0.3);
    let gun = stage.scripted(stage.player, rest, fyrox_camera_rig::GunKickback::default());
    stage.add(Block::between([-9.0, 0.0, 10.0], [9.0, 9.0, 11.0]));
    stage.wait(0.1);
    let far = recipe::shooter::shoot(stage.graph_mut()).unwrap();
    near!(far.z, 10.0, 1e-2);
    near!(stage.on_screen(far).norm(), 0.0, 1e-2);
    stage.add(Block::between([-1.0, 0.0, 1.0], [1.0, 1.2, 1.2]));
    stage.wait(0.05);
    assert!(stage.local(gun).0.z < rest.z - 0.01);
    near!(recipe::shooter::shoot(stage.graph_mut()).unwrap().z, 1.0, 1e-2);
}

#[test]
fn the_action_camera_swings_in_behind_a_walk_and_reels_from_a_blow() {
    let mut stage = Stage::third_person();
    recipe::action::tune(stage.orbit());
    stage.play(6.0, 60.0, |stage, time| stage.walk_to(v(4.0 * time, 0.0, 0.0)));
    near!(stage.orbit().yaw(), 90.0, 2.0);
    near!(stage.arm(), 6.0, 1e-2);
    let calm = stage.view();
    recipe::action::take_a_blow(&mut view(stage.graph_mut(), 0).unwrap(), Vec3::z());
    assert!(largest(stage.record(0.3, |_, _| {}, |it| angle_between(it.view(), calm))) > 2.0);
}

#[test]
fn the_first_person_body_turns_and_a_shot_punches_the_view() {
    let mut stage = Stage::first_person();
    let (mut head, mut shake, mut gun) = Default::default();
    recipe::first_person::tune(&mut head, &mut shake, &mut gun);
    (stage.look().tuning, stage.shake().tuning, stage.gun().tuning) =
        (head.tuning, shake.tuning, gun.tuning);
    stage.look().set_angles(40.0, 0.0);
    stage.wait(0.1);
    near!(angle_between(stage.local(stage.player).1, crate::stage::yawed(40.0)), 0.0, 0.1);
    let calm = stage.fov();
    stage.gun().fire();
    assert!(largest(stage.record(0.2, |_, _| {}, Stage::fov)) > calm * 1.01);
}

#[test]
fn the_top_down_stick_walks_up_the_picture_after_a_turn() {
    let mut stage = Stage::framed(0.0, 55.0);
    recipe::top_down::tune(stage.framing());
    stage.framing().rotate(1.0);
    stage.wait(2.0);
    near!(stage.fov(), 40.0, 1e-3);
    let ahead = recipe::top_down::way(&view(stage.graph_mut(), 0).unwrap(), 0.0, 1.0);
    let step = stage.place(ahead) - stage.place(Vec3::zeros());
    assert!(step.y > 0.05 && step.x.abs() < 1e-3 && ahead.x > 0.7, "{step:?}");
}

#[test]
fn the_platformer_looks_ahead_of_a_run_on_whole_pixels() {
    let mut stage = Stage::two_d();
    recipe::platformer::tune(stage.framing());
    stage.play(4.0, 1.0 / DT, |stage, time| stage.walk_to(v(-4.0 * time, 0.0, 0.0)));
    assert!(stage.place(stage.position(stage.player)).x < -0.03);
    near!(720.0 / (2.0 * stage.size() * 16.0) % 1.0, 0.0, 1e-4);
}
