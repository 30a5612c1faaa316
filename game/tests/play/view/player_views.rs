//! Who has each player's view, and what the game is told of it.

use crate::near;
use crate::stage::{camera, saving::LogCapture, v, Node, Stage, Vec3, DT};
use fyrox::core::math::Rect;
use fyrox::event::{DeviceId, WindowEvent};
use fyrox::keyboard::KeyCode;
use fyrox::scene::rigidbody::RigidBodyType;
use fyrox_camera_rig::{tuning::SequenceShot, *};

const FIRST: Vec3 = v(8.0, 4.0, -6.0);
const SECOND: Vec3 = v(-6.0, 5.0, 9.0);

/// Every way in which a script can stop in mid-action.
const STOPS: [fn(&mut Stage, Node); 3] = [
    |stage, node| stage.remove(node),
    |stage, node| stage.graph_mut()[node].remove_all_scripts(),
    |stage, node| stage.enable(node, false),
];

/// A sequence that cuts to each shot for a second, and cuts back.
fn cuts(stage: &mut Stage, shots: &[Node]) -> Node {
    let mut sequence = CameraSequence::default();
    *sequence.shots = shots.iter().map(|shot| SequenceShot::new(*shot, 0.0, 1.0)).collect();
    *sequence.tuning.return_time = 0.0;
    stage.scripted(Node::NONE, Vec3::zeros(), sequence)
}

fn top_down(stage: &mut Stage) -> Node {
    let rig = stage.scripted(Node::NONE, Vec3::zeros(), FramingCamera::following(stage.player));
    stage.graph_mut()[rig].set_rotation_x(1.0);
    rig
}

fn rider(stage: &mut Stage) -> Node {
    let mut shot = FixedShot::default();
    *shot.rail = stage.rail(&[v(0.0, 5.0, 0.0), v(40.0, 5.0, 0.0)], false);
    stage.scripted(Node::NONE, Vec3::zeros(), shot)
}

/// Adds a second player under a director of their own, and returns that with its camera.
fn add_second_player(stage: &mut Stage) -> (Node, Node) {
    let mut orbit = OrbitCamera::following(stage.person(RigidBodyType::Static, v(20.0, 0.0, 0.0)));
    let mut director = CameraDirector::default();
    (*orbit.player, *director.player) = (1, 1);
    stage.scripted(Node::NONE, Vec3::zeros(), orbit);
    let director = stage.scripted(Node::NONE, Vec3::zeros(), director);
    (director, stage.attach(director, camera()))
}

#[test]
fn the_cursor_goes_by_the_players_last_live_rig_and_a_shot_leaves_it_alone() {
    let mut stage = Stage::directed();
    stage.screen(1280, 720);
    let (orbit, framing, shot) = (stage.rig, top_down(&mut stage), stage.shot(FIRST));
    for (rig, is_captured) in [
        (orbit, true),
        (shot, true),
        (framing, false),
        (shot, false),
        (stage.head, true),
        (framing, false),
    ] {
        stage.director().cut_to(rig);
        stage.wait(0.05);
        stage.reload();
        stage.screen(1280, 720);
        let (device_id, position) = (DeviceId::dummy(), (640.0, 360.0).into());
        stage.window_event(WindowEvent::CursorMoved { device_id, position });
        stage.wait(0.05);
        assert_eq!(stage.cameras().is_cursor_captured(), is_captured);
        assert_eq!(stage.orbit().is_cursor_captured(), is_captured);
    }
    let point = stage.script::<FramingCamera>(framing).cursor_point().unwrap();
    near!((point - v(0.0, 0.9, 0.0)).norm(), 0.0, 1e-3);
}

#[test]
fn a_cutscene_and_a_flight_take_the_main_view_and_not_a_minimap() {
    let mut stage = Stage::first_person();
    let minimap = top_down(&mut stage);
    let corner = stage.attach(minimap, camera());
    stage.camera_mut(corner).set_viewport(Rect::new(0.75, 0.75, 0.25, 0.25));
    let shot = stage.shot(FIRST);
    let cutscene = cuts(&mut stage, &[shot]);
    let free = stage.scripted(Node::NONE, Vec3::zeros(), FreeCamera::default());
    stage.wait(0.1);
    let (eye, above) = (stage.eye(), stage.position(corner));
    assert!(stage.cameras().is_cursor_captured());

    stage.sequence(cutscene).play();
    stage.wait(0.5);
    assert_eq!((stage.eye(), stage.position(corner)), (FIRST, above));
    stage.wait(1.0);
    stage.script::<FreeCamera>(free).set_flying(true);
    stage.script::<FreeCamera>(free).set_move(0.0, 1.0, 0.0);
    stage.wait(1.0);
    assert!(stage.eye().y > eye.y + 3.0 && stage.position(corner) == above);
}

#[test]
fn a_blend_ends_once_however_its_director_stops_and_a_copy_ends_none() {
    for stop in STOPS {
        let mut stage = Stage::directed();
        let (ended, head, director) =
            (stage.listen_for::<BlendEnded>(), stage.head, stage.director);
        stage.wait(0.1);
        stage.director().blend_to(head);
        stage.wait(0.2);
        stage.copy(director);
        stage.wait(0.1);
        assert_eq!(ended.try_iter().count(), 0);
        stop(&mut stage, director);
        stage.wait(1.0);
        let ended: Vec<_> =
            ended.try_iter().map(|it| (it.director, it.to, it.is_complete)).collect();
        assert_eq!(ended, [(director, head, false)]);
    }
}

#[test]
fn a_lock_is_released_once_when_its_orbit_is_removed() {
    for stop in &STOPS[..2] {
        let mut stage = Stage::third_person();
        let (changes, rig) = (stage.listen_for::<LockChanged>(), stage.rig);
        let enemy = stage.pivot(Node::NONE, v(2.0, 1.0, 8.0));
        stage.orbit().lock_on(enemy);
        stage.wait(0.2);
        stop(&mut stage, rig);
        stage.wait(0.2);
        let changes: Vec<_> = changes.try_iter().map(|it| (it.rig, it.from, it.to)).collect();
        assert_eq!(changes, [(rig, Node::NONE, enemy), (rig, enemy, Node::NONE)]);
    }
}

#[test]
fn one_sequence_follows_another_with_no_tick_of_the_game_between() {
    for (is_reversed, waits) in [(false, true), (true, true), (false, false), (true, false)] {
        let mut stage = Stage::third_person();
        let shots = [FIRST, SECOND].map(|place| stage.shot(place));
        let mut both = shots.map(|shot| cuts(&mut stage, &[shot]));
        if is_reversed {
            both.reverse();
        }
        let [first, second] = both;
        stage.answer(move |ended: &SequenceEnded, ctx| {
            if !waits && ended.sequence == first {
                ctx.message_sender.send_to_target(second, SequenceMessage::Play);
            }
        });
        stage.gameplay();
        stage.wait(0.1);
        stage.sequence(first).play();
        stage.tick(DT);
        if waits {
            stage.sequence(second).play();
        }
        let mut eyes = stage.record(2.5, |_, _| {}, |stage| stage.eye());
        eyes.dedup();
        let places = if is_reversed { [SECOND, FIRST] } else { [FIRST, SECOND] };
        assert_eq!((eyes.len(), &eyes[..2]), (3, &places[..]), "{eyes:?}");
        let events = [(first, "started"), (first, "ended"), (second, "started"), (second, "ended")];
        assert_eq!(stage.gameplay().cutscenes, events);
    }
}

#[test]
fn a_title_screen_plays_through_the_camera_of_its_first_shot() {
    let mut stage = Stage::empty();
    let shots = [rider(&mut stage), stage.shot(SECOND)];
    stage.camera = stage.attach(shots[0], camera());
    let title = cuts(&mut stage, &shots);
    *stage.sequence(title).tuning.autoplay = true;
    assert_eq!(tooling::problems(stage.graph()), []);
    let seen = stage.record(2.5, |_, _| {}, |stage| (stage.showing(), stage.eye()));
    assert!(seen.iter().all(|(showing, _)| *showing == [stage.camera]));
    near!((seen[29].1 - v(1.0, 5.0, 0.0)).norm(), 0.0, 1e-3);
    near!((seen[89].1 - SECOND).norm(), 0.0, 1e-3);
}

#[test]
fn a_sequence_takes_the_games_own_camera_and_not_its_shots() {
    let (mut stage, log) = (Stage::empty(), LogCapture::open());
    let (games, shot) = (stage.attach(Node::NONE, camera()), stage.shot(FIRST));
    stage.attach(shot, camera());
    let title = cuts(&mut stage, &[shot]);
    stage.graph_mut()[title].set_name("Viewless title");
    stage.sequence(title).play();
    stage.wait(0.1);
    assert_eq!(stage.showing(), [games]);
    near!((stage.position(games) - FIRST).norm(), 0.0, 1e-4);
    assert_eq!(log.lines_with("Viewless title"), [""; 0]);
}

#[test]
fn the_key_toggles_one_flight_of_several_free_cameras_and_every_look_knows_of_the_cursor() {
    let mut stage = Stage::directed();
    let both = [(); 2].map(|_| stage.free_camera_on_f8());
    stage.cameras().set_paused(true);
    stage.wait(0.1);
    for is_flying in [true, false, true, false] {
        stage.press(KeyCode::F8);
        stage.wait(0.1);
        assert_eq!(both.map(|it| stage.script::<FreeCamera>(it).is_flying()), [is_flying, false]);
        assert_eq!(stage.cameras().is_cursor_captured(), is_flying);
        assert_eq!(stage.orbit().is_cursor_captured(), is_flying);
        assert_eq!(stage.look_of(stage.director).is_cursor_captured(), is_flying);
    }
}

#[test]
fn a_director_never_falls_back_on_a_sequences_shot_but_can_be_told_to_show_it() {
    let mut stage = Stage::directed();
    let (orbit, head, shot) = (stage.rig, stage.head, stage.shot(FIRST));
    *stage.script::<FixedShot>(shot).priority = 9;
    let cutscene = cuts(&mut stage, &[shot]);
    for is_enabled in [true, false] {
        stage.enable(cutscene, is_enabled);
        stage.wait(0.1);
        assert_eq!(stage.director().live_rig(), Some(orbit));
    }
    [orbit, head].into_iter().for_each(|rig| stage.remove(rig));
    stage.wait(0.1);
    assert_eq!(stage.director().live_rig(), None);
    stage.director().cut_to(shot);
    stage.tick(DT);
    assert_eq!(stage.eye(), FIRST);
}

#[test]
fn a_shot_that_two_players_are_shown_runs_on_each_ones_own_clock_and_is_saved_so() {
    for by_sequence in [false, true] {
        let mut stage = Stage::directed();
        let ((other_director, other_camera), shot) =
            (add_second_player(&mut stage), rider(&mut stage));
        let starters = [(stage.director, 0), (other_director, 1)].map(|(director, player)| {
            let sequence = cuts(&mut stage, &[shot]);
            *stage.sequence(sequence).player = player;
            stage.sequence(sequence).shots[0].hold = 10.0;
            (director, sequence)
        });
        stage.wait(0.1);
        for (director, sequence) in starters.into_iter().rev() {
            match by_sequence {
                true => stage.sequence(sequence).play(),
                false => stage.script::<CameraDirector>(director).cut_to(shot),
            }
            stage.wait(1.5);
        }
        stage.reload();
        stage.wait(0.5);
        near!(stage.eye().x, 4.0, 1e-2);
        near!(stage.position(other_camera).x, 7.0, 1e-2);
    }
}
