//! What a game may do at any moment.

use super::scene::{RandomPlayer, RandomScene};
use crate::stage::{v, Node, Stage, Vec3};
use fastrand::Rng;
use fyrox::script::ScriptTrait;
use fyrox_camera_rig::*;

/// The cuts that the game has asked for.
#[derive(Default)]
pub struct Expected {
    cuts: [bool; 2],
    /// The ticks for which each player may be off the screen: a group glides to one who teleports.
    glide_ticks: [u32; 2],
}

impl Expected {
    pub fn begin_tick(&mut self, is_paused: bool) {
        self.cuts = [false; 2];
        self.glide_ticks =
            self.glide_ticks.map(|ticks| ticks.saturating_sub(u32::from(!is_paused)));
    }

    pub fn may_be_unseen(&self, player: usize) -> bool {
        self.cuts[player] || self.glide_ticks[player] > 0
    }

    pub fn may_cut(&self, player: usize) -> bool {
        self.cuts[player]
    }
}

fn with<T: ScriptTrait>(stage: &mut Stage, node: Node, call: impl FnOnce(&mut T)) -> Option<()> {
    stage.find_script::<T>(node)?;
    call(stage.script(node));
    Some(())
}

/// Makes one random call, and names it. It returns `None` if the scene lacks that script.
pub fn make(
    scene: &mut RandomScene,
    twin: &mut RandomScene,
    rng: &mut Rng,
    expected: &mut Expected,
) -> Option<String> {
    let index = rng.usize(..scene.players.len());
    let RandomPlayer { orbit, framing, director, sequence, free, shake, gun, rigs, .. } =
        scene.players[index].clone();
    let (rig, flag, amount) = (rigs[rng.usize(..rigs.len())], rng.bool(), rng.f32() * 2.0 - 1.0);
    let (stage, cut, enemy) = (&mut scene.stage, &mut expected.cuts[index], scene.enemy);
    let name = *rng.choice(&[
        "blend", "blend", "release", "cut", "play", "skip", "fly", "look", "aim", "lock", "zoom",
        "turn", "shake", "fire", "weigh", "speed", "enemy", "effect", "pause", "slow", "teleport",
        "origin",
    ])?;
    match name {
        "blend" => with(stage, director, |it: &mut CameraDirector| it.blend_to(rig))?,
        "release" => with(stage, director, CameraDirector::release)?,
        "cut" => *cut = with(stage, director, |it: &mut CameraDirector| it.cut_to(rig)).is_some(),
        "play" | "skip" => with(stage, sequence, |it: &mut CameraSequence| {
            *cut = it.is_playing();
            if name == "play" {
                it.play()
            } else {
                it.skip()
            }
        })?,
        "fly" => with(stage, free, |it: &mut FreeCamera| {
            *cut = it.is_flying();
            it.set_flying(!it.is_flying());
            it.set_move(amount, 0.3, 0.0);
        })?,
        "look" => look_of(stage.graph_mut(), rig)?.set_stick(amount, 0.0),
        "aim" => with(stage, orbit, |it: &mut OrbitCamera| it.set_aiming(flag))?,
        "lock" => with(
            stage,
            orbit,
            |it: &mut OrbitCamera| if flag { it.lock_on(enemy) } else { it.release_lock() },
        )?,
        "zoom" => with(stage, orbit, |it: &mut OrbitCamera| it.zoom(2.0 * amount))
            .or_else(|| with(stage, framing, |it: &mut FramingCamera| it.zoom(2.0 * amount)))?,
        "turn" => with(stage, framing, |it: &mut FramingCamera| it.rotate(amount.signum()))?,
        "shake" => with(stage, shake, |it: &mut CameraShake| it.add_trauma(amount.abs()))?,
        "fire" => with(stage, gun, GunKickback::fire)?,
        "weigh" => with(stage, *rng.choice(&scene.volumes)?, |it: &mut CameraVolume| {
            it.set_weight(amount.abs())
        })?,
        "speed" => with(stage, rig, |it: &mut FixedShot| *it.tuning.ride.speed = 4.0 * amount)?,
        "enemy" => stage.enable(enemy, flag),
        "effect" => stage.enable(*rng.choice(&scene.volumes)?, flag),
        "pause" => {
            (scene.is_paused, twin.is_paused) =
                (!scene.is_paused && flag, !scene.is_paused && flag);
            stage.cameras().set_paused(scene.is_paused);
        }
        "slow" => stage.cameras().set_time_scale(if flag { 0.5 } else { 1.0 }),
        "teleport" => {
            // There and back, so that the player stays on the floor.
            let detour = &mut scene.players[index].detour;
            detour.z = -12.0 - detour.z;
            (twin.players[index].detour, *cut) = (*detour, true);
            if stage.find_script::<FramingCamera>(framing).is_some_and(|it| !it.others.is_empty()) {
                expected.glide_ticks[index] = 90;
            }
        }
        "origin" => {
            let by: Vec3 = v(512.0, 0.0, -256.0) * if scene.origin.x > 0.0 { -1.0 } else { 1.0 };
            for scene in [scene, twin] {
                scene.stage.top_nodes().into_iter().for_each(|node| scene.stage.move_by(node, by));
                scene.origin += by;
            }
        }
        _ => unreachable!("{name} is no call"),
    }
    Some(format!("{name} {index} {} {flag}", rig.index()))
}
