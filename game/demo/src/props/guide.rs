//! Someone to talk to. The dialogue's shots, its start and its keys are all in the scene.

use crate::{player::Player, prelude::*, walking::Walking};

#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "de300000-000a-4b7a-8c11-6e2f4a9d0b0a")]
#[visit(optional)]
pub struct Guide {
    /// The character.
    pub model: InheritableVariable<Handle<Node>>,
    /// The node with the CameraSequence.
    pub dialogue: InheritableVariable<Handle<Node>>,
    /// A subtitle for each of its shots.
    pub lines: InheritableVariable<Vec<String>>,
}

impl Guide {
    /// What is being said, in the scene's one dialogue.
    pub fn line(graph: &Graph) -> Option<&str> {
        let (_, guide) = first::<Self>(graph)?;
        let dialogue: &CameraSequence = graph.try_get_script_of(*guide.dialogue).ok()?;
        guide.lines.get(dialogue.current_shot()?).map(String::as_str)
    }
}

impl ScriptTrait for Guide {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let (dt, graph) = (game_time(ctx), &mut ctx.scene.graph);
        let Some((player, _)) = first::<Player>(graph) else { return Ok(()) };
        let facing = graph[player].global_position() - graph[ctx.handle].global_position();
        Walking::default().animate(graph, *self.model, &[], Vector3::zeros(), Some(facing), dt)
    }
}
