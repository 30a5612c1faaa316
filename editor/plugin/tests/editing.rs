//! What a user does in the real editor.

mod headless;

use fyrox::core::{algebra::Vector2, math::Rect};
use fyrox::graph::SceneGraph;
use fyrox::gui::dropdown_list::DropdownList;
use fyrox::gui::message::{ButtonState, MouseButton, OsEvent};
use fyrox::gui::{numeric::NumericUpDown, UiNode};
use fyrox::scene::{camera::Camera, node::Node};
use fyrox::script::ScriptTrait;
use fyrox_camera_rig::{tooling, CameraSequence, CameraVolume, OrbitCamera};
use fyroxed_base::Message;
use headless::{game, graph, node, small_scene, texts, Headless};

type Pixels = Vector2<f32>;

const UNDO: fn() -> Message = || Message::UndoCurrentSceneCommand;
const REDO: fn() -> Message = || Message::RedoCurrentSceneCommand;

fn preview_scene(editor: &fyroxed_base::Editor) -> &fyrox::scene::Scene {
    let mut scenes = editor.engine.scenes.pair_iter().filter(|(it, _)| *it != game(editor).scene);
    scenes.find(|(_, it)| it.graph.linear_iter().any(tooling::has_script)).unwrap().1
}

impl Headless {
    fn with_a_rig() -> Self {
        let editor = Self::open(small_scene());
        // This leaves the camera with a render target of the editor's.
        editor.select("Old Camera");
        editor.select("Player");
        editor.create("Third-Person Camera Rig");
        editor
    }

    fn script<T: ScriptTrait + Clone>(&self, name: &'static str) -> T {
        self.with(move |editor| node(editor, name).1.try_get_script::<T>().unwrap().clone())
    }

    /// Every node, with what an entry of the Create menu may change.
    fn outline(&self) -> Vec<String> {
        self.with(|editor| {
            let line = |(_, it): (_, &Node)| {
                let (is_on, place) =
                    (it.cast().map(Camera::is_enabled), **it.local_transform().position());
                format!("{} in {} at {place:?} {is_on:?}", it.name(), it.parent())
            };
            let mut lines: Vec<String> =
                graph(editor).traverse_iter(game(editor).scene_content_root).map(line).collect();
            lines.sort();
            lines
        })
    }

    fn words(&self) -> Vec<String> {
        self.with(|editor| {
            let shown = texts(editor.engine.user_interfaces.first())
                .filter(|(_, it)| it.is_globally_visible());
            shown.map(|(_, it)| it.text()).collect()
        })
    }

    fn says(&self, words: &str) -> bool {
        self.words().iter().any(|it| it.contains(words))
    }

    /// Of the shown widget whose name ends so.
    fn bounds(&self, name: &'static str) -> Rect<f32> {
        self.with(move |editor| {
            let mut widgets = editor.engine.user_interfaces.first().linear_iter();
            widgets
                .find(|it| it.name().ends_with(name) && it.is_globally_visible())
                .expect(name)
                .screen_bounds()
        })
    }

    fn input(&self, event: OsEvent) {
        self.with(move |editor| editor.engine.user_interfaces.first_mut().process_os_event(&event));
    }

    fn drag(&self, from: Pixels, by: Pixels) {
        let button = |state| self.input(OsEvent::MouseInput { button: MouseButton::Left, state });
        self.input(OsEvent::CursorMoved { position: from });
        button(ButtonState::Pressed);
        for step in (1..=4).filter(|_| by.norm() > 0.0) {
            self.input(OsEvent::CursorMoved { position: from + by * step as f32 / 4.0 });
        }
        button(ButtonState::Released);
    }

    fn click(&self, words: &'static str) {
        let middle = self.with(move |editor| {
            let shown = texts(editor.engine.user_interfaces.first())
                .filter(|(_, it)| it.is_globally_visible());
            shown
                .filter(|(_, it)| it.text() == words)
                .last()
                .expect(words)
                .1
                .screen_bounds()
                .center()
        });
        self.drag(middle, Pixels::zeros());
    }

    fn target(&self) -> fyrox::resource::texture::TextureResource {
        self.with(|editor| preview_scene(editor).rendering_options.render_target.clone().unwrap())
    }

    /// Where the preview's camera is, and how many debug lines it would draw.
    fn previewed(&self) -> (fyrox::core::algebra::Vector3<f32>, usize) {
        self.with(|editor| {
            let copy = preview_scene(editor);
            let draws = |it: &Camera| it.is_enabled() && it.render_target().is_none();
            let camera = copy.graph.linear_iter().find(|it| it.cast().is_some_and(draws));
            (camera.unwrap().global_position(), copy.drawing_context.lines.len())
        })
    }
}

#[test]
fn every_entry_makes_something_that_is_wired_and_one_undo_takes_it_back() {
    let editor = Headless::open(small_scene());
    let problems = || editor.with(|editor| tooling::problems(graph(editor)));
    let try_entry = |selected: &'static str, title: &'static str| {
        editor.select(selected);
        let before = editor.outline();
        editor.create(title);
        let after = editor.outline();
        assert!(after.len() > before.len() && problems().is_empty(), "{title}: {:?}", problems());
        for (message, expected) in [(UNDO, &before), (REDO, &after), (UNDO, &before)] {
            editor.send(message);
            assert_eq!(&editor.outline(), expected, "{title}");
        }
    };
    try_entry("Old Camera", "Camera Shake");
    let rigs = [
        "Third-Person Camera Rig",
        "First-Person Camera Rig",
        "Top-Down Camera Rig",
        "2D Camera Rig",
    ];
    rigs.into_iter().for_each(|title| try_entry("Player", title));
    editor.create("Third-Person Camera Rig");
    let views = [
        "Camera Director",
        "Cutscene",
        "Shot From This View",
        "Shot Watching Selection",
        "Camera Rail",
    ];
    let others = [
        "Camera Volume",
        "Impulse Source",
        "Gun Kickback",
        "Lock Target",
        "Free Camera",
        "Smooth Frames",
        "Split Screen",
    ];
    views.into_iter().chain(others).for_each(|title| try_entry("Player", title));
}

#[test]
fn a_new_rig_takes_over_from_a_plain_camera_and_a_second_one_is_remarked_on() {
    let editor = Headless::with_a_rig();
    let (model, is_on) =
        editor.with(|it| (node(it, "Model").0, node(it, "Old Camera").1.as_camera().is_enabled()));
    assert!(!is_on && *editor.script::<OrbitCamera>("Camera Rig").hidden_when_close == [model]);
    assert!(editor.says("Left empty, so it uses \"Camera\"") && !editor.says("each draw"));
    editor.select("Player");
    editor.create("Top-Down Camera Rig");
    assert!(editor.says("\"Camera Rig\" and \"Top-Down Rig\" each draw"));
    editor.create("Camera Director");
    assert!(!editor.says("each draw"));
}

#[test]
fn one_drag_of_a_handle_or_a_number_is_one_step_of_undo() {
    let editor = Headless::with_a_rig();
    editor.create("Camera Volume");
    assert_eq!(editor.with(|it| node(it, "Camera Volume").1.global_position().z), 9.0);
    let width = || editor.script::<CameraVolume>("Camera Volume").tuning.area.size.x;
    let distance = || *editor.script::<OrbitCamera>("Camera Rig").tuning.zoom.distance;
    let is_one_step = |value: &dyn Fn() -> f32, before: f32| {
        let after = value();
        editor.send(UNDO);
        assert!(
            value() == before && (after - before).abs() > 0.3,
            "{before}, {after}, {}",
            value()
        );
        editor.send(REDO);
        assert_eq!(value(), after);
    };
    let (dot, way) = (editor.bounds("Width").position, Pixels::x() * -40.0);
    editor.drag(dot + Pixels::new(7.0, 24.0), way);
    assert!((editor.bounds("Width").position - dot - way).norm() < 2.0, "the dot left the mouse");
    is_one_step(&width, 6.0);

    editor.select("Camera Rig");
    let row = editor.bounds("zoom.distance");
    let arrow = editor.with(move |editor| {
        let ui = editor.engine.user_interfaces.first();
        let mut numbers = ui.linear_iter().filter_map(UiNode::cast::<NumericUpDown<f32>>);
        let number = numbers
            .find(|it| it.is_globally_visible() && row.contains(it.screen_bounds().center()));
        ui[*number.unwrap().increase].screen_bounds().center()
    });
    editor.drag(arrow, Pixels::y() * -60.0);
    is_one_step(&distance, 5.0);
    let (dot, before) = (editor.bounds("Distance").position, distance());
    editor.drag(dot + Pixels::new(7.0, 24.0), Pixels::y() * -40.0);
    is_one_step(&distance, before);
}

#[test]
fn the_form_comes_first_unfolds_and_edits_and_the_list_of_scripts_names_the_selected_one() {
    let editor = Headless::with_a_rig();
    assert!(editor.bounds("@0.target").y() < editor.bounds("zoom.distance").y());
    assert!(editor.says("Not used while Own Fov is off") && !editor.says("Swap Time"));
    let row = editor.bounds("lens.own_fov");
    editor.drag(row.position + Pixels::new(170.0, row.h() / 2.0), Pixels::zeros());
    assert!(*editor.script::<OrbitCamera>("Camera Rig").tuning.lens.own_fov);
    editor.click("+ Pivot");
    assert!(editor.says("Not used while From Collider is on") && !editor.says("Own Fov is off"));
    assert!(!editor.says("Fire"));

    editor.select("Shake");
    editor.with(|_| {});
    let chosen = editor.with(|editor| {
        let ui = editor.engine.user_interfaces.first();
        let lists = ui.linear_iter().filter_map(UiNode::cast::<DropdownList>);
        let items: Vec<_> =
            lists.filter_map(|it| it.items.get((*it.selection)?).copied()).collect();
        let is_chosen = |label| items.iter().any(|item| ui.has_descendant_or_equal(label, *item));
        texts(ui)
            .filter(|(label, _)| is_chosen(*label))
            .map(|(_, it)| it.text())
            .collect::<Vec<_>>()
    });
    assert!(
        chosen.contains(&"CameraShake".into()) && !chosen.contains(&"OrbitCamera".into()),
        "{chosen:?}"
    );
    assert!(["pitch", "yaw", "roll", "seconds"]
        .iter()
        .all(|it| editor.words().contains(&it.to_string())));
}

#[test]
fn a_cutscene_is_built_from_views_and_scrubbed_in_a_clean_picture_of_the_chosen_shape() {
    let editor = Headless::with_a_rig();
    editor.create("Cutscene");
    editor.select("Player");
    editor.create("Shot From This View");
    let (shots, view) = editor.with(|it| {
        (["Shot 1", "Shot 2"].map(|name| node(it, name).0), node(it, "Shot 1").1.global_position())
    });
    assert!(editor.script::<CameraSequence>("Cutscene").shots.iter().map(|it| it.rig).eq(shots));
    editor.select("Camera");
    editor.select("Shot 2");
    editor.click("Preview");
    let first = editor.target();
    editor.select("Cutscene");
    assert!(editor.target() != first, "another copy of the scene can't draw into the same target");
    for (button, aspect) in [("Guides", 16.0 / 9.0), ("4:3", 4.0 / 3.0)] {
        editor.click(button);
        let image = editor.bounds("Preview image");
        assert!((image.w() / image.h() - aspect).abs() < 0.01, "{image:?}");
    }
    let (eye, lines) = editor.previewed();
    assert!((eye - view).norm() < 1e-3 && lines == 0, "{eye:?} with {lines} lines");
    let slider = editor.bounds("Sequence time");
    editor.drag(slider.position + Pixels::new(30.0, 11.0), Pixels::x() * 400.0);
    assert!(editor.says("6.0 of 6.0 s"));
    assert!((editor.previewed().0 - view).norm() > 1.0);
}

#[test]
fn under_a_preset_a_rigs_own_tuning_is_left_alone_until_it_is_reset() {
    use fyrox_camera_rig::{tuning::OrbitTuning, Preset, PresetResource, PresetTuning};
    let editor = Headless::with_a_rig();
    let change = |change: fn(&mut OrbitCamera)| {
        editor.with(move |editor| {
            let (scene, rig) = (game(editor).scene, node(editor, "Camera Rig").0);
            change(editor.engine.scenes[scene].graph[rig].try_get_script_mut().unwrap());
            editor.message_sender.send(Message::ForceSync);
        })
    };
    let distance = || *editor.script::<OrbitCamera>("Camera Rig").tuning.zoom.distance;
    change(|orbit| *orbit.tuning.zoom.distance = 3.0);
    assert!(!editor.says("Reset own tuning"));
    change(|orbit| {
        let mut tuning = OrbitTuning::default();
        *tuning.zoom.distance = 8.0;
        *orbit.preset =
            Some(PresetResource::new_embedded(Preset::new(PresetTuning::Orbit(tuning))));
    });
    assert!(editor.says("has a preset") && editor.says("this preset's") && distance() == 3.0);
    editor.click("Reset own tuning");
    assert!(distance() == 5.0 && !editor.says("has a preset") && !editor.says("Reset own tuning"));
    editor.send(UNDO);
    assert_eq!(distance(), 3.0);
}
