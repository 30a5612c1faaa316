//! The scripts that are one node each.

use super::rigs::GUN_PLACE;
use super::site::{scripted, Site, Swap};
use fyrox::core::{algebra::Vector3, pool::Handle};
use fyrox::graph::SceneGraph;
use fyrox::scene::{node::Node, transform::Transform};
use fyrox_camera_rig::{
    tooling, CameraShake, CameraVolume, FreeCamera, GunKickback, ImpulseSource,
};
use fyrox_camera_rig::{LockTarget, OrbitCamera, SmoothFrames, SplitScreen};

/// It stands on the floor at the selected node, or at the player whom a selected orbit follows.
pub fn volume(site: &mut Site) -> Handle<Node> {
    let volume = CameraVolume::default();
    let orbit = site.selected.and_then(|it| site.graph[it].try_get_script::<OrbitCamera>());
    let player = orbit.and_then(|orbit| site.graph.try_get_node(*orbit.target).ok());
    let middle = player.map_or(site.spot(), |it| it.global_position())
        + Vector3::y() * volume.tuning.area.size.y / 2.0;
    site.add_at(site.root, scripted("Camera Volume", volume), middle)
}

pub fn lock_target(site: &mut Site) -> Handle<Node> {
    let middle = site.selected.and_then(|enemy| tooling::middle_of(site.graph, enemy));
    let node = scripted("Lock Target", LockTarget::default());
    site.add_at(site.selected.unwrap_or(site.root), node, middle.unwrap_or(site.spot()))
}

pub fn impulse(site: &mut Site) -> Handle<Node> {
    let node = scripted("Impulse Source", ImpulseSource::default());
    site.add_at(site.selected.unwrap_or(site.root), node, site.spot())
}

/// A selected camera goes below it, and stays where it is.
pub fn shake(site: &mut Site) -> Handle<Node> {
    let mut node = scripted("Shake", CameraShake::default());
    let Some(camera) = site.selected.filter(|it| site.graph[*it].is_camera()) else {
        return site.add(site.selected.unwrap_or(site.root), node);
    };
    node.set_local_transform(site.graph[camera].local_transform().clone());
    let shake = site.add(site.graph[camera].parent(), node);
    let mut other = (shake, Transform::identity());
    site.swaps.push(Swap(Box::new(move |graph| {
        let here = (graph[camera].parent(), graph[camera].local_transform().clone());
        let (parent, transform) = std::mem::replace(&mut other, here);
        graph.link_nodes(camera, parent);
        graph[camera].set_local_transform(transform);
    })));
    shake
}

pub fn gun(site: &mut Site) -> Handle<Node> {
    let parent = site.selected.unwrap_or(site.root);
    let gun = site.add(parent, scripted("Gun", GunKickback::default()));
    if site.graph[parent].is_camera() {
        site.graph[gun].set_position(GUN_PLACE);
    }
    gun
}

pub fn free_camera(site: &mut Site) -> Handle<Node> {
    site.add(site.root, scripted("Free Camera", FreeCamera::default()))
}

pub fn smooth_frames(site: &mut Site) -> Handle<Node> {
    site.add(site.root, scripted("Smooth Frames", SmoothFrames::default()))
}

pub fn split_screen(site: &mut Site) -> Handle<Node> {
    site.add(site.root, scripted("Split Screen", SplitScreen::default()))
}
