//! Aims and fires, in third and in first person.

use super::Player;
use crate::shooting::{RANGE, WEAPONS};
use crate::{controls::Control, prelude::*};
use fyrox::event::MouseButton;

const FIRE: Control = Control::Button(MouseButton::Left);
pub(super) const AIM: Control = Control::Button(MouseButton::Right);
/// Metres from the head within which the camera counts as the player's own eyes.
const EYES: f32 = 0.6;

impl Player {
    pub(super) fn equip(&mut self, graph: &mut Graph, weapon: usize) -> GameResult {
        self.state.weapon = weapon;
        for gun in [*self.held_gun, *self.view_gun] {
            *script::<GunKickback>(graph, gun)?.preset = self.state.presets.get(weapon).cloned();
            for (index, model) in graph[gun].children().to_vec().into_iter().enumerate() {
                graph[model].set_visibility(index == weapon);
            }
        }
        Ok(())
    }

    pub(super) fn use_gun(&mut self, ctx: &mut ScriptContext, live: Handle<Node>) -> GameResult {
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
        let aim = view_of(graph, 0)?.aim_point(muzzle, RANGE).filter(|_| !is_watched);
        let straight_ahead = muzzle + graph.try_get_node(*self.model)?.look_vector();
        let locked = script::<OrbitCamera>(graph, *self.orbit)?.lock_point();
        let target = locked.or(aim.map(|aim| aim.position)).unwrap_or(straight_ahead);
        weapon.shoot(ctx, muzzle, target, *self.mark);
        Ok(())
    }

    /// The character dissolves by itself, and the gun in the view takes over.
    pub(super) fn show_gun(&self, graph: &mut Graph, live: Handle<Node>) -> GameResult {
        let eye = graph.try_get_node(*self.director)?.global_position();
        let is_inside = (eye - graph.try_get_node(*self.head)?.global_position()).norm() < EYES;
        graph.try_get_node_mut(*self.view_gun)?.set_visibility(is_inside && live == *self.head);
        Ok(())
    }
}
