//! Photo mode.

use crate::stage::{angle_between, camera, geometry::Block, v, Node, Stage, Vec3, DT};
use crate::{near, seeds};
use fyrox_camera_rig::{FreeCamera, FreeCameraMessage as Message, OrbitCamera};

fn with_free(mut stage: Stage) -> (Stage, Node) {
    let free = stage.scripted(Node::NONE, Vec3::zeros(), FreeCamera::default());
    stage.mouse(-300.0, 100.0);
    stage.wait(2.0);
    (stage, free)
}

fn orbit_on_its_camera() -> Stage {
    let mut stage = Stage::empty();
    stage.player = stage.pivot(Node::NONE, Vec3::zeros());
    let mut node = camera();
    node.add_script(OrbitCamera::following(stage.player));
    stage.camera = stage.attach(Node::NONE, node);
    stage
}

fn fly(stage: &mut Stage, free: Node) {
    stage.script::<FreeCamera>(free).set_flying(true);
    [
        Message::SetMove(0.3, 0.5, 1.0),
        Message::SetRoll(0.5),
        Message::Zoom(3.0),
        Message::SetStick(0.5, 0.0),
    ]
    .into_iter()
    .for_each(|message| stage.send(free, message));
    stage.play(1.0, 60.0, |stage, _| stage.mouse(5.0, 1.0));
}

#[test]
fn it_starts_from_the_view_flies_in_a_pause_too_and_gives_the_view_back_exactly() {
    type FlightEnding = fn(&mut Stage, Node);
    let ends: [FlightEnding; 4] = [
        |stage, free| stage.send(free, Message::SetFlying(false)),
        |stage, free| stage.remove(free),
        |stage, free| stage.enable(free, false),
        |stage, _| stage.reload(),
    ];
    let rigs = [Stage::third_person, Stage::first_person, Stage::directed, orbit_on_its_camera];
    for (index, (rig, end)) in
        rigs.into_iter().flat_map(|rig| ends.map(|end| (rig, end))).enumerate()
    {
        let (mut stage, free) = with_free(rig());
        let is_paused = index % 3 == 0;
        stage.cameras().set_paused(is_paused);
        let gun = |stage: &Stage| {
            stage.position(if stage.gun.is_some() { stage.gun } else { stage.player })
        };
        let (eye, view, fov, held) = (stage.eye(), stage.view(), stage.fov(), gun(&stage));
        stage.script::<FreeCamera>(free).set_flying(true);
        stage.wait(0.1);
        near!((stage.eye() - eye).norm(), 0.0, 1e-3);
        near!(angle_between(stage.view(), view), 0.0, 1e-3);
        near!((stage.fov() - fov).abs(), 0.0, 1e-3);
        assert!(stage.cameras().is_cursor_captured());

        fly(&mut stage, free);
        assert!(
            (stage.eye() - eye).norm() > 3.0 && angle_between(stage.view(), view) > 40.0,
            "in case {index}"
        );
        near!(stage.fov(), fov * 0.729, 0.05);
        near!((stage.view() * Vec3::x()).y, 0.35, 0.03);
        near!((gun(&stage) - held).norm(), 0.0, 1e-3);
        end(&mut stage, free);
        stage.wait(2.0 * DT);
        near!((stage.eye() - eye).norm(), 0.0, 1e-5, "in case {index}");
        near!((gun(&stage) - held).norm(), 0.0, 1e-5, "in case {index}");
        near!(angle_between(stage.view(), view), 0.0, 1e-4, "in case {index}");
        near!((stage.fov() - fov).abs(), 0.0, 1e-4, "in case {index}");
        assert_eq!(stage.cameras().is_cursor_captured(), !stage.cameras().is_paused());
    }
}

#[test]
fn it_slides_along_a_wall_and_keeps_near_the_player() {
    let (mut stage, free) = with_free(Stage::third_person());
    stage.add(Block::wall_left(2.0));
    stage.script::<FreeCamera>(free).set_flying(true);
    stage.script::<FreeCamera>(free).set_move(0.0, 0.0, 1.0);
    assert!(!stage.record(12.0, |_, _| {}, Stage::is_clear).contains(&false));
    near!((stage.eye() - v(0.0, 0.9, 0.0)).norm(), 15.0, 0.01);
    assert!(stage.eye().x > 1.7 && stage.eye().z > 10.0, "{:?}", stage.eye());
}

#[test]
fn random_flights_never_clip() {
    for seed in seeds(8) {
        let (leg, rng) =
            (crate::course::legs::random_room(seed, 1.0), &mut fastrand::Rng::with_seed(seed));
        let (mut stage, free) = with_free(
            Stage::third_person().with_level(&leg, crate::stage::level::Colliders::Meshes),
        );
        let steer = |stage: &mut Stage, _| {
            let (free, mut any) = (stage.script::<FreeCamera>(free), || rng.f32() * 2.0 - 1.0);
            free.set_flying(true);
            if any() > 0.95 {
                free.set_move(any(), any() - 0.3, any());
                free.set_stick(any(), any() / 2.0);
                free.zoom(any() * 6.0);
            }
        };
        assert!(!stage.record(15.0, steer, Stage::is_clear).contains(&false), "seed {seed}");
    }
}

#[test]
fn a_copy_leaves_the_flight_to_its_original_and_a_hidden_model_is_shown() {
    let (mut stage, free) = with_free(Stage::third_person());
    let model = stage.close_up();
    stage.wait(2.0);
    assert!(!stage.graph()[model].visibility());
    fly(&mut stage, free);
    let copy = stage.copy(free);
    stage.wait(0.1);
    assert!(stage.graph()[model].visibility());
    assert_eq!([free, copy].map(|it| stage.script::<FreeCamera>(it).is_flying()), [true, false]);
}

#[test]
fn after_a_respawn_behind_a_wall_it_starts_again_from_the_players_view() {
    let (mut stage, free) = with_free(Stage::third_person());
    stage.add(Block::wall_left(20.0));
    let eye = stage.eye();
    stage.script::<FreeCamera>(free).set_flying(true);
    stage.wait(0.1);
    stage.walk_to(v(100.0, 0.0, 0.0));
    stage.wait(0.1);
    near!((stage.eye() - eye - v(100.0, 0.0, 0.0)).norm(), 0.0, 1e-3);
}

#[test]
fn a_flight_in_a_pause_is_smooth_on_a_fast_display() {
    use crate::stage::display::{moves, Evenness};
    let (mut stage, free) = with_free(Stage::third_person());
    stage.cameras().set_paused(true);
    stage.script::<FreeCamera>(free).set_flying(true);
    stage.script::<FreeCamera>(free).set_move(0.0, 1.0, 0.0);
    let mut display = stage.on_display(144.0);
    display.wait(1.5);
    let frames = display.play(0.5, [0.0; 2], |_, _| {});
    assert!(Evenness::of(&moves(frames.iter().map(|frame| frame.eye))).error < 0.02);
}

#[test]
fn a_director_cuts_to_it_and_back_as_to_a_rig() {
    let (mut stage, free) = with_free(Stage::directed());
    let head = stage.head;
    stage.director().cut_to(head);
    stage.wait(0.1);
    let (eye, view) = (stage.eye(), stage.view());
    stage.director().cut_to(free);
    stage.mouse(400.0, 0.0);
    stage.wait(0.5);
    near!(angle_between(stage.view(), view), 40.0, 0.01);
    assert!(stage.director().live_rig() == Some(head) && (stage.eye() - eye).norm() < 1e-5);
    stage.director().cut_to(head);
    stage.tick(DT);
    assert_eq!((stage.eye(), stage.view()), (eye, view));
}

#[test]
fn its_controls_follow_the_roll() {
    let (mut stage, free) = with_free(Stage::third_person());
    stage.script::<FreeCamera>(free).set_flying(true);
    stage.script::<FreeCamera>(free).set_roll(1.0);
    stage.wait(2.0);
    let (eye, view) = (stage.eye(), stage.view());
    stage.script::<FreeCamera>(free).set_roll(0.0);
    stage.script::<FreeCamera>(free).set_move(1.0, 0.0, 0.0);
    stage.wait(0.5);
    let flown = view.inverse() * (stage.eye() - eye);
    stage.mouse(30.0, 0.0);
    stage.tick(DT);
    let turned = view.inverse() * stage.forward();
    for right in [flown, turned] {
        near!(-right.xy().normalize().x, 1.0, 0.02);
    }
}

#[test]
fn what_is_passed_in_before_a_flight_is_dropped() {
    let mut stage = Stage::third_person();
    let free = stage.free_camera_on_f8();
    stage.wait(0.5);
    let before = (stage.view(), stage.fov());
    stage.script::<FreeCamera>(free).add_mouse(500.0, 0.0);
    stage.script::<FreeCamera>(free).zoom(5.0);
    stage.wait(0.1);
    stage.script::<FreeCamera>(free).set_flying(true);
    stage.wait(1.0);
    near!(stage.view().angle_to(&before.0) + (stage.fov() - before.1).abs(), 0.0, 1e-3);
}
