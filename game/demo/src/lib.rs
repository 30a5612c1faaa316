//! A small game that shows every camera script, through the public API alone.

mod controls;
mod hud;
mod lean;
mod menu;
mod name_tag;
mod pad;
mod partner;
mod player;
mod props;
mod shooting;
mod walking;

pub use player::Player;
pub use props::{Barrel, Blast, Sentry};

use controls::{Control, Controls};
use fyrox::core::{
    algebra::Vector2, algebra::Vector3, pool::Handle, reflect::prelude::*, visitor::prelude::*,
};
use fyrox::gui::inspector::editors::PropertyEditorDefinitionContainer;
use fyrox::gui::{message::UiMessage, UserInterface};
use fyrox::plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext};
use fyrox::scene::{camera::Camera, graph::Graph, node::Node};
use fyrox::{event::Event, graph::SceneGraph, keyboard::KeyCode};
use fyrox_camera_rig::{CameraHost, FreeCamera, OrbitCamera, SceneCameras, SmoothFrames};
use menu::{Item, Menu};
use std::{path::PathBuf, sync::Arc};
use {hud::Hud, name_tag::NameTag, partner::Partner};

/// The scene that the executor and the editor open.
pub const SCENE: &str = "data/scene.rgs";
/// Metres above the enemy.
const NAME_HEIGHT: f32 = 1.4;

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
    screens: Option<(Hud, Menu)>,
    keys: Controls,
    /// By a key or a click, since the last tick.
    chosen: Vec<Item>,
    partner: Option<Handle<Node>>,
    /// The enemy's name, and the lock's marker.
    tags: Option<[NameTag; 2]>,
    pads: Option<gilrs::Gilrs>,
    is_flying: bool,
    scene: Option<PathBuf>,
}

impl Demo {
    /// Plays this scene, whatever the engine makes of the command line.
    pub fn playing(scene: PathBuf) -> Self {
        Self { state: State { scene: Some(scene), ..State::default() } }
    }
}

fn smoothing(graph: &mut Graph) -> impl Iterator<Item = &mut SmoothFrames> {
    graph.linear_iter_mut().filter_map(|node| node.try_get_script_mut())
}

fn player(graph: &Graph) -> Option<(Handle<Node>, &Player)> {
    graph.pair_iter().find_map(|(handle, node)| Some((handle, node.try_get_script()?)))
}

impl State {
    fn choose(&mut self, item: Item, graph: &mut Graph) {
        match item {
            Item::Pause => {
                let pauses = !SceneCameras::of(graph).is_paused();
                SceneCameras::of(graph).set_paused(pauses);
                *graph.physics.enabled = !pauses;
            }
            Item::Players => match self.partner.take() {
                Some(partner) => graph.remove_node(partner),
                None => {
                    let first = player(graph).map(|(body, player)| (body, player.clone()));
                    self.partner = first.map(|(body, player)| partner::join(graph, body, &player));
                }
            },
            Item::Smoothing => smoothing(graph).for_each(|it| *it.tuning.enabled ^= true),
            preference => menu::step(preference, graph),
        }
    }

    fn hear_pads(&mut self, graph: &mut Graph) {
        while let Some(event) = self.pads.as_mut().and_then(gilrs::Gilrs::next_event) {
            pad::hear(&mut self.keys, event.event);
            let players = graph.linear_iter_mut().filter_map(|node| node.try_get_script_mut());
            players.for_each(|player: &mut Player| pad::hear(player.controls(), event.event));
        }
    }

    /// The game stands still while the free camera flies. Says whether a flight began or ended.
    fn follow_photo_mode(&mut self, graph: &mut Graph) -> bool {
        let is_flying =
            graph.linear_iter().filter_map(|it| it.try_get_script()).any(FreeCamera::is_flying);
        let has_changed = std::mem::replace(&mut self.is_flying, is_flying) != is_flying;
        if has_changed {
            SceneCameras::of(graph).set_paused(is_flying);
            *graph.physics.enabled = !is_flying;
        }
        if is_flying {
            self.keys.pressed.clear();
        }
        has_changed
    }

    fn take_keys(&mut self, is_paused: bool) {
        let items = self.keys.pressed.drain(..).filter_map(|control| match control {
            Control::Key(KeyCode::KeyP) => Some(Item::Pause),
            Control::Key(KeyCode::Escape) if is_paused => Some(Item::Pause),
            Control::Key(KeyCode::KeyC) => Some(Item::Motion),
            Control::Key(KeyCode::KeyM) => Some(Item::Players),
            Control::Key(KeyCode::KeyB) => Some(Item::Smoothing),
            _ => None,
        });
        self.chosen.extend(items);
    }
}

impl Plugin for Demo {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        let scripts = &context.serialization_context.script_constructors;
        scripts.add::<Player>("Demo Player").add::<Barrel>("Demo Barrel");
        scripts.add::<Blast>("Demo Blast").add::<Sentry>("Demo Sentry");
        scripts.add::<Partner>("Demo Partner");
        fyrox_camera_rig::register(self, &context)
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        fyrox_camera_rig::register_property_editors(&editors);
    }

    fn init(&mut self, scene: Option<&str>, mut context: PluginContext) -> GameResult {
        self.state.pads =
            gilrs::Gilrs::new().map_err(|cause| eprintln!("No gamepads: {cause}")).ok();
        let path = self.state.scene.clone().unwrap_or_else(|| scene.unwrap_or(SCENE).into());
        context.load_scene(path.clone(), false, move |loaded, demo: &mut Self, context| {
            let scene = loaded.unwrap_or_else(|cause| {
                eprintln!("{} is not a scene that can be loaded: {cause}", path.display());
                std::process::exit(1)
            });
            context.scenes.add(scene.payload);
            let mut ui = UserInterface::new(Vector2::new(1280.0, 720.0));
            demo.state.screens = Some((Hud::new(&mut ui), Menu::new(&mut ui)));
            context.user_interfaces.add(ui);
            Ok(())
        });
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, _: PluginContext) -> GameResult {
        self.state.keys.hear(event, false);
        Ok(())
    }

    fn on_ui_message(
        &mut self,
        _: &mut PluginContext,
        message: &UiMessage,
        _: Handle<UserInterface>,
    ) -> GameResult {
        let state = &mut self.state;
        state.chosen.extend(state.screens.as_ref().and_then(|(_, menu)| menu.clicked(message)));
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        let state = &mut self.state;
        state.cameras.update(context);
        let Some(graph) = context.scenes.iter_mut().next().map(|scene| &mut scene.graph) else {
            return Ok(());
        };
        state.hear_pads(graph);
        let has_changed = state.follow_photo_mode(graph);
        state.take_keys(SceneCameras::of(graph).is_paused());
        let has_news = has_changed || !state.chosen.is_empty();
        std::mem::take(&mut state.chosen).into_iter().for_each(|item| state.choose(item, graph));
        let (ui, players) =
            (context.user_interfaces.first(), 1 + usize::from(state.partner.is_some()));
        if let Some((hud, menu)) = &mut state.screens {
            let is_smooth = smoothing(graph).any(|it| *it.tuning.enabled);
            let status = player(graph).map_or("", |(_, player)| player.status());
            let frames = if is_smooth { "smooth" } else { "plain" };
            hud.show(&format!("{status}     frames {frames}"), players, ui);
            if has_news {
                let cameras = SceneCameras::of(graph);
                menu.show(ui, cameras.is_paused() && !state.is_flying, cameras, players);
            }
        }
        Ok(())
    }

    fn before_rendering(&mut self, context: PluginContext) -> GameResult {
        let Some(graph) = context.scenes.iter().next().map(|scene| &scene.graph) else {
            return Ok(());
        };
        let camera = graph.linear_iter().find_map(|node| node.cast::<Camera>());
        if let Some((camera, (hud, _))) = camera.zip(self.state.screens.as_mut()) {
            hud.trace_frame(camera, context.elapsed_time);
        }
        let Some((_, player)) = player(graph) else { return Ok(()) };
        if let Ok(enemy) = graph.try_get_node(*player.enemy) {
            let camera = graph.try_get_of_type::<Camera>(player.camera(graph))?;
            let ui = context.user_interfaces.first_mut();
            let new = || [enemy.name(), "[   ]"].map(|words| NameTag::new(ui, words));
            let [name, marker] = self.state.tags.get_or_insert_with(new);
            name.place(ui, camera, Some(enemy.global_position() + Vector3::y() * NAME_HEIGHT));
            let orbit = graph.try_get_node(*player.orbit)?.try_get_script();
            marker.place(ui, camera, orbit.and_then(OrbitCamera::lock_point));
            // The UI's picture is made when it is updated.
            ui.update(ui.screen_size(), 0.0, &Default::default());
        }
        Ok(())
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
