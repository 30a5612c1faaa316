//! The two motor strengths that a game reads. No real gamepad is driven here.

use crate::near;
use crate::stage::{Node, Stage, Vec3, DT};
use fyrox_camera_rig::GunKickback;

fn motors(stage: &mut Stage, player: u32) -> [f32; 2] {
    let rumble = stage.cameras().rumble(player);
    [rumble.low_frequency, rumble.high_frequency]
}

#[test]
fn it_is_off_until_it_is_tuned_and_then_follows_shots_and_trauma_at_any_tick_rate() {
    for hz in [30.0, 240.0] {
        let mut stage = Stage::first_person();
        let mut play = |tune: fn(&mut Stage)| {
            stage.wait(3.0);
            tune(&mut stage);
            stage.gun().fire();
            stage.shake().add_trauma(1.0);
            stage.play(0.1, hz, |_, _| {});
            assert_eq!(motors(&mut stage, 1), [0.0; 2]);
            motors(&mut stage, 0)
        };
        assert_eq!(play(|_| {}), [0.0; 2]);
        near!(play(|it| *it.shake().tuning.rumble.trauma = 0.5)[0], 0.45, 1e-4);
        let shot = 0.8 * 0.5f32.powf(0.1 / 0.06);
        let [low, high] = play(|it| *it.gun().tuning.kick.rumble = 0.8);
        near!((low - 0.45 - shot * shot).hypot(high - shot), 0.0, 1e-4);
        near!(play(|it| it.prefer(|it| it.rumble = 0.5))[1], shot / 2.0, 1e-4);
        assert!(play(|it| *it.shake().tuning.rumble.kick = 1.0)[1] > shot / 2.0 + 0.2);
    }
}

#[test]
fn it_stops_in_a_pause_and_when_its_source_is_gone() {
    let stops: [fn(&mut Stage); 4] = [
        |stage| stage.cameras().set_time_scale(0.0),
        |stage| stage.cameras().set_paused(true),
        |stage| stage.enable(stage.shake, false),
        |stage| stage.remove(stage.head),
    ];
    for stop in stops {
        let mut stage = Stage::first_person();
        *stage.shake().tuning.rumble.trauma = 1.0;
        stage.shake().add_trauma(1.0);
        stage.wait(0.1);
        assert!(motors(&mut stage, 0)[0] > 0.8);
        stop(&mut stage);
        stage.tick(DT);
        assert_eq!(motors(&mut stage, 0), [0.0; 2]);
    }
}

#[test]
fn it_stops_when_its_scene_is_disabled() {
    let mut stage = Stage::first_person();
    *stage.shake().tuning.rumble.trauma = 1.0;
    stage
        .in_executor()
        .each_tick(3, |stage| stage.shake().add_trauma(1.0))
        .then(|stage| {
            assert!(motors(stage, 0)[0] > 0.8);
            *stage.engine.scenes[stage.scene].enabled = false;
        })
        .until("still motors", |stage| motors(stage, 0) == [0.0; 2])
        .run();
}

#[test]
fn an_enemys_gun_and_an_unseen_shake_are_not_felt() {
    let (mut stage, mut gun) = (Stage::directed(), GunKickback::default());
    *gun.tuning.kick.rumble = 1.0;
    stage.gun = stage.scripted(Node::NONE, Vec3::zeros(), gun);
    stage.add_camera(stage.head);
    *stage.shake().tuning.rumble.trauma = 1.0;
    stage.gun().fire();
    stage.shake().add_trauma(1.0);
    stage.wait(0.05);
    assert_eq!(motors(&mut stage, 0), [0.0; 2]);
    *stage.gun().rig = stage.rig;
    stage.wait(0.05);
    assert!(motors(&mut stage, 0)[1] > 0.2);
}
