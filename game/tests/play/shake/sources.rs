use crate::stage::{angle_between, geometry::Block, v, yawed, Node, Quat, Stage, Vec3, DT};
use crate::{changes, largest, near, smallest};
use fyrox_camera_rig::{tuning::Stacking, Impulse, ImpulseSource, Preferences, ShakeMessage};

fn angle(stage: &mut Stage) -> f32 {
    angle_between(stage.local(stage.shake).1, Quat::identity())
}

fn peak(stage: &mut Stage) -> f32 {
    largest(stage.record(0.5, |_, _| {}, angle))
}

#[test]
fn kicks_add_up_or_replace() {
    let peaks = [(Stacking::Add, 1), (Stacking::Add, 3), (Stacking::Replace, 3)].map(
        |(stacking, kicks)| {
            let mut stage = Stage::first_person();
            let kick = &mut stage.shake().tuning.kick;
            (*kick.min, *kick.max, *kick.stacking) =
                (v(-2.0, 0.0, 0.0), v(-2.0, 0.0, 0.0), stacking);
            (0..kicks).for_each(|_| stage.shake().kick());
            peak(&mut stage)
        },
    );
    near!(peaks[0], 1.26, 0.02);
    near!(peaks[1], 3.0 * peaks[0], 1e-3);
    near!(peaks[2], peaks[0], 1e-3);
}

#[test]
fn kick_by_uses_its_whole_range_on_each_axis() {
    let mut stage = Stage::first_person();
    let kick = &mut stage.shake().tuning.kick;
    (*kick.stacking, *kick.snap_half_life, *kick.return_half_life) = (Stacking::Replace, 0.0, 10.0);
    let turns = stage.record(
        3.0,
        |stage, _| stage.shake().kick_by(4.0),
        |stage| stage.local(stage.shake).1.scaled_axis().map(f32::to_degrees),
    );
    for axis in 0..3 {
        near!(largest(turns.iter().map(|turn| turn[axis])), 3.9, 0.11);
        near!(smallest(turns.iter().map(|turn| turn[axis])), -3.9, 0.11);
    }
}

#[test]
fn a_pause_freezes_the_shake() {
    let [plain, paused] = [0, 100].map(|pause| {
        let mut stage = Stage::first_person();
        stage.shake().kick_by(5.0);
        stage.shake().add_trauma(1.0);
        stage.wait(0.1);
        let before = (stage.local(stage.shake), stage.lens().fov);
        for _ in 0..pause {
            stage.tick(0.0);
            assert_eq!((stage.local(stage.shake), stage.lens().fov), before);
        }
        stage.record(0.5, |_, _| {}, |stage| stage.local(stage.shake))
    });
    assert_eq!(plain, paused);
}

#[test]
fn the_authored_pose_and_field_of_view_come_back_exactly() {
    let mut stage = Stage::first_person();
    let (shake, rest, fov) = (stage.shake, (v(0.0, 1.7, 0.0), yawed(30.0)), stage.lens().fov);
    stage.graph_mut()[shake].local_transform_mut().set_position(rest.0).set_rotation(rest.1);
    stage.play(100.0 * DT, 60.0, |stage, _| {
        stage.shake().kick();
        stage.shake().add_trauma(0.1);
        stage.look().add_look(3.0, 0.0);
    });
    assert!(stage.local(shake) != rest && stage.lens().fov != fov);
    stage.wait(3.0);
    assert_eq!((stage.local(shake), stage.lens().fov), (rest, fov));
}

#[test]
fn shake_does_not_push_the_view_through_a_wall() {
    let mut stage = Stage::plain_arm();
    stage.add(Block::wall_behind(-2.0));
    let trauma = &mut stage.shake().tuning.trauma;
    (*trauma.position, *trauma.rotation) = (Vec3::repeat(0.5), Vec3::repeat(5.0));
    let mut furthest_out: f32 = 0.0;
    for seed in 0..100 {
        *stage.shake().seed = seed;
        let places = stage.record(
            0.5,
            |stage, _| stage.shake().add_trauma(1.0),
            |stage| (stage.is_clear(), stage.eye().z),
        );
        assert!(places.iter().all(|(is_clear, _)| *is_clear), "seed {seed}");
        furthest_out = furthest_out.max(largest(places.iter().map(|(_, z)| z + 1.8)));
    }
    assert!(furthest_out > 0.3, "the shake must still move away from the wall");
}

#[test]
fn stacked_shakes_keep_to_the_cap() {
    let mut stage = Stage::first_person();
    *stage.shake().tuning.limits.max_angle = 5.0;
    for _ in 0..50 {
        stage.shake().kick_by(5.0);
        stage.shake().add_trauma(1.0);
    }
    assert_eq!(stage.shake().trauma(), 1.0);
    assert!((3.0..=5.001).contains(&peak(&mut stage)));
}

#[test]
fn a_weak_shake_does_not_weaken_a_strong_one() {
    for seed in 0..20 {
        let [alone, joined] = [0.0, 1.0].map(|weak| {
            let mut stage = Stage::first_person();
            *stage.shake().seed = seed;
            stage.shake().kick_by(8.0);
            stage.shake().kick_by(weak);
            let peak = peak(&mut stage);
            stage.shake().add_trauma(0.8);
            stage.shake().add_trauma(0.1 * weak);
            (peak, stage.shake().trauma())
        });
        assert!(joined.0 >= alone.0 - 1e-3 && joined.1 >= alone.1, "seed {seed}");
    }
}

#[test]
fn trauma_dies_away_and_its_noise_is_smooth() {
    let mut stage = Stage::first_person();
    stage.send(stage.shake, ShakeMessage::AddTrauma(1.0));
    let mut angles = Vec::new();
    stage.play(0.5, 2000.0, |stage, _| angles.push(angle(stage)));
    near!(stage.shake().trauma(), 0.5, 1e-3);
    assert!(largest(angles.clone()) > 2.0 && largest(changes(&angles[1..]).map(f32::abs)) < 0.15);
    stage.wait(0.6);
    assert_eq!(angle(&mut stage), 0.0);
}

#[test]
fn a_sustained_shake_fades_in_plays_on_and_stops() {
    let mut stage = Stage::first_person();
    stage.shake().set_sustained(true);
    let angles = stage.record(30.0, |_, _| {}, angle);
    assert!(angles[0] < 0.01 && largest(angles[1500..].to_vec()) > 0.3);
    stage.shake().set_sustained(false);
    stage.wait(0.6);
    assert_eq!(angle(&mut stage), 0.0);
}

#[test]
fn an_impulse_fades_with_distance_and_pushes_away() {
    for by_message in [false, true] {
        let felt = [2.0, 5.0, 11.0].map(|distance| {
            let mut stage = Stage::first_person();
            *stage.shake().tuning.trauma.position = Vec3::zeros();
            stage.look().set_angles(70.0, 20.0);
            stage.tick(DT);
            let impulse = Impulse::new(v(distance, 1.7, 0.0), 1.0, 10.0);
            if by_message {
                stage.in_tick(move |ctx| ctx.message_sender.send_global(impulse));
            } else {
                impulse.apply(stage.graph_mut());
            }
            stage.wait(0.05);
            near!(stage.eye().z, 0.0, 1e-4);
            (stage.shake().trauma(), stage.eye().x)
        });
        near!(felt[1].0, 0.45, 1e-3);
        assert!(felt[0].1 < felt[1].1 && felt[1].1 < -0.05 && felt[2] == (0.0, 0.0), "{felt:?}");
    }
}

#[test]
fn an_impulse_source_goes_off_once_with_no_code_and_not_again_after_a_load() {
    let mut stage = Stage::first_person();
    stage.wait(0.1);
    let source = stage.scripted(Node::NONE, v(0.0, 1.7, 10.0), ImpulseSource::default());
    stage.tick(DT);
    near!(stage.shake().trauma(), 0.5 - DT, 1e-3);
    let saved = stage.save();
    stage.load(&saved);
    stage.wait(0.1);
    assert_eq!(stage.shake().trauma(), 0.0);
    stage.script::<ImpulseSource>(source).emit();
    stage.tick(DT);
    assert!(stage.shake().trauma() > 0.4);
}

#[test]
fn zero_comfort_means_exactly_no_motion() {
    let mut stage = Stage::first_person();
    let mut preferences = Preferences::default();
    (preferences.shake, preferences.bob) = (0.0, 0.0);
    preferences.apply(stage.graph_mut());
    let read =
        |stage: &mut Stage| (stage.local(stage.shake), stage.local(stage.gun), stage.lens().fov);
    let rest = read(&mut stage);
    let riot = |stage: &mut Stage, time: f32| {
        stage.shake().kick();
        stage.shake().set_sustained(true);
        Impulse::new(Vec3::zeros(), 1.0, 50.0).apply(stage.graph_mut());
        stage.walk_to(v(0.0, (2.0 - 5.0 * time * time).max(0.0), 5.0 * time));
        stage.look().add_look(2.0, 0.0);
    };
    assert!(stage.record(2.0, riot, read).iter().all(|frame| *frame == rest));

    (preferences.shake, preferences.fov_effects) = (1.0, 0.0);
    preferences.apply(stage.graph_mut());
    assert!(stage
        .record(1.0, riot, read)
        .iter()
        .all(|frame| frame.0 != rest.0 && frame.2 == rest.2));
}

#[test]
fn trauma_moves_the_picture_as_far_through_a_scope_as_from_the_hip() {
    let [hip, scope, games_zoom] = [0, 1, 2].map(|case| {
        let mut stage = Stage::first_person();
        *stage.gun().tuning.sights.fov_factor = 0.3;
        stage.wait(0.1);
        stage.gun().set_aiming(case == 1);
        if case == 2 {
            stage.lens().fov *= 0.3;
        }
        stage.wait(1.0);
        stage.shake().add_trauma(0.8);
        crate::largest(stage.record(0.5, |_, _| {}, |it| it.on_screen(v(0.0, 1.7, 50.0)).norm()))
    });
    assert!(hip > 0.02);
    near!(scope / hip, 1.0, 0.05);
    near!(games_zoom / hip, 1.0, 0.05);
}
