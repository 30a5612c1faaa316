//! Placing volumes, rails and shots.

use crate::headless::{game, small_scene, Headless};
use crate::user::{Pixels, UNDO};
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::collider::{ColliderBuilder, ColliderShape};
use fyrox::scene::rigidbody::{RigidBodyBuilder, RigidBodyType};
use fyrox_camera_rig::{CameraSequence, CameraVolume};
use fyroxed_base::scene::commands::graph::DeleteSubGraphCommand;

impl Headless {
    fn lines(&self) -> usize {
        self.with(|editor| editor.engine.scenes[game(editor).scene].drawing_context.lines.len())
    }

    fn shots(&self) -> Vec<String> {
        let shots = self.script::<CameraSequence>("Cutscene").shots.to_vec();
        self.with(move |it| {
            shots.iter().map(|shot| crate::headless::graph(it)[shot.rig].name_owned()).collect()
        })
    }
}

#[test]
fn a_new_volume_stands_on_the_floor_and_a_handle_moves_one_face() {
    let mut scene = small_scene();
    let floor =
        ColliderBuilder::new(BaseBuilder::new()).with_shape(ColliderShape::cuboid(50.0, 0.5, 50.0));
    let floor = BaseBuilder::new().with_child(floor.build(&mut scene.graph));
    let floor =
        RigidBodyBuilder::new(floor).with_body_type(RigidBodyType::Static).build(&mut scene.graph);
    scene.graph[floor].set_position([5.0, -3.5, 0.0].into());
    let editor = Headless::open(scene);
    editor.select("Player");
    editor.create("Camera Volume");
    let faces = || {
        let half = *editor.script::<CameraVolume>("Camera Volume").tuning.area.size / 2.0;
        (editor.position("Camera Volume") - half, editor.position("Camera Volume") + half)
    };
    let (low, high) = faces();
    assert!((low.y + 3.0).abs() < 1e-3, "{low}");
    editor.drag_dot("Height", Pixels::y() * -60.0);
    assert!((faces().0 - low).norm() < 1e-3 && faces().1.y > high.y + 0.2, "{:?}", faces());
    assert!(editor.says("Change Height of Camera Volume"));
    editor.send(UNDO);
    assert_eq!(faces(), (low, high));
}

#[test]
fn a_rails_points_are_dragged_added_and_set_from_the_view() {
    let editor = Headless::with_a_rig();
    editor.create("Camera Director");
    editor.create("Camera Rail");
    let (before, way) = (editor.position("Point 2"), Pixels::new(30.0, -50.0));
    assert!((editor.drag_dot("Point 2", way) - way).norm() < 2.0);
    assert!((editor.position("Point 2") - before).norm() > 0.3 && editor.says("Move Point 2"));
    editor.send(UNDO);
    assert_eq!(editor.position("Point 2"), before);

    editor.click("Add point");
    assert!((editor.position("Point 4") - editor.position("Point 3") * 2.0 + before).norm() < 1e-4);
    editor.select("Point 1");
    editor.click("Add point");
    assert!((editor.position("Point 5") * 2.0 - editor.position("Point 1") - before).norm() < 1e-4);
    editor.click("Set from this view");
    assert!((editor.pose("Point 5").to_matrix() - editor.view().to_matrix()).norm() < 1e-4);
}

#[test]
fn a_toggle_draws_the_markers_that_are_not_selected() {
    let editor = Headless::with_a_rig();
    let added_by_toggle = |entry: &'static str| {
        editor.create(entry);
        editor.select("Model");
        let plain = editor.lines();
        editor.click("Show all volumes, rails and shots");
        let added = editor.lines() - plain;
        editor.click("Hide other volumes, rails and shots");
        assert_eq!(editor.lines(), plain);
        added
    };
    let [volume, with_shot] = ["Camera Volume", "Cutscene"].map(added_by_toggle);
    assert!(volume >= 12 && with_shot > volume, "{volume} {with_shot}");
}

#[test]
fn a_cutscenes_shots_take_a_line_each_and_are_reordered_marked_and_missed() {
    let editor = Headless::with_a_rig();
    editor.create("Cutscene");
    for _ in 0..2 {
        editor.click("Add shot from this view");
        editor.select("Cutscene");
    }
    let press = |button: &'static str| editor.drag(editor.bounds(button).center(), Pixels::zeros());
    assert!(editor.bounds("Move shot 3 up").y() - editor.bounds("Move shot 2 up").y() < 32.0);
    press("Move shot 3 up");
    assert_eq!(editor.shots(), ["Shot 1", "Shot 3", "Shot 2"]);
    press("Move shot 1 up");
    press("Take out shot 1");
    assert_eq!(editor.shots(), ["Shot 3", "Shot 2"]);
    editor.send(UNDO);

    editor.click("Preview");
    let marks =
        ["Mark of shot 1", "Mark of shot 2", "Mark of shot 3"].map(|it| editor.bounds(it).x());
    // The shots start at 0, 2 and 5 s.
    assert!(((marks[1] - marks[0]) / (marks[2] - marks[0]) - 0.4).abs() < 0.01, "{marks:?}");
    editor.click("Stop preview");
    editor.with(|it| {
        it.message_sender
            .do_command(DeleteSubGraphCommand::new(crate::headless::node(it, "Shot 3").0))
    });
    assert!(editor.says("2. (deleted)") && editor.says("no rig for shot 2 in its list"));
}
