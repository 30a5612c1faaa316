//! Fades and letterbox bars in the engine's own UI, and a node's position on the screen.

use crate::stage::{display::Display, v, Node, Stage, Vec3, DT};
use crate::view::split_screen::{join, split};
use crate::{changes, largest, near};
use fyrox::core::{algebra::Vector2, color::Color};
use fyrox::gui::{border::BorderBuilder, brush::Brush, widget::WidgetBuilder, UserInterface};
use fyrox_camera_rig::{tuning::SplitLayout, *};

const WHOLE: [f32; 4] = [0.0, 0.0, 2520.0, 1080.0];

/// The first word of each top-level widget's name, in the order that they are drawn.
fn layers(stage: &mut Stage) -> Vec<String> {
    stage.engine.user_interfaces.iter_mut().for_each(|ui| while ui.poll_message().is_some() {});
    let widgets = stage
        .engine
        .user_interfaces
        .iter()
        .flat_map(|ui| ui[ui.root()].children().iter().map(|it| ui[*it].name()));
    widgets.map(|name| name.split(' ').next().unwrap().to_owned()).collect()
}

/// Left, top, width and height, and the colour.
fn fills(stage: &mut Stage) -> Vec<([f32; 4], Color)> {
    layers(stage);
    let all = stage
        .engine
        .user_interfaces
        .iter()
        .flat_map(|ui| ui[ui.root()].children().iter().map(|it| &ui[*it]));
    let fill = |it: &fyrox::gui::UiNode| {
        let (at, Brush::Solid(color)) = (it.desired_local_position(), it.background()) else {
            return None;
        };
        it.name().starts_with("Screen").then_some(([at.x, at.y, it.width(), it.height()], color))
    };
    all.filter_map(fill).collect()
}

/// The fade's opacity out of 255, and a bar's height in pixels.
fn cover(stage: &mut Stage) -> (u8, f32) {
    let (whole, bars): (Vec<_>, Vec<_>) = fills(stage).into_iter().partition(|it| it.0 == WHOLE);
    (whole.first().map_or(0, |it| it.1.a), bars.first().map_or(0.0, |it| it.0[3]))
}

#[test]
fn a_call_fades_even_in_a_pause_keeps_its_hue_and_leaves_nothing_behind() {
    let mut stage = Stage::third_person();
    stage.cameras().set_paused(true);
    stage.cameras().fade_to(0, Color::RED, 1.0);
    stage.wait(0.5);
    assert!(matches!(fills(&mut stage)[..], [(WHOLE, Color { r: 255, g: 0, b: 0, a: 127..=128 })]));
    assert!(stage.cameras().is_fading(0));
    stage.wait(0.6);
    assert_eq!(
        (fills(&mut stage), stage.cameras().is_fading(0)),
        (vec![(WHOLE, Color::RED)], false)
    );
    stage.in_tick(|ctx| ctx.message_sender.send_global(SceneCamerasMessage::FadeIn(0, 1.0)));
    stage.wait(0.75);
    assert!(matches!(fills(&mut stage)[..], [(WHOLE, Color { r: 255, g: 0, b: 0, a: 39..=40 })]));
    stage.wait(0.3);
    assert_eq!(stage.engine.user_interfaces.iter().count(), 0);

    stage.cameras().set_letterbox(0, f32::NAN, f32::NAN);
    stage.cameras().set_letterbox(0, 0.1, -1.0);
    stage.tick(DT);
    let bars = [0.0, 972.0].map(|top| ([0.0, top, 2520.0, 108.0], Color::BLACK));
    assert_eq!(fills(&mut stage), bars);
    let scene = stage.scene;
    stage.engine.scenes.remove(scene);
    stage.next_level();
    stage.wait(0.1);
    assert_eq!(fills(&mut stage), []);
}

#[test]
fn each_player_has_their_own_over_their_pane_and_under_the_games_ui() {
    let (mut stage, _) = split(SplitLayout::SideBySide);
    let add_hud = |stage: &mut Stage| {
        let mut ui = UserInterface::new(Vector2::new(2520.0, 1080.0));
        BorderBuilder::new(WidgetBuilder::new().with_name("HUD")).build(&mut ui.build_ctx());
        stage.engine.user_interfaces.clear();
        stage.engine.user_interfaces.add(ui);
    };
    add_hud(&mut stage);
    join(&mut stage, 0);
    stage.cameras().fade_to(1, Color::WHITE, 0.0);
    stage.tick(DT);
    assert_eq!(layers(&mut stage), ["HUD"], "the second player has no view yet");
    join(&mut stage, 1);
    for _ in 0..2 {
        stage.tick(DT);
        assert_eq!(layers(&mut stage), ["Split", "Split", "Screen", "HUD"]);
        assert_eq!(fills(&mut stage), [([1260.0, 0.0, 1260.0, 1080.0], Color::WHITE)]);
        add_hud(&mut stage);
    }
}

/// A cutscene whose first shot fades in and has bars, and whose second waits and fades out.
fn with_effects(stage: &mut Stage) -> Node {
    let cutscene = stage.cutscene();
    let shots = &mut stage.sequence(cutscene).shots;
    (shots[0].blend, shots[0].fade_in, shots[0].letterbox) = (0.0, 1.0, 0.1);
    (shots[1].waits, shots[1].fade_out, shots[1].letterbox) = (true, 0.5, 0.2);
    stage.sequence(cutscene).play();
    cutscene
}

#[test]
fn a_shots_bars_blend_and_it_fades_out_only_once_it_is_told_to_go_on() {
    let mut stage = Stage::third_person();
    let cutscene = with_effects(&mut stage);
    let check = |stage: &mut Stage, seconds: f32, opacity: f32, bar: f32| {
        stage.wait(seconds);
        near!(f32::from(cover(stage).0), opacity, 1.0, "after {seconds} s");
        near!(cover(stage).1, bar, 1.0, "after {seconds} s");
    };
    check(&mut stage, 0.5, 127.5, 108.0);
    check(&mut stage, 1.0, 0.0, 162.0);
    stage.reload();
    check(&mut stage, 30.0, 0.0, 216.0);
    stage.sequence(cutscene).next_shot();
    check(&mut stage, 0.25, 127.5, 216.0);
    check(&mut stage, 0.25, 255.0, 216.0);
    check(&mut stage, 0.5, 0.0, 108.0);
    check(&mut stage, 0.6, 0.0, 0.0);
}

#[test]
fn a_shots_cover_goes_however_it_stops_and_a_calls_stays() {
    let stops: [fn(&mut Stage, Node); 4] = [
        |stage, it| stage.sequence(it).skip(),
        |stage, it| stage.enable(it, false),
        |stage, it| stage.remove(it),
        |stage, _| {
            let free = stage.scripted(Node::NONE, Vec3::zeros(), FreeCamera::default());
            stage.script::<FreeCamera>(free).set_flying(true);
        },
    ];
    for stop in stops {
        let mut stage = Stage::third_person();
        let cutscene = with_effects(&mut stage);
        stage.cameras().set_letterbox(0, 0.05, 0.0);
        stage.wait(0.2);
        assert!(matches!(cover(&mut stage), (200.., 108.0)));
        stop(&mut stage, cutscene);
        stage.wait(2.0 * DT);
        assert_eq!(cover(&mut stage), (0, 54.0));
    }
}

#[test]
fn a_body_is_projected_as_it_is_drawn_between_ticks() {
    let mut stage = Stage::third_person();
    stage.screen(720, 720);
    let (player, marker) = (stage.player, stage.pivot(stage.player, Vec3::y()));
    stage.shake().set_sustained(true);
    let mut display: Display = stage.on_display(144.0);
    let errors: Vec<f32> = (0..200)
        .map(|_| {
            display.wake(|stage, time| stage.walk_to(v(6.0 * time, 0.0, 0.0)));
            display.redraw();
            let stage = &display.stage;
            // The marker is no body, so the engine has it where it is drawn.
            let place = stage.place(stage.position(marker));
            let expected = Vector2::new(360.0 * (1.0 + place.x), 360.0 * (1.0 - place.y));
            screen_position(stage.graph(), 0, player, Vec3::y())
                .map_or(f32::MAX, |it| (it - expected).norm())
        })
        .collect();
    near!(largest(errors[20..].to_vec()), 0.0, 0.05);
    let lags: Vec<f32> = (0..20)
        .map(|_| {
            display.wake(|stage, time| stage.walk_to(v(6.0 * time, 0.0, 0.0)));
            display.redraw();
            display.stage.position(player).x - display.stage.position(marker).x
        })
        .collect();
    assert!(
        largest(changes(&lags)) > 0.02,
        "the body's own position must judder, or this shows nothing"
    );
}

#[test]
fn a_position_is_in_that_players_pane_and_there_is_none_for_what_they_dont_see() {
    let (mut stage, _) = split(SplitLayout::SideBySide);
    let bodies = [0, 1].map(|player| join(&mut stage, player).body);
    stage.wait(0.2);
    let seen = |player: u32, node: Node, offset: Vec3| {
        screen_position(stage.graph(), player, node, offset)
    };
    let crosshair = v(-0.5, 1.575, 0.0);
    near!((seen(0, bodies[0], crosshair).unwrap() - Vector2::new(630.0, 540.0)).norm(), 0.0, 0.1);
    near!((seen(1, bodies[1], crosshair).unwrap() - Vector2::new(1890.0, 540.0)).norm(), 0.0, 0.1);
    let unseen = [
        (0, bodies[1], crosshair),
        (0, bodies[0], crosshair - Vec3::z() * 9.0),
        (2, bodies[0], crosshair),
        (0, Node::NONE, crosshair),
    ];
    assert_eq!(unseen.map(|(player, node, offset)| seen(player, node, offset)), [None; 4]);
}

#[test]
fn bars_by_shape_leave_that_shape_on_any_screen() {
    // The window is 21:9.
    for (ratio, height) in [(2.0, 0.0), (2.8, 90.0), (50.0, 270.0), (f32::NAN, 0.0)] {
        let mut stage = Stage::third_person();
        let cutscene = stage.cutscene();
        stage.sequence(cutscene).shots[0].aspect_ratio = ratio;
        stage.sequence(cutscene).play();
        stage.wait(1.5);
        assert_eq!(cover(&mut stage), (0, height), "for {ratio}");
    }
}

#[test]
fn a_first_player_who_fades_out_and_leaves_does_not_black_out_the_second() {
    let mut stage = Stage::empty();
    join(&mut stage, 0);
    let firsts_nodes = stage.top_nodes();
    join(&mut stage, 1);
    stage.cameras().fade_to(0, Color::BLACK, 0.1);
    stage.wait(0.5);
    assert_eq!(fills(&mut stage).len(), 1);
    firsts_nodes.into_iter().for_each(|it| stage.remove(it));
    stage.wait(0.1);
    assert_eq!(fills(&mut stage), []);
}

#[test]
fn panes_and_fades_are_where_they_belong_in_a_ui_that_the_game_has_scaled() {
    let mut stage = Stage::empty();
    [0, 1].into_iter().for_each(|player| _ = join(&mut stage, player));
    let ui = stage.engine.user_interfaces.add(UserInterface::new(Vector2::new(2520.0, 1080.0)));
    stage.cameras().fade_to(1, Color::BLACK, 0.0);
    let mut drawn = |scale: f32| {
        let interface = &mut stage.engine.user_interfaces[ui];
        let scaling = fyrox::core::algebra::Matrix3::new_scaling(scale);
        interface
            .send(interface.root(), fyrox::gui::widget::WidgetMessage::RenderTransform(scaling));
        for _ in 0..3 {
            layers(&mut stage);
            stage.tick(DT);
        }
        let interface = &stage.engine.user_interfaces[ui];
        let widgets = interface[interface.root()].children().iter();
        widgets.map(|it| interface[*it].screen_bounds()).collect::<Vec<_>>()
    };
    let plain = drawn(1.0);
    assert!(plain.len() == 3 && plain[0].size.product() == 2520.0 * 540.0, "{plain:?}");
    assert_eq!(drawn(2.0), plain);
}
