use crate::near;
use crate::stage::{Node, Stage, DT};
use fyrox::{graph::SceneGraph, scene::pivot::PivotBuilder};
use fyrox_camera_rig::tuning::{PatternEnd, RecoilSettings, RecoilStep};
use fyrox_camera_rig::GunKickback;

fn climbing(degrees: &[f32]) -> RecoilSettings {
    let mut settings = RecoilSettings::default();
    *settings.pattern = degrees.iter().map(|up| RecoilStep::new(0.0, -up)).collect();
    settings
}

fn burst(stage: &mut Stage, settings: &RecoilSettings, shots: u32, pull: f32) {
    for _ in 0..shots {
        stage.look().add_recoil(settings);
        stage.play(0.1, 60.0, |stage, _| stage.look().add_look(0.0, pull / 6.0));
    }
}

#[test]
fn a_pattern_ends_as_chosen_and_resets_after_a_pause() {
    for (end, climb) in
        [(PatternEnd::RepeatLast, 9.0), (PatternEnd::Loop, 7.0), (PatternEnd::Stop, 3.0)]
    {
        let mut stage = Stage::first_person();
        let mut settings = climbing(&[1.0, 2.0]);
        (*settings.pattern_end, *settings.recovery) = (end, 0.0);
        burst(&mut stage, &settings, 5, 0.0);
        stage.wait(0.5);
        near!(stage.look().pitch(), -climb, 1e-3);
        burst(&mut stage, &settings, 1, 0.0);
        stage.wait(0.5);
        near!(stage.look().pitch(), -climb - 1.0, 1e-3);
    }
}

#[test]
fn recovery_waits_and_may_be_partial() {
    let mut stage = Stage::first_person();
    let mut settings = climbing(&[4.0]);
    (*settings.recovery, *settings.recovery_delay) = (0.75, 0.5);
    stage.look().add_recoil(&settings);
    stage.wait(0.5);
    near!(stage.look().pitch(), -4.0, 1e-3);
    stage.tick(0.08);
    near!(stage.look().pitch(), -2.5, 1e-3);
    stage.wait(2.0);
    near!(stage.look().pitch(), -1.0, 1e-3);
}

#[test]
fn recovery_does_not_undo_the_players_own_pull() {
    for (compensate, pull, ends_at) in [
        (true, 1.0, 0.0),
        (false, 1.0, 6.0),
        (true, 0.5, 0.0),
        (true, 1.5, 3.0),
        (true, -1.0, -6.0),
    ] {
        let mut stage = Stage::first_person();
        let mut settings = climbing(&[1.0]);
        *settings.compensate = compensate;
        burst(&mut stage, &settings, 6, pull);
        stage.wait(3.0);
        near!(stage.look().pitch(), ends_at, 0.05, "with a pull of {pull}° a shot");
    }
}

#[test]
fn recovery_ends_at_the_start_even_after_meeting_the_pitch_limit() {
    let mut settings = climbing(&[2.0]);
    (*settings.spread_yaw, *settings.spread_pitch) = (0.5, 0.2);
    let mut stage = Stage::first_person();
    stage.look().set_angles(179.5, 3.0);
    burst(&mut stage, &settings, 100, 0.0);
    near!(stage.look().pitch(), -85.0, 0.01);
    stage.wait(5.0);
    near!(stage.look().yaw(), 179.5, 0.01);
    near!(stage.look().pitch(), 3.0, 0.01);

    let mut stage = Stage::third_person();
    stage.tick(DT);
    for _ in 0..100 {
        stage.orbit().add_recoil(&settings);
        stage.wait(0.1);
    }
    near!(stage.orbit().pitch(), -30.0, 0.01);
    stage.wait(5.0);
    near!(stage.orbit().yaw().abs(), 0.0, 0.01);
    near!(stage.orbit().pitch().abs(), 0.0, 0.01);
}

#[test]
fn the_three_layers_work_alone() {
    let moved = |set_up: fn(&mut Stage)| {
        let mut stage = Stage::first_person();
        *stage.gun().tuning.kick.camera_share = 0.0;
        *stage.gun().tuning.carry.sway = 0.0;
        stage.tick(DT);
        let nodes = [stage.head, stage.shake, stage.gun];
        let before = nodes.map(|node| stage.local(node));
        set_up(&mut stage);
        stage.tick(DT);
        [0, 1, 2].map(|index| stage.local(nodes[index]) != before[index])
    };
    assert_eq!(moved(|stage| stage.look().add_recoil(&climbing(&[1.0]))), [true, false, false]);
    assert_eq!(moved(|stage| stage.shake().kick()), [false, true, false]);
    assert_eq!(moved(|stage| stage.gun().fire()), [false, false, true]);
}

#[test]
fn a_place_in_a_spray_pattern_belongs_to_its_gun() {
    let mut stage = Stage::first_person();
    let second = stage.scripted(stage.camera, crate::stage::GUN_REST, GunKickback::default());
    for gun in [stage.gun, second] {
        let recoil = &mut stage.script::<GunKickback>(gun).tuning.recoil;
        *recoil.pattern = (1..=5).map(|step| RecoilStep::new(0.0, -(step as f32))).collect();
        (*recoil.recovery, *recoil.rise_half_life) = (0.0, 0.0);
    }
    let kicks = [stage.gun, stage.gun, second, stage.gun, second].map(|gun| {
        let before = stage.look().pitch();
        stage.script::<GunKickback>(gun).fire();
        stage.wait(0.1);
        before - stage.look().pitch()
    });
    assert_eq!(kicks, [1.0, 2.0, 1.0, 3.0, 2.0]);
}

#[test]
fn recoil_that_is_owed_is_handed_over_with_the_heading() {
    let mut stage = Stage::directed();
    stage.gun = stage.scripted(stage.camera, crate::stage::GUN_REST, GunKickback::default());
    *stage.gun().tuning.recoil.pattern = vec![RecoilStep::new(0.5, -1.0)];
    for rig in [stage.head, stage.rig] {
        stage.play(0.1, 60.0, |stage, _| stage.gun().fire());
        assert!(stage.forward().y > 0.03);
        stage.director().blend_to(rig);
        stage.wait(3.0);
        near!(stage.forward().xy().norm(), 0.0, 1e-4);
    }
}

#[test]
fn recoil_does_not_pile_up_while_an_orbit_has_no_target() {
    let mut stage = Stage::third_person();
    let (player, mut settings) = (stage.player, climbing(&[2.0]));
    *settings.recovery = 0.0;
    stage.wait(0.1);
    let pitch = stage.orbit().pitch();
    let gone = stage.attach(Node::NONE, PivotBuilder::new(Default::default()).build_node());
    stage.graph_mut().remove_node(gone);
    stage.orbit().set_target(gone);
    for _ in 0..10 {
        stage.orbit().add_recoil(&settings);
        stage.tick(DT);
    }
    stage.orbit().set_target(player);
    stage.wait(0.5);
    near!(stage.orbit().pitch(), pitch, 1e-4);
}

#[test]
fn a_shot_with_no_punch_leaves_the_games_own_punch_alone() {
    let [alone, with_shots] = [false, true].map(|fires| {
        let mut stage = Stage::first_person();
        *stage.shake().tuning.kick.ring_frequency = 6.0;
        stage.shake().punch_fov(0.1);
        let fire = |stage: &mut Stage, _| (0..u8::from(fires)).for_each(|_| stage.gun().fire());
        stage.record(0.5, fire, |stage| stage.lens().fov)
    });
    assert!(alone[2] > alone[29]);
    assert_eq!(alone, with_shots);
}
