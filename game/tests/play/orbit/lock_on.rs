//! A lock that chooses, frames and hits.

use crate::stage::{geometry::Block, v, Node, Stage, Vec3, DT};
use crate::{largest, near};
use fyrox::scene::{collider::ColliderShape, rigidbody::RigidBodyType};
use fyrox_camera_rig::{LockChanged, LockTarget, LockTargetMessage, OrbitMessage};

pub fn enemy(stage: &mut Stage, feet: Vec3) -> Node {
    let body = stage.person(RigidBodyType::KinematicPositionBased, feet);
    stage.graph_mut()[body].add_script(LockTarget::default());
    body
}

fn on_floor() -> Stage {
    let mut stage = Stage::third_person();
    stage.add(Block::floor());
    stage
}

fn lock_after(stage: &mut Stage, seconds: f32) -> Node {
    stage.wait(seconds);
    stage.orbit().locked_on().unwrap_or_default()
}

#[test]
fn the_best_is_the_visible_one_nearest_the_middle() {
    let mut stage = on_floor();
    stage.add(Block::post(-0.5, 5.0, 1.0));
    let places = [
        v(-0.5, 0.0, 8.0),
        v(0.0, 0.0, -9.0),
        v(2.0, 0.0, 60.0),
        v(-6.0, 0.0, 9.0),
        v(3.0, 0.0, 9.0),
    ];
    let [.., second, best] = places.map(|feet| enemy(&mut stage, feet));
    let player = stage.player;
    stage.graph_mut()[player].add_script(LockTarget::default());
    stage.orbit().lock_on_best();
    assert_eq!(lock_after(&mut stage, 0.05), best);
    near!((stage.orbit().lock_point().unwrap() - v(3.0, 0.9, 9.0)).norm(), 0.0, 1e-5);

    stage.orbit().release_lock();
    [best, second].into_iter().for_each(|node| stage.remove(node));
    stage.send(stage.rig, OrbitMessage::LockOnBest);
    assert!(lock_after(&mut stage, 0.1).is_none() && stage.orbit().lock_point().is_none());
}

#[test]
fn a_call_or_one_flick_moves_it_to_the_next_one_that_way() {
    let mut stage = on_floor();
    let places = [
        v(4.0, 0.0, 12.0),
        v(0.0, 0.0, 12.0),
        v(-4.0, 0.0, 12.0),
        v(-8.0, 0.0, 12.0),
        v(0.0, 5.0, 12.0),
    ];
    let [left, middle, right, far_right, high] = places.map(|feet| enemy(&mut stage, feet));
    stage.orbit().lock_on(middle);
    stage.wait(1.0);
    for (way, next) in
        [([0.0, 1.0], high), ([0.0, -1.0], middle), ([-1.0, 0.0], left), ([-1.0, 0.0], left)]
    {
        stage.send(stage.rig, OrbitMessage::SwitchLock(way[0], way[1]));
        assert_eq!(lock_after(&mut stage, 1.0), next, "{way:?}");
    }
    stage.play(1.0, 60.0, |stage, _| stage.mouse(3.0, 0.0));
    assert_eq!(lock_after(&mut stage, 0.5), left, "a slow move is no flick");
    stage.play(0.1, 60.0, |stage, _| stage.mouse(40.0, 0.0));
    assert_eq!(lock_after(&mut stage, 0.5), middle);
    for next in [right, far_right] {
        stage.orbit().set_stick(1.0, 0.0);
        assert_eq!(lock_after(&mut stage, 2.0), next, "a held stick is one flick");
        stage.orbit().set_stick(0.0, 0.0);
        stage.wait(0.3);
    }
}

#[test]
fn when_the_target_dies_it_moves_on_or_lets_go_and_tells_each_change() {
    type Death = fn(&mut Stage, Node);
    let deaths: [Death; 4] = [
        |stage, node| stage.remove(node),
        |stage, node| stage.enable(node, false),
        |stage, node| stage.graph_mut()[node].remove_all_scripts(),
        |stage, node| stage.send(node, LockTargetMessage::SetActive(false)),
    ];
    for (die, moves_on) in deaths.into_iter().flat_map(|die| [(die, true), (die, false)]) {
        let mut stage = on_floor();
        let sequence_events = stage.listen_for::<LockChanged>();
        *stage.orbit().tuning.lock_on.move_on = moves_on;
        let [first, second] = [0.0, 4.0].map(|x| enemy(&mut stage, v(x, 0.0, 9.0)));
        stage.orbit().lock_on_best();
        for node in [first, second] {
            stage.wait(0.5);
            die(&mut stage, node);
        }
        assert!(lock_after(&mut stage, 0.1).is_none());
        let sequence_events: Vec<_> =
            sequence_events.try_iter().map(|it| (it.rig, it.from, it.to)).collect();
        let locks = if moves_on {
            vec![Node::NONE, first, second, Node::NONE]
        } else {
            vec![Node::NONE, first, Node::NONE]
        };
        assert_eq!(
            sequence_events,
            locks.windows(2).map(|it| (stage.rig, it[0], it[1])).collect::<Vec<_>>()
        );
    }
}

#[test]
fn while_aiming_the_crosshair_is_on_the_enemy_even_as_both_run() {
    for distance in [2.0, 5.0, 10.0, 20.0] {
        let mut stage = on_floor();
        let enemy = enemy(&mut stage, v(1.0, 0.0, distance));
        stage.orbit().lock_on(enemy);
        stage.orbit().set_aiming(true);
        stage.wait(1.5);
        let run = |stage: &mut Stage, time: f32| {
            stage.put(enemy, v((time * 2.0).cos() * 3.0 - 2.0, 0.0, distance));
            stage.walk_to(v((time * 1.5).cos() * -1.5 + 1.5, 0.0, 0.0));
        };
        let misses = stage.record(4.0, run, |stage| {
            let (eye, rig) = (stage.eye(), stage.rig);
            let hit = stage.look_of(rig).aim_point(eye, 100.0).unwrap().hit.unwrap();
            assert_eq!(stage.graph()[hit.collider].parent(), enemy, "at {distance} m");
            (stage.orbit().lock_point().unwrap() - eye).cross(&stage.forward()).norm()
        });
        assert!(largest(misses) < 0.15);
    }
}

fn holds_both(stage: &mut Stage, low: Vec3, high: Vec3) -> bool {
    [low, high, Vec3::zeros(), v(0.0, 1.8, 0.0)]
        .into_iter()
        .all(|it| stage.on_screen(it).amax() < 1.0)
}

#[test]
fn both_fighters_are_in_the_frame_for_a_rat_or_a_giant() {
    for (height, distance, zoom) in [
        (0.2, 1.0, 5.0),
        (0.2, 1.0, 2.0),
        (1.8, 8.0, 5.0),
        (12.0, 4.0, 5.0),
        (12.0, 4.0, 2.0),
        (20.0, 5.0, 5.0),
    ] {
        let mut stage = on_floor();
        let (shape, feet) =
            (ColliderShape::cylinder(height / 2.0, height / 8.0), v(0.0, 0.0, distance));
        let enemy =
            stage.body(RigidBodyType::Static, feet + Vec3::y() * height / 2.0, shape, false);
        stage.orbit().set_zoom_distance(zoom);
        stage.orbit().lock_on(enemy);
        stage.wait(4.0);
        assert!(
            holds_both(&mut stage, feet, feet + Vec3::y() * height) && stage.is_clear(),
            "{height} m tall, from {zoom} m"
        );
        stage.orbit().release_lock();
        stage.orbit().set_angles(0.0, 10.0);
        stage.wait(6.0);
        near!(stage.arm(), zoom, 1e-2);
    }
}

#[test]
fn both_stay_in_the_frame_as_the_target_passes_overhead() {
    for (aside, height) in [(0.0, 4.0), (0.8, 4.0), (0.0, 7.0)] {
        let mut stage = on_floor();
        let feet = |time: f32| v(aside, height, 10.0 - 4.0 * time);
        let enemy = enemy(&mut stage, feet(0.0));
        stage.orbit().lock_on(enemy);
        stage.wait(2.0);
        for tick in 0..300 {
            let feet = feet(tick as f32 * DT);
            stage.put(enemy, feet);
            stage.tick(DT);
            let middle = feet + Vec3::y() * 0.9;
            assert!(holds_both(&mut stage, middle, middle), "at {feet:?}");
        }
        assert!(stage.orbit().yaw().abs() > 170.0);
    }
}

#[test]
fn a_dead_target_stays_dead_in_a_copy_and_a_saved_game_and_a_pause_drops_an_order() {
    let mut stage = on_floor();
    let [dead, alive] = [0.0, 4.0].map(|x| enemy(&mut stage, v(x, 0.0, 9.0)));
    stage.script::<LockTarget>(dead).set_active(false);
    stage.copy(dead);
    stage.reload();
    stage.wait(0.1);
    stage.cameras().set_paused(true);
    stage.orbit().lock_on_best();
    assert!(lock_after(&mut stage, 0.1).is_none());
    stage.cameras().set_paused(false);
    stage.orbit().lock_on_best();
    assert_eq!(lock_after(&mut stage, 0.1), alive);
}

#[test]
fn a_lock_ends_with_the_player_and_its_enemy_is_smoothed_unlisted() {
    let mut stage = on_floor();
    let enemy = enemy(&mut stage, v(0.0, 0.0, 9.0));
    let model = stage.pivot(enemy, Vec3::zeros());
    stage.orbit().lock_on(enemy);
    let mut display = stage.on_display(144.0);
    let places: Vec<Vec3> = (0..90)
        .map(|_| {
            display.frame([0.0; 2], |stage, time| stage.put(enemy, v(3.0 * time, 0.0, 9.0)));
            display.stage.position(model)
        })
        .collect();
    assert!(places[30..].windows(2).all(|pair| pair[1].x > pair[0].x));
    display.wake(|_, _| {});
    display.stage.remove(display.stage.player);
    assert!(lock_after(&mut display.stage, 0.1).is_none());
}

#[test]
fn the_best_may_be_the_nearer_one_or_that_of_a_higher_priority() {
    for (prefer_near, priority, expected) in
        [(0.0, 0.0, 0), (8.0, 0.0, 1), (8.0, 30.0, 0), (0.0, -30.0, 1)]
    {
        let mut stage = on_floor();
        let both = [v(-0.5, 0.0, 25.0), v(1.0, 0.0, 2.0)].map(|feet| enemy(&mut stage, feet));
        *stage.orbit().tuning.lock_on.prefer_near = prefer_near;
        *stage.script::<LockTarget>(both[0]).tuning.priority = priority;
        stage.orbit().lock_on_best();
        assert_eq!(lock_after(&mut stage, 0.1), both[expected]);
    }
}

#[test]
fn a_lock_is_kept_further_away_than_it_is_taken() {
    let mut stage = on_floor();
    *stage.orbit().tuning.lock_on.keep_distance = 5.0;
    let runner = enemy(&mut stage, Vec3::zeros());
    for (metres, is_locked) in
        [(32.0, false), (29.0, true), (34.0, true), (36.0, false), (32.0, false)]
    {
        stage.put(runner, v(0.0, 0.0, metres));
        stage.orbit().lock_on_best();
        assert_eq!(lock_after(&mut stage, 0.2).is_some(), is_locked, "at {metres} m");
    }
}
