//! A small game that shows every camera script, through the public API alone.

mod controls;
mod hud;
mod player;
mod props;
mod shooting;
mod walking;

pub use player::Player;
pub use props::{Barrel, Blast, Sentry};

use fyrox::core::{reflect::prelude::*, visitor::prelude::*};
use fyrox::gui::inspector::editors::PropertyEditorDefinitionContainer;
use fyrox::plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext};
use hud::Hud;
use std::sync::Arc;

/// The scene that the executor and the editor open.
pub const SCENE: &str = "data/scene.rgs";

#[derive(Debug, Default, Reflect, Visit)]
#[reflect(non_cloneable)]
pub struct Demo {
    #[reflect(hidden)]
    #[visit(skip)]
    hud: Option<Hud>,
}

impl Plugin for Demo {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        let scripts = &context.serialization_context.script_constructors;
        scripts.add::<Player>("Demo Player").add::<Barrel>("Demo Barrel");
        scripts.add::<Blast>("Demo Blast").add::<Sentry>("Demo Sentry");
        fyrox_camera_rig::register(self, &context)
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        fyrox_camera_rig::register_property_editors(&editors);
    }

    fn init(&mut self, scene: Option<&str>, mut context: PluginContext) -> GameResult {
        let path = scene.unwrap_or(SCENE).to_owned();
        context.load_scene(path.clone(), false, move |loaded, demo: &mut Self, context| {
            let scene = loaded.unwrap_or_else(|cause| {
                eprintln!("{path} is not a scene that can be loaded: {cause}");
                std::process::exit(1)
            });
            context.scenes.add(scene.payload);
            demo.hud = Some(Hud::new(context.user_interfaces));
            Ok(())
        });
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        let mut nodes = context.scenes.iter().flat_map(|scene| scene.graph.linear_iter());
        let player = nodes.find_map(|node| node.try_get_script::<Player>());
        if let Some((hud, player)) = self.hud.as_mut().zip(player) {
            hud.show(player.status(), context.user_interfaces);
        }
        Ok(())
    }
}
