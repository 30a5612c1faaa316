//! The courtyard's player. It has no camera code of its own: it only calls the scripts.

mod gun;
mod keys;
mod status;

use crate::controls::{Control, Controls};
use crate::{lean::Lean, prelude::*, props::Guide, shooting::WEAPONS, walking::Walking};

#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "de300000-0001-4b7a-8c11-6e2f4a9d0b01")]
#[visit(optional)]
pub struct Player {
    /// The node with the CameraDirector.
    pub director: InheritableVariable<Handle<Node>>,
    /// The node with the OrbitCamera.
    pub orbit: InheritableVariable<Handle<Node>>,
    /// The node with the FirstPersonLook.
    pub head: InheritableVariable<Handle<Node>>,
    /// The character.
    pub model: InheritableVariable<Handle<Node>>,
    /// The character's two hips.
    pub legs: InheritableVariable<Vec<Handle<Node>>>,
    /// The gun in the character's hands. It has one child for each weapon.
    pub held_gun: InheritableVariable<Handle<Node>>,
    /// The gun in the first-person view. It has one child for each weapon.
    pub view_gun: InheritableVariable<Handle<Node>>,
    /// Who wears the name tag, and deals the blows.
    pub enemy: InheritableVariable<Handle<Node>>,
    /// The CameraVolume for sprinting.
    pub sprinting: InheritableVariable<Handle<Node>>,
    /// The CameraVolume for crouching.
    pub crouching: InheritableVariable<Handle<Node>>,
    /// The node with the FreeCamera.
    pub photo: InheritableVariable<Handle<Node>>,
    /// A hidden node, copied for each bullet mark.
    pub mark: InheritableVariable<Handle<Node>>,
    #[reflect(hidden)]
    #[visit(skip)]
    state: State,
}

#[derive(Clone, Debug, Default)]
struct State {
    controls: Controls,
    walking: Walking,
    lean: Lean,
    presets: Vec<PresetResource>,
    start: Vector3<f32>,
    forward: Vector3<f32>,
    is_first_person: bool,
    is_captured: bool,
    is_hand_held: bool,
    weapon: usize,
    /// Seconds until the next shot. Below zero, it is the time since one was due.
    reload: f32,
    shots: u32,
    status: String,
}

fn look(graph: &mut Graph, director: Handle<Node>) -> Result<LookControls<'_>, GameError> {
    look_of(graph, director).ok_or_else(|| GameError::str("The Player has no director"))
}

impl Player {
    pub fn start(&self) -> Vector3<f32> {
        self.state.start
    }

    pub fn camera(&self, graph: &Graph) -> Handle<Node> {
        graph
            .find(*self.director, &mut Node::is_camera)
            .map(|(camera, _)| camera)
            .unwrap_or_default()
    }

    pub fn controls(&mut self) -> &mut Controls {
        &mut self.state.controls
    }

    pub fn is_hand_held(&self) -> bool {
        self.state.is_hand_held
    }

    pub fn status(&self) -> &str {
        &self.state.status
    }

    /// In a cutscene, the player stops, and faces whoever speaks.
    fn stand(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let (graph, walking) = (&mut ctx.scene.graph, &mut self.state.walking);
        let velocity =
            walking.drive(graph, ctx.handle, &Controls::default(), Vector3::z(), ctx.dt)?;
        let guide = first::<Guide>(graph).filter(|_| Guide::line(graph).is_some());
        let facing = guide
            .map(|(guide, _)| graph[guide].global_position() - graph[ctx.handle].global_position());
        walking.animate(graph, *self.model, &self.legs, velocity, facing, ctx.dt)?;
        self.show_gun(graph, *self.orbit)
    }

    fn play(&mut self, ctx: &mut ScriptContext, live: Handle<Node>) -> GameResult {
        for control in self.state.controls.pressed.clone() {
            if let Control::Key(key) = control {
                self.press(key, ctx)?;
            }
        }
        if ctx.scene.graph[ctx.handle].global_position().y < -20.0 {
            self.respawn(ctx)?;
        }
        self.use_gun(ctx, live)?;
        self.show_gun(&mut ctx.scene.graph, live)?;

        let (graph, state) = (&mut ctx.scene.graph, &mut self.state);
        let side =
            state.controls.axis(KeyCode::KeyX, KeyCode::KeyZ) * f32::from(live == *self.head);
        state.lean.advance(side, view_of(graph, 0)?.shake(), ctx.dt);

        let is_watched = graph.try_get_node(live)?.has_script::<FixedShot>();
        let holds = |key: KeyCode| state.controls.holds(Control::Key(key));
        let is_sprinting = holds(KeyCode::ShiftLeft) && state.controls.walk().norm() > 0.0;
        script::<CameraVolume>(graph, *self.sprinting)?.set_weight(f32::from(is_sprinting));
        let is_lowered = is_sprinting && state.reload < -0.3;
        script::<GunKickback>(graph, *self.view_gun)?.set_lowered(f32::from(is_lowered));
        script::<CameraVolume>(graph, *self.crouching)?
            .set_weight(f32::from(holds(KeyCode::ControlLeft)));
        look(graph, *self.director)?.set_looking_back(holds(KeyCode::KeyN));
        let view = view_of(graph, 0)?;
        if !is_watched {
            state.forward = view.flat_forward();
        } else if let Some(ray) = view.aim_ray().filter(|_| state.controls.walk().norm() == 0.0) {
            // The keys keep their meaning across a cut, until they are let go.
            state.forward = Vector3::new(ray.direction.x, 0.0, ray.direction.z).normalize();
        }
        let velocity =
            state.walking.drive(graph, ctx.handle, &state.controls, state.forward, ctx.dt)?;
        let is_locked = script::<OrbitCamera>(graph, *self.orbit)?.locked_on().is_some();
        let is_fighting = state.controls.holds(gun::AIM)
            || state.reload > -1.0
            || is_locked
            || live == *self.head;
        let facing = (is_fighting && !is_watched).then_some(state.forward);
        state.walking.animate(graph, *self.model, &self.legs, velocity, facing, ctx.dt)
    }
}

impl ScriptTrait for Player {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let preset =
            |name: &str| ctx.resource_manager.request(format!("data/presets/{name}.camrig"));
        self.state.presets = WEAPONS.iter().map(|weapon| preset(weapon.name)).collect();
        self.state.start = **ctx.scene.graph[ctx.handle].local_transform().position();
        self.equip(&mut ctx.scene.graph, 1)
    }

    fn on_os_event(&mut self, event: &Event<()>, _: &mut ScriptContext) -> GameResult {
        self.state.controls.handle_event(event, self.state.is_captured);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let live = script::<CameraDirector>(&mut ctx.scene.graph, *self.director)?
            .live_rig()
            .unwrap_or(*self.orbit);
        let is_watching = is_in_cutscene(&mut ctx.scene.graph);
        if game_time(ctx) > 0.0 {
            if is_watching {
                self.stand(ctx)?;
            } else {
                self.play(ctx, live)?;
            }
        }
        self.state.controls.pressed.clear();
        self.report(&mut ctx.scene.graph, live, is_watching)
    }
}
