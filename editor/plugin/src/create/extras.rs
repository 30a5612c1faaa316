//! The scripts that are one node each.

use super::context::{scripted, CreateContext};
use fyrox::core::{algebra::Vector3, pool::Handle};
use fyrox::graph::SceneGraph;
use fyrox::scene::node::Node;
use fyrox_camera_rig::{tooling, CameraShake, CameraVolume, FreeCamera, ImpulseSource};
use fyrox_camera_rig::{LockTarget, OrbitCamera, SmoothFrames, SplitScreen};

/// Metres.
const OFF_THE_WALL: f32 = 0.05;

/// It stands on the floor in the middle of the view. With no floor there, it is at the selected
/// node, or at the player whom a selected orbit follows.
pub fn volume(ctx: &mut CreateContext) -> Handle<Node> {
    let volume = CameraVolume::default();
    let level = tooling::Level::without(ctx.graph, &[]);
    let floor =
        level.floor_along(ctx.view.translation.vector, ctx.view * Vector3::z(), OFF_THE_WALL);
    let orbit = ctx.selected.and_then(|it| ctx.graph[it].try_get_script::<OrbitCamera>());
    let player = orbit.and_then(|orbit| ctx.graph.try_get_node(*orbit.target).ok());
    let foot = floor.or(player.map(|it| it.global_position())).unwrap_or(ctx.spot());
    let middle = foot + Vector3::y() * volume.tuning.area.size.y / 2.0;
    ctx.add_at(ctx.root, scripted("Camera Volume", volume), middle)
}

pub fn lock_target(ctx: &mut CreateContext) -> Handle<Node> {
    let middle = ctx.selected.and_then(|enemy| tooling::middle_of(ctx.graph, enemy));
    let node = scripted("Lock Target", LockTarget::default());
    ctx.add_at(ctx.selected.unwrap_or(ctx.root), node, middle.unwrap_or(ctx.spot()))
}

pub fn impulse(ctx: &mut CreateContext) -> Handle<Node> {
    let node = scripted("Impulse Source", ImpulseSource::default());
    ctx.add_at(ctx.selected.unwrap_or(ctx.root), node, ctx.spot())
}

pub fn shake(ctx: &mut CreateContext) -> Handle<Node> {
    ctx.add(ctx.selected.unwrap_or(ctx.root), scripted("Shake", CameraShake::default()))
}

pub fn free_camera(ctx: &mut CreateContext) -> Handle<Node> {
    ctx.notes.push("Choose a Key to fly by, or call set_flying(true).".to_owned());
    ctx.add(ctx.root, scripted("Free Camera", FreeCamera::default()))
}

pub fn smooth_frames(ctx: &mut CreateContext) -> Handle<Node> {
    ctx.add(ctx.root, scripted("Smooth Frames", SmoothFrames::default()))
}

pub fn split_screen(ctx: &mut CreateContext) -> Handle<Node> {
    ctx.add(ctx.root, scripted("Split Screen", SplitScreen::default()))
}
