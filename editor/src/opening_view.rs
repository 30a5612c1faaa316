//! Has a scene open on its player, with a folded tree, until the user has a view of their own.

use fyrox::core::algebra::Vector3;
use fyrox::graph::SceneGraph;
use fyroxed_base::settings::scene::{NodeInfo, SceneCameraSettings, SceneSettings};
use fyroxed_base::{plugin::EditorPlugin, Editor, Message};

/// Metres from the player's feet to the point that the editor's camera turns about.
const PIVOT: Vector3<f32> = Vector3::new(-2.2, 2.8, -3.2);
/// Degrees.
const YAW: f32 = 70.0;
const PITCH: f32 = 22.0;

pub struct OpeningView;

impl EditorPlugin for OpeningView {
    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        let Message::AddScene { scene, path } = message else { return };
        let graph = &scene.graph;
        let Some((_, player)) = graph.find_by_name_from_root("Player") else { return };
        let feet = **player.local_transform().position();
        let camera_settings = match graph
            .linear_iter()
            .find(|it| it.is_camera())
            .map(|it| it.as_camera().projection())
        {
            Some(flat) if flat.is_orthographic() => SceneCameraSettings {
                position: feet - Vector3::z() * 10.0,
                projection: flat.clone(),
                ..Default::default()
            },
            _ => SceneCameraSettings {
                position: feet + PIVOT,
                yaw: YAW.to_radians(),
                pitch: PITCH.to_radians(),
                ..Default::default()
            },
        };
        let folds = graph
            .pair_iter()
            .map(|(node, _)| (node.into(), NodeInfo { is_expanded: node == graph.root() }));
        let first = SceneSettings { camera_settings, node_infos: folds.collect() };
        editor.settings.scene_settings.entry(path.clone()).or_insert(first);
    }
}
