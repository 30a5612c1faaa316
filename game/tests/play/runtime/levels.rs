//! What outlives a scene, and what goes with it, in a game that has only the README's call.

use crate::near;
use crate::stage::{v, Node, Stage, Vec3, DT};
use fyrox::core::{algebra::Vector2, color::Color};
use fyrox::gui::UserInterface;
use fyrox_camera_rig::*;

fn options() -> Preferences {
    let mut preferences = Preferences::default();
    preferences.fov = Some(95.0);
    preferences.invert_y = true;
    preferences
}

fn change_level(stage: &mut Stage) {
    stage.engine.scenes.remove(stage.scene);
    stage.next_level();
    add_rig(stage, 0);
}

fn add_rig(stage: &mut Stage, player: u32) {
    stage.player = stage.pivot(Node::NONE, Vec3::zeros());
    let mut orbit = OrbitCamera::following(stage.player);
    *orbit.player = player;
    stage.rig = stage.scripted(Node::NONE, Vec3::zeros(), orbit);
    stage.add_camera(stage.rig);
}

fn widgets(stage: &mut Stage) -> usize {
    stage.engine.user_interfaces.iter().map(|ui| ui.nodes().iter().count() - 1).sum()
}

#[test]
fn preferences_outlive_a_level_and_a_load_and_read_right_before_its_first_tick() {
    let changes: [fn(&mut Stage); 2] = [change_level, Stage::reload];
    for (change, has_ticked) in changes.into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let mut stage = Stage::third_person();
        options().apply(stage.graph_mut());
        stage.cameras().set_preferences(1, options().calmest());
        if has_ticked {
            stage.tick(DT);
        }
        change(&mut stage);
        if has_ticked {
            assert_eq!(stage.cameras().preferences(0), options());
        }
        stage.tick(DT);
        stage.orbit().add_mouse(0.0, 100.0);
        stage.wait(0.5);
        near!(stage.fov(), 95.0, 1e-3);
        near!(stage.orbit().pitch(), -10.0, 1e-3);
        assert_eq!(stage.cameras().preferences(1), options().calmest());
    }
}

#[test]
fn what_is_set_on_a_new_scene_wins_and_reaches_the_others() {
    let mut stage = Stage::third_person();
    options().apply(stage.graph_mut());
    stage.tick(DT);
    let level = stage.scene;
    stage.next_level();
    let mut changed = stage.cameras().preferences(0);
    changed.fov = Some(60.0);
    changed.apply(stage.graph_mut());
    stage.wait(0.1);
    stage.scene = level;
    near!(stage.fov(), 60.0, 1e-3);
    assert!(stage.cameras().preferences(0).invert_y);
}

#[test]
fn two_engines_on_one_thread_keep_their_own_preferences() {
    let [mut first, mut second] = [Stage::third_person(), Stage::third_person()];
    options().apply(first.graph_mut());
    for _ in 0..2 {
        second.tick(DT);
        first.tick(DT);
    }
    assert_eq!(first.cameras().preferences(0), options());
    assert_eq!(second.cameras().preferences(0), Preferences::default());
    assert_eq!(Stage::third_person().cameras().preferences(0), Preferences::default());
}

#[test]
fn a_level_takes_the_mouse_that_the_menu_before_it_had_freed() {
    let mut stage = Stage::empty();
    stage.cameras().set_cursor_free(true);
    stage.wait(0.1);
    change_level(&mut stage);
    stage.wait(0.1);
    assert!(stage.cameras().is_cursor_captured());
}

#[test]
fn a_disabled_scene_gives_back_the_cursor_and_the_window_until_it_runs_again() {
    let mut stage = Stage::third_person();
    let first = stage.rig;
    add_rig(&mut stage, 1);
    stage.rig = first;
    stage.scripted(Node::NONE, Vec3::zeros(), SplitScreen::default());
    stage.engine.user_interfaces.add(UserInterface::new(Vector2::new(800.0, 600.0)));
    stage.cameras().fade_to(0, Color::BLACK, 0.0);
    let state = |stage: &mut Stage| {
        (stage.cameras().is_cursor_captured(), stage.orbit().is_cursor_captured(), widgets(stage))
    };
    stage
        .in_executor()
        .until("two panes and a fade", move |stage| state(stage) == (true, true, 3))
        .then(|stage| *stage.engine.scenes[stage.scene].enabled = false)
        .until("a free cursor and an empty UI", move |stage| state(stage) == (false, false, 0))
        .wait(30)
        .then(|stage| *stage.engine.scenes[stage.scene].enabled = true)
        .then(move |stage| assert_eq!(state(stage), (true, true, 3)))
        .then(|stage| stage.engine.scenes.remove(stage.scene))
        .until("an empty UI", |stage| widgets(stage) == 0)
        .run();
}

/// A hot reloading build depends on this, and a stage runs no tasks either.
#[test]
fn with_no_task_another_scenes_cameras_take_a_stopped_scenes_fade_away() {
    let mut stage = Stage::third_person();
    stage.cameras().fade_to(0, Color::BLACK, 0.0);
    stage.wait(0.1);
    assert_eq!(widgets(&mut stage), 1);
    *stage.engine.scenes[stage.scene].enabled = false;
    stage.next_level();
    let shot = stage.shot(v(0.0, 1.0, 0.0));
    stage.add_camera(shot);
    stage.wait(0.1);
    assert_eq!(widgets(&mut stage), 0);
}
