//! What a user can do and see in the editor.

use crate::headless::{game, graph, node, small_scene, texts, Headless};
use fyrox::core::algebra::{Isometry3, Vector2, Vector3};
use fyrox::core::{math::Rect, pool::Handle};
use fyrox::graph::SceneGraph;
use fyrox::gui::button::{Button, ButtonMessage};
use fyrox::gui::message::{ButtonState, KeyCode, MouseButton, OsEvent};
use fyrox::scene::{camera::Camera, node::Node};
use fyrox::script::ScriptTrait;
use fyrox_camera_rig::tooling;
use fyroxed_base::Message;

pub type Pixels = Vector2<f32>;

pub const UNDO: fn() -> Message = || Message::UndoCurrentSceneCommand;
pub const REDO: fn() -> Message = || Message::RedoCurrentSceneCommand;

pub fn preview_scene(editor: &fyroxed_base::Editor) -> &fyrox::scene::Scene {
    let mut scenes = editor.engine.scenes.pair_iter().filter(|(it, _)| *it != game(editor).scene);
    scenes.find(|(_, it)| it.graph.linear_iter().any(tooling::has_script)).unwrap().1
}

fn pose(editor: &fyroxed_base::Editor, node: Handle<Node>) -> Isometry3<f32> {
    let graph = graph(editor);
    Isometry3::from_parts(graph[node].global_position().into(), graph.global_rotation(node))
}

impl Headless {
    pub fn with_a_rig() -> Self {
        let editor = Self::open(small_scene());
        // This leaves the camera with a render target of the editor's.
        editor.select("Old Camera");
        editor.select("Player");
        editor.create("Third-Person Camera Rig");
        editor
    }

    pub fn script<T: ScriptTrait + Clone>(&self, name: &'static str) -> T {
        self.with(move |editor| node(editor, name).1.try_get_script::<T>().unwrap().clone())
    }

    /// Every node, with what an entry of the Create menu may change.
    pub fn outline(&self) -> Vec<String> {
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

    pub fn pose(&self, name: &'static str) -> Isometry3<f32> {
        self.with(move |editor| pose(editor, node(editor, name).0))
    }

    pub fn position(&self, name: &'static str) -> Vector3<f32> {
        self.pose(name).translation.vector
    }

    /// The names from a node up to the top of the scene, as in `Camera < Shake < Rig`.
    pub fn ancestry(&self, name: &'static str) -> String {
        self.with(move |editor| {
            let upward = std::iter::successors(Some(node(editor, name).0), |it| {
                Some(graph(editor)[*it].parent())
                    .filter(|it| *it != game(editor).scene_content_root)
            });
            upward.map(|it| graph(editor)[it].name()).collect::<Vec<_>>().join(" < ")
        })
    }

    /// The pose of the editor's own camera.
    pub fn view(&self) -> Isometry3<f32> {
        self.with(|editor| pose(editor, game(editor).camera_controller.camera.to_base()))
    }

    pub fn problems(&self) -> Vec<String> {
        self.with(|editor| tooling::problems(graph(editor)).into_iter().map(|it| it.1).collect())
    }

    /// Drags the dot with this label by some pixels, and returns how far it went.
    pub fn drag_dot(&self, label: &'static str, by: Pixels) -> Pixels {
        let dot = self.bounds(label).position;
        self.drag(dot + Pixels::new(7.0, 24.0), by);
        self.bounds(label).position - dot
    }

    pub fn words(&self) -> Vec<String> {
        self.with(|editor| {
            let shown = texts(editor.engine.user_interfaces.first())
                .filter(|(_, it)| it.is_globally_visible());
            shown.map(|(_, it)| it.text()).collect()
        })
    }

    pub fn says(&self, words: &str) -> bool {
        self.words().iter().any(|it| it.contains(words))
    }

    /// Of the shown widget whose name ends so.
    pub fn bounds(&self, name: &'static str) -> Rect<f32> {
        self.with(move |editor| {
            let mut widgets = editor.engine.user_interfaces.first().linear_iter();
            widgets
                .find(|it| it.name().ends_with(name) && it.is_globally_visible())
                .expect(name)
                .screen_bounds()
        })
    }

    pub fn input(&self, event: OsEvent) {
        self.with(move |editor| editor.engine.user_interfaces.first_mut().process_os_event(&event));
    }

    pub fn drag(&self, from: Pixels, by: Pixels) {
        let button = |state| self.input(OsEvent::MouseInput { button: MouseButton::Left, state });
        self.input(OsEvent::CursorMoved { position: from });
        button(ButtonState::Pressed);
        for step in (1..=4).filter(|_| by.norm() > 0.0) {
            self.input(OsEvent::CursorMoved { position: from + by * step as f32 / 4.0 });
        }
        button(ButtonState::Released);
    }

    pub fn click(&self, words: &'static str) {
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

    /// Presses a button that may be scrolled out of view.
    pub fn press(&self, words: &'static str) {
        self.with(move |editor| {
            let ui = editor.engine.user_interfaces.first();
            let mut labels =
                texts(ui).filter(|(_, it)| it.text() == words && it.is_globally_visible());
            let button = labels.find_map(|(label, _)| ui.find_component_up::<Button>(label));
            ui.post(button.expect(words).0, ButtonMessage::Click);
        });
    }

    pub fn key(&self, button: KeyCode, state: ButtonState) {
        self.input(OsEvent::KeyboardInput { button, state, text: String::new() });
    }

    pub fn tap(&self, button: KeyCode) {
        self.key(button, ButtonState::Pressed);
        self.key(button, ButtonState::Released);
    }

    /// Lets frames pass until something is so.
    pub fn until(&self, what: &str, is_so: impl Fn(&Self) -> bool) {
        assert!((0..600).any(|_| is_so(self)), "never {what}: {:?}", self.words());
    }

    /// Where the preview has a node.
    pub fn in_preview(&self, name: &'static str) -> Vector3<f32> {
        self.with(move |editor| {
            let (handle, _) = node(editor, name);
            fyrox_camera_rig::drawn_pose(&preview_scene(editor).graph, handle).unwrap().0
        })
    }

    /// Changes a script, as an edit of its field does.
    pub fn edit<T: ScriptTrait>(&self, name: &'static str, change: fn(&mut T)) {
        self.with(move |editor| {
            let (scene, handle) = (game(editor).scene, node(editor, name).0);
            change(editor.engine.scenes[scene].graph[handle].try_get_script_mut().unwrap());
            editor.message_sender.send(Message::ForceSync);
        })
    }

    pub fn target(&self) -> fyrox::resource::texture::TextureResource {
        self.with(|editor| preview_scene(editor).rendering_options.render_target.clone().unwrap())
    }

    /// Where the preview's camera is, and how many debug lines it would draw.
    pub fn previewed(&self) -> (Vector3<f32>, usize) {
        self.with(|editor| {
            let copy = preview_scene(editor);
            let draws = |it: &Camera| it.is_enabled() && it.render_target().is_none();
            let camera = copy.graph.linear_iter().find(|it| it.cast().is_some_and(draws));
            (camera.unwrap().global_position(), copy.drawing_context.lines.len())
        })
    }
}
