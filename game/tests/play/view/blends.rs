//! How long a blend takes, the way that it goes, and what it tells.

use crate::stage::{angle_between, geometry::Block, v, Node, Stage, Vec3, DT};
use crate::{largest, near, smallest};
use fyrox::core::math::curve::{Curve, CurveKey, CurveKeyKind};
use fyrox_camera_rig::tuning::{BlendRule, Easing};
use fyrox_camera_rig::{BlendEnded, BlendStarted, DirectorMessage, FixedShot};

const MIDDLE: Vec3 = v(0.0, 0.9, 0.0);

fn watcher(stage: &mut Stage, position: Vec3) -> Node {
    let shot = stage.shot(position);
    *stage.script::<FixedShot>(shot).target = stage.player;
    shot
}

fn two_shots(places: [Vec3; 2]) -> (Stage, [Node; 2]) {
    let mut stage = Stage::directed();
    let shots = places.map(|place| watcher(&mut stage, place));
    stage.director().cut_to(shots[0]);
    stage.wait(0.1);
    (stage, shots)
}

fn weights(stage: &mut Stage, message: DirectorMessage) -> Vec<f32> {
    stage.send(stage.director, message);
    let weights = stage.record(
        4.0,
        |_, _| {},
        |it| it.director().is_blending().then(|| it.director().blend_weight()),
    );
    assert_eq!(stage.director().blend_weight(), 1.0);
    weights.into_iter().flatten().collect()
}

#[test]
fn a_call_outranks_a_pair_and_that_a_rigs_own_blend_and_that_the_directors() {
    let (mut stage, [a, b]) = two_shots([v(5.0, 2.0, 0.0), v(5.0, 2.0, 3.0)]);
    let ticks = |stage: &mut Stage, message| weights(stage, message).len() + 1;
    let (rig, head) = (stage.rig, stage.head);
    let blend = &mut stage.script::<FixedShot>(b).tuning.blend;
    (*blend.enabled, *blend.duration) = (true, 1.0);
    let blend = &mut stage.look().tuning.blend;
    (*blend.enabled, *blend.duration) = (true, 0.2);
    *stage.director().blends = vec![
        BlendRule::new(a, Node::NONE, 3.0),
        BlendRule::new(rig, b, 2.0),
        BlendRule::new(Node::NONE, rig, 0.5),
    ];
    let route = [(b, 60), (a, 36), (rig, 30), (b, 120), (head, 12), (a, 36)];
    for (to, expected) in route {
        assert_eq!(ticks(&mut stage, DirectorMessage::BlendTo(to)), expected);
    }
    assert_eq!(ticks(&mut stage, DirectorMessage::BlendOver(b, 1.5)), 90);
    assert_eq!(ticks(&mut stage, DirectorMessage::BlendOver(a, f32::NAN)), 1);
    near!(weights(&mut stage, DirectorMessage::BlendWith(b, 1.0, Easing::In))[29], 0.25, 1e-3);
    assert_eq!(ticks(&mut stage, DirectorMessage::BlendTo(a)), 36);
}

#[test]
fn a_curve_sets_the_pace_and_may_overshoot() {
    let (mut stage, [_, b]) = two_shots([v(5.0, 2.0, 0.0), v(5.0, 2.0, 3.0)]);
    let keys = [(0.0, 0.0), (0.25, 0.1), (0.5, 1.2), (1.0, 1.0)];
    let keys = keys.map(|(time, value)| CurveKey::new(time, value, CurveKeyKind::Linear));
    *stage.director().tuning.curve = Curve::from(keys.to_vec());
    stage.reload();
    stage.wait(0.1);
    stage.director().blend_with(b, 1.0, Easing::Curve);
    let eyes = stage.record(1.0, |_, _| {}, |stage| stage.eye().z);
    [(14, 0.3), (29, 3.6), (59, 3.0)].into_iter().for_each(|(tick, z)| near!(eyes[tick], z, 1e-3));
}

#[test]
fn between_shots_on_opposite_sides_it_goes_round_the_player_and_keeps_them_in_the_middle() {
    for (height, wall) in [(1.2, None), (6.0, None), (1.2, Some(1.5)), (1.2, Some(-2.0))] {
        let (mut stage, [_, b]) = two_shots([v(0.0, height, 4.0), v(0.1, height, -5.0)]);
        wall.into_iter().for_each(|x| _ = stage.add(Block::wall_left(x)));
        stage.wait(0.1);
        stage.director().blend_to(b);
        let distances = stage.record(
            0.55,
            |_, _| {},
            |stage| {
                assert!(stage.director().is_blending() && stage.is_clear(), "{height}, {wall:?}");
                near!(stage.on_screen(MIDDLE).amax(), 0.0, 1e-2);
                near!((stage.view() * Vec3::x()).y.abs(), 0.0, 1e-2);
                stage.eye().xz().norm()
            },
        );
        assert!(smallest(distances) > 3.9);
    }
}

#[test]
fn an_off_centre_subject_stays_in_the_frame_from_the_orbit_to_a_shot() {
    for arc in [true, false] {
        let (mut stage, [_, b]) = two_shots([v(5.0, 2.0, 0.0), v(2.0, 3.0, 9.0)]);
        *stage.director().tuning.arc = arc;
        let rig = stage.rig;
        stage.director().cut_to(rig);
        stage.wait(0.1);
        stage.director().blend_to(b);
        let seen = stage.record(
            0.7,
            |_, _| {},
            |stage| (stage.on_screen(MIDDLE).amax(), stage.eye().xz().norm()),
        );
        assert!(seen.iter().all(|(off, _)| *off < 0.3), "{seen:?}");
        assert_eq!(smallest(seen.iter().map(|it| it.1)) > 4.0, arc);
    }
}

#[test]
fn each_start_is_told_and_so_is_each_end_and_a_cut_has_neither() {
    let (mut stage, [a, b]) = two_shots([v(5.0, 2.0, 0.0), v(5.0, 2.0, 3.0)]);
    let (starts, ends) = (stage.listen_for::<BlendStarted>(), stage.listen_for::<BlendEnded>());
    let rig = stage.rig;
    use DirectorMessage::{BlendTo, CutTo};
    for (message, seconds) in [
        (BlendTo(b), 1.0),
        (BlendTo(a), 0.2),
        (BlendTo(rig), 0.2),
        (CutTo(rig), 1.0),
        (CutTo(b), 1.0),
    ] {
        stage.send(stage.director, message);
        stage.wait(seconds);
    }
    assert_eq!(
        starts.try_iter().map(|it| (it.from, it.to)).collect::<Vec<_>>(),
        [(a, b), (b, a), (a, rig)]
    );
    assert_eq!(
        ends.try_iter().map(|it| (it.to, it.is_complete)).collect::<Vec<_>>(),
        [(b, true), (a, false), (rig, false)]
    );
}

fn zone(stage: &mut Stage, shots: &[Node]) {
    let sensor = stage.sensor(Block::between([2.0, 0.0, -9.0], [20.0, 3.0, 9.0]));
    shots.iter().for_each(|shot| *stage.script::<FixedShot>(*shot).zone = sensor);
}

#[test]
fn with_zones_off_a_cutscenes_shot_wins_wherever_the_actor_walks() {
    let (mut stage, [cutscene, zoned]) = two_shots([v(0.0, 2.0, 5.0), v(5.0, 2.0, 3.0)]);
    zone(&mut stage, &[zoned]);
    stage.send(stage.director, DirectorMessage::SetZonesEnabled(false));
    stage.play(1.0, 60.0, |stage, time| stage.walk_to(v(4.0 * time, 0.0, 0.0)));
    stage.reload();
    stage.tick(DT);
    assert_eq!(stage.director().live_rig(), Some(cutscene));
    stage.director().set_zones_enabled(true);
    stage.tick(DT);
    assert_eq!(stage.director().live_rig(), Some(zoned));
}

#[test]
fn of_equal_zone_shots_one_that_sees_the_player_wins_and_a_pole_changes_nothing() {
    let (mut stage, shots) = two_shots([v(8.0, 1.5, 8.0), v(8.0, 1.5, -8.0)]);
    zone(&mut stage, &shots);
    stage.wait(0.1);
    stage.director().release();
    stage.add(Block::post(5.0, 2.0, 0.3));
    stage.add(Block::post(8.0, 2.0, 2.0));
    let mut live = stage.record(
        4.0,
        |stage, time| stage.walk_to(v(3.0 + 3.0 * time, 0.0, 0.0)),
        |it| (it.director().live_rig(), it.position(it.player).x),
    );
    live.dedup_by_key(|(rig, _)| *rig);
    assert_eq!(live.iter().map(|it| it.0).collect::<Vec<_>>(), shots.map(Some));
    assert!((7.0..9.0).contains(&live[1].1), "{live:?}");
}

#[test]
fn with_no_room_to_go_round_the_player_it_cuts() {
    let (mut stage, [_, b]) = two_shots([v(0.0, 1.6, 4.0), v(0.1, 1.6, -5.0)]);
    [1.3, -1.8].into_iter().for_each(|x| _ = stage.add(Block::wall_left(x)));
    stage.wait(0.1);
    assert_eq!(weights(&mut stage, DirectorMessage::BlendTo(b)), [0.0; 0]);
}

#[test]
fn a_blend_from_a_view_that_has_the_player_below_it_does_not_spin() {
    for place in [v(2.0, 20.0, 2.0), v(-3.0, 20.0, 0.5), v(0.0, 20.0, -1.0)] {
        let mut stage = Stage::directed();
        let mut framing = fyrox_camera_rig::FramingCamera::following(stage.player);
        *framing.tuning.zoom.distance = place.y;
        (*framing.tuning.compose.screen_x, *framing.tuning.compose.screen_y) =
            (0.5 + place.x / 20.0, 0.3 + place.z / 20.0);
        let (above, orbit) = (stage.scripted(Node::NONE, Vec3::zeros(), framing), stage.rig);
        stage.graph_mut()[above].set_rotation_x(1.4);
        stage.director().cut_to(above);
        stage.wait(0.1);
        let views = stage.record(
            2.0,
            |stage, time| _ = (time > 0.1).then(|| stage.director().blend_over(orbit, 1.5)),
            |it| it.view(),
        );
        let turns: Vec<f32> =
            views.windows(2).map(|pair| angle_between(pair[0], pair[1])).collect();
        assert!(largest(turns.clone()) < 5.0, "{turns:.1?}");
    }
}
