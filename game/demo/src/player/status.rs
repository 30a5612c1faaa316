//! The line at the foot of the window.

use super::{look, Player};
use crate::{menu, prelude::*, props::Guide, shooting::WEAPONS};

impl Player {
    pub(super) fn report(
        &mut self,
        graph: &mut Graph,
        live: Handle<Node>,
        is_watching: bool,
    ) -> GameResult {
        let is_flying = script::<FreeCamera>(graph, *self.photo)?.is_flying();
        let is_talking = Guide::line(graph).is_some();
        let (state, cameras) = (&mut self.state, SceneCameras::of(graph));
        let view = match live {
            _ if is_flying => "photo mode",
            _ if cameras.is_paused() => "paused",
            _ if is_talking => "dialogue",
            _ if is_watching => "any key skips",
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
        state.status = format!("{view}     {weapon}     shots {shots}     yaw {yaw:.1}     pitch {pitch:.1}     arm {arm:.1}     motion {motion}     cursor {cursor}     ");
        Ok(())
    }
}
