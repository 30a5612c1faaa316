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
mod trace;
mod walking;

pub use player::Player;
pub use props::{Barrel, Blast, Sentry};

use fyrox::gui::inspector::editors::PropertyEditorDefinitionContainer;
use fyrox::gui::{message::UiMessage, UserInterface};
use fyrox::plugin::{Plugin, PluginContext, PluginRegistrationContext};
use fyrox::scene::camera::Camera;
use std::{path::PathBuf, sync::Arc};
use {controls::Controls, menu::MenuItem, prelude::*, session::Session};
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
    cameras: CameraHost,
    session: Option<Session>,
    keys: Controls,
    /// Since the last tick.
    clicked: Vec<MenuItem>,
    pads: Option<gilrs::Gilrs>,
    scene: Option<PathBuf>,
    trace: trace::Trace,
}

impl Demo {
    /// Plays this scene, whatever the engine makes of the command line.
    pub fn playing(scene: PathBuf) -> Self {
        Self { state: State { scene: Some(scene), ..State::default() } }
    }
}

/// Plays a scene in place of the present one, with a new UI.
fn open(path: PathBuf, context: &mut PluginContext) {
    context.load_scene(path.clone(), false, move |loaded, demo: &mut Demo, context| {
        let scene = loaded.unwrap_or_else(|cause| {
            eprintln!("{} is not a scene that can be loaded: {cause}", path.display());
            std::process::exit(1)
        });
        context.scenes.clear();
        context.scenes.add(scene.payload);
        context.user_interfaces.clear();
        let mut ui = UserInterface::new(Vector2::new(1280.0, 720.0));
        demo.state.session = Some(Session::new(&mut ui));
        context.user_interfaces.add(ui);
        Ok(())
    });
}

impl Plugin for Demo {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        let scripts = &context.serialization_context.script_constructors;
        scripts.add::<Player>("Demo Player").add::<Barrel>("Demo Barrel");
        scripts.add::<Blast>("Demo Blast").add::<Sentry>("Demo Sentry");
        scripts.add::<second_player::SecondPlayer>("Demo Partner").add::<Lift>("Demo Lift");
        scripts.add::<TopDownPlayer>("Demo Wanderer").add::<PlatformerPlayer>("Demo Runner");
        fyrox_camera_rig::register(self, &context)
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        fyrox_camera_rig::register_property_editors(&editors);
    }

    fn init(&mut self, scene: Option<&str>, mut context: PluginContext) -> GameResult {
        self.state.pads =
            gilrs::Gilrs::new().map_err(|cause| eprintln!("No gamepads: {cause}")).ok();
        open(
            self.state.scene.clone().unwrap_or_else(|| scene.unwrap_or(SCENE).into()),
            &mut context,
        );
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, _: PluginContext) -> GameResult {
        self.state.keys.handle_event(event, false);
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
        state.cameras.update(context);
        let Some((session, scene)) = state.session.as_mut().zip(context.scenes.iter_mut().next())
        else {
            return Ok(());
        };
        let (graph, mut next) = (&mut scene.graph, None);
        while let Some(event) = state.pads.as_mut().and_then(gilrs::Gilrs::next_event) {
            pad::handle_event(&mut state.keys, event.event);
            all(graph).for_each(|it: &mut Player| pad::handle_event(it.controls(), event.event));
            all(graph).for_each(|it: &mut TopDownPlayer| {
                pad::handle_event(&mut it.controls, event.event)
            });
            all(graph).for_each(|it: &mut PlatformerPlayer| {
                pad::handle_event(&mut it.controls, event.event)
            });
        }
        for item in
            session.take_keys(&mut state.keys, graph).into_iter().chain(state.clicked.drain(..))
        {
            match item {
                MenuItem::Scene(index) => next = Some(SCENES[index].1),
                item => session.choose(item, graph),
            }
        }
        session.show(graph, context.user_interfaces.first_mut());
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

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::asset::{io::FsResourceIo, manager::ResourceManager};
    use fyrox::engine::SerializationContext;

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
