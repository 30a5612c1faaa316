//! A small game that shows every camera script, through the public API alone.

mod controls;
mod debug_inset;
mod help;
mod hud;
mod lean;
mod menu;
mod name_tag;
mod pad;
mod platformer_player;
mod player;
mod prelude;
mod props;
mod second_player;
mod session;
mod shooting;
mod top_down_player;
mod touch;
mod trace;
mod walking;

pub use player::Player;
pub use props::{Barrel, Blast, Sentry};

use fyrox::gui::inspector::editors::PropertyEditorDefinitionContainer;
use fyrox::gui::{message::UiMessage, UserInterface};
use fyrox::plugin::{Plugin, PluginContext, PluginRegistrationContext};
use fyrox::scene::camera::Camera;
use fyrox::{core::log::Log, engine::GraphicsContext, event::WindowEvent};
use std::{path::PathBuf, sync::Arc};
use {
    controls::Control, controls::Controls, menu::storage::PreferencesFile, menu::MenuItem,
    prelude::*, session::Session,
};
use {platformer_player::PlatformerPlayer, props::Lift, top_down_player::TopDownPlayer};

/// The scene that the executor and the editor open.
pub const SCENE: &str = "data/scene.rgs";
const SCENES: [(&str, &str); 3] = [
    ("the courtyard", SCENE),
    ("the top-down scene", "data/top_down.rgs"),
    ("the platformer", "data/platformer.rgs"),
];

#[derive(Debug, Default, Reflect, Visit)]
#[reflect(non_cloneable)]
pub struct Demo {
    #[reflect(hidden)]
    #[visit(skip)]
    state: State,
}

#[derive(Debug, Default)]
struct State {
    session: Option<Session>,
    keys: Controls,
    /// Since the last tick.
    clicked: Vec<MenuItem>,
    pads: Option<gilrs::Gilrs>,
    scene: Option<PathBuf>,
    trace: trace::Trace,
    has_been_touched: bool,
    preferences_file: Option<PreferencesFile>,
}

impl Demo {
    /// Plays this scene, whatever the engine makes of the command line. `trace` is given a line for
    /// each new status and frame.
    pub fn playing(scene: PathBuf, trace: Option<fn(&str)>) -> Self {
        let trace = trace::Trace::new(trace);
        Self { state: State { scene: Some(scene), trace, ..State::default() } }
    }

    /// Keeps the player's options in this file between runs.
    pub fn with_preferences_in(mut self, path: PathBuf) -> Self {
        self.state.preferences_file = Some(PreferencesFile::at(path));
        self
    }
}

/// Gives an input to the session's keys, and to whichever player the scene has.
fn each_controls(keys: &mut Controls, graph: &mut Graph, apply: impl Fn(&mut Controls)) {
    apply(keys);
    all(graph).for_each(|it: &mut Player| apply(it.controls()));
    all(graph).for_each(|it: &mut TopDownPlayer| apply(&mut it.controls));
    all(graph).for_each(|it: &mut PlatformerPlayer| apply(&mut it.controls));
}

/// Plays a scene in place of the present one, with a new UI.
fn open(path: PathBuf, context: &mut PluginContext) {
    context.load_scene(path.clone(), false, move |loaded, demo: &mut Demo, context| {
        let scene = loaded.unwrap_or_else(|cause| {
            Log::err(format!("{} is not a scene that can be loaded: {cause}", path.display()));
            std::process::exit(1)
        });
        context.scenes.clear();
        context.scenes.add(scene.payload);
        context.user_interfaces.clear();
        let mut ui = UserInterface::new(Vector2::new(1280.0, 720.0));
        demo.state.session = Some(Session::new(&mut ui, demo.state.trace.clone()));
        context.user_interfaces.add(ui);
        Ok(())
    });
}

impl Plugin for Demo {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        let scripts = &context.serialization_context.script_constructors;
        scripts.add::<Player>("Demo Player").add::<Barrel>("Demo Barrel");
        scripts.add::<props::Guide>("Demo Guide");
        scripts.add::<Blast>("Demo Blast").add::<Sentry>("Demo Sentry");
        scripts.add::<second_player::SecondPlayer>("Demo Partner").add::<Lift>("Demo Lift");
        scripts.add::<TopDownPlayer>("Demo Wanderer").add::<PlatformerPlayer>("Demo Runner");
        fyrox_camera_rig::register(self, &context)
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        fyrox_camera_rig::register_property_editors(&editors);
    }

    fn init(&mut self, scene: Option<&str>, mut context: PluginContext) -> GameResult {
        // With force feedback on, this one would switch the cameras' rumble off 20 times a second.
        let pads = gilrs::GilrsBuilder::new().with_force_feedback(false).build();
        self.state.pads = pads.map_err(|cause| Log::warn(format!("No gamepads: {cause}"))).ok();
        open(
            self.state.scene.clone().unwrap_or_else(|| scene.unwrap_or(SCENE).into()),
            &mut context,
        );
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, context: PluginContext) -> GameResult {
        let state = &mut self.state;
        state.keys.handle_event(event, false);
        let Event::WindowEvent { event: WindowEvent::Touch(touch), .. } = event else {
            return Ok(());
        };
        state.has_been_touched = true;
        if let Some((session, scene)) = state.session.as_mut().zip(context.scenes.iter_mut().next())
        {
            if let Some(input) = session.touch.handle_touch(touch, context.user_interfaces.first())
            {
                each_controls(&mut state.keys, &mut scene.graph, |it| input.apply(it));
            }
        }
        Ok(())
    }

    fn on_ui_message(
        &mut self,
        _: &mut PluginContext,
        message: &UiMessage,
        _: Handle<UserInterface>,
    ) -> GameResult {
        let state = &mut self.state;
        state.clicked.extend(state.session.as_ref().and_then(|it| it.menu.clicked(message)));
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        let state = &mut self.state;
        let Some((session, scene)) = state.session.as_mut().zip(context.scenes.iter_mut().next())
        else {
            return Ok(());
        };
        // The engine's own pause, which stops the drawing too.
        if state.keys.pressed.contains(&Control::Key(KeyCode::Pause)) {
            *scene.enabled = !*scene.enabled;
        }
        let (graph, mut next) = (&mut scene.graph, None);
        keep_physics_steady(graph, context.dt);
        while let Some(event) = state.pads.as_mut().and_then(gilrs::Gilrs::next_event) {
            each_controls(&mut state.keys, graph, |it| pad::handle_event(it, event.event));
        }
        for item in
            session.take_keys(&mut state.keys, graph).into_iter().chain(state.clicked.drain(..))
        {
            match item {
                MenuItem::Scene(index) => next = Some(SCENES[index].1),
                item => session.choose(item, graph),
            }
        }
        state.preferences_file.iter_mut().for_each(|file| file.update(graph));
        let ui = context.user_interfaces.first_mut();
        if let GraphicsContext::Initialized(graphics) = context.graphics_context {
            session.scale_ui(ui, graphics.window.scale_factor() as f32);
        }
        session.show(graph, ui, state.has_been_touched, context.dt);
        next.into_iter().for_each(|path| open(path.into(), context));
        Ok(())
    }

    fn before_rendering(&mut self, context: PluginContext) -> GameResult {
        let Some((session, scene)) = self.state.session.as_ref().zip(context.scenes.iter().next())
        else {
            return Ok(());
        };
        if let Some(camera) = scene.graph.linear_iter().find_map(Node::cast::<Camera>) {
            self.state.trace.frame(camera, context.elapsed_time);
        }
        session.place_tags(&scene.graph, context.user_interfaces.first_mut())
    }
}

/// After a slow frame, the executor passes all the lost time as one tick. Without more substeps for
/// that, stacked crates would fall over.
fn keep_physics_steady(graph: &mut Graph, dt: f32) {
    const SUBSTEPS_A_SECOND: f32 = 240.0;
    let substeps = (dt * SUBSTEPS_A_SECOND).round().clamp(4.0, 240.0) as usize;
    graph.physics.integration_parameters.num_solver_iterations = substeps;
}

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::asset::{io::FsResourceIo, manager::ResourceManager};
    use fyrox::{engine::SerializationContext, scene::SceneLoader};

    /// The metres that the courtyard's crates move by at most, as the executor ticks after slow frames:
    /// usual ticks, and then one long one.
    fn crates_move_by(long_tick: f32, is_steadied: bool) -> f32 {
        let mut visitor =
            Visitor::load_from_memory(include_bytes!("../../../data/scene.rgs")).unwrap();
        let resources = ResourceManager::new(Arc::new(FsResourceIo), Default::default());
        let scripts = Arc::new(SerializationContext::new());
        let loader =
            SceneLoader::load("Scene", scripts, Default::default(), resources, &mut visitor, None);
        let mut scene = fyrox::core::futures::executor::block_on(loader.unwrap().finish());
        let crates = |graph: &Graph| -> Vec<Vector3<f32>> {
            let all = graph.linear_iter().filter(|it| it.is_rigid_body() && it.name() == "Crate");
            all.map(|it| **it.local_transform().position()).collect()
        };
        let before = crates(&scene.graph);
        assert_eq!(before.len(), 8);
        for tick in 0..600 {
            let dt = if tick % 12 == 11 { long_tick } else { 1.0 / 60.0 };
            if is_steadied {
                keep_physics_steady(&mut scene.graph, dt);
            }
            scene.update(Vector2::repeat(1.0), dt, Default::default());
        }
        before.iter().zip(crates(&scene.graph)).map(|(a, b)| (a - b).norm()).fold(0.0, f32::max)
    }

    #[test]
    fn the_crates_stand_however_slow_the_frames_are() {
        assert!(crates_move_by(0.3, false) > 0.5, "the check must be able to see them fall");
        for dt in [1.0 / 60.0, 0.1, 0.3, 0.8] {
            let metres = crates_move_by(dt, true);
            assert!(metres < 0.05, "{metres} m, in ticks of {dt} s");
        }
    }

    /// It is here because a host must be in another package than the library.
    #[test]
    fn the_camera_scripts_are_registered_under_the_games_name_and_again_after_a_reload() {
        let context = PluginRegistrationContext {
            serialization_context: &Arc::new(SerializationContext::new()),
            widget_constructors: &Default::default(),
            dyn_type_constructors: &Default::default(),
            resource_manager: &ResourceManager::new(Arc::new(FsResourceIo), Default::default()),
        };
        let scripts = &context.serialization_context.script_constructors;
        for _ in 0..2 {
            (0..2).for_each(|_| fyrox_camera_rig::register(&Demo::default(), &context).unwrap());
            assert!(scripts.map().values().any(|script| script.name == "OrbitCamera"));
            // This is what the engine does when it unloads a plugin.
            scripts.map().retain(|_, script| script.assembly_name != "demo");
            assert!(scripts.map().is_empty());
        }
    }
}
