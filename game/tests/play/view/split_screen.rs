use crate::near;
use crate::stage::{geometry::Block, v, Node, Quat, Stage, Vec3, DT};
use fyrox::core::{algebra::Vector2, math::Rect};
use fyrox::graph::SceneGraph;
use fyrox::gui::{border::BorderBuilder, image::Image, widget::WidgetBuilder, UserInterface};
use fyrox::scene::rigidbody::RigidBodyType;
use fyrox_camera_rig::{tuning::SplitLayout, *};

#[derive(Clone, Copy)]
pub struct PlayerNodes {
    pub body: Node,
    rig: Node,
    director: Node,
    shake: Node,
    camera: Node,
}

pub fn join(stage: &mut Stage, player: u32) -> PlayerNodes {
    let body =
        stage.person(RigidBodyType::KinematicPositionBased, v(20.0 * player as f32, 0.0, 0.0));
    let (mut orbit, mut director) = (OrbitCamera::following(body), CameraDirector::default());
    (*orbit.player, *director.player) = (player, player);
    let rig = stage.scripted(Node::NONE, Vec3::zeros(), orbit);
    let director = stage.scripted(Node::NONE, Vec3::zeros(), director);
    stage.add_camera(director);
    PlayerNodes { body, rig, director, shake: stage.shake, camera: stage.camera }
}

pub fn split(layout: SplitLayout) -> (Stage, Node) {
    let (mut stage, mut script) = (Stage::empty(), SplitScreen::default());
    *script.tuning.layout = layout;
    let node = stage.scripted(Node::NONE, Vec3::zeros(), script);
    (stage, node)
}

/// Where each camera's view is: left, top, width and height, in a window of 2520 by 1080.
fn panes(stage: &mut Stage, seats: &[PlayerNodes]) -> Vec<[f32; 4]> {
    stage.tick(DT);
    stage.engine.user_interfaces.iter_mut().for_each(|ui| while ui.poll_message().is_some() {});
    let nodes = stage.engine.user_interfaces.iter().flat_map(|ui| ui.nodes().iter());
    let images: Vec<&Image> = nodes.filter_map(|node| node.cast()).collect();
    let found = seats.iter().filter_map(|seat| {
        let camera = stage.graph().try_get_node(seat.camera).ok()?.as_camera();
        let texture = camera.render_target()?;
        assert_eq!(camera.viewport(), Rect::new(0.0, 0.0, 1.0, 1.0));
        let image = images.iter().find(|image| image.texture.as_ref() == Some(texture))?;
        let at = image.desired_local_position();
        Some([at.x, at.y, image.width(), image.height()])
    });
    let found: Vec<[f32; 4]> = found.collect();
    assert_eq!(found.len(), images.len(), "a view was left behind");
    found
}

#[test]
fn two_to_four_players_share_the_window_as_they_join_and_leave() {
    let [top_left, top_right, low_left, low_right] =
        [(0.0, 0.0), (1260.0, 0.0), (0.0, 540.0), (1260.0, 540.0)]
            .map(|(x, y)| [x, y, 1260.0, 540.0]);
    let (left, right) = ([0.0, 0.0, 1260.0, 1080.0], [1260.0, 0.0, 1260.0, 1080.0]);
    let (top, low) = ([0.0, 0.0, 2520.0, 540.0], [0.0, 540.0, 2520.0, 540.0]);
    for (layout, two, three) in [
        (SplitLayout::SideBySide, [left, right], [left, top_right, low_right]),
        (SplitLayout::Stacked, [top, low], [top, low_left, low_right]),
    ] {
        let (mut stage, _) = split(layout);
        let mut seats = vec![join(&mut stage, 3)];
        assert!(panes(&mut stage, &seats).is_empty());
        seats.insert(0, join(&mut stage, 2));
        assert_eq!(panes(&mut stage, &seats), two);
        seats.insert(0, join(&mut stage, 1));
        assert_eq!(panes(&mut stage, &seats), three);
        seats.insert(0, join(&mut stage, 0));
        assert_eq!(panes(&mut stage, &seats), [top_left, top_right, low_left, low_right]);
        seats[1..].iter().for_each(|seat| stage.remove(seat.director));
        assert!(panes(&mut stage, &seats).is_empty());
        assert_eq!(stage.showing(), [seats[0].camera]);
    }
}

#[test]
fn the_window_is_given_back_and_a_saved_game_splits_it_again() {
    let (mut stage, script) = split(SplitLayout::SideBySide);
    let seats = [0, 1].map(|player| join(&mut stage, player));
    let before = panes(&mut stage, &seats);
    stage.reload();
    stage.tick(DT);
    assert_eq!(panes(&mut stage, &seats), before);
    stage.enable(script, false);
    assert_eq!(panes(&mut stage, &seats), before, "two players need no script to share the window");
    stage.enable(seats[1].director, false);
    assert!(panes(&mut stage, &seats).is_empty());
    assert_eq!(stage.showing(), [seats[0].camera]);
}

fn hud() -> UserInterface {
    let mut ui = UserInterface::new(Vector2::new(800.0, 600.0));
    BorderBuilder::new(WidgetBuilder::new().with_name("HUD")).build(&mut ui.build_ctx());
    ui
}

/// What the game's first UI draws, from the back: `true` for a view, and `false` for a widget.
fn layers(stage: &Stage) -> Vec<bool> {
    let ui = stage.engine.user_interfaces.first();
    ui.node(ui.root()).children().iter().map(|it| ui[*it].cast::<Image>().is_some()).collect()
}

#[test]
fn the_views_are_behind_the_games_ui_in_the_very_tick_that_it_comes_or_is_replaced() {
    let (mut stage, _) = split(SplitLayout::SideBySide);
    let mut seats = [0, 1].map(|player| join(&mut stage, player)).to_vec();
    let before = panes(&mut stage, &seats);
    let changes: [fn(&mut Stage); 4] = [
        |stage| _ = stage.engine.user_interfaces.add(hud()),
        |stage| *stage.engine.user_interfaces.first_mut() = hud(),
        |stage| {
            let interfaces = &mut stage.engine.user_interfaces;
            *interfaces.first_mut() = interfaces.first().clone();
        },
        |stage| {
            stage.engine.user_interfaces.clear();
            stage.tick(DT);
            stage.engine.user_interfaces.add(hud());
        },
    ];
    for change in changes {
        change(&mut stage);
        assert_eq!(layers(&stage).last(), Some(&false), "`first()` is the game's own");
        stage.tick(DT);
        assert_eq!(layers(&stage), [true, true, false]);
        assert_eq!(panes(&mut stage, &seats), before);
        assert_eq!(stage.engine.user_interfaces.iter().count(), 1);
    }
    seats.push(join(&mut stage, 2));
    stage.tick(DT);
    assert_eq!(layers(&stage), [true, true, true, false]);

    stage.engine.scenes.remove(stage.scene);
    stage.tick(DT);
    while stage.engine.user_interfaces.first_mut().poll_message().is_some() {}
    assert_eq!(layers(&stage), [false]);
}

#[test]
fn a_game_that_has_no_ui_is_left_with_none() {
    let (mut stage, _) = split(SplitLayout::SideBySide);
    let seats = [0, 1].map(|player| join(&mut stage, player));
    assert_eq!(panes(&mut stage, &seats).len(), 2);
    stage.enable(seats[1].director, false);
    stage.tick(DT);
    assert_eq!(stage.engine.user_interfaces.iter().count(), 0);
}

#[test]
fn half_viewports_draw_as_two_pictures_with_no_script() {
    let mut stage = Stage::empty();
    let seats = [0, 1].map(|player| join(&mut stage, player));
    let halves = [Rect::new(0.0, 0.0, 1.0, 0.5), Rect::new(0.0, 0.5, 1.0, 0.5)];
    seats
        .iter()
        .zip(halves)
        .for_each(|(seat, half)| _ = stage.camera_mut(seat.camera).set_viewport(half));
    assert_eq!(panes(&mut stage, &seats), [[0.0, 540.0, 2520.0, 540.0], [0.0, 0.0, 2520.0, 540.0]]);
    stage.remove(seats[1].director);
    assert!(panes(&mut stage, &seats).is_empty());
    assert_eq!(stage.camera_mut(seats[0].camera).viewport(), halves[0]);
}

#[test]
fn each_probe_holds_the_near_plane_of_its_own_view() {
    let [tall, wide] = [SplitLayout::SideBySide, SplitLayout::Stacked].map(|layout| {
        let (mut stage, _) = split(layout);
        stage.rig = [0, 1].map(|player| join(&mut stage, player))[0].rig;
        *stage.orbit().tuning.lens.max_horizontal_fov = 180.0;
        stage.add(Block::wall_behind(-3.0));
        stage.wait(0.5);
        3.0 - stage.arm()
    });
    near!(tall, 0.2, 0.01);
    assert!(wide > 0.1 * 37.5f32.to_radians().tan() * 2520.0 / 540.0, "{wide}");
}

#[test]
fn each_player_has_their_own_preferences_and_the_first_has_the_mouse() {
    let (mut stage, _) = split(SplitLayout::SideBySide);
    let (seats, mut calm) = ([0, 1].map(|player| join(&mut stage, player)), Preferences::default());
    (calm.invert_y, calm.shake) = (true, 0.0);
    stage.cameras().set_preferences(1, calm);
    stage.mouse(100.0, 0.0);
    seats.iter().for_each(|seat| stage.look_of(seat.director).add_mouse(0.0, 100.0));
    Impulse::new(v(10.0, 0.0, 0.0), 5.0, 100.0).apply(stage.graph_mut());
    stage.wait(0.7);
    let seen = seats.map(|seat| {
        let is_still = stage.local(seat.shake).1 == Quat::identity();
        let look = stage.look_of(seat.director);
        (look.yaw().round(), look.pitch().round(), is_still)
    });
    assert_eq!(seen, [(-10.0, 10.0, false), (0.0, -10.0, true)]);
}

#[test]
fn one_zone_shot_serves_and_watches_every_player() {
    let (mut stage, _) = split(SplitLayout::SideBySide);
    let seats = [0, 1].map(|player| join(&mut stage, player));
    let zone = stage.sensor(Block::new(v(0.0, 0.0, 9.0), Vec3::repeat(8.0)));
    let shot = stage.shot(v(0.0, 4.0, 3.0));
    (*stage.script::<FixedShot>(shot).zone, *stage.script::<FixedShot>(shot).target) =
        (zone, seats[0].body);
    for (count, seat) in seats.iter().rev().enumerate() {
        stage.put(seat.body, v(count as f32 * 6.0 - 3.0, 0.0, 9.0));
        stage.wait(3.0);
        for (index, seat) in seats.iter().rev().enumerate() {
            let live = stage.script::<CameraDirector>(seat.director).live_rig();
            assert_eq!(live, Some(if index <= count { shot } else { seat.rig }));
            stage.camera = seat.camera;
            let off_centre = stage.on_screen(stage.position(seat.body) + v(0.0, 0.9, 0.0)).norm();
            assert!(index > count || off_centre < 1e-3, "{off_centre}");
        }
    }
}
