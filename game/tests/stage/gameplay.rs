//! Stands in for a game's own scripts: it does things in mid-tick, and relays messages.

use super::{Node, Stage};
use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use fyrox::event::{
    DeviceEvent, DeviceId, ElementState, Event, MouseButton, MouseScrollDelta, TouchPhase,
    WindowEvent,
};
use fyrox::graph::SceneGraph;
use fyrox::plugin::error::GameResult;
use fyrox::scene::{base::BaseBuilder, pivot::PivotBuilder};
use fyrox::script::*;
use fyrox::window::WindowId;
use fyrox::{engine::input::InputState, keyboard::KeyCode};
use fyrox_camera_rig::{tooling, LiveRigChanged, SceneCameras, SequenceEnded, SequenceStarted};
use std::sync::{Arc, Mutex};

type TickAction = Box<dyn FnOnce(&mut ScriptContext) + Send>;

#[derive(Clone, Default)]
struct TickActions(Arc<Mutex<Vec<TickAction>>>);

impl std::fmt::Debug for TickActions {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("TickActions")
    }
}

#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5a1d0c3e-7b52-4f0e-8a44-0d6f3c9e1001")]
pub struct Gameplay {
    #[reflect(hidden)]
    #[visit(skip)]
    actions: TickActions,
    #[reflect(hidden)]
    #[visit(skip)]
    pub changes: Vec<LiveRigChanged>,
    /// What sequences have told of themselves.
    #[reflect(hidden)]
    #[visit(skip)]
    pub cutscenes: Vec<(Node, &'static str)>,
}

/// Goes round `relays` more times, then sends its message.
#[derive(Debug, ScriptMessagePayload)]
pub struct RelayedMessage {
    pub relays: u32,
    pub message: Option<ScriptMessage>,
}

impl ScriptTrait for Gameplay {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<RelayedMessage>(ctx.handle);
        ctx.message_dispatcher.subscribe_to::<LiveRigChanged>(ctx.handle);
        ctx.message_dispatcher.subscribe_to::<SequenceStarted>(ctx.handle);
        ctx.message_dispatcher.subscribe_to::<SequenceEnded>(ctx.handle);
        self.actions.0.lock().unwrap().drain(..).for_each(|action| action(ctx));
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        self.changes.extend(message.downcast_ref::<LiveRigChanged>());
        if let Some(started) = message.downcast_ref::<SequenceStarted>() {
            self.cutscenes.push((started.sequence, "started"));
        }
        if let Some(ended) = message.downcast_ref::<SequenceEnded>() {
            self.cutscenes
                .push((ended.sequence, if ended.is_complete { "ended" } else { "cut short" }));
        }
        match message.downcast_mut() {
            Some(RelayedMessage { relays: 1, message }) => {
                ctx.message_sender.send(message.take().unwrap())
            }
            Some(RelayedMessage { relays, message }) => {
                ctx.message_sender.send_to_target(
                    ctx.handle,
                    RelayedMessage { relays: *relays - 1, message: message.take() },
                );
            }
            None => {}
        }
        Ok(())
    }
}

impl Stage {
    pub fn gameplay(&mut self) -> &mut Gameplay {
        if self.gameplay.is_none() {
            self.gameplay = PivotBuilder::new(BaseBuilder::new().with_script(Gameplay::default()))
                .build(self.graph_mut())
                .to_base();
        }
        self.script(self.gameplay)
    }

    /// Runs in the next tick, from a script's `on_update`.
    pub fn in_tick(&mut self, action: impl FnOnce(&mut ScriptContext) + Send + 'static) {
        self.gameplay().actions.0.lock().unwrap().push(Box::new(action));
    }

    pub fn send(&mut self, node: Node, message: impl ScriptMessagePayload) {
        self.in_tick(move |ctx| ctx.message_sender.send_to_target(node, message));
    }

    /// A headless engine takes no OS events, so this hands one to every script as the engine would.
    pub fn os_event(&mut self, event: Event<()>) {
        self.in_tick(move |ctx| {
            for index in 0..ctx.scene.graph.capacity() {
                let node = ctx.scene.graph.handle_from_index(index);
                let found = ctx.scene.graph.try_get_node_mut(node).ok();
                let Some(slot) = found.and_then(|node| node.script_mut(0)) else { continue };
                let mut script = std::mem::replace(slot, Script::new(Gameplay::default()));
                script.on_os_event(&event, ctx).unwrap();
                *ctx.scene.graph[node].script_mut(0).unwrap() = script;
            }
        });
    }

    /// A headless engine has no keyboard, so this gives our scripts an `on_update` with a key down.
    pub fn press(&mut self, key: KeyCode) {
        let mut input = InputState::default();
        input.keyboard.pressed_keys.insert(key.into());
        input.keyboard.keys.insert(key.into(), ElementState::Pressed);
        self.keys(input);
    }

    /// As `press`, with any state of the keyboard.
    pub fn keys(&mut self, input: InputState) {
        self.in_tick(move |ctx| {
            let unpressed = std::mem::replace(&mut ctx.input_state, Box::leak(Box::new(input)));
            // The scene's own script starts its tick in `on_update`, so that gets keys only if it is alone.
            let has_scripts = ctx.scene.graph.linear_iter().any(tooling::has_script);
            let gets_keys = |node: &fyrox::scene::node::Node| {
                tooling::has_script(node) || !has_scripts && node.has_script::<SceneCameras>()
            };
            let ours = ctx.scene.graph.pair_iter().filter(|(_, node)| gets_keys(node));
            for node in ours.map(|(node, _)| node).collect::<Vec<_>>() {
                let slot = ctx.scene.graph[node].script_mut(0).unwrap();
                let mut script = std::mem::replace(slot, Script::new(Gameplay::default()));
                let own = std::mem::replace(&mut ctx.handle, node);
                script.on_update(ctx).unwrap();
                ctx.handle = own;
                *ctx.scene.graph[node].script_mut(0).unwrap() = script;
            }
            ctx.input_state = unpressed;
        });
    }

    pub fn mouse(&mut self, right: f64, down: f64) {
        self.os_event(Event::DeviceEvent {
            device_id: DeviceId::dummy(),
            event: DeviceEvent::MouseMotion { delta: (right, down) },
        });
    }

    pub fn window_event(&mut self, event: WindowEvent) {
        self.os_event(Event::WindowEvent { window_id: WindowId::dummy(), event });
    }

    pub fn wheel(&mut self, notches: f32) {
        let (delta, phase) = (MouseScrollDelta::LineDelta(0.0, notches), TouchPhase::Moved);
        self.window_event(WindowEvent::MouseWheel { device_id: DeviceId::dummy(), delta, phase });
    }

    pub fn button(&mut self, button: MouseButton, state: ElementState) {
        self.window_event(WindowEvent::MouseInput { device_id: DeviceId::dummy(), state, button });
    }
}
