//! Shots that wait, loop, aim at a head, and stand by two speakers.

use crate::extras::fading::{mesh, red};
use crate::stage::{geometry::Block, v, Node, Stage, Vec3, DT};
use crate::{files::presets::shipped, jerk, largest, near, seeds};
use fastrand::Rng;
use fyrox::{keyboard::KeyCode, scene::rigidbody::RigidBodyType};
use fyrox_camera_rig::{tuning::*, *};

pub const HEAD: Vec3 = v(0.0, 1.62, 0.0);
pub const STAGINGS: [Staging; 3] = [Staging::TwoShot, Staging::OverPartner, Staging::OverTarget];

/// Three waiting shots of the player and a speaker, with the shipped preset. Returns the sequence and the speaker.
pub fn conversation(stage: &mut Stage, side: LineSide) -> (Node, Node) {
    stage.screen(1280, 720);
    let speaker = stage.person(RigidBodyType::KinematicPositionBased, v(0.0, 0.0, 2.0));
    (conversation_with(stage, speaker, side), speaker)
}

pub fn conversation_with(stage: &mut Stage, speaker: Node, side: LineSide) -> Node {
    let PresetTuning::FixedShot(tuning) = shipped("dialogue").tuning else {
        panic!("another kind")
    };
    let mut sequence = CameraSequence::default();
    for staging in STAGINGS {
        let mut shot = FixedShot::default();
        (*shot.target, shot.tuning) = (speaker, tuning.clone());
        (*shot.tuning.dialogue.staging, *shot.tuning.dialogue.side) = (staging, side);
        let mut line = SequenceShot::new(stage.scripted(Node::NONE, Vec3::zeros(), shot), 0.0, 0.0);
        line.waits = true;
        sequence.shots.push(line);
    }
    stage.scripted(Node::NONE, Vec3::zeros(), sequence)
}

#[test]
fn wherever_they_stand_both_heads_are_in_the_frame_and_keep_their_sides() {
    for seed in seeds(16) {
        let (rng, mut stage) = (&mut Rng::with_seed(seed), Stage::third_person());
        let side = if seed % 2 == 0 { LineSide::Right } else { LineSide::Left };
        let (dialogue, speaker) = conversation(&mut stage, side);
        let (angle, gap) = (rng.f32() * std::f32::consts::TAU, 1.0 + 2.0 * rng.f32());
        let feet = v(rng.f32() * 40.0, 0.0, rng.f32() * 40.0);
        let theirs = feet + v(gap * angle.cos(), 0.4 * rng.f32(), gap * angle.sin());
        stage.walk_to(feet);
        stage.put(speaker, theirs);
        stage.wait(0.2);
        stage.sequence(dialogue).play();
        for staging in STAGINGS {
            stage.wait(1.0);
            let [player, other] = [feet, theirs].map(|it| stage.place(it + HEAD));
            assert!(
                player.amax().max(other.amax()) < 0.95,
                "seed {seed}, {staging:?}: {player} {other}"
            );
            assert_eq!(player.x < other.x, side == LineSide::Right, "seed {seed}, {staging:?}");
            let centred = [(player + other) / 2.0, other, player]
                [stage.sequence(dialogue).current_shot().unwrap()];
            assert!(
                centred.x.abs().max((centred.y - 0.28).abs()) < 0.1,
                "seed {seed}, {staging:?}: {centred}"
            );
            stage.sequence(dialogue).next_shot();
        }
        assert_eq!(tooling::problems(stage.graph()), []);
    }
}

#[test]
fn a_staged_shot_keeps_out_of_walls_and_holds_still_when_its_speaker_is_gone() {
    let mut stage = Stage::third_person();
    let (dialogue, speaker) = conversation(&mut stage, LineSide::Right);
    stage.add(Block::between([-3.0, 0.0, -9.0], [-1.2, 6.0, 9.0]));
    stage.sequence(dialogue).play();
    stage.wait(1.0);
    assert!(stage.is_clear() && stage.eye().x < -0.5, "{}", stage.eye());
    stage.remove(speaker);
    stage.wait(3.0);
    assert!(stage.is_clear() && stage.eye().norm() < 10.0 && stage.sequence(dialogue).is_waiting());
}

#[test]
fn a_shot_aims_at_a_height_on_a_collider_or_on_meshes_and_snaps_to_a_new_target() {
    let mut stage = Stage::third_person();
    stage.screen(1280, 720);
    stage.remove(stage.rig);
    let (shot, player) = (stage.shot(v(0.0, 1.0, -3.0)), stage.player);
    stage.add_camera(shot);
    let statue = stage.pivot(Node::NONE, v(3.0, 0.0, 0.0));
    mesh(&mut stage, statue, v(0.0, 2.0, 0.0), v(1.0, 4.0, 1.0), &red());
    for (target, is_own, point) in
        [(player, false, v(0.0, 0.9, 0.0)), (player, true, HEAD), (statue, true, v(3.0, 3.6, 0.0))]
    {
        *stage.script::<FixedShot>(shot).tuning.aim.own_height = is_own;
        stage.send(shot, ShotMessage::SetTarget(target));
        stage.send(shot, ShotMessage::Snap);
        stage.tick(DT);
        near!(stage.place(point).norm(), 0.0, 1e-3);
    }
    stage.script::<FixedShot>(shot).set_target(player);
    stage.tick(DT);
    assert!(stage.place(HEAD).norm() > 0.5, "without a snap it turns with its damping");
}

#[test]
fn a_shot_waits_through_a_save_and_a_pause_and_each_is_told_of_once() {
    let mut stage = Stage::third_person();
    let (dialogue, _) = conversation(&mut stage, LineSide::Right);
    let started = stage.listen_for::<ShotStarted>();
    let told = || started.try_iter().map(|it| it.index).collect::<Vec<_>>();
    let state = |stage: &mut Stage| {
        (stage.sequence(dialogue).current_shot(), stage.sequence(dialogue).is_waiting())
    };
    stage.wait(0.1);
    assert_eq!(state(&mut stage), (None, false));
    // The key that starts it doesn't advance it.
    stage.send(dialogue, SequenceMessage::Play);
    stage.press(KeyCode::KeyE);
    stage.play(2000.0, 0.1, |_, _| {});
    assert_eq!((state(&mut stage), told()), ((Some(0), true), vec![0]));
    stage.cameras().set_paused(true);
    stage.press(KeyCode::KeyE);
    stage.wait(0.1);
    stage.cameras().set_paused(false);
    stage.wait(0.1);
    stage.press(KeyCode::KeyE);
    stage.wait(0.5);
    assert_eq!((state(&mut stage), told()), ((Some(1), true), vec![1]));

    let (eye, saved) = (stage.eye(), stage.save());
    let ended = stage.listen_for::<SequenceEnded>();
    (0..2).for_each(|_| stage.send(dialogue, SequenceMessage::NextShot));
    stage.wait(1.5);
    assert_eq!((told(), ended.try_recv().map(|it| it.is_complete)), (vec![2], Ok(true)));

    let mut loaded = Stage::empty();
    loaded.load(&saved);
    loaded.camera = stage.camera;
    loaded.wait(5.0);
    assert!(state(&mut loaded) == (Some(1), true) && (loaded.eye() - eye).norm() < 1e-3);
}

#[test]
fn going_on_in_the_middle_of_a_blend_starts_from_what_is_shown() {
    let mut stage = Stage::third_person();
    let cutscene = stage.cutscene();
    stage.wait(0.2);
    stage.sequence(cutscene).play();
    let mut eyes = stage.record(0.3, |_, _| {}, |it| it.eye());
    stage.sequence(cutscene).next_shot();
    eyes.extend(stage.record(1.2, |_, _| {}, |it| it.eye()));
    assert!(largest(eyes.windows(2).map(|it| (it[1] - it[0]).norm())) < 0.8);
    near!((stage.eye() - v(-6.0, 5.0, 9.0)).norm(), 0.0, 1e-3);
}

#[test]
fn a_loop_blends_from_the_last_shot_to_the_first_at_any_tick_rate_until_it_is_ended() {
    for hz in [10.0, 60.0] {
        let mut stage = Stage::third_person();
        let (cutscene, started) = (stage.cutscene(), stage.listen_for::<ShotStarted>());
        stage.wait(0.2);
        let home = stage.eye();
        *stage.sequence(cutscene).tuning.looping = true;
        stage.sequence(cutscene).play();
        stage.play(8.5, hz, |_, _| {});
        near!(stage.sequence(cutscene).time(), 0.5, 1e-3);
        near!((stage.eye() - v(1.0, 4.5, 1.5)).norm(), 0.0, 1e-2, "at {hz} Hz");
        let eyes = stage.record(4.0, |_, _| {}, |it| it.eye());
        assert!(jerk(&eyes) < 0.1, "{}", jerk(&eyes));
        assert_eq!(
            started.try_iter().map(|it| it.index).collect::<Vec<_>>(),
            [0, 1, 0, 1, 0, 1, 0]
        );
        *stage.sequence(cutscene).tuning.looping = false;
        stage.wait(5.0);
        assert!(!stage.sequence(cutscene).is_playing() && (stage.eye() - home).norm() < 1e-3);
    }
}

#[test]
fn the_chosen_key_skips_and_any_other_goes_on() {
    let mut stage = Stage::third_person();
    let (dialogue, _) = conversation(&mut stage, LineSide::Right);
    let after = |stage: &mut Stage, key: KeyCode| {
        stage.sequence(dialogue).play();
        stage.wait(0.5);
        stage.press(key);
        stage.wait(0.1);
        stage.sequence(dialogue).current_shot()
    };
    assert_eq!(after(&mut stage, KeyCode::Enter), Some(1));
    *stage.sequence(dialogue).tuning.skip_key = SkipKey::Enter;
    assert_eq!([KeyCode::Enter, KeyCode::KeyK].map(|key| after(&mut stage, key)), [None, Some(1)]);
    stage
        .prefer(|it| it.keys.bind(keys::CameraAction::Skip, keys::InputButton::Key(KeyCode::KeyK)));
    assert_eq!([KeyCode::Enter, KeyCode::KeyK].map(|key| after(&mut stage, key)), [Some(1), None]);
}

#[test]
fn a_key_in_the_tick_of_walking_in_does_not_swallow_the_trigger_of_a_loop_that_was_skipped() {
    let mut stage = Stage::third_person();
    let cutscene = stage.cutscene();
    let zone = stage.sensor(Block::new(v(5.0, 1.0, 0.0), Vec3::repeat(2.0)));
    let sequence = stage.sequence(cutscene);
    *sequence.zone = zone;
    let tuning = &mut sequence.tuning;
    (*tuning.looping, *tuning.any_key_skips, *tuning.once) = (true, true, false);
    sequence.play();
    stage.wait(4.5);
    stage.sequence(cutscene).skip();
    stage.wait(0.1);
    stage.walk_to(v(5.0, 0.0, 0.0));
    stage.press(KeyCode::KeyW);
    stage.wait(0.1);
    assert!(stage.sequence(cutscene).is_playing());
}
