//! The top-down scene's player.

use crate::controls::{Control, Controls};
use crate::{prelude::*, shooting::WEAPONS, walking::Walking};
use fyrox::event::MouseButton;

/// Metres from their goal at which they stop.
const ARRIVAL: f32 = 0.2;

#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "de300000-0008-4b7a-8c11-6e2f4a9d0b08")]
#[visit(optional)]
pub struct TopDownPlayer {
    /// The node with the FramingCamera.
    pub rig: InheritableVariable<Handle<Node>>,
    /// The node with the strategy view's FramingCamera.
    pub strategy: InheritableVariable<Handle<Node>>,
    /// The node with the CameraDirector.
    pub director: InheritableVariable<Handle<Node>>,
    /// The character.
    pub model: InheritableVariable<Handle<Node>>,
    /// The character's two hips.
    pub legs: InheritableVariable<Vec<Handle<Node>>>,
    /// Who can be held in the view too.
    pub enemy: InheritableVariable<Handle<Node>>,
    #[reflect(hidden)]
    #[visit(skip)]
    pub controls: Controls,
    #[reflect(hidden)]
    #[visit(skip)]
    walking: Walking,
    /// In the strategy view: where they have been told to walk.
    #[reflect(hidden)]
    #[visit(skip)]
    goal: Option<Vector3<f32>>,
}

impl TopDownPlayer {
    pub fn is_commanded(&self) -> bool {
        self.goal.is_some()
    }

    fn switch_view(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &mut ctx.scene.graph;
        self.goal = self.goal.is_none().then(|| graph[ctx.handle].global_position());
        if self.is_commanded() {
            script::<FramingCamera>(graph, *self.strategy)?.set_target(ctx.handle);
        }
        let rig = if self.is_commanded() { *self.strategy } else { *self.rig };
        script::<CameraDirector>(graph, *self.director).map(|director| director.blend_to(rig))
    }

    /// In the strategy view, the keys are the camera's.
    fn obey(&mut self, ctx: &mut ScriptContext, goal: Vector3<f32>) -> GameResult {
        let (graph, pressed) = (&mut ctx.scene.graph, &self.controls.pressed);
        if pressed.contains(&Control::Key(KeyCode::KeyF)) {
            script::<FramingCamera>(graph, *self.strategy)?.set_target(ctx.handle);
        }
        if pressed.contains(&Control::Button(MouseButton::Right)) {
            let rig: &FramingCamera = graph.try_get_script_of(*self.strategy)?;
            self.goal = rig.cursor_ground_point(graph).or(self.goal);
        }
        let (way, mut walk) = (goal - graph[ctx.handle].global_position(), Controls::default());
        if way.xz().norm() > ARRIVAL {
            // With +Z for forward, right is −X.
            walk.stick = Vector2::new(-way.x, way.z);
        }
        let velocity = self.walking.drive(graph, ctx.handle, &walk, Vector3::z(), ctx.dt)?;
        self.walking.animate(graph, *self.model, &self.legs, velocity, None, ctx.dt)
    }

    fn play(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if self.controls.pressed.contains(&Control::Key(KeyCode::KeyV)) {
            self.switch_view(ctx)?;
        }
        if let Some(goal) = self.goal {
            return self.obey(ctx, goal);
        }
        let chest = ctx.scene.graph[ctx.handle].global_position() + Vector3::y() * 0.9;
        let rig = script::<FramingCamera>(&mut ctx.scene.graph, *self.rig)?;
        if self.controls.pressed.contains(&Control::Key(KeyCode::KeyF))
            && rig.others.pop().is_none()
        {
            rig.others.push(tuning::FramedTarget::new(*self.enemy));
        }
        let aim = rig.cursor_point();
        let forward = view_of(&mut ctx.scene.graph, 0)?.flat_forward();
        let fires = self.controls.pressed.contains(&Control::Button(MouseButton::Left));
        if let Some(aim) = aim.filter(|_| fires) {
            WEAPONS[0].shoot(ctx, chest, aim, Handle::NONE);
        }
        let graph = &mut ctx.scene.graph;
        let velocity = self.walking.drive(graph, ctx.handle, &self.controls, forward, ctx.dt)?;
        let facing = aim.map(|aim| aim - chest);
        self.walking.animate(graph, *self.model, &self.legs, velocity, facing, ctx.dt)
    }
}

impl ScriptTrait for TopDownPlayer {
    fn on_os_event(&mut self, event: &Event<()>, _: &mut ScriptContext) -> GameResult {
        self.controls.handle_event(event, true);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let result = if game_time(ctx) > 0.0 { self.play(ctx) } else { Ok(()) };
        self.controls.pressed.clear();
        result
    }
}
