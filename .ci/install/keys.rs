//! The new game's own code, which its plugin's `update` calls. It does nothing for the cameras but
//! use them: F fires, O sets an option, L loads the level again, and P disables or enables the scene.

use fyrox::scene::camera::{Camera, Projection};
use fyrox::scene::{base::Base, graph::Graph, node::Node};
use fyrox::{graph::SceneGraph, keyboard::KeyCode, plugin::PluginContext};
use fyrox_camera_rig::{CameraShake, GunKickback, SceneCameras};
use std::sync::Mutex;

/// The last line that was printed. A hot reload empties it.
static LAST_LINE: Mutex<String> = Mutex::new(String::new());

pub fn update(context: &mut PluginContext) {
    let keys = context.input_state;
    let Some((level, scene)) = context.scenes.pair_iter_mut().next() else { return };
    let graph = &mut scene.graph;
    if keys.is_key_down(KeyCode::KeyF) {
        let mut guns = graph.linear_iter_mut().filter_map(|node| node.try_get_script_mut());
        GunKickback::fire(guns.next().expect("the level has a gun"));
    }
    if keys.is_key_pressed(KeyCode::KeyO) {
        let mut preferences = SceneCameras::of(graph).preferences(0);
        preferences.fov = Some(95.0);
        preferences.apply(graph);
    }
    let line = format!("level {} {}", level.generation(), describe(graph));
    if keys.is_key_pressed(KeyCode::KeyP) {
        *scene.enabled = !*scene.enabled;
    }
    if keys.is_key_pressed(KeyCode::KeyL) {
        context.scenes.remove(level);
        context.load_scene_or_ui::<crate::Game>("data/scene.rgs");
    }

    let mut last = LAST_LINE.lock().unwrap();
    if last.is_empty() {
        println!("the game's code is new");
    }
    if *last != line {
        println!("{line}");
        *last = line;
    }
}

/// The field of view as the game reads it and as it is drawn, and what is drawn off its place.
fn describe(graph: &Graph) -> String {
    let camera: &Camera = graph.linear_iter().find_map(Node::cast).expect("the level has a camera");
    let Projection::Perspective(own) = camera.projection() else { panic!("it is orthographic") };
    let drawn = 2.0 * camera.projection_matrix()[(1, 1)].recip().atan();
    let is_moved = |has_script: fn(&Base) -> bool| {
        graph.linear_iter().filter(|node| has_script(node)).any(|node| {
            let at_rest = graph[node.parent()].global_transform() * node.local_transform().matrix();
            (node.global_transform() - at_rest).norm() > 0.002
        })
    };
    format!(
        "own {:.0} drawn {:.0} kicked {} shaken {}",
        own.fov.to_degrees(),
        drawn.to_degrees(),
        is_moved(Base::has_script::<GunKickback>),
        is_moved(Base::has_script::<CameraShake>),
    )
}
