//! Walking the level in the preview, looping the walk, and what else the preview shows of a level.

use crate::headless::{small_scene, Headless};
use crate::user::{preview_scene, Pixels, UNDO};
use fyrox::core::algebra::Vector3;
use fyrox::gui::message::{ButtonState, KeyCode};
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::collider::{ColliderBuilder, ColliderShape};
use fyrox::scene::rigidbody::{RigidBodyBuilder, RigidBodyType};
use fyrox_camera_rig::{CameraSequence, CameraVolume, FramingCamera, OrbitCamera};

/// The player starts at z = 9, and walks along +Z under a beam at z = 12, to a speaker at z = 24.
fn level() -> Headless {
    let mut scene = small_scene();
    let graph = &mut scene.graph;
    for (name, centre, [x, y, z]) in [
        ("Floor", [4.0, -1.5, 10.0], [20.0, 0.5, 30.0]),
        ("Beam", [0.0, 2.6, 12.0], [9.0, 1.5, 1.5]),
        ("Speaker", [0.0, 0.0, 24.0], [0.3, 1.0, 0.3]),
    ] {
        let collider = ColliderBuilder::new(BaseBuilder::new().with_name("Box"));
        let collider = collider.with_shape(ColliderShape::cuboid(x, y, z)).build(graph);
        let body = RigidBodyBuilder::new(BaseBuilder::new().with_name(name).with_child(collider));
        let body = body.with_body_type(RigidBodyType::Static).build(graph);
        graph[body].set_position(centre.into());
    }
    Headless::open(scene)
}

fn level_with_a_rig() -> Headless {
    let editor = level();
    editor.select("Player");
    editor.create("Third-Person Camera Rig");
    editor
}

impl Headless {
    fn walk_past(&self, z: f32) {
        self.key(KeyCode::KeyW, ButtonState::Pressed);
        self.until("there", |it| it.in_preview("Player").z > z);
        self.key(KeyCode::KeyW, ButtonState::Released);
    }

    fn await_arm(&self, metres: f32) {
        self.until("that arm", |it| {
            let length = it.with(|editor| {
                fyrox_camera_rig::tooling::sample(&preview_scene(editor).graph, 0).arm
            });
            length.is_some_and(|(_, full)| (full - metres).abs() < 0.01)
        });
    }
}

#[test]
fn a_walk_meets_a_volume_shows_an_edit_where_it_is_and_leaves_the_scene_alone() {
    let editor = level_with_a_rig();
    editor.create("Camera Volume");
    editor.with(|editor| {
        let (scene, volume) =
            (crate::headless::game(editor).scene, crate::headless::node(editor, "Camera Volume").0);
        editor.engine.scenes[scene].graph[volume].set_position(Vector3::new(0.0, 0.0, 19.0));
    });
    editor.select("Camera Rig");
    let before = editor.outline();
    editor.click("Preview");
    editor.await_arm(5.0);
    editor.edit("Camera Rig", |it: &mut OrbitCamera| *it.tuning.zoom.distance = 4.0);
    editor.walk_past(10.0);
    editor.await_arm(4.0);
    editor.edit("Camera Rig", |it: &mut OrbitCamera| *it.tuning.zoom.distance = 6.0);
    editor.await_arm(6.0);
    editor.walk_past(17.0);
    editor.await_arm(2.5);
    editor.select("Camera Volume");
    editor.edit("Camera Volume", |it: &mut CameraVolume| *it.tuning.change.distance = 3.5);
    editor.await_arm(3.5);
    assert!(editor.in_preview("Player").z > 17.0 && editor.previewed().0.z > 13.0);
    editor.click("Stop preview");
    assert!(editor.outline() == before && editor.in_preview("Player").z == 9.0);
    assert!(editor.says("Loop the walk"));
}

#[test]
fn a_looped_walk_finds_where_a_bad_tuning_hides_the_player_and_shows_it_mended() {
    let editor = level_with_a_rig();
    editor.edit("Camera Rig", |it: &mut OrbitCamera| *it.tuning.collision.enabled = false);
    editor.click("Preview");
    editor.drag(editor.bounds("Preview image").center(), Pixels::y() * 80.0);
    assert!(!editor.says("Loop the walk"));
    editor.walk_past(19.0);
    editor.click("Loop the walk");
    assert!(editor.says("This run: no cuts, hidden for") && !editor.says("The run before"));
    editor.until("a lap", |it| it.in_preview("Player").z > 18.0);
    editor.until("the next", |it| it.in_preview("Player").z < 11.0);

    let chart = editor.bounds("Strip chart");
    let click = |fraction: f32| {
        editor.drag(chart.position + Pixels::new(chart.w() * fraction, 30.0), Pixels::zeros())
    };
    let is_found = (1..20).any(|step| {
        click(step as f32 / 20.0);
        editor.says("Hidden: behind \"Beam/Box\"")
    });
    let at_mark = editor.in_preview("Player");
    assert!(is_found && (10.5..17.0).contains(&at_mark.z), "{at_mark:?}");
    assert!(editor.says("Collision is off") && !editor.says("The default is on"));
    editor.press("+ Collision");
    assert!(editor.says("The default is on"));

    editor.edit("Camera Rig", |it: &mut OrbitCamera| *it.tuning.collision.enabled = true);
    let is_mended = |it: &Headless| it.says("never hidden. The run before: no cuts, hidden for");
    assert!(is_mended(&editor) && !editor.says("Hidden: behind"), "{:?}", editor.words());
    assert!(!editor.says("The default is on") && !editor.says("The first:"));
    editor.select("Shake");
    assert!(is_mended(&editor) && editor.in_preview("Player") == at_mark);

    editor.select("Camera Rig");
    editor.edit("Camera Rig", |it: &mut OrbitCamera| *it.tuning.zoom.distance = 4.0);
    assert!(editor.says("The first: no cuts, hidden for") && editor.says("The default is 5 m"));
    editor.select("Shake");
    assert!(editor.says("The first:") && editor.in_preview("Player") == at_mark);
    editor.click("Stop looping");
    assert!(editor.says("Loop the walk") && editor.in_preview("Player").z == 9.0);
}

#[test]
fn a_click_puts_the_player_on_the_floor_under_it() {
    let editor = level_with_a_rig();
    editor.click("Preview");
    editor.click("Place player");
    let image = editor.bounds("Preview image");
    editor.drag(image.position + Pixels::new(image.w() * 0.8, image.h() * 0.9), Pixels::zeros());
    let placed = editor.in_preview("Player");
    assert!(
        placed.x < -1.5 && placed.y.abs() < 0.01 && (4.0..9.0).contains(&placed.z),
        "{placed:?}"
    );
    assert!(!editor.says("Click where") && editor.position("Player").z == 9.0);

    editor.click("Stop preview");
    editor.click("Place player");
    editor.drag(image.center(), Pixels::zeros());
    let (view, placed) = (editor.view(), editor.in_preview("Player"));
    assert!(editor.says("Stop preview") && placed.y.abs() < 0.01);
    assert!(view.inverse_transform_point(&placed.into()).x.abs() < 0.1, "{placed:?}");
}

#[test]
fn a_dialogue_is_staged_beside_its_speaker_between_bars_and_a_click_seeks() {
    let editor = level_with_a_rig();
    editor.select("Speaker");
    editor.create("Dialogue");
    editor.edit("Dialogue", |it: &mut CameraSequence| it.shots[2].fade_out = 1.0);
    editor.click("Preview");
    let apart = (editor.in_preview("Player") - editor.position("Speaker")).norm();
    assert!((apart - 2.0).abs() < 0.01, "{apart} m");
    let slider = editor.bounds("Sequence time");
    editor.drag(slider.position + Pixels::new(slider.w() * 0.7, 11.0), Pixels::zeros());
    assert!(editor.says("3.4 of 4.8 s") || editor.says("3.5 of 4.8 s"), "{:?}", editor.words());
    let (image, bar) = (editor.bounds("Preview image"), editor.bounds("Preview top bar"));
    assert!((image.w() / (image.h() - 2.0 * bar.h()) - 2.35).abs() < 0.02);
    assert!((editor.bounds("Preview fade").size - image.size).amax() <= 2.0);
}

#[test]
fn walking_up_to_a_speaker_plays_their_dialogue_and_space_goes_on() {
    let editor = level_with_a_rig();
    editor.select("Speaker");
    editor.create("Dialogue");
    editor.select("Camera Rig");
    editor.click("Preview");
    editor.click("Explain");
    editor.walk_past(21.9);
    for shot in ["Two-Shot", "Over the Player", "Over the Speaker"] {
        editor.until(shot, |it| it.says(&format!("sees \"{shot}\"")) && it.says("waits to go on"));
        assert!(editor.says("Space goes on"));
        editor.tap(KeyCode::Space);
    }
    editor.until("the orbit", |it| it.says("WASD walks") && it.says("sees \"Camera Rig\""));
    assert!(editor.in_preview("Player").y.abs() < 0.01);
    assert!(editor.bounds("Explanation").h() < editor.bounds("Preview image").h() / 2.0);
    editor.select("Dialogue");
    assert!(editor.says("of 4.8 s") && editor.says("Loop the walk"), "{:?}", editor.words());
}

#[test]
fn a_strategy_rig_starts_over_the_middle_of_the_level_with_bounds_and_shows_its_pan() {
    let editor = level();
    let before = editor.outline();
    editor.create("Strategy Camera Rig");
    let rig = editor.pose("Strategy Rig");
    let centre = rig * fyrox::core::algebra::Point3::new(0.0, 0.0, 25.0);
    assert!((centre.coords - Vector3::new(4.0, -1.0, 10.0)).norm() < 0.01, "{centre:?}");
    assert_eq!(editor.ancestry("Camera Bounds"), "Camera Bounds");
    assert_eq!(editor.position("Camera Bounds").xz(), Pixels::new(4.0, 10.0));
    assert!(
        editor.script::<FramingCamera>("Strategy Rig").bounds.len() == 1
            && editor.problems().is_empty()
    );
    assert!(editor.says("Pan Speed") && editor.says("screens/s") && !editor.says("Dead Width"));
    editor.press("+ Compose");
    assert!(editor.says("Only used while it follows a target"));
    editor.send(UNDO);
    assert_eq!(editor.outline(), before);
}
