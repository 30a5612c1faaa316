//! The top-down scene's player.

use crate::controls::{Control, Controls};
use crate::{prelude::*, shooting::WEAPONS, walking::Walking};
use fyrox::event::MouseButton;

#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "de300000-0008-4b7a-8c11-6e2f4a9d0b08")]
#[visit(optional)]
pub struct TopDownPlayer {
    /// The node with the FramingCamera.
    pub rig: InheritableVariable<Handle<Node>>,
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
}

impl TopDownPlayer {
    fn play(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let chest = ctx.scene.graph[ctx.handle].global_position() + Vector3::y() * 0.9;
        let rig = script::<FramingCamera>(&mut ctx.scene.graph, *self.rig)?;
        if self.controls.pressed.contains(&Control::Key(KeyCode::KeyF))
            && rig.others.pop().is_none()
        {
            rig.others.push(tuning::FramedTarget::new(*self.enemy));
        }
        let (forward, aim) = (rig.flat_forward(), rig.cursor_point());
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
