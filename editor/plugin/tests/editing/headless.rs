//! The real editor with no window, on a thread of its own, in an empty project.

use fyrox::core::{algebra::Vector2, log::Log, pool::Handle};
use fyrox::core::{reflect::prelude::*, visitor::prelude::*};
use fyrox::core::{type_traits::prelude::*, variable::InheritableVariable};
use fyrox::engine::ApplicationLoopController;
use fyrox::graph::SceneGraph;
use fyrox::gui::menu::{MenuItem, MenuItemMessage};
use fyrox::gui::{text::Text, UiNode, UserInterface};
use fyrox::plugin::{error::GameResult, Plugin, PluginRegistrationContext};
use fyrox::scene::collider::{ColliderBuilder, ColliderShape};
use fyrox::scene::{base::BaseBuilder, camera::CameraBuilder, graph::Graph, mesh::MeshBuilder};
use fyrox::scene::{node::Node, rigidbody::RigidBodyBuilder, Scene};
use fyrox::script::ScriptTrait;
use fyroxed_base::scene::{commands::ChangeSelectionCommand, GameScene, Selection};
use fyroxed_base::{plugin::EditorPlugin, world::selection::GraphSelection, Editor, Message};
use std::sync::mpsc::{channel, Receiver, Sender, TryRecvError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;

const WINDOW: Vector2<f32> = Vector2::new(1600.0, 900.0);
/// Frames for a deed's messages to be answered, and for what they build to be laid out.
const SETTLING: u32 = 4;

/// The editor works in the process's current folder, so editors take turns.
static TURN: Mutex<()> = Mutex::new(());

type EditorStep = Box<dyn FnOnce(&mut Editor) + Send>;

struct Driver {
    steps: Receiver<EditorStep>,
    frames: u32,
}

impl EditorPlugin for Driver {
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let ui = editor.engine.user_interfaces.first_mut();
        ui.update(WINDOW, 0.0, &Default::default());
        self.frames += 1;
        if self.frames.is_multiple_of(SETTLING) {
            match self.steps.try_recv() {
                Ok(step) => step(editor),
                Err(TryRecvError::Disconnected) => {
                    editor.message_sender.send(Message::Exit { force: true })
                }
                Err(TryRecvError::Empty) => {}
            }
        }
    }
}

pub struct Headless {
    running: Option<(Sender<EditorStep>, JoinHandle<()>)>,
    _folder: tempfile::TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Drop for Headless {
    fn drop(&mut self) {
        _ = self.running.take().map(|(_, thread)| thread).map(JoinHandle::join);
    }
}

/// A "Player" with a collider and a "Model", and an "Old Camera".
pub fn small_scene() -> Scene {
    let (mut scene, named) = (Scene::new(), |name: &str| BaseBuilder::new().with_name(name));
    let graph = &mut scene.graph;
    let collider = ColliderBuilder::new(named("Collider"))
        .with_shape(ColliderShape::cuboid(0.3, 1.0, 0.3))
        .build(graph);
    let model = MeshBuilder::new(named("Model")).build(graph);
    let player =
        RigidBodyBuilder::new(named("Player").with_child(collider).with_child(model)).build(graph);
    graph[player].set_position([0.0, 0.0, 9.0].into());
    let camera = CameraBuilder::new(named("Old Camera")).build(graph);
    graph[camera].set_position([1.0, 2.0, 3.0].into());
    scene
}

pub fn game(editor: &Editor) -> &GameScene {
    editor.scenes.current_scene_entry_ref().controller.downcast_ref().unwrap()
}

pub fn graph(editor: &Editor) -> &Graph {
    &editor.engine.scenes[game(editor).scene].graph
}

pub fn node<'a>(editor: &'a Editor, name: &str) -> (Handle<Node>, &'a Node) {
    graph(editor).find_by_name(game(editor).scene_content_root, name).expect(name)
}

pub fn texts(ui: &UserInterface) -> impl Iterator<Item = (Handle<UiNode>, &Text)> {
    ui.pair_iter().filter_map(|(handle, widget)| Some((handle, widget.cast()?)))
}

impl Headless {
    pub fn open(scene: Scene) -> Self {
        let headless = Self::start(HeadlessGame { forgets_to_register: false });
        headless.send(|| Message::AddScene { scene, path: "data/scene.rgs".into() });
        headless
    }

    /// With no scene open.
    pub fn start(game: HeadlessGame) -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let (folder, (sender, steps)) = (tempfile::tempdir().unwrap(), channel());
        std::env::set_current_dir(folder.path()).unwrap();
        std::fs::create_dir("data").unwrap();
        let thread = std::thread::spawn(move || {
            let mut editor = Editor::new(Some(fyroxed_base::StartupData {
                working_directory: Default::default(),
                scenes: Vec::new(),
                named_objects: false,
            }));
            Log::set_log_info(false);
            fyrox_camera_rig_editor::add_to(&mut editor);
            editor.add_editor_plugin(Driver { steps, frames: 0 });
            editor.add_game_plugin(game);
            editor.run_headless();
        });
        Self { running: Some((sender, thread)), _folder: folder, _turn: turn }
    }

    /// Runs a deed between two frames, once those before it have settled.
    pub fn with<T: Send + 'static>(
        &self,
        step: impl FnOnce(&mut Editor) -> T + Send + 'static,
    ) -> T {
        let (sender, result) = channel();
        let steps = &self.running.as_ref().unwrap().0;
        steps.send(Box::new(move |editor| sender.send(step(editor)).unwrap())).unwrap();
        result.recv().expect("the editor panicked")
    }

    pub fn send(&self, message: impl FnOnce() -> Message + Send + 'static) {
        self.with(|editor| editor.message_sender.send(message()));
    }

    pub fn select(&self, name: &'static str) {
        self.with(move |editor| {
            let selection = GraphSelection::single_or_empty(node(editor, name).0);
            editor
                .message_sender
                .do_command(ChangeSelectionCommand::new(Selection::new(selection)));
        });
    }

    pub fn create(&self, title: &'static str) {
        self.with(move |editor| {
            let ui = editor.engine.user_interfaces.first();
            let mut labels = texts(ui).filter(|(_, text)| text.text() == title);
            let item = labels.find_map(|(label, _)| ui.find_component_up::<MenuItem>(label));
            ui.post(item.expect(title).0, MenuItemMessage::Click);
        });
    }
}

#[derive(Debug, Default, Clone, Reflect, Visit)]
pub struct HeadlessGame {
    pub forgets_to_register: bool,
}

impl Plugin for HeadlessGame {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        context.serialization_context.script_constructors.add::<Weapon>("Weapon");
        if self.forgets_to_register {
            return Ok(());
        }
        fyrox_camera_rig::register(self, &context)
    }
}

/// A game's own script.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5a1d0c3e-7b52-4f0e-8a44-0d6f3c9e2001")]
#[visit(optional)]
pub struct Weapon {
    pub damage: InheritableVariable<f32>,
    pub muzzle: InheritableVariable<Handle<Node>>,
}

impl ScriptTrait for Weapon {}
