//! What every view does with no script for it.

use crate::extras::fading::{dropped, material, mesh, red};
use crate::stage::{angle_between, camera, geometry::Block, v, Node, Quat, Stage, Vec3, DT};
use crate::{largest, near};
use fyrox::core::math::Rect;
use fyrox::scene::collider::{ColliderBuilder, ColliderShape};
use fyrox::scene::rigidbody::RigidBodyType;
use fyrox_camera_rig::*;

/// An orbit on a camera, and no other script.
fn bare_orbit() -> Stage {
    let mut stage = Stage::empty();
    stage.player = stage.person(RigidBodyType::KinematicPositionBased, Vec3::zeros());
    stage.camera = stage.attach(Node::NONE, camera());
    stage.rig = stage.camera;
    let (camera, orbit) = (stage.camera, OrbitCamera::following(stage.player));
    stage.graph_mut()[camera].add_script(orbit);
    stage
}

fn largest_turn(stage: &mut Stage, seconds: f32) -> f32 {
    let rest = stage.view();
    largest(stage.record(seconds, |_, _| {}, |stage| angle_between(stage.view(), rest)))
}

#[test]
fn a_blast_shakes_a_view_once_however_many_scripts_it_has() {
    fn games_own() -> Stage {
        let mut stage = Stage::empty();
        stage.camera = stage.attach(Node::NONE, camera());
        stage.put(stage.camera, v(-0.5, 1.575, -5.0));
        stage.cameras();
        stage
    }
    fn with_two_shakes() -> Stage {
        let mut stage = Stage::directed();
        stage.scripted(stage.rig, Vec3::zeros(), CameraShake::default());
        stage
    }
    let turns = [Stage::third_person, bare_orbit, games_own, with_two_shakes].map(|stage| {
        let mut stage = stage();
        stage.wait(0.1);
        let (eye, view) = (stage.eye(), stage.view());
        stage.in_tick(|ctx| ctx.message_sender.send_global(Impulse::new(Vec3::zeros(), 1.0, 30.0)));
        let turn = largest_turn(&mut stage, 3.0);
        near!((stage.eye() - eye).norm() + angle_between(stage.view(), view), 0.0, 1e-4);
        turn
    });
    assert!(turns[0] > 1.0 && turns.iter().all(|it| (it - turns[0]).abs() < 0.02), "{turns:?}");
}

#[test]
fn a_shots_own_shake_shows_in_a_cutscene_and_fades_in_with_its_blend() {
    let mut stage = Stage::third_person();
    let cutscene = stage.cutscene();
    let shot = stage.sequence(cutscene).shots[0].rig;
    let mut shake = CameraShake::default();
    *shake.tuning.sustained.autoplay = true;
    *shake.tuning.sustained.frequency = 5.0;
    stage.graph_mut()[shot].add_script(shake);
    stage.wait(0.6);
    near!(largest_turn(&mut stage, 0.3), 0.0, 1e-3);
    stage.sequence(cutscene).play();
    stage.wait(1.1);
    assert!(largest_turn(&mut stage, 0.7) > 0.2);
}

#[test]
fn a_spare_camera_is_off_while_a_rig_is_shown_and_one_switched_on_later_is_the_games_choice() {
    let mut stage = Stage::third_person();
    let [spare, later, minimap] = [(); 3].map(|()| stage.attach(Node::NONE, camera()));
    stage.camera_mut(later).set_enabled(false);
    stage.camera_mut(minimap).set_viewport(Rect::new(0.0, 0.0, 0.2, 0.2));
    for _ in 0..2 {
        stage.wait(0.1);
        assert_eq!(stage.showing(), [stage.camera, minimap]);
        stage.reload();
    }
    stage.wait(0.1);
    stage.camera_mut(later).set_enabled(true);
    for _ in 0..2 {
        stage.wait(0.1);
        assert_eq!(stage.showing(), [stage.camera, later, minimap]);
        stage.reload();
    }
    stage.remove(stage.rig);
    stage.wait(0.1);
    assert_eq!(stage.showing(), [spare, later, minimap]);
}

#[test]
fn a_shot_with_a_zone_is_live_there_alone_with_no_director_or_body() {
    let place = v(12.0, 4.0, -3.0);
    for (has_camera, has_body) in [(true, true), (false, true), (true, false)] {
        let mut stage = Stage::third_person();
        let zone = if has_body {
            stage.sensor(Block::between([8.0, -1.0, -2.0], [12.0, 3.0, 2.0]))
        } else {
            let sensor =
                ColliderBuilder::new(crate::stage::at(v(10.0, 1.0, 0.0))).with_sensor(true);
            stage.attach(
                Node::NONE,
                sensor.with_shape(ColliderShape::cuboid(2.0, 2.0, 2.0)).build_node(),
            )
        };
        let shot = stage.shot(place);
        *stage.script::<FixedShot>(shot).zone = zone;
        if has_camera {
            stage.attach(shot, camera());
        }
        assert_eq!(tooling::problems(stage.graph()), []);
        for (x, is_live) in [(5.0, false), (10.0, true), (10.0, true), (5.0, false)] {
            stage.walk_to(v(x, 0.0, 0.0));
            stage.wait(2.0);
            assert_eq!(stage.showing(), [stage.camera]);
            let expected = if is_live { place } else { v(x - 0.5, 1.575, -5.0) };
            near!((stage.eye() - expected).norm(), 0.0, 0.01, "at {x}");
            stage.reload();
        }
        let directors =
            |stage: &Stage| stage.nodes_where(|it| it.has_script::<CameraDirector>()).len();
        assert_eq!(directors(&stage), 1);
        stage.remove(shot);
        stage.wait(0.1);
        assert_eq!(directors(&stage), 0);
    }
}

#[test]
fn a_second_players_rig_gets_half_the_window() {
    let mut stage = Stage::third_person();
    let first = stage.camera;
    let body = stage.person(RigidBodyType::KinematicPositionBased, v(9.0, 0.0, 0.0));
    let mut orbit = OrbitCamera::following(body);
    *orbit.player = 1;
    let rig = stage.scripted(Node::NONE, Vec3::zeros(), orbit);
    stage.add_camera(rig);
    stage.wait(0.1);
    for (player, body, middle) in [(0, stage.player, 630.0), (1, body, 1890.0)] {
        let seen = screen_position(stage.graph(), player, body, v(-0.5, 1.575, 0.0)).unwrap();
        near!(seen.x, middle, 1.0);
    }
    assert!([first, stage.camera].iter().all(|it| stage.camera_mut(*it).render_target().is_some()));
}

#[test]
fn a_rig_that_draws_a_portrait_leaves_the_cursor_and_the_mouse_alone() {
    let mut stage = Stage::third_person();
    stage.remove(stage.camera);
    stage.camera = stage.scope(stage.shake);
    stage.wait(0.1);
    stage.mouse(500.0, 0.0);
    stage.wait(0.5);
    assert!(!stage.cameras().is_cursor_captured());
    assert_eq!(stage.orbit().yaw(), 0.0);
    stage.orbit().add_look(20.0, 0.0);
    stage.wait(1.0);
    near!(stage.orbit().yaw(), 20.0, 1e-2);
}

#[test]
fn backed_into_a_corner_a_player_dissolves_but_for_what_they_hold_in_view() {
    let mut stage = bare_orbit();
    let (player, camera, shared) = (stage.player, stage.camera, red());
    let model = mesh(&mut stage, player, Vec3::y(), v(0.5, 1.8, 0.5), &shared);
    let statue = mesh(&mut stage, Node::NONE, Vec3::y(), v(0.5, 1.8, 0.5), &shared);
    let held = mesh(&mut stage, camera, Vec3::z(), Vec3::repeat(0.1), &shared);
    let mut display = stage.on_display(144.0);
    display.wait(0.5);
    assert!(material(&display.stage, model) == shared);
    display.stage.add(Block::wall_behind(-0.45));
    display.stage.add(Block::between([-1.0, 0.0, -5.0], [-0.45, 9.0, 5.0]));
    display.stage.add(Block::between([0.45, 0.0, -5.0], [1.0, 9.0, 5.0]));
    display.wait(2.0);
    near!(dropped(&display, model), 1.0, 1e-3);
    assert!([statue, held].iter().all(|it| material(&display.stage, *it) == shared));
    assert!(display.stage.graph()[model].visibility(), "it has lost its shadow");

    let close_up = &mut display.stage.orbit().tuning.close_up;
    *close_up.fade_distance = 0.0;
    *close_up.hide_distance = 0.0;
    display.wait(0.1);
    assert!(material(&display.stage, model) == shared);
}

#[test]
fn in_first_person_only_a_mesh_that_holds_the_eye_dissolves() {
    let mut stage = Stage::first_person();
    let (player, shared) = (stage.player, red());
    let head = mesh(&mut stage, player, v(0.0, 1.7, 0.0), Vec3::repeat(0.3), &shared);
    let legs = mesh(&mut stage, player, v(0.0, 0.5, 0.0), v(0.4, 1.0, 0.3), &shared);
    let mut display = stage.on_display(144.0);
    display.wait(0.2);
    assert_eq!([head, legs].map(|it| dropped(&display, it)), [1.0, 0.0]);
}

#[test]
fn a_mouse_sized_player_stays_whole_at_its_usual_distance() {
    let mut stage = bare_orbit();
    let mouse = stage.body(
        RigidBodyType::KinematicPositionBased,
        Vec3::zeros(),
        ColliderShape::ball(0.05),
        false,
    );
    let model = mesh(&mut stage, mouse, Vec3::zeros(), Vec3::repeat(0.1), &red());
    stage.remove(stage.player);
    let orbit = stage.orbit();
    orbit.set_target(mouse);
    *orbit.tuning.pivot.shoulder = 0.0;
    *orbit.tuning.zoom.min_distance = 0.1;
    *orbit.tuning.zoom.distance = 0.4;
    let mut display = stage.on_display(144.0);
    near!(display.wait(0.5).eye.z, -0.4, 1e-3);
    assert_eq!(dropped(&display, model), 0.0);
}

#[test]
fn a_players_field_of_view_scales_the_games_own_zoom() {
    for mut stage in [Stage::third_person(), Stage::first_person(), Stage::directed()] {
        let mut preferences = Preferences::default();
        preferences.fov = Some(90.0);
        preferences.apply(stage.graph_mut());
        stage.wait(0.1);
        near!(stage.fov(), 90.0, 1e-3);
        stage.lens().fov = 20f32.to_radians();
        stage.tick(DT);
        near!(stage.fov(), 24.0, 1e-3);
        stage.reload();
        preferences.apply(stage.graph_mut());
        stage.tick(DT);
        near!(stage.fov(), 24.0, 1e-3);
    }
}

#[test]
fn a_cutscene_or_a_free_camera_takes_the_games_own_camera_and_gives_it_back() {
    let mut stage = Stage::empty();
    stage.camera = stage.attach(Node::NONE, camera());
    let cutscene = stage.cutscene();
    let free = stage.scripted(Node::NONE, Vec3::zeros(), FreeCamera::default());
    assert_eq!(tooling::problems(stage.graph()), []);
    let shot = stage.sequence(cutscene).shots[0].rig;
    stage.sequence(cutscene).play();
    stage.wait(1.5);
    near!((stage.eye() - stage.position(shot)).norm(), 0.0, 1e-4);
    stage.sequence(cutscene).skip();
    stage.tick(DT);
    stage.script::<FreeCamera>(free).set_flying(true);
    stage.script::<FreeCamera>(free).set_move(0.0, 0.0, 1.0);
    stage.wait(1.0);
    assert!(stage.eye().z > 1.0);
    stage.script::<FreeCamera>(free).set_flying(false);
    stage.tick(DT);
    assert_eq!(stage.local(stage.camera), (Vec3::zeros(), Quat::identity()));
}

#[test]
fn a_click_on_the_crosshair_captures_the_cursor_and_one_on_a_button_there_does_not() {
    use fyrox::core::algebra::Vector2;
    use fyrox::event::{DeviceId, ElementState, MouseButton, WindowEvent};
    use fyrox::gui::{
        border::BorderBuilder, button::ButtonBuilder, widget::WidgetBuilder, UserInterface,
    };
    for is_button in [false, true] {
        let mut stage = Stage::first_person();
        let size = Vector2::new(800.0, 600.0);
        let mut ui = UserInterface::new(size);
        let widget = WidgetBuilder::new().with_desired_position(Vector2::new(380.0, 280.0));
        let widget = widget.with_width(40.0).with_height(40.0);
        if is_button {
            ButtonBuilder::new(widget).build(&mut ui.build_ctx());
        } else {
            BorderBuilder::new(widget).build(&mut ui.build_ctx());
        }
        for _ in 0..2 {
            while ui.poll_message().is_some() {}
            ui.update(size, 0.0, &Default::default());
        }
        assert!(ui.hit_test(Vector2::new(403.0, 298.0)).is_some());
        stage.engine.user_interfaces.add(ui);
        *stage.look().tuning.input.mouse = tuning::MouseMode::HoldLeft;
        stage.wait(0.1);
        let (device_id, position) = (DeviceId::dummy(), (403.0, 298.0).into());
        stage.window_event(WindowEvent::CursorMoved { device_id, position });
        stage.button(MouseButton::Left, ElementState::Pressed);
        stage.wait(0.1);
        assert_eq!(stage.cameras().is_cursor_captured(), !is_button);
    }
}

#[test]
fn a_zone_that_is_a_triangle_mesh_has_an_inside_of_its_own_shape() {
    let mut stage = Stage::third_person();
    stage.colliders = crate::stage::level::Colliders::Meshes;
    let block = Block::between([8.0, -1.0, -2.0], [12.0, 3.0, 2.0]);
    let zone = stage.add(Block { rotation: crate::stage::yawed(45.0), ..block });
    let colliders = stage.graph()[zone].children().to_vec();
    for collider in colliders {
        if let Some(it) = stage.graph_mut()[collider].cast_mut::<fyrox::scene::collider::Collider>()
        {
            it.set_is_sensor(true);
        }
    }
    let place = v(12.0, 4.0, -3.0);
    let shot = stage.shot(place);
    *stage.script::<FixedShot>(shot).zone = zone;
    for (x, z, is_live) in
        [(5.0, 0.0, false), (10.0, 0.0, true), (11.0, 0.5, true), (12.0, 2.0, false)]
    {
        stage.walk_to(v(x, 0.0, z));
        stage.wait(2.0);
        assert_eq!((stage.eye() - place).norm() < 0.01, is_live, "at {x}, {z}");
    }
}
