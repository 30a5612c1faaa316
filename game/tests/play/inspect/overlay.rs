//! The debug overlay, in the engine's own UI.

use crate::stage::{geometry::Block, v, Node, Stage, DT};
use fyrox::core::{algebra::Vector2, math::Rect};
use fyrox::gui::vector_image::VectorImage;
use fyrox::gui::{text::Text, UiNode, UserInterface};
use fyrox_camera_rig::{CameraVolume, SceneCamerasMessage, SplitScreen};

const WINDOW: Vector2<f32> = Vector2::new(2520.0, 1080.0);

fn widgets(stage: &mut Stage) -> impl Iterator<Item = &UiNode> {
    for ui in stage.engine.user_interfaces.iter_mut() {
        while ui.poll_message().is_some() {}
        ui.update(WINDOW, 0.0, &Default::default());
    }
    stage.engine.user_interfaces.iter().flat_map(|ui| ui.nodes().iter())
}

/// Each explanation on the screen, and where it is.
fn shown(stage: &mut Stage) -> Vec<(String, Rect<f32>)> {
    let texts = widgets(stage).filter_map(UiNode::cast::<Text>);
    texts
        .map(|it| (it.text(), it.screen_bounds()))
        .filter(|it| it.0.starts_with("Player"))
        .collect()
}

/// How many lines the chart has of the grid, cuts, the full length, blends and the arm.
fn charted(stage: &mut Stage) -> Vec<usize> {
    let chart = widgets(stage).find(|it| it.name() == "Strip chart").unwrap().children().to_vec();
    let ui = stage.engine.user_interfaces.iter().next().unwrap();
    chart
        .iter()
        .filter_map(|it| ui[*it].cast::<VectorImage>())
        .map(|it| it.primitives.len())
        .collect()
}

fn lines(stage: &Stage) -> usize {
    stage.engine.scenes[stage.scene].drawing_context.lines.len()
}

#[test]
fn one_switch_shows_the_explanation_and_outlines_and_leaves_nothing_behind() {
    let mut stage = Stage::plain_arm();
    let wall = stage.add(Block::wall_behind(-2.0));
    stage.named(wall, "Glass");
    stage.wait(0.2);
    let before = widgets(&mut stage).count();
    stage.in_tick(|ctx| ctx.message_sender.send_global(SceneCamerasMessage::SetOverlay(true)));
    stage.wait(0.5);
    let (count, why) = (widgets(&mut stage).count(), stage.why().to_string());
    assert!(shown(&mut stage)[0].0.starts_with(&why) && why.contains("Glass"));
    assert_eq!(lines(&stage), 12, "a box round the wall");
    let volume = stage.scripted(Node::NONE, v(0.0, 2.0, 0.0), CameraVolume::default());
    stage.named(volume, "Stray");
    stage.wait(0.5);
    assert!(lines(&stage) > 12 && widgets(&mut stage).count() == count);
    for (seconds, is_named) in [(0.0, false), (5.0, true), (10.0, false)] {
        stage.wait(seconds);
        assert_eq!(shown(&mut stage)[0].0.contains("left lately: \"Stray\""), is_named);
        stage.enable(volume, false);
    }
    stage.cameras().set_overlay(false);
    stage.wait(2.0 * DT);
    assert_eq!((widgets(&mut stage).count(), lines(&stage)), (before, 0));
}

#[test]
fn the_chart_holds_ten_seconds_of_cuts_and_blends_and_stands_still_in_a_pause() {
    let mut stage = Stage::directed();
    let (rig, head) = (stage.rig, stage.head);
    stage.cameras().set_overlay(true);
    stage.wait(11.0);
    assert!(matches!(charted(&mut stage)[..], [_, 0, 595..=600, 0, 595..=600]));
    stage.director().blend_over(head, 1.0);
    stage.wait(2.0);
    stage.director().cut_to(rig);
    stage.wait(1.0);
    stage.cameras().set_paused(true);
    stage.wait(11.0);
    let chart = charted(&mut stage);
    assert!(matches!(chart[..], [_, 1, _, 57..=60, 474..=480]), "{chart:?}");
}

#[test]
fn each_player_has_one_in_their_own_part_of_the_window() {
    let mut stage = Stage::third_person();
    let second = stage.copy(stage.rig);
    *stage.script::<fyrox_camera_rig::OrbitCamera>(second).player = 1;
    stage.scripted(Node::NONE, v(0.0, 0.0, 0.0), SplitScreen::default());
    stage.cameras().set_overlay(true);
    stage.wait(0.2);
    let mut shown = shown(&mut stage);
    shown.sort_by(|a, b| a.0.cmp(&b.0));
    assert_eq!(shown.len(), 2);
    for ((words, place), left) in shown.iter().zip([0.0, 1260.0]) {
        let pane = Rect::new(left, 540.0, 1260.0, 540.0);
        assert!(
            pane.contains(place.position) && pane.contains(place.right_bottom_corner()),
            "{words} {place:?}"
        );
    }
}

#[test]
fn it_outlasts_a_new_ui_and_a_new_level_and_goes_with_its_scene() {
    let mut stage = Stage::third_person();
    stage.engine.user_interfaces.add(UserInterface::new(WINDOW));
    stage.cameras().set_overlay(true);
    stage
        .in_executor()
        .until("the overlay", |stage| shown(stage).len() == 1)
        .then(|stage| *stage.engine.user_interfaces.first_mut() = UserInterface::new(WINDOW))
        .then(|stage| assert_eq!(shown(stage).len(), 1))
        .then(|stage| *stage.engine.scenes[stage.scene].enabled = false)
        .until("no overlay of a disabled scene", |stage| shown(stage).is_empty())
        .then(|stage| {
            stage.next_level();
            let shot = stage.shot(v(0.0, 1.0, 0.0));
            stage.add_camera(shot);
        })
        .until("the next level's overlay", |stage| shown(stage).len() == 1)
        .then(|stage| stage.engine.scenes.remove(stage.scene))
        .until("no overlay of a removed scene", |stage| shown(stage).is_empty())
        .run();
}

#[test]
fn it_has_the_last_ten_seconds_as_soon_as_it_is_switched_on_at_any_tick_rate() {
    for rate in [60.0, 240.0] {
        let mut stage = Stage::third_person();
        *stage.orbit().tuning.collision.enabled = false;
        stage.play(11.0, rate, |_, _| {});
        let wall = stage.add(Block::wall_behind(-2.0));
        stage.named(wall, "Glass");
        stage.play(1.0, rate, |_, _| {});
        assert!(stage.why().hidden_by.unwrap().name.contains("Glass"));
        stage.graph_mut()[wall].set_position(v(0.0, 0.0, -50.0));
        stage.play(2.0, rate, |_, _| {});
        stage.cameras().set_overlay(true);
        stage.tick(DT);
        let chart = charted(&mut stage);
        assert!(matches!(chart[..], [_, 55..=66, 0, 595..=640, 0, 595..=640]), "{chart:?}");
        assert!(shown(&mut stage)[0].0.contains("pink: \"Glass"));
    }
}

#[test]
fn it_stays_clear_of_the_middle_of_a_small_view() {
    let mut stage = Stage::third_person();
    stage.cameras().set_overlay(true);
    for (width, height) in [(640, 360), (480, 800), (1280, 720)] {
        stage.screen(width, height);
        stage.wait(0.1);
        let words = shown(&mut stage)[0].1;
        assert!(words.x() > 0.6 * width as f32 && words.y() > 0.0, "{words:?} in {width}");
        assert!(words.right_bottom_corner().x < width as f32);
    }
}
