//! The player. It has no camera code of its own: it only calls the scripts.

use crate::controls::{Control, Controls};
use crate::shooting::{RANGE, WEAPONS};
use crate::{lean::Lean, menu, walking::Walking};
use fyrox::core::algebra::Vector3;
use fyrox::core::{
    pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
    visitor::prelude::*,
};
use fyrox::event::{Event, MouseButton};
use fyrox::graph::SceneGraph;
use fyrox::keyboard::KeyCode;
use fyrox::plugin::error::{GameError, GameResult};
use fyrox::scene::{graph::Graph, node::Node, rigidbody::RigidBody};
use fyrox::script::{ScriptContext, ScriptTrait};
use fyrox_camera_rig::*;

const FIRE: Control = Control::Button(MouseButton::Left);
const AIM: Control = Control::Button(MouseButton::Right);
/// Metres from the head within which the camera counts as the player's own eyes.
const EYES: f32 = 0.6;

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
    /// The node with the CameraShake.
    pub shake: InheritableVariable<Handle<Node>>,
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

fn script<T: ScriptTrait>(graph: &mut Graph, node: Handle<Node>) -> Result<&mut T, GameError> {
    let missing =
        || GameError::str(format!("A link of the Player has no {}", std::any::type_name::<T>()));
    graph.try_get_node_mut(node)?.try_get_script_mut().ok_or_else(missing)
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

    pub fn status(&self) -> &str {
        &self.state.status
    }

    fn press(&mut self, key: KeyCode, ctx: &mut ScriptContext) -> GameResult {
        let (graph, state) = (&mut ctx.scene.graph, &mut self.state);
        let orbit = script::<OrbitCamera>(graph, *self.orbit)?;
        match key {
            KeyCode::KeyQ => orbit.swap_shoulder(),
            KeyCode::KeyF if orbit.locked_on().is_some() => orbit.release_lock(),
            KeyCode::KeyF => orbit.lock_on_best(),
            KeyCode::Tab => orbit.switch_lock(1.0, 0.0),
            KeyCode::KeyE => look(graph, *self.director)?.recentre(),
            KeyCode::KeyJ => {
                let way = graph.try_get_node(*self.enemy)?.global_position()
                    - graph[ctx.handle].global_position();
                script::<CameraShake>(graph, *self.shake)?.kick_from(way, 1.0);
            }
            KeyCode::KeyG => *orbit.debug_lines ^= true,
            KeyCode::KeyT => {
                *orbit.tuning.recentre.enabled ^= true;
                *orbit.tuning.recentre.on = tuning::RecentreOn::Travel;
            }
            KeyCode::KeyV => {
                state.is_first_person ^= true;
                orbit.release_lock();
                script::<CameraDirector>(graph, *self.director)?
                    .blend_to(if state.is_first_person { *self.head } else { *self.orbit });
            }
            KeyCode::KeyH => {
                state.is_hand_held ^= true;
                script::<CameraShake>(graph, *self.shake)?.set_sustained(state.is_hand_held);
            }
            KeyCode::KeyR => self.respawn(ctx)?,
            _ => {
                let digits = [KeyCode::Digit1, KeyCode::Digit2, KeyCode::Digit3, KeyCode::Digit4];
                if let Some(weapon) = digits.iter().position(|digit| *digit == key) {
                    self.equip(graph, weapon)?;
                }
            }
        }
        Ok(())
    }

    fn respawn(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &mut ctx.scene.graph;
        let body = graph.try_get_mut_of_type::<RigidBody>(ctx.handle)?;
        body.set_position(self.state.start);
        body.set_lin_vel(Vector3::zeros());
        script::<OrbitCamera>(graph, *self.orbit)?.release_lock();
        let mut look = look(graph, *self.director)?;
        look.set_angles(0.0, if self.state.is_first_person { 0.0 } else { 10.0 });
        look.snap();
        script::<CameraDirector>(graph, *self.director)?.cut_to(if self.state.is_first_person {
            *self.head
        } else {
            *self.orbit
        });
        Ok(())
    }

    fn equip(&mut self, graph: &mut Graph, weapon: usize) -> GameResult {
        self.state.weapon = weapon;
        for gun in [*self.held_gun, *self.view_gun] {
            *script::<GunKickback>(graph, gun)?.preset = self.state.presets.get(weapon).cloned();
            for (index, model) in graph[gun].children().to_vec().into_iter().enumerate() {
                graph[model].set_visibility(index == weapon);
            }
        }
        Ok(())
    }

    fn use_gun(&mut self, ctx: &mut ScriptContext, live: Handle<Node>) -> GameResult {
        let (graph, state) = (&mut ctx.scene.graph, &mut self.state);
        let (weapon, in_view) = (&WEAPONS[state.weapon], live == *self.head);
        script::<OrbitCamera>(graph, *self.orbit)?
            .set_aiming(state.controls.holds(AIM) && !in_view);
        script::<GunKickback>(graph, *self.view_gun)?
            .set_aiming(state.controls.holds(AIM) && in_view);

        state.reload -= ctx.dt;
        let pulls = state.controls.pressed.contains(&FIRE)
            || (weapon.is_automatic && state.controls.holds(FIRE));
        if !pulls || state.reload > 1e-4 {
            return Ok(());
        }
        (state.reload, state.shots) = (weapon.interval, state.shots + 1);
        script::<GunKickback>(graph, if in_view { *self.view_gun } else { *self.held_gun })?.fire();

        let muzzle = graph
            .try_get_node(if in_view { *self.head } else { *self.held_gun })?
            .global_position();
        // A fixed shot's crosshair is on the player.
        let is_watched = graph[live].has_script::<FixedShot>();
        let aim = look(graph, *self.director)?.aim_point(muzzle, RANGE).filter(|_| !is_watched);
        let straight_ahead = muzzle + graph.try_get_node(*self.model)?.look_vector();
        let locked = script::<OrbitCamera>(graph, *self.orbit)?.lock_point();
        let target = locked.or(aim.map(|aim| aim.position)).unwrap_or(straight_ahead);
        weapon.shoot(ctx, muzzle, target, *self.mark);
        Ok(())
    }

    /// The character dissolves by itself, and the gun in the view takes over.
    fn show_gun(&self, graph: &mut Graph, live: Handle<Node>) -> GameResult {
        let eye = graph.try_get_node(*self.director)?.global_position();
        let is_inside = (eye - graph.try_get_node(*self.head)?.global_position()).norm() < EYES;
        graph.try_get_node_mut(*self.view_gun)?.set_visibility(is_inside && live == *self.head);
        Ok(())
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
        state.lean.advance(side, script(graph, *self.shake)?, ctx.dt);

        let is_watched = graph.try_get_node(live)?.has_script::<FixedShot>();
        let holds = |key: KeyCode| state.controls.holds(Control::Key(key));
        let is_sprinting = holds(KeyCode::ShiftLeft) && state.controls.walk().norm() > 0.0;
        script::<CameraVolume>(graph, *self.sprinting)?.set_weight(f32::from(is_sprinting));
        script::<CameraVolume>(graph, *self.crouching)?
            .set_weight(f32::from(holds(KeyCode::ControlLeft)));
        let mut look = look(graph, *self.director)?;
        look.set_looking_back(holds(KeyCode::KeyN));
        if !is_watched {
            state.forward = look.flat_forward();
        } else if let Some(ray) = look.aim_ray().filter(|_| state.controls.walk().norm() == 0.0) {
            // The keys keep their meaning across a cut, until they are let go.
            state.forward = Vector3::new(ray.direction.x, 0.0, ray.direction.z).normalize();
        }
        let velocity =
            state.walking.drive(graph, ctx.handle, &state.controls, state.forward, ctx.dt)?;
        let is_locked = script::<OrbitCamera>(graph, *self.orbit)?.locked_on().is_some();
        let is_fighting =
            state.controls.holds(AIM) || state.reload > -1.0 || is_locked || live == *self.head;
        let facing = (is_fighting && !is_watched).then_some(state.forward);
        state.walking.animate(graph, *self.model, &self.legs, velocity, facing, ctx.dt)
    }

    fn report(&mut self, graph: &mut Graph, live: Handle<Node>) -> GameResult {
        let is_flying = script::<FreeCamera>(graph, *self.photo)?.is_flying();
        let (state, cameras) = (&mut self.state, SceneCameras::of(graph));
        let view = match live {
            _ if is_flying => "photo mode",
            _ if cameras.is_paused() => "paused",
            live if live == *self.head => "first person",
            live if live == *self.orbit => "third person",
            _ => "fixed shot",
        };
        let motion = menu::motion(&cameras.preferences(0));
        let arm = script::<OrbitCamera>(graph, *self.orbit)?.arm_length();
        let look = look(graph, *self.director)?;
        state.is_captured = look.is_cursor_captured();
        let cursor = if state.is_captured { "captured" } else { "free" };
        let (weapon, shots, yaw, pitch) =
            (WEAPONS[state.weapon].name, state.shots, look.yaw(), look.pitch());
        state.status = format!("{view}     {weapon}     shots {shots}     yaw {yaw:.1}     pitch {pitch:.1}     arm {arm:.1}     motion {motion}     cursor {cursor}");
        Ok(())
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
        self.state.controls.hear(event, self.state.is_captured);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let live = script::<CameraDirector>(&mut ctx.scene.graph, *self.director)?
            .live_rig()
            .unwrap_or(*self.orbit);
        if !SceneCameras::of(&mut ctx.scene.graph).is_paused() {
            self.play(ctx, live)?;
        }
        self.state.controls.pressed.clear();
        self.report(&mut ctx.scene.graph, live)
    }
}
