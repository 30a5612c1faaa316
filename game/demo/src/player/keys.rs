//! What each key asks of the cameras.

use super::{look, Player};
use crate::prelude::*;
use fyrox::scene::rigidbody::RigidBody;

impl Player {
    pub(super) fn press(&mut self, key: KeyCode, ctx: &mut ScriptContext) -> GameResult {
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
                view_of(graph, 0)?.shake().kick_from(way, 1.0);
            }
            KeyCode::KeyG => *orbit.debug_lines ^= true,
            KeyCode::KeyK => swap_arm(&mut orbit.tuning.collision),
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
                view_of(graph, 0)?.shake().set_sustained(state.is_hand_held);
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

    pub(super) fn respawn(&mut self, ctx: &mut ScriptContext) -> GameResult {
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
}

/// With no foresight, sliding or easing, ours is a plain spring arm: a sweep that snaps both ways.
fn swap_arm(arm: &mut tuning::CollisionSettings) {
    let was_ours = *arm.slide > 0.0;
    *arm = Default::default();
    if was_ours {
        [*arm.look_ahead, *arm.grace, *arm.hold, *arm.slide, *arm.dwell] = [0.0; 5];
        (*arm.return_half_life, *arm.max_speed) = (0.0, 1000.0);
    }
}
